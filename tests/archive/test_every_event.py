"""Every kind of event, released or not, does something, and comes through an export."""

from functools import cache

from msgspec import json

from tests.archive import scenes
from tests.archive.files import FIXTURES, exported, imported
from tests.archive.pinning import Golden
from untold_server.live.table.state import TableLog, indexed
from untold_server.log.opening import open_store
from untold_server.rules.registry import REFEREES, referee_of
from untold_server.rules.table.event import Event

ONLY_TOLD = {
    *("said", "rolled", "nothing_noticed", "travelled", "attack_rolled", "card_played", "checked"),
    *("contested", "untold improvised", "order_overruled", "rolled_off", "walked"),
}
"""The released events that change no state, by tag or by game and tag. Scenes list their own."""


@cache
def scene_logs():
    return [play().log for play in scenes.plays()]


def golden_logs():
    logs = [log for file in FIXTURES.glob("*/*.golden") for log in Golden.load(file).logs]
    return [[bytes(step.entry) for step in log] for log in logs]


def folded(log):
    """Each event, with the states before and after it."""
    referee = referee_of(log[0])
    state = referee.blank
    for entry in map(referee.decode, log):
        before = state
        for event in entry.events:
            after = event.evolve(before)
            yield event, before, after
            before = after
        state = referee.apply(state, entry)


def differ(before, after):
    """Equal dicts may still be in another order."""
    return after is not before and (after != before or repr(after.setup) != repr(before.setup))


def test_every_kind_of_event_is_played_and_changes_the_table():
    played, effective = set(), set()
    for log in (*golden_logs(), *scene_logs()):
        for event, before, after in folded(log):
            played.add(type(event))
            if type(event) not in effective and differ(before, after):
                effective.add(type(event))
    kinds = {kind for referee in REFEREES.values() for kind in referee.events}
    assert not kinds - played, "Play each in a module of tests/archive/scenes."
    only_told = ONLY_TOLD.union(*(getattr(each, "ONLY_TOLD", ()) for each in scenes.modules()))
    listed = {
        kind
        for game, referee in REFEREES.items()
        for kind in referee.events
        if only_told & {kind.__struct_config__.tag, f"{game} {kind.__struct_config__.tag}"}
    }
    idle = kinds - effective - listed
    assert not idle, "These changed nothing. If they only narrate, list them in ONLY_TOLD."
    unguarded = {kind for kind in listed if kind.evolve is not Event.evolve}
    assert not unguarded, "These evolve. Take them out of ONLY_TOLD, or name the other game."


def test_an_entry_is_the_same_when_it_has_to_be_read_field_by_field():
    for log in (*golden_logs(), *scene_logs()):
        decoder = referee_of(log[0]).decoder
        for data in log:
            assert json.encode(decoder.decode_by_field(data)) == json.encode(decoder.decode(data))
            assert decoder.decode_by_field(data) == decoder.decode(data)


async def test_a_scene_is_the_same_after_export_and_import(tmp_path):
    async with open_store(tmp_path) as store:
        for number, log in enumerate(scene_logs()):
            table, decode = f"scene-{number}", referee_of(log[0]).decode
            async with store.draft(table, b"secret") as draft:
                await draft.add([indexed(decode(data), data) for data in log])
            copy = await imported(store, await exported(store, table))
            states = [(await TableLog.load(store, each)).state for each in (table, copy.table)]
            assert states[0] == states[1]
