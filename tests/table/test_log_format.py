import json

import pytest

from untold_server.rules.registry import REFEREES, referee_of
from untold_server.rules.table.entry import CorruptLog, TooNew


def edited(data, **changes):
    return json.dumps(json.loads(data) | changes).encode()


def test_the_first_entry_names_the_game(t):
    assert referee_of(t.table.log[0]) is t.table.referee
    with pytest.raises(TooNew, match="chess"):
        referee_of(edited(t.table.log[0], events=[{"type": "table_opened", "game": "chess"}]))


@pytest.mark.parametrize("later", [{"format": 2}, {"events": [{"type": "weather_changed"}]}])
def test_an_entry_from_a_later_version_is_never_skipped(t, later):
    with pytest.raises(TooNew, match="too old"):
        t.table.referee.decode(edited(t.table.log[-1], **later))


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
