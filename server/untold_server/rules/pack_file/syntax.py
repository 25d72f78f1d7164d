"""From a file's bytes to plain data, whatever saved it."""

import json
import re
import tomllib
from math import inf
from typing import Any

from charset_normalizer import from_bytes

from untold_server.rules.pack_file.faults import BadPack, Fault, shorten
from untold_server.rules.pack_file.outline import TooDeep, outline, with_plain_spaces

MAX_PACK_BYTES = 2 * 1024 * 1024
TOO_LARGE = f"The file is too large: the limit is {MAX_PACK_BYTES // 2**20} MiB."
_UNMARKED = ["utf_16_le", "utf_16_be"]
_ENCODINGS = ["utf_32", "utf_16", "utf_8", "cp1252", *_UNMARKED]
"""Where several can read a file, the first is right."""


class Pairs(list[tuple[str, Any]]):
    """A JSON object as it was written, since a dict would swallow a repeated key."""


def check_size(data: bytes) -> None:
    if len(data) > MAX_PACK_BYTES:
        raise _bad(TOO_LARGE)


def decode(data: bytes) -> str:
    check_size(data)
    # Left to rank them by how much like prose they look, it takes some UTF-8 names for Chinese.
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    texts = {name: str(match) for match in found for name in match.could_be_from_charset}
    for name in _ENCODINGS:
        text = texts.get(name, "\0")
        # Nearly any bytes are UTF-16 of some kind, but a header or a key begins with ASCII.
        if "\0" not in text and (name not in _UNMARKED or text[:1].isascii()):
            return re.sub(r"\r+\n?", "\n", text.lstrip("\ufeff"))
    raise _bad("This is not a text file or a workbook. Save it as CSV, TOML or JSON, in UTF-8.")


def load(text: str) -> object:
    """JSON or TOML, told apart by content, because a file's name is often wrong."""
    if not text.strip():
        raise _bad("The file is empty.")
    text = with_plain_spaces(text)
    try:
        outline(text)
        if re.match(r"\s*(\{|//|\[\s*[{\]])", text):
            return json.loads(text, object_pairs_hook=Pairs)
        return tomllib.loads(text)
    except TooDeep as error:
        raise _bad("This is nested too deeply.", error.line) from None
    except RecursionError:
        raise _bad("The file is nested too deeply.") from None
    except json.JSONDecodeError as error:
        raise _malformed("JSON", error.msg, text, error.lineno) from None
    except tomllib.TOMLDecodeError as error:
        raise _toml_fault(str(error), text) from None
    except ValueError:
        raise _bad("The file holds a number with far too many digits.") from None


def _toml_fault(message: str, text: str) -> BadPack:
    reason, _, position = message.rpartition(" (at ")
    found = re.match(r"line (\d+)", position)
    line = int(found[1]) if found else text.rstrip().count("\n") + 1
    if re.match(r"Cannot (declare|overwrite|redefine)|Duplicate", reason):
        repeated = shorten(_line(text, line).partition("=")[0].strip())
        return _bad(f"Duplicate {repeated}: it is already defined above.", line)
    return _malformed("TOML", reason, text, line)


def _malformed(language: str, reason: str, text: str, line: int) -> BadPack:
    cause = f"This is not valid {language}: {shorten(reason)}."
    if written := _line(text, line).strip():
        cause += f" The line reads: {shorten(written)}"
    if re.search("[\u201c\u201d]", _line(text, line)):
        cause = f'Use straight quotes (") around text, not curly ones. {cause}'
    return _bad(cause, line)


def _line(text: str, number: int) -> str:
    return "".join(text.split("\n")[number - 1 : number])


def _bad(cause: str, line: int | None = None) -> BadPack:
    return BadPack([Fault("", cause, line)])
