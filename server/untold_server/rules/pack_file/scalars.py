"""Reads one number, flag, choice or piece of text, forgiving how it was typed."""

import math
import re
import unicodedata
from collections.abc import Iterable

from msgspec import inspect

from untold_server.rules.pack_file.faults import shorten, unknown
from untold_server.rules.pack_file.names import loosely

MAX_NUMBER = 1_000_000_000
MAX_LINE = 200
"""Text with a limit as short as this, such as a name, is kept to one line."""
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class Unfit(ValueError):
    """A value that its field cannot hold. The message is the cause."""


def expected(what: str, value: object) -> Unfit:
    match value:
        case None:
            found = "nothing"
        case bool():
            found = str(value).lower()
        case str():
            found = f'"{shorten(value)}"'
        case int() | float():
            found = str(value) if abs(value) <= MAX_NUMBER else "that number"
        case _ if type(value) in (list, tuple):
            found = "a list"
        case list() | dict():
            found = "a table of keys"
        case _:
            found = "a date or time"
    return Unfit(f"Expected {what}, not {found}.")


def read_flag(value: object) -> bool:
    flag = _FLAGS.get(_word(value).strip().lower())
    if flag is None:
        raise expected("true or false", value)
    return flag


def read_number(value: object, kind: inspect.IntType | inspect.FloatType) -> int | float:
    whole = isinstance(kind, inspect.IntType)
    number = _quoted_number(value) if isinstance(value, str) else value
    if isinstance(number, bool) or not isinstance(number, int | float) or number != number:
        raise expected("a whole number" if whole else "a number", value)
    low = next(bound for bound in (kind.ge, kind.gt, -MAX_NUMBER) if bound is not None)
    high = next(bound for bound in (kind.le, kind.lt, MAX_NUMBER) if bound is not None)
    if number < low or number == kind.gt:
        raise Unfit(f"Too small: it must be {'at least' if kind.gt is None else 'over'} {low:,}.")
    if number > high or number == kind.lt:
        raise Unfit(f"Too large: it must be {'at most' if kind.lt is None else 'under'} {high:,}.")
    if whole and number != math.floor(number):
        raise expected("a whole number", value)
    if kind.multiple_of and number % kind.multiple_of:
        raise expected(f"a multiple of {kind.multiple_of}", value)
    return int(number) if whole else float(number)


def _quoted_number(text: str) -> float | None:
    plain = re.sub("[\u2212\u2013]", "-", unicodedata.normalize("NFKC", text)).strip()
    return float(plain) if re.fullmatch(r"[-+]?\d+(\.\d+)?", plain) else None


def read_text(value: object, kind: inspect.StrType) -> str:
    if isinstance(value, bool) or not (isinstance(value, str) or _word(value)):
        raise expected("text in quotes", value)
    text = _without_controls(_word(value), one_line=(kind.max_length or math.inf) <= MAX_LINE)
    if re.search("[\ud800-\udfff]", text):
        raise Unfit("This holds half of an emoji or another broken character.")
    if len(text) < (kind.min_length or 0):
        raise Unfit("This is too short." if text else "This cannot be empty.")
    if kind.max_length is not None and len(text) > kind.max_length:
        raise Unfit(f"Too long: the limit is {kind.max_length:,} characters.")
    if kind.pattern and not re.search(kind.pattern, text):
        raise expected(f"text of the form {kind.pattern}", text)
    return text


def _without_controls(text: str, one_line: bool) -> str:
    """They come along unseen with a paste, and could steer a terminal or reverse a feed line."""
    text = re.sub(r"\r\n?|[\v\f\x85\u2028\u2029]", "\n", text)
    text = re.sub(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", "", text)
    if one_line:
        text = re.sub(r"[\t\n]+", " ", text)
    return unicodedata.normalize("NFC", text).strip()


def read_choice(value: object, choices: Iterable[object], what: str = "choice") -> object:
    named = {str(choice): choice for choice in choices}
    word = _word(int(value) if isinstance(value, float) and value.is_integer() else value)
    if not word:
        raise expected(f"one of {', '.join(named)}", value)
    for name, choice in named.items():
        same = word.strip() == name if isinstance(choice, int) else loosely(word) == loosely(name)
        if same:
            return choice
    raise Unfit(unknown("", word, named, what).cause)


def _word(value: object) -> str:
    """Text as it is, a flag or a sane whole number as text, and anything else as nothing."""
    if isinstance(value, int) and abs(value) <= MAX_NUMBER:
        return str(value)
    return value if isinstance(value, str) else ""
