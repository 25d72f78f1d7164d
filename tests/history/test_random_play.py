"""Replay, at every position, is what that viewer was sent live."""

from contextlib import suppress
from random import Random

import pytest

from tests.faults.moves import choose
from tests.history.long_table import SeededChance
from untold_protocol.client import Refused
from untold_server.live.world import SystemChance

COMMANDS = 150
FEED_ITEMS = 100


@pytest.fixture
def start(start):
    return lambda options=None: start(options, queries_per_s=10_000, replay_checkpoints=3)


def record(client):
    """Keeps, for each frame that told the client anything, the view and feed that it left."""
    sent = []

    def note(frame):
        if frame.get("feed") and frame["type"] != "answer":
            sent.append((frame["feed"], client.view, client.feed[-FEED_ITEMS:]))

    client.on_frame = note
    return sent


def next_command(client, random):
    cast = list(client.view["characters"])
    if client.role != "gm" or not cast or random.random() < 0.75:
        command = choose(client, random)
        return {"type": "undo"} if command["type"] == "change_settings" else command
    character, on = random.choice(cast), random.random() < 0.5
    return random.choice(
        [
            {"type": "undo"},
            {"type": "redo"},
            {"type": "hide_character", "character": character, "hidden": on},
            {"type": "disguise_character", "character": character, "alias": "A Shape"},
            {"type": "roll", "expression": "d20", "secrecy": "blind"},
        ]
    )


@pytest.mark.parametrize(("game", "seed"), [("epoch", 1), ("untold", 2)])
async def test_replay_equals_live_play(nodes, game, seed, monkeypatch):
    random, chance = Random(seed), SeededChance(seed)
    monkeypatch.setattr(SystemChance, "roll", chance.roll)
    here, there = nodes
    table = await here.create(game)
    gm, ana = await here.join(table), await there.join(table, "player", "Ana")
    ben, watcher = await here.join(table, "player", "Ben"), await there.join(table, "spectator")
    for client in (gm, ana, ben):
        await client.ask("evenings")  # an answer comes after all that was stored before it
    sent = {client: record(client) for client in (gm, ana, ben, watcher)}

    for _ in range(COMMANDS):
        actor = random.choice([gm, gm, ana, ben])
        await actor.ask("evenings")
        with suppress(Refused):
            await actor.send(next_command(actor, random))

    for client, frames in sent.items():
        steps = (await client.ask("replay"))["steps"]
        assert len(frames) > COMMANDS / 4
        numbered = list(enumerate(frames, steps - len(frames) + 1))
        for step, (told, view, feed) in random.sample(numbered, len(numbered)):
            replayed = await client.ask("replay", at=random.choice(told)["id"])
            assert (replayed["view"], replayed["feed"], replayed["step"]) == (view, feed, step)
    assert len(sent[gm]) > len(sent[watcher])
    assert (await gm.ask("chapters"))["chapters"]
