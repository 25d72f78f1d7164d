"""Replay, at every position, is what that viewer was sent live."""

import asyncio
from contextlib import suppress

import pytest

from tests.history.long_table import write_table
from tests.support.random_play import RandomPlay
from tests.support.server import FAST
from tests.support.table import CommandChance
from untold_protocol.client import Refused
from untold_server.live.node.system import SystemChance

COMMANDS = 100
FEED_ITEMS = 100


@pytest.fixture
def start(start):
    limits = {"queries_per_s": FAST, "replay_entries_per_s": 10 * FAST, "replay_checkpoints": 3}
    return lambda options=None: start(options, **limits)


OPENINGS = {"epoch": {"type": "begin_moment", "kind": "combat"}, "untold": {"type": "begin_combat"}}


def shown_fog(client):
    atlas = client.view["atlas"]
    return atlas["maps"].get(atlas.get("shown"), {}).get("fog")


def record(client):
    """Keeps the view and feed that each frame left, if it told anything or changed the fog."""
    sent, fogs = [], [shown_fog(client)]

    def note(frame):
        fogs.append(shown_fog(client))
        if frame["type"] != "answer" and (frame.get("feed") or fogs[-1] != fogs[-2]):
            sent.append((frame.get("feed"), client.view, client.feed[-FEED_ITEMS:]))

    client.on_frame = note
    return sent


@pytest.mark.parametrize(("game", "seed"), [("epoch", 2), ("untold", 3)])
async def test_replay_equals_live_play(nodes, game, seed, monkeypatch):
    chance = CommandChance(f"live {seed}")
    monkeypatch.setattr(SystemChance, "roll", chance.roll)
    monkeypatch.setattr(SystemChance, "new_id", chance.new_id)
    (here, there), play = nodes, RandomPlay(game, seed)
    table = await write_table(here.manager.store, play.table.referee, play.table.entries)
    play.gm = gm = await here.join(table)
    play.players = [await there.join(table, "Ana"), await here.join(table, "Ben")]
    watcher = await there.join(table, "spectator")
    sent = {client: record(client) for client in (gm, *play.players, watcher)}

    for count in range(1, COMMANDS):
        actor, command, _ = play.choose() if count % 25 else (gm, {"type": "undo"}, False)
        if count == 1:
            actor, command = gm, OPENINGS[game]
        with suppress(Refused):
            await actor.send(command)
        # An answer comes after all that was stored before it, so every view is now current.
        await asyncio.gather(*(client.ask("evenings") for client in sent))

    for client, frames in sent.items():
        assert len(frames) > COMMANDS / 10
        steps = (await client.ask("replay"))["steps"]
        numbered = list(enumerate(frames, steps - len(frames) + 1))
        for step, (told, view, feed) in play.random.sample(numbered, len(numbered)):
            place = {"at": play.random.choice(told)["id"]} if told else {"step": step}
            replayed = await client.ask("replay", **place)
            assert (replayed["view"], replayed["feed"], replayed["step"]) == (view, feed, step)
    assert len(sent[gm]) > len(sent[watcher])
    assert any("undoes" in item for item in gm.feed)
    assert any("mark" in item for item in gm.feed)
