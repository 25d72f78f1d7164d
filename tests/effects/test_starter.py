"""The starter packs: what they hold, their recipes, and how an older table catches up."""

from pathlib import Path

import pytest
from msgspec import json

from tests.archive.files import FIXTURES
from tests.archive.pinning import Golden
from tests.support.table import MemoryTable, as_json
from untold_protocol.limits import Limits
from untold_server.packs import starter_pack
from untold_server.packs.starter import offer_to
from untold_server.rules.registry import REFEREES
from untold_server.rules.table.content import kinds_in

RULES = Path(__file__).parents[2] / "server/untold_server/rules"


def released_pack(game):
    """What the first release gave a table."""
    first = Golden.load(FIXTURES / f"0.1.0/{game}.golden").logs[0][0]
    events = REFEREES[game].decode(bytes(first.entry)).events
    return next(event.pack for event in events if hasattr(event, "pack"))


@pytest.fixture(params=REFEREES)
def old_table(request):
    return MemoryTable(request.param, pack=released_pack(request.param))


def offer(table):
    return as_json(offer_to(table.state.setup.pack))


def test_an_older_table_takes_all_the_new_content_in_one_command(old_table):
    news = offer(old_table)["news"]
    assert len(json.encode(news)) < Limits().frame_bytes
    old_table.gm.do("save_content", content=news)
    pack = old_table.state.setup.pack
    assert kinds_in(pack) == kinds_in(starter_pack(pack.game))
    assert offer(old_table)["news"] == {}


def test_it_keeps_its_edits_and_is_not_offered_what_they_would_break(old_table):
    gm = old_table.gm
    kind, key, edit = {
        "epoch": ("items", "bow", {"text": "Ours."}),
        "untold": ("cards", "mind-3", {"up": 40}),
    }[gm.view["game"]]
    edited = gm.view["pack"][kind][key] | edit
    gm.do("save_content", content={kind: {key: edited}})
    gm.do("save_content", content=offer(old_table)["news"])
    assert gm.view["pack"][kind][key] == edited
    assert "manu" not in gm.view["templates"]
    assert len(gm.view["templates"]) > 12


def test_a_recipe_brings_what_it_needs_to_an_older_table(old_table):
    for recipe in offer(old_table)["recipes"]:
        content = recipe["needs"]
        content.setdefault(recipe["kind"], {})["ours"] = recipe["entry"]
        old_table.decide(old_table.gm.viewer, {"type": "save_content", "content": content})


@pytest.mark.parametrize("game", REFEREES)
def test_the_bestiary_has_twelve_creatures_that_are_all_different(game):
    creatures = [each for each in starter_pack(game).templates.values() if not each.playable]
    held = ("cards", "items", "features", "actions")
    builds = {str([getattr(each, kind, ()) for kind in held]) for each in creatures}
    assert len(builds) == len(creatures) >= 12


@pytest.mark.parametrize("game", REFEREES)
def test_no_rule_names_an_entry_that_effects_or_a_bestiary_bring(game):
    source = "".join(file.read_text(encoding="utf-8") for file in RULES.rglob("*.py"))
    kinds = kinds_in(starter_pack(game))
    keys = [key for kind in kinds.keys() - {"skills", "attributes"} for key in kinds[kind]]
    assert [key for key in keys if "-" in key and f'"{key}"' in source] == []
