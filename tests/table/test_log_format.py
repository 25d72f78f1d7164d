import json
from dataclasses import replace
from functools import reduce

import pytest
from msgspec import structs
from msgspec.structs import asdict

from tests.archive.files import FIXTURES
from tests.archive.pinning import Golden
from tests.support.table import MemoryTable
from untold_protocol.epoch.effects import Hide
from untold_protocol.epoch.pack import Action
from untold_server.rules.registry import REFEREES, referee_of
from untold_server.rules.table.entry import CorruptLog, TooNew
from untold_server.rules.table.referee import Referee


def edited(data, **changes):
    return json.dumps(json.loads(data) | changes).encode()


def test_the_first_entry_names_the_game(t):
    assert referee_of(t.table.log[0]) is t.table.referee
    with pytest.raises(TooNew, match="chess"):
        referee_of(edited(t.table.log[0], events=[{"type": "table_opened", "game": "chess"}]))


def saving(**action):
    pack = {"actions": {"roar": {"name": "Roar", **action}}}
    return {"events": [{"type": "content_saved", "pack": pack}]}


def folded(referee, log):
    return reduce(referee.apply, map(referee.decode, log), referee.blank)


LATER = {
    "format 2": {"format": 2},
    "weather_changed": {"events": [{"type": "weather_changed"}]},
    "weather": {"weather": "rain"},
    "slowly": {"events": [{"type": "revealed", "character": "wren", "slowly": True}]},
    "friendly_fire": {
        "events": [{"type": "setting_changed", "setting": "friendly_fire", "value": 1}]
    },
    "petrify": saving(effects=[{"type": "petrify"}]),
    "loudness": saving(effects=[{"type": "hide", "loudness": 11}]),
    "dreaming": saving(moments=["dreaming"]),
}


@pytest.mark.parametrize("unknown", LATER)
def test_an_entry_from_a_later_version_is_never_skipped_or_read_in_part(unknown):
    table = MemoryTable("epoch")
    with pytest.raises(TooNew, match=f"too old.*{unknown}"):
        folded(table.referee, [*table.log, edited(table.log[0], **LATER[unknown])])


def test_a_stored_pack_outlives_a_tighter_limit():
    table = MemoryTable("epoch")
    roomier = saving(ap=99, text="x" * 5000, effects=[{"type": "hide"}] * 30)
    state = folded(table.referee, [*table.log, edited(table.log[0], **roomier)])
    roar = state.setup.pack.actions["roar"]
    assert roar == Action(name="Roar", ap=99, text="x" * 5000, effects=(Hide(),) * 30)
    assert table.gm.tries("save_content", content=roomier["events"][0]["pack"]) == "bad_pack"


@pytest.mark.parametrize("game", REFEREES)
def test_a_change_of_defaults_reaches_only_new_tables(game):
    today = REFEREES[game].game
    switches = {key: not on for key, on in asdict(today.house_rules).items() if type(on) is bool}
    changed = structs.replace(today.house_rules, **switches)
    later = Referee(replace(today, house_rules=changed))
    assert MemoryTable(game, referee=later).state.setup.house_rules == changed
    assert folded(later, MemoryTable(game).log).setup.house_rules == today.house_rules

    released = Golden.load(FIXTURES / f"0.1.0/{game}.golden").logs[0][0].entry
    kept = asdict(folded(later, [bytes(released)]).setup.house_rules)
    assert kept.items() >= today.unrecorded_house_rules.items() != {}.items()


def test_a_broken_entry_is_damage(t):
    referee = t.table.referee
    with pytest.raises(CorruptLog):
        referee.decode(t.table.log[-1][:-9])
    orphan = edited(t.table.log[-1], events=[{"type": "revealed", "character": "nobody"}])
    with pytest.raises(CorruptLog):
        referee.apply(t.table.state, referee.decode(orphan))


@pytest.mark.parametrize("referee", REFEREES.values(), ids=REFEREES)
def test_every_tag_is_written_out(referee):
    """A tag left to msgspec is the class's name, and a rename would then break stored logs."""
    for kind in (*referee.events, *referee.decides):
        assert kind.__struct_config__.tag.islower(), kind
