"""A cursor over typed text, blind to letter case, spacing and a word processor's typography."""

import re
import unicodedata

_LOOKALIKES = {
    "-": "\u2010\u2011\u2012\u2013\u2014\u2212",
    "*": "\u00d7\u00b7\u2217\u22c5\u2715\u2716",
    "/": "\u00f7\u2044\u2215",
    " ": "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff",
}
_PLAIN = {fancy: plain for plain, fancies in _LOOKALIKES.items() for fancy in fancies}
_FULL_WIDTH_OFFSET = 0xFEE0


class BadDice(ValueError):
    """Notation that cannot be rolled. `at` is the index of the fault in the typed text."""

    def __init__(self, message: str, at: int) -> None:
        super().__init__(message)
        self.message = message
        self.at = at


def _plain(character: str) -> str:
    """Always one character for one, so that an index holds in the typed text too."""
    if "\uff01" <= character <= "\uff5e":
        character = chr(ord(character) - _FULL_WIDTH_OFFSET)
    if character.isspace():
        return " "
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    return character.lower() if character.isascii() else _PLAIN.get(character, character)


class Scanner:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.plain = "".join(map(_plain, typed))
        self.at = 0
        self._advance(0)

    @property
    def rest(self) -> str:
        return self.plain[self.at :]

    @property
    def after_space(self) -> bool:
        return self.plain[: self.at].endswith(" ")

    def sees(self, pattern: str) -> bool:
        return re.match(pattern, self.rest) is not None

    def take(self, pattern: str) -> str:
        """Steps over a match and returns it without its spaces, or returns nothing."""
        match = re.match(pattern, self.rest)
        if match is None:
            return ""
        self._advance(match.end())
        return match[0].replace(" ", "")

    def number(self) -> int | None:
        start = self.at
        if self.sees(r"\d+[.,]\d"):
            raise BadDice("Write a whole number, with no point or comma.", start)
        digits = self.take(r"\d+")
        return int(digits) if digits else None

    def fault(self, message: str) -> BadDice:
        return BadDice(message, self.at)

    def _advance(self, characters: int) -> None:
        self.at = len(self.plain) - len(self.plain[self.at + characters :].lstrip(" "))
