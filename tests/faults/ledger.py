"""Players who write down what they were promised, and the check of that against the log."""

import asyncio
from collections import Counter
from itertools import accumulate
from typing import NamedTuple

from msgspec import json

from tests.faults.moves import choose
from untold_protocol.client import Refused
from untold_server.rules.registry import referee_of
from untold_server.rules.table.state import viewer_at
from untold_server.rules.table.telling import feed_for


class Promise(NamedTuple):
    seat: str
    command_id: str
    created: str | None


class Player:
    def __init__(self, name, client, random):
        self.name = name
        self.client = client
        self.promises = []
        self.refused = []
        self.playing = True
        self._random = random
        self._sent = 0

    async def play(self, think_s):
        while self.playing:
            await asyncio.sleep(self._random.uniform(0, think_s))
            self._sent += 1
            command, command_id = choose(self.client, self._random), f"{self.name}-{self._sent}"
            if not await self._send(command, command_id):
                self.refused.append((self.client.seat, command_id))
            elif self._random.random() < 0.1:
                await self._send(command, command_id)  # As if the answer had never come.

    async def _send(self, command, command_id):
        try:
            done = await self.client.send(command, command_id)
        except Refused as refusal:
            if self.client.gone or refusal.code in ("fault", "id_reused"):
                raise
            return False
        self.promises.append(Promise(self.client.seat, command_id, done.get("created")))
        return True


class Truth:
    """A table's log, folded afresh."""

    def __init__(self, log):
        self.referee = referee_of(log[0].data)
        self.entries = [self.referee.decode(stored.data) for stored in log]
        self.states = [*accumulate(self.entries, self.referee.apply, initial=self.referee.blank)]
        self.state = self.states[-1]

    @property
    def promises(self):
        return set(_promises_in(self.entries))

    def check_promises(self, players, lost=()):
        """`lost` is what the store itself dropped after it had said that it was kept."""
        kept = _promises_in(self.entries)
        excused = _promises_in(self.referee.decode(stored.data) for stored in lost)
        times = Counter(promise[:2] for promise in kept)
        doubled = [command for command, count in times.items() if count > 1]
        assert not doubled, f"applied twice: {doubled}"
        missing = {promise for player in players for promise in player.promises} - {*kept, *excused}
        assert not missing, f"acknowledged and then lost: {missing}"
        if not lost:
            stored = [command for player in players for command in player.refused if times[command]]
            assert not stored, f"refused and yet stored: {stored}"

    def check_sight(self, client):
        viewer = viewer_at(self.state, client.seat)
        view = _as_sent(self.referee.view(self.state, viewer))
        feed = _as_sent([item for entry in self.entries for item in feed_for(entry, viewer)])
        assert client.connected, f"a {client.role} never got back in"
        assert client.view == view, f"a {client.role} did not end on the fresh view"
        assert client.feed == feed[-len(client.feed) :], f"a {client.role}'s feed is not the log's"

    def check_replay(self, client, replayed):
        """Its feed ends on some entry, and its view is of that one or of a silent one after it."""
        told, views = [], []
        for entry, state in zip(self.entries, self.states[1:], strict=True):
            viewer = viewer_at(state, client.seat)
            told += _as_sent(feed_for(entry, viewer))
            if told[-1] == replayed["feed"][-1]:
                views.append(_as_sent(self.referee.view(state, viewer)))
                feed = told[-100:]
        assert replayed["view"] in views, "a replay's view is not the log's"
        assert replayed["feed"] == feed, "a replay's feed is not the log's"


def _promises_in(entries):
    return [
        Promise(each.seat, each.command_id, each.created) for each in entries if each.command_id
    ]


def _as_sent(value):
    return json.decode(json.encode(value))
