"""Why a value does not fit its type, in words for whoever typed it.

msgspec gives its reason only as a sentence, so this reads that. No other module shows one.
"""

import re
from typing import NamedTuple

_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a set of named fields",
    "null": "left out",
}
_BOUNDS = {">=": "at least", "<=": "at most", ">": "more than", "<": "less than", None: "exactly"}
_UNITS = {"s": "in seconds", "ft": "in feet", "px": "in pixels"}
_CAPITALS = {"ap", "up"}
_LONGEST_QUOTE = 60


class Misfit(NamedTuple):
    field: str | None
    """Its path, such as `amount` or `entrant.cards[0]`. None for the whole."""
    cause: str
    """What follows the field's name, such as "must be at least 0"."""

    def sentence(self, subject: str | None = None) -> str:
        return f"{subject or _in_words(self.field)} {self.cause}."


def misfit(error: Exception) -> Misfit:
    reason, _, place = str(error).partition(" - at `")
    path = place.rpartition("$")[2].strip(".`").replace("[...]", "")
    if missing := re.fullmatch(r"Object missing required field `(.+)`", reason):
        return Misfit(f"{path}.{missing[1]}".lstrip("."), "is missing")
    return Misfit(path or None, _cause(reason))


def _cause(reason: str) -> str:
    if found := re.match(r"Expected `(\w+)` of length ([<>]=)? ?(\d+)", reason):
        kind, bound, length = found.groups()
        if (bound, length) == (">=", "1"):
            return "cannot be empty"
        unit = "characters" if kind == "str" else "entries"
        return f"must have {_BOUNDS[bound]} {int(length):,} {unit}"
    if found := re.match(r"Expected `\w+` ([<>]=?) (\S+)", reason):
        return f"must be {_BOUNDS[found[1]]} {float(found[2]):,.15g}"
    if found := re.match(r"Expected `([\w |]+)`, got", reason):
        kinds = [kind for kind in found[1].split(" | ") if kind != "null"] or ["null"]
        return f"must be {' or '.join(_KINDS.get(kind, 'text') for kind in kinds)}"
    if found := re.match(r"Invalid (?:enum )?value '?(.*?)'?$", reason, re.DOTALL):
        return f'cannot be "{found[1][:_LONGEST_QUOTE]}"'
    if "out of range" in reason:
        return "is too large a number"
    if reason.startswith(("JSON is malformed", "Input data was truncated")):
        return "is not valid JSON"
    return "is not in a form that can be read"


def _in_words(field: str | None) -> str:
    names = re.findall(r"[a-z_]\w*", field or "")
    if not names:
        return "The message"
    *words, last = names[-1].split("_")
    words.append(_UNITS.get(last, last) if words else last)
    name = " ".join(word.upper() if word in _CAPITALS else word for word in words)
    return name[0].upper() + name[1:]
