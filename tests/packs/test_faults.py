"""A bad pack is refused with the place and cause of each fault."""

import random

import pytest

from tests.packs.toy_pack import CLEAN, ToyPack
from untold_server.rules.pack_file import (
    BadPack,
    check_references,
    convert_pack,
    read_pack,
    with_lines,
    write_pack,
)

JSON = write_pack(read_pack(CLEAN.encode(), ToyPack), "json")


def faults_in(file):
    data = file if isinstance(file, bytes) else file.encode()
    try:
        return with_lines(check_references(read_pack(data, ToyPack)), data)
    except BadPack as bad:
        return list(bad.faults)


@pytest.mark.parametrize(
    ("clean", "typed", "place", "line", "cause"),
    [
        ("cost", "cots", "spells.éclair.cots", 8, 'nearest is "cost"'),
        ("[scenes.", "[scnes.", "scnes", 28, 'nearest is "scenes"'),
        ('"1d8"', '"1d8", dise = 1', "spells.éclair.effects[1].then[1].dise", 21, '"dice"'),
        ('"mind"', '"mnid"', "spells.éclair.aspect", 7, 'nearest is "mind"'),
        ('"chain_to"', '"chian"', "spells.éclair.effects[1]", 16, 'nearest is "chain_to"'),
        ('type = "chain', 'tpye = "chain', "spells.éclair.effects[1]", 16, 'nearest is "type"'),
        ('"old-mage" }', '"old-mag" }', "scenes.tower.cast[0].template", 30, '"old-mage"'),
        ('{ "éclair"', "{ eclair", "templates.old-mage.spells.eclair", 26, '"éclair"'),
        ('"2d6"', '"2d"', "spells.éclair.effects[0].dice", 14, "character 3"),
        ('"2d6"', '""', "spells.éclair.effects[0].dice", 14, "empty"),
        ('name = "Tower"\n', "", "scenes.tower.name", 28, "missing"),
        ('"Tower"', '"  "', "scenes.tower.name", 29, "empty"),
        ("cost = 3", "cost = 10", "spells.éclair.cost", 8, "at most 9"),
        ("cost = 3", "cost = 2.5", "spells.éclair.cost", 8, "whole number"),
        ("cost = 3", "cost = nan", "spells.éclair.cost", 8, "whole number"),
        ("cost = 3", "cost = true", "spells.éclair.cost", 8, "whole number"),
        ("cost = 3", "cost = 2020-01-01", "spells.éclair.cost", 8, "a date"),
        ("= 30", "= 0x" + "f" * 5000, "spells.éclair.range_ft", 9, "Too large"),
        ("= 30", '= "1,000"', "spells.éclair.range_ft", 9, "whole number"),
        ("cost = 3", "cost = 3\nCost = 4", "spells.éclair.cost", 8, "Duplicate key"),
        ("[scenes.tower]", "[templates.old-mage]", "", 28, "Duplicate [templates.old-mage]"),
        ('"Tower"', "\u201cTower\u201d", "", 29, "straight quotes"),
        ('"toy"', '"chess"', "game", 1, 'for "chess", not "toy"'),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_has_its_place_line_and_cause(clean, typed, place, line, cause):
    [fault] = faults_in(CLEAN.replace(clean, typed))
    assert (fault.place, fault.line) == (place, line)
    assert cause in fault.cause


def test_every_fault_is_reported_at_once():
    faults = faults_in(CLEAN.replace("cost", "cots").replace('"mind"', "7").replace("cast", "kast"))
    assert [fault.line for fault in faults] == [7, 8, 30]


def test_a_fault_in_json_has_its_line():
    [fault] = faults_in(JSON.replace('"1d8"', '"1d"'))
    assert '"1d8"' in JSON.split("\n")[fault.line - 1]


@pytest.mark.parametrize(
    "file",
    [
        '{"spells": {"zap": {"name": "A"}, "zap": {"name": "B"}}}',
        '{"spells": {"zap": {"name": "A"}}, "spells": {"zap": {"name": "B"}}}',
        '[spells.zap]\nname = "A"\n[spells.Zap]\nname = "B"',
        '[spells.big-zap]\nname = "A"\n[spells."Big Zap!"]\nname = "B"',
    ],
)
def test_a_duplicate_id_is_never_swallowed(file):
    [fault] = faults_in(file)
    assert "Duplicate id" in fault.cause


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "empty"),
        (b'```toml\ngame = "toy"\n```', "reads: ```toml"),
        (b"// mine\n{}", "not valid JSON"),
        (b"[]", "not a pack"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b'{"spells": {},}', "not valid JSON"),
        (b'{"a":' * 50_000, "too deeply"),
        (b"a = " + b"[" * 50_000, "too deeply"),
        (b"a." * 500_000 + b"a = 1", "too deeply"),
        (b'{"format": ' + b"9" * 5000 + b"}", "too many digits"),
        (b'{"name": "\\ud83d"}', "broken character"),
        (b'{"spells": {"!": {"name": "A"}}}', "letter or a digit"),
        (b" " * 3_000_000, "too large"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_is_no_pack_is_refused_with_the_reason(file, cause):
    [fault] = faults_in(file)
    assert cause in fault.cause


def test_a_form_cannot_nest_effects_without_end():
    effect = {"type": "harm", "dice": "1"}
    for _ in range(5000):
        effect = {"type": "chain_to", "spell": "a", "then": [effect]}
    with pytest.raises(BadPack, match="too deeply"):
        convert_pack({"spells": {"a": {"name": "A", "effects": [effect]}}}, ToyPack)


def test_a_quoted_key_cannot_break_a_line_or_drive_a_terminal():
    [fault] = faults_in('{"a\\n\\u001b[2J\\ud83d": 1}')
    assert str(fault).isprintable()


@pytest.mark.parametrize("text", [CLEAN, JSON], ids=["toml", "json"])
def test_a_mangled_file_is_refused_cleanly_or_survives_a_round_trip(text):
    rng = random.Random(4)
    scraps = [*"[]{}\"'=,.:#\\\n-0é\0", "[[", '"""', "null", "1e999", "[]", "{}", "\\ud800", ""]
    read = 0
    for _ in range(1500):
        mangled = text
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(mangled))
            mangled = mangled[:at] + rng.choice(scraps) + mangled[at + rng.choice([0, 1, 6]) :]
        if faults := faults_in(mangled):
            assert all(str(fault).isprintable() for fault in faults), mangled
            continue
        pack, read = read_pack(mangled.encode(), ToyPack), read + 1
        assert read_pack(write_pack(pack, "toml").encode(), ToyPack) == pack, mangled
    assert read > 20
