"""The pack manual leaves no effect out, and its examples load."""

import re
from pathlib import Path

import pytest

from untold_server.cli.check_pack import check_pack
from untold_server.packs import starter_pack
from untold_server.packs.starter import offer_to
from untold_server.rules.pack_file import pack_schema
from untold_server.rules.registry import REFEREES

MANUAL = (Path(__file__).parents[2] / "docs" / "packs.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```(?:toml|json)\n(.*?)```", MANUAL, re.DOTALL)


@pytest.mark.parametrize("game", REFEREES)
def test_every_effect_is_described_with_its_keys(game):
    section = MANUAL.split(f"### Effects in `{game}`")[1].split("\n## ")[0]
    shared, *parts = section.split("\n#### ")
    described = {part.split("`")[1]: shared + part for part in parts}
    records = [
        each["properties"] for each in pack_schema(REFEREES[game].game.pack)["$defs"].values()
    ]
    effects = {keys["type"]["enum"][0]: keys for keys in records if "type" in keys}
    assert described.keys() == effects.keys(), "Run scripts/pack_reference.py."
    for effect, keys in effects.items():
        assert all(f"`{key}`" in described[effect] for key in keys), effect


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_each_example_is_a_good_pack(example, tmp_path, capsys):
    file = tmp_path / "example"
    file.write_text(example, encoding="utf-8")
    check_pack(file)
    assert "templates: 1" in capsys.readouterr().out


@pytest.mark.parametrize("game", REFEREES)
def test_every_recipe_comes_before_the_reference(game):
    taught = MANUAL.partition("## Reference")[0]
    for recipe in offer_to(starter_pack(game)).recipes:
        assert f"| {recipe.title} | `{recipe.kind}.{recipe.id}` |" in taught
