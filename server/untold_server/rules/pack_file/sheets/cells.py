"""One cell's text as the value that a pack file would hold, and back."""

import json
import re
import tomllib
import unicodedata
from typing import Any

from msgspec import inspect

from untold_server.rules.pack_file.faults import shorten
from untold_server.rules.pack_file.outline import TooDeep, outline
from untold_server.rules.pack_file.scalars import Unfit
from untold_server.rules.pack_file.shapes import is_free_text, without_null

Cell = str | int | float

_NOTHING = {"-", "\u2013", "\u2014", "n/a"}
_TICKS = dict.fromkeys(("x", "y", "t", "✓", "✔", "✔️", "☑", "✅"), True)
_CROSSES = dict.fromkeys(("n", "f", "☐"), False)
_NUMBER = re.compile(r"([-+\u2212\u2013]?\d+)(?:([.,])(\d+))?(e[-+]?\d\d?)? ?(%|up|ap|ft\.?|feet)?")
_COUNT_LAST = re.compile(r"(.+?)(?: ?[:=×] ?| x ?| )([-+\u2212]?\d+)")
_COUNT_FIRST = re.compile(r"(\d+)(?: ?[x×])? (.+)")


def read_cell(text: str, annotated: inspect.Type) -> object:
    """None for a cell that says nothing. What is still wrong is left for the pack's own check."""
    text, shape = text.strip(), without_null(annotated)
    if is_free_text(annotated):
        return text or None
    if not text or text.lower() in _NOTHING:
        return None
    if text[0] in "[{":
        return _structured(text)
    match shape:
        case inspect.BoolType():
            return (_TICKS | _CROSSES).get(text.lower(), text)
        case inspect.IntType() | inspect.FloatType():
            return _number(text)
        case inspect.CollectionType():
            return [read_cell(part, shape.item_type) for part in _listed(text)]
        case inspect.DictType():
            return _counts(text)
        case inspect.LiteralType() if text.lower() == "none" and "none" not in shape.values:
            return None
    return text


def _number(text: str) -> object:
    found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", text).lower())
    if not found or len(text) > 30:
        return text
    whole, point, fraction, exponent, unit = found.groups("")
    if len(fraction) == 3 and not exponent and whole.lstrip("+-") != "0":
        raise Unfit(
            f'"{text}" could be {whole}{fraction} or a little over {whole}. '
            "Write it with no thousands separator and no three decimals."
        )
    number = float(re.sub("[\u2212\u2013]", "-", whole) + (point and f".{fraction}") + exponent)
    return number / 100 if unit == "%" else number


def _listed(text: str) -> list[str]:
    return [part for each in re.split(r"[,;\n]", text) if (part := " ".join(each.split()))]


def _counts(text: str) -> dict[str, str]:
    """`Bow, Salve x2`, or `Arms +2`."""
    counts: dict[str, str] = {}
    for part in _listed(text):
        name, count = part, "1"
        if last := _COUNT_LAST.fullmatch(part[:200]):
            name, count = last.groups()
        elif first := _COUNT_FIRST.fullmatch(part[:200]):
            count, name = first.groups()
        if name in counts:
            raise Unfit(f'"{shorten(name)}" is listed twice.')
        counts[name] = count
    return counts


def _structured(text: str) -> object:
    """As either kind of pack file writes it."""
    try:
        outline(text)
        try:
            return json.loads(text)
        except json.JSONDecodeError:
            return tomllib.loads(f"cell = {text}")["cell"]
    except (TooDeep, ValueError):
        raise Unfit(f'"{shorten(text)}" is neither JSON nor TOML, as a pack has it.') from None


def write_cell(value: Any, annotated: inspect.Type) -> Cell:
    shape = without_null(annotated)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and len(str(value).partition(".")[2]) == 3:
        return f"{value}0"  # or it would read as thousands
    if isinstance(value, str | int | float):
        return value
    if value and isinstance(shape, inspect.DictType):
        parts = [f"{key}: {count}" for key, count in value.items()]
        if all(isinstance(count, int) for count in value.values()):
            return ", ".join(parts)
    if value and isinstance(value, list) and all(_is_a_word(each) for each in value):
        return ", ".join(value)
    return json.dumps(value, ensure_ascii=False)


def _is_a_word(value: object) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(r"\w[\w-]*", value))
