"""Ids, and how two spellings of one name are recognised."""

import unicodedata
from functools import lru_cache

_APOSTROPHES = str.maketrans("", "", "'`\u2018\u2019\u02bc")


def pack_id(name: str) -> str:
    """A name in kebab case without apostrophes, in any script: `mountains-blessing`."""
    letters = unicodedata.normalize("NFKC", name).lower().translate(_APOSTROPHES)
    spaced = "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in letters)
    return unicodedata.normalize("NFC", "-".join(spaced.split()))


@lru_cache(maxsize=1024)
def loosely(word: str) -> str:
    """What is left of a key or a choice when case and word breaks are set aside."""
    folded = unicodedata.normalize("NFKC", word).casefold()
    return "".join(folded.replace("_", " ").replace("-", " ").split())
