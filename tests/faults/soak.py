"""Random play at many tables, while real servers and a real Redis are killed with SIGKILL.

python -m tests.faults.soak redis     # two nodes: 100 kills of a node and 10 of Redis
python -m tests.faults.soak sqlite    # one server: 100 kills
"""

import argparse
import asyncio
import time
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.faults.ledger import Player, Truth
from tests.support.redis import RedisServer
from tests.support.server import ServerProcess
from untold_server.log.opening import open_store
from untold_server.rules.registry import REFEREES

PATIENCE_S = 120
THINK_S = 0.8


class Figures(NamedTuple):
    acknowledged: int
    entries: int
    reconnections: int


class Soak:
    def __init__(self, folder, stack, *, on_redis, seed):
        self._random = Random(seed)
        self._stack = stack
        self._redis = stack.enter_context(RedisServer(folder)) if on_redis else None
        flags = ["--redis", self._redis.url] if on_redis else []
        self._nodes = [
            stack.enter_context(ServerProcess(folder / f"node-{n}", *flags))
            for n in range(2 if on_redis else 1)
        ]
        self._tables = {}
        self._watchers = {}
        self._welcomes = 0

    async def run(self, tables, node_kills, redis_kills):
        for number in range(tables):
            await self._set_table(list(REFEREES)[number % len(REFEREES)])
        victims = [self._random.choice(self._nodes) for _ in range(node_kills)]
        victims += [self._redis] * redis_kills
        self._random.shuffle(victims)
        async with asyncio.TaskGroup() as tasks:
            playing = [tasks.create_task(player.play(THINK_S)) for player in self._players()]
            for count, victim in enumerate(victims, 1):
                await self._until_play_is_under_way()
                victim.kill()
                await asyncio.to_thread(victim.start)
                print(
                    f"kill {count} of {len(victims)}: {self._acknowledged():,} commands", flush=True
                )
            await self._until_play_is_under_way()
            for player in self._players():
                player.playing = False
            await asyncio.wait_for(asyncio.gather(*playing), PATIENCE_S)
        url = self._redis and self._redis.url
        async with open_store(self._nodes[0].data, url, read_only=True) as store:
            entries = sum([await self._judge(store, table) for table in self._tables])
        return Figures(self._acknowledged(), entries, self._welcomes)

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


async def soak(folder, *, tables, node_kills, redis_kills=0, seed=0):
    async with AsyncExitStack() as stack:
        world = Soak(folder, stack, on_redis=redis_kills > 0, seed=seed)
        return await world.run(tables, node_kills, redis_kills)


def main():
    parser = argparse.ArgumentParser(description="Play through kills, and check the promises.")
    parser.add_argument("store", choices=["redis", "sqlite"])
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    kills = {"node_kills": 100, "redis_kills": 10 if arguments.store == "redis" else 0}
    with TemporaryDirectory() as folder:
        figures = asyncio.run(soak(Path(folder), tables=20, seed=arguments.seed, **kills))
    print(f"Nothing was lost or doubled through {kills}: {figures._asdict()}")


if __name__ == "__main__":
    main()
