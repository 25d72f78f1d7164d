"""What is wrong with a pack, and where."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

MAX_FAULTS = 100
_MAX_QUOTED_CHARACTERS = 60
_MAX_LISTED_NAMES = 8


@dataclass(frozen=True)
class Fault:
    place: str
    """A path such as `actions.shove.effects[0].dice`. Empty for the file as a whole."""
    cause: str
    line: int | None = None

    def __str__(self) -> str:
        if self.line is None:
            return f"{self.place}: {self.cause}" if self.place else self.cause
        where = f"{self.place} (line {self.line})" if self.place else f"Line {self.line}"
        return f"{where}: {self.cause}"


class BadPack(ValueError):
    """Reads as one fault a line, each `place: cause`, which is how forms find their fields."""

    def __init__(self, faults: Iterable[Fault], remarks: Iterable[str] = ()) -> None:
        self.faults = tuple(faults)[:MAX_FAULTS]
        self.remarks = tuple(remarks)[:MAX_FAULTS]
        """What was left out of a sheet, which may be why."""
        super().__init__("\n".join(map(str, self.faults)))


def shorten(text: str) -> str:
    """A user's text, made safe to quote on one line of a terminal or a frame."""
    cut = text if len(text) <= _MAX_QUOTED_CHARACTERS else text[:_MAX_QUOTED_CHARACTERS] + "…"
    if cut.isprintable():
        return cut
    return "".join(each if each.isprintable() else "\ufffd" for each in cut)


def inside(place: str, key: str) -> str:
    return f"{place}.{shorten(key)}" if place else shorten(key)


def unknown(
    place: str, name: str, valid: Iterable[str], what: str = "name", likely: Iterable[str] = ()
) -> Fault:
    """A name that is not among the valid ones, with the nearest that is."""
    names, quoted = list(valid), shorten(name)
    cause = f'Unknown {what} "{quoted}".'
    if nearest := get_close_matches(quoted.lower(), list(likely) or names, n=1, cutoff=0):
        cause += f' The nearest is "{nearest[0]}".'
    if 1 < len(names) <= _MAX_LISTED_NAMES:
        cause += f" Choose from: {', '.join(names)}."
    return Fault(place, cause)
