"""The tables in the dice manual are true."""

import re
from pathlib import Path

import pytest

from untold_server.rules.dice import BadDice, parse, parse_typed

MANUAL = (Path(__file__).parents[2] / "docs" / "dice.md").read_text(encoding="utf-8")


def rows_under(heading):
    section = MANUAL.split(f"## {heading}\n")[1].split("\n## ")[0]
    rows = re.findall(r"^\| `(.+?)` \| (.+?) \|", section, re.MULTILINE)
    assert rows
    return rows


@pytest.mark.parametrize(("notation", "totals"), rows_under("Notation"))
def test_each_example_has_the_totals_that_it_claims(notation, totals):
    low, high = parse(notation).bounds
    assert totals == (f"{low} and up" if "!" in notation else f"{low} to {high}")


@pytest.mark.parametrize("notation", [typed for typed, _ in rows_under("What is refused")])
def test_each_refused_example_is_refused(notation):
    with pytest.raises(BadDice):
        parse_typed(notation)
