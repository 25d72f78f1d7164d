"""A pack as people really save it reads the same as a clean one."""

import codecs
import unicodedata

import pytest

from tests.packs.toy_pack import CLEAN, ToyPack
from untold_server.rules.pack_file import (
    check_references,
    convert_pack,
    game_of,
    pack_id,
    read_pack,
    write_pack,
)

PACK = read_pack(CLEAN.encode(), ToyPack)
SAVED_AS = {
    "plain": str.encode,
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "Notepad's Unicode": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
}


def test_a_clean_pack_reads_as_written():
    spell = PACK.spells["éclair"]
    assert (spell.name, spell.cost, spell.effects[1].then[1].dice) == ("Éclair", 3, "1d8")
    assert check_references(PACK) == []


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
@pytest.mark.parametrize("text", [CLEAN, write_pack(PACK, "json")], ids=["toml", "json"])
def test_the_encoding_does_not_matter(text, save):
    assert read_pack(save(text), ToyPack) == PACK
    assert game_of(save(text)) == "toy"


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('game = "toy"', 'Game = "Toy"'),
        ('game = "toy"', 'game = "toy"\nformat = "1"'),
        ('game = "toy"', 'game = "\uff54oy"\nformat = 1.0'),
        ("cost = 3", "\u00a0cost\u00a0=\u202f3\u200b"),
        ('"mind"', '" Mind"'),
        ("cost = 3", 'COST = "3"'),
        ("cost = 3", 'cost = " +3 "'),
        ("cost = 3", "cost = 3.0"),
        ("range_ft = 30", '"Range ft" = "30"'),
        ("range_ft", "rangeFt"),
        ("true", '"Yes"'),
        ('type = "chain_to"', 'Type = "Chain To"'),
        ('spell = "éclair"', 'spell = "ÉCLAIR"'),
        ('{ "éclair" = 2 }', '{ "Éclair" = "2" }'),
        ('template = "old-mage"', 'template = "Old Mage"'),
        ("[templates.old-mage]", '[Templates."Old Mage"]'),
        ('[spells."éclair"]', '[Spells."Éclair"]'),
    ],
)
def test_case_and_quoted_numbers_do_not_matter(clean, typed):
    assert clean in CLEAN
    assert read_pack(CLEAN.replace(clean, typed).encode(), ToyPack) == PACK


@pytest.mark.parametrize("language", ["toml", "json"])
def test_a_written_pack_reads_back_the_same(language):
    spell = {"name": '<b>"火" 🔥\\', "text": 'a\n"""\n\tb\x07"'}
    pack = convert_pack({"spells": {"火": spell}}, ToyPack)
    assert read_pack(write_pack(pack, language).encode(), ToyPack) == pack
    assert game_of(write_pack(pack, language).encode()) == "toy"


def test_a_no_break_space_inside_quotes_is_kept():
    assert read_pack('name\u00a0= "A\u00a0B"'.encode(), ToyPack).name == "A\u00a0B"


def test_null_stands_for_the_default():
    pack = convert_pack({"spells": {"a": {"name": "A", "cost": None, "range_ft": None}}}, ToyPack)
    assert (pack.spells["a"].cost, pack.spells["a"].range_ft) == (1, None)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Wolf's Howl", "wolfs-howl"),
        ("Wolf\u2019s  Howl +2!", "wolfs-howl-2"),
        ("E\u0301pe\u0301e", "épée"),
        ("Огненный шар", "огненный-шар"),
        ("अग्नि बाण", "अग्नि-बाण"),
        ("🔥", ""),
    ],
)
def test_an_id_is_the_name_in_kebab_case(name, expected):
    assert pack_id(name) == expected
