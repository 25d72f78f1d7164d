"""Three nodes of the real `live` code and real clients, under a seeded clock, network and store.

python -m tests.faults.simulation 10000      # seeds 0 to 9,999
python -m tests.faults.simulation 500 --first 4711      # seeds 4,711 to 5,210
python -m tests.faults.simulation 10000 --processes 2
"""

import argparse
import asyncio
import gc
import logging
import time
from collections import Counter
from contextlib import asynccontextmanager
from multiprocessing import Pool
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from msgspec import json

from tests.faults.flaky_store import SECRET, TABLE, Line, SharedLog, Weather
from tests.faults.ledger import Player, Truth
from tests.faults.moves import some_of
from tests.faults.virtual_time import VirtualTimeLoop
from tests.support.table import START_MS, CommandChance
from untold_protocol.client import Client, Refused
from untold_protocol.frames import Close
from untold_server.live.archive.audit import verify_table
from untold_server.live.node.context import Node
from untold_server.live.node.cpu import NodeCpu
from untold_server.live.node.tables import open_manager
from untold_server.live.session.keys import Keyring
from untold_server.live.session.session import Session
from untold_server.live.snapshots import segments
from untold_server.live.table.state import indexed
from untold_server.log.store import START
from untold_server.packs import starter_pack
from untold_server.rules.registry import REFEREES

NODES = 3
STORM_S = 20
SETTLING_S = 300
QUIET_S = 40
"""Longer than any countdown or delay that the GM sets."""
DROPPED = 1006
SEGMENT_ENTRIES = 16
"""So that a short game has many snapshots, and a lost tail often takes one with it."""


class Outcome(NamedTuple):
    faults: Counter
    history: list
    """Each entry's time and events, to show that a seed repeats itself."""


class Connection:
    """A client's socket at one end and a node's sink at the other, with lag between."""

    def __init__(self, weather, manager):
        self.close_code = None
        self.told = []
        self._weather = weather
        self._up, self._down = asyncio.Queue(), asyncio.Queue()
        self._session = Session(manager, _Sink(self))

    async def serve(self):
        try:
            while data := await self._up.get():
                await asyncio.sleep(self._weather.lag_s())
                await self._session.receive(data)
        finally:
            self._session.leave()

    def tell(self, frame):
        if self.close_code is None:
            self.told.append(frame)
            self._down.put_nowait(frame)

    def hang_up(self, code):
        if self.close_code is None:
            self.close_code = code
            self._up.put_nowait(None)
            self._down.put_nowait(None)

    async def send(self, data, text):
        self._up.put_nowait(data)

    async def __aiter__(self):
        while frame := await self._down.get():
            await asyncio.sleep(self._weather.lag_s() / 4)
            if self.close_code == DROPPED:
                return
            yield frame

    def was_told(self, text):
        return any(text.encode() in frame for frame in self.told)


class _Sink:
    def __init__(self, connection):
        self.send, self.close = connection.tell, connection.hang_up


class Process:
    """One life of one node."""

    def __init__(self, world):
        self.manager = None
        self.connections = []
        self._world = world
        self._line = Line(world.log, world.weather, self.crash)
        self._tasks = [asyncio.create_task(self._run())]

    async def _run(self):
        random = self._world.random
        skew_ms, loop = random.randint(-300, 300), asyncio.get_running_loop()
        await asyncio.sleep(random.uniform(0, 1))
        node = Node(
            self._line,
            "host key",
            clock_ms=lambda: START_MS + skew_ms + int(1000 * loop.time()),
            chance=CommandChance(random.random()),
            id=random.randbytes(8).hex(),
            cpu=NodeCpu(inline_ms=None),
        )
        async with open_manager(node) as self.manager:
            await asyncio.Future()

    def accept(self):
        connection = Connection(self._world.weather, self.manager)
        self.connections.append(connection)
        self._tasks.append(asyncio.create_task(connection.serve()))
        return connection

    def crash(self):
        """Nothing that the process does from here on reaches the store or a client."""
        self._line.cut()
        for connection in self.connections:
            connection.hang_up(DROPPED)
        for task in self._tasks:
            if task.done():
                self._world.ended.append(task)
            task.cancel()
        nodes = self._world.nodes
        nodes[nodes.index(self)] = Process(self._world)


class World:
    def __init__(self, seed):
        self.random = Random(seed)
        self.weather = Weather(self.random)
        self.log = SharedLog()
        self.ended = []
        self._referee = self.random.choice(list(REFEREES.values()))
        self._loses_tails = self.random.random() < 0.4
        self._owed_a_notice = []
        self._keys = self._open_table()
        self.nodes = [Process(self) for _ in range(NODES)]

    async def run(self):
        gm, invitation = self._keys.gm, self._keys.player
        cast = {"gm": gm, "gm-phone": gm, "ash": invitation, "bo": invitation}
        players = [Player(name, None, Random(self.random.random())) for name in cast]
        watcher = Client(self, TABLE, self._keys.spectator)
        async with asyncio.timeout(STORM_S + SETTLING_S), asyncio.TaskGroup() as tasks:
            tasks.create_task(watcher.open())
            for player in players:
                tasks.create_task(self._attend(player, cast[player.name]))
            await self._storm()
            for player in players:
                player.playing = False
        await self._settle()
        truth = Truth(self.log.kept)
        outcome = self._judge(truth, players, watcher)
        clients = [watcher, *(player.client for player in players)]
        await self._judge_snapshots(truth, self.random.choice(clients))
        return outcome

    @asynccontextmanager
    async def connect(self):
        """What a round-robin proxy does."""
        await asyncio.sleep(self.weather.lag_s())
        node = self.random.choice(self.nodes)
        if node.manager is None:
            raise ConnectionRefusedError
        connection = node.accept()
        try:
            yield connection
        finally:
            connection.hang_up(1000)

    def _open_table(self):
        referee, chance = self._referee, CommandChance(self.random.random())
        pack = some_of(starter_pack(referee.game.id), self.random)
        first = referee.open("The Den", pack, chance, START_MS)
        self.log.append(START, indexed(first, referee.encode(first)))
        return Keyring(SECRET).first_keys(referee.apply(referee.blank, first))

    async def _attend(self, player, key):
        while True:
            player.client = Client(self, TABLE, key, player.name)
            try:
                await player.client.open()
                return await player.play(think_s=1)
            except Refused as refusal:
                # A player whose seat went with the tail uses the invitation again.
                if not (self.log.lost and refusal.code == "not_found"):
                    raise

    async def _storm(self):
        weather, random = self.weather, self.random
        for _ in range(STORM_S * 2):
            await asyncio.sleep(0.5)
            if weather.strikes("crash", 0.03):
                random.choice(self.nodes).crash()
            if weather.strikes("dropped connection", 0.1) and (live := self._connections()):
                random.choice(live).hang_up(DROPPED)
            self.log.down = (
                random.random() < 0.6 if self.log.down else weather.strikes("outage", 0.02)
            )
            if self._loses_tails and weather.strikes("lost tail", 0.04):
                self._lose_tail()
        weather.calm, self.log.down = True, False

    def _connections(self):
        return [each for node in self.nodes for each in node.connections if not each.close_code]

    def _lose_tail(self):
        gone = self.log.lose_tail(self.random.randint(1, 6))
        items = [item.id for stored in gone for item in self._referee.decode(stored.data).feed]
        self._owed_a_notice += [
            connection
            for connection in self._connections()
            if connection.was_told('"type":"links"') and any(map(connection.was_told, items))
        ]

    async def _settle(self):
        """Countdowns may still be running when the players stop."""
        head = None
        while head != self.log.head:
            head = self.log.head
            await asyncio.sleep(QUIET_S)

    def _judge(self, truth, players, watcher):
        for task in self.ended:
            task.result()
        truth.check_promises(players, self.log.lost)
        for client in (watcher, *(player.client for player in players)):
            if not (self.log.lost and client.gone and client.seat not in truth.state.setup.seats):
                truth.check_sight(client)
        if not self.log.lost:
            assert len(truth.state.setup.seats) == 3, "a join was applied twice"
        for connection in self._owed_a_notice:
            if connection.close_code in (None, Close.REJOIN):
                assert connection.was_told('"lost_tail"'), "a GM was not told of a lost tail"
        history = [(entry.at_ms, json.encode(entry.events)) for entry in truth.entries]
        return Outcome(+self.weather.struck, history)

    async def _judge_snapshots(self, truth, client):
        """Whatever state they are in, a replay is what a fold from the start gives."""
        if client.connected:
            steps = (await client.ask("replay", step=1))["steps"]
            replayed = await client.ask("replay", step=self.random.randint(1, steps))
            truth.check_replay(client, replayed)
        verified = await verify_table(Line(self.log, self.weather, None), TABLE)
        assert not verified.wrong_snapshots, "a snapshot disagrees with the log"


def simulate(seed):
    async def run():
        return await World(seed).run()

    try:
        with (
            patch("untold_protocol.client._connect", World.connect),
            patch.object(segments, "SEGMENT_ENTRIES", SEGMENT_ENTRIES),
            asyncio.Runner(loop_factory=VirtualTimeLoop) as runner,
        ):
            return runner.run(run())
    except Exception as failure:
        failure.add_note(f"To repeat it: python -m tests.faults.simulation 1 --first {seed}")
        raise


def main():
    parser = argparse.ArgumentParser(description="Play under faults, and check the promises.")
    parser.add_argument("seeds", type=int)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--processes", type=int, default=1)
    arguments = parser.parse_args()
    seeds = range(arguments.first, arguments.first + arguments.seeds)
    faults, entries, began = Counter(), 0, time.monotonic()
    with Pool(arguments.processes, initializer=_prepare_process) as pool:
        for count, outcome in enumerate(pool.imap(simulate, seeds), 1):
            faults += outcome.faults
            entries += len(outcome.history)
            if count % 100 == 0 or count == arguments.seeds:
                held, took_s = f"{seeds[0]:,} to {seeds[count - 1]:,}", time.monotonic() - began
                print(f"Seeds {held} held over {entries:,} entries, in {took_s:.0f} s", flush=True)
    for fault, times in faults.most_common():
        print(f"{times:>12,}  {fault}")


def _prepare_process():
    logging.disable()
    gc.freeze()
    gc.set_threshold(100_000)


if __name__ == "__main__":
    main()
