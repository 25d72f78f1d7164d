"""Random play at many tables, while real servers and a real Redis are killed with SIGKILL.

python -m tests.faults.soak redis     # two nodes: 100 kills of a node and 10 of Redis
python -m tests.faults.soak sqlite    # one server: 100 kills
python -m tests.faults.soak cluster   # the same on three shards, with 30 slots moved
python -m tests.faults.soak cluster-failover    # 10 primaries killed with their replicas behind
python -m tests.faults.soak sentinel            # the same
"""

import argparse
import asyncio
import math
import re
import time
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.faults.ledger import Player, Truth
from tests.support.redis import RedisServer
from tests.support.redis_groups import RedisCluster, RedisSentinel
from tests.support.server import ServerProcess
from untold_server.log.opening import open_store
from untold_server.rules.registry import REFEREES

PATIENCE_S = 120
THINK_S = 0.8


class Figures(NamedTuple):
    acknowledged: int
    entries: int
    reconnections: int
    lost_tails: int
    """Each was reported."""


class Blows(NamedTuple):
    node_kills: int = 0
    redis_kills: int = 0
    slot_moves: int = 0
    failovers: int = 0


STORES = {
    "sqlite": (None, Blows(100)),
    "redis": (RedisServer, Blows(100, 10)),
    "cluster": (RedisCluster, Blows(100, 10, 30)),
    "cluster-failover": (partial(RedisCluster, replicas=True), Blows(failovers=10)),
    "sentinel": (RedisSentinel, Blows(failovers=10)),
}
"""How each is set up, and what a whole soak does to it."""


class Soak:
    def __init__(self, folder, stack, *, store, seed):
        self._random = Random(seed)
        self._stack = stack
        self._redis = stack.enter_context(make(folder)) if (make := STORES[store][0]) else None
        flags = ["--redis", self._redis.url] if self._redis else []
        self._nodes = [
            stack.enter_context(ServerProcess(folder / f"node-{n}", *flags))
            for n in range(2 if self._redis else 1)
        ]
        self._tables = {}
        self._watchers = {}
        self._welcomes = 0
        self._lost_tails = 0

    async def run(self, tables, blows):
        for number in range(tables):
            await self._set_table(list(REFEREES)[number % len(REFEREES)])
        ways = (self._kill_node, self._kill_redis, self._move_slot, self._fail_over)
        strikes = [way for way, times in zip(ways, blows, strict=True) for _ in range(times)]
        self._random.shuffle(strikes)
        async with asyncio.TaskGroup() as tasks:
            playing = [tasks.create_task(player.play(THINK_S)) for player in self._players()]
            for count, strike in enumerate(strikes, 1):
                await self._until_play_is_under_way()
                await strike(self._random.choice(list(self._tables)))
                print(f"{count} of {len(strikes)}: {self._acknowledged():,} commands", flush=True)
            await self._until_play_is_under_way()
            for player in self._players():
                player.playing = False
            await asyncio.wait_for(asyncio.gather(*playing), PATIENCE_S)
        async with self._open_store() as store:
            entries = sum([await self._judge(store, table) for table in self._tables])
        return Figures(self._acknowledged(), entries, self._welcomes, self._lost_tails)

    async def _kill_node(self, _table):
        await _restart(self._random.choice(self._nodes))

    async def _kill_redis(self, table):
        is_alone = isinstance(self._redis, RedisServer)
        await _restart(self._redis if is_alone else self._redis.owner_of(table))

    async def _move_slot(self, table):
        await asyncio.to_thread(self._redis.move, table)

    async def _fail_over(self, table):
        """The replica is cut off first, so that the primary surely takes play with it."""
        await asyncio.to_thread(self._redis.settle)
        primary = self._redis.owner_of(table)
        replica = self._redis.replica_of(primary)
        logged = [len(node.output) for node in self._nodes]
        for gm, *_ in self._tables.values():
            gm.client.latest.pop("notice", None)
        primary.call("ACL", "SETUSER", "default", "-psync", "-sync")
        primary.call("CLIENT", "KILL", "TYPE", "replica")
        await self._until_each_plays(self._tables[table])
        await asyncio.to_thread(self._redis.fail_over, primary, replica)
        await self._until_each_plays(self._players())

        reports = "".join(node.output[at:] for node, at in zip(self._nodes, logged, strict=True))
        async with self._open_store() as store:
            losers = {each: await self._drop_lost_promises(store, each) for each in self._tables}
        assert losers[table], "the replica was never behind"
        for each, (gm, *_) in self._tables.items():
            if losers[each]:
                self._lost_tails += 1
                assert re.search(f"the store lost entries.*{each}", reports), "a loss is unlogged"
            if gm in losers[each]:
                assert gm.client.latest["notice"]["code"] == "lost_tail"

    async def _drop_lost_promises(self, store, table):
        """Gives the players who had any."""
        promised = {player: set(player.promises) for player in self._tables[table]}
        kept = Truth(await store.read(table, 1, 1_000_000)).promises
        for player, promises in promised.items():
            player.promises = [p for p in player.promises if p in kept or p not in promises]
        return [player for player, promises in promised.items() if promises - kept]

    async def _until_each_plays(self, players):
        async with asyncio.timeout(PATIENCE_S):
            for player, had in [(player, len(player.promises)) for player in players]:
                while len(player.promises) < had + 2:  # noqa: ASYNC110
                    await asyncio.sleep(0.02)

    def _open_store(self):
        return open_store(self._nodes[0].data, self._redis and self._redis.url, read_only=True)

    async def _set_table(self, game):
        created = await self._nodes[0].create(game)
        self._tables[created["table"]] = [
            Player(name, await self._join(created, role, name), Random(self._random.random()))
            for name, role in (("gm", "gm"), ("ash", "player"), ("bo", "player"))
        ]
        self._watchers[created["table"]] = await self._join(created, "spectator", None)

    async def _join(self, created, role, name):
        client = await self._random.choice(self._nodes).client(created, role, name).open()
        self._stack.push_async_callback(client.close)

        def on_frame(frame):
            if frame["type"] == "welcome":
                self._welcomes += 1
                # As behind a proxy, its next connection may be to any node.
                client.base_url = self._random.choice(self._nodes).url

        client.on_frame = on_frame
        return client

    def _players(self):
        return [player for players in self._tables.values() for player in players]

    def _acknowledged(self):
        return sum(len({*player.promises}) for player in self._players())

    async def _until_play_is_under_way(self):
        """A kill proves most when everyone is back, with commands in flight."""
        goal = self._acknowledged() + self._random.randint(1, 4) * len(self._tables)
        async with asyncio.timeout(PATIENCE_S):
            for player in self._players():
                await player.client.until(lambda client=player.client: client.connected)
            while self._acknowledged() < goal:  # noqa: ASYNC110
                await asyncio.sleep(self._random.uniform(0, 0.05))

    async def _judge(self, store, table):
        players = self._tables[table]
        deadline = time.monotonic() + PATIENCE_S
        while True:
            truth = Truth(await store.read(table, 1, 1_000_000))
            truth.check_promises(players)
            try:
                for client in (self._watchers[table], *(player.client for player in players)):
                    truth.check_sight(client)
            except AssertionError:
                # The last updates may still be on their way.
                if time.monotonic() > deadline:
                    raise
                await asyncio.sleep(0.1)
            else:
                return len(truth.entries)


async def _restart(process):
    process.kill()
    await asyncio.to_thread(process.start)


async def soak(folder, store, blows, *, tables, seed=0):
    async with AsyncExitStack() as stack:
        return await Soak(folder, stack, store=store, seed=seed).run(tables, blows)


def main():
    parser = argparse.ArgumentParser(description="Play through kills, and check the promises.")
    parser.add_argument("store", choices=STORES)
    parser.add_argument("--share", type=float, default=1, help="of the kills, for a shorter run")
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    store, seed = arguments.store, arguments.seed
    blows = Blows(*(math.ceil(times * arguments.share) for times in STORES[store][1]))
    with TemporaryDirectory() as folder:
        figures = asyncio.run(soak(Path(folder), store, blows, tables=arguments.tables, seed=seed))
    print(f"Nothing was doubled, or lost unreported, through {blows}: {figures}")


if __name__ == "__main__":
    main()
