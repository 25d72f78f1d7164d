"""A node's simulations. The worker yields the core to the tables, and stores nothing."""

import logging
import os
import secrets
import sys
from collections.abc import Callable
from functools import partial

import anyio
from anyio.abc import TaskGroup
from anyio.streams.buffered import BufferedByteReceiveStream
from msgspec import json, msgpack

from untold_protocol.limits import MIB, Limits
from untold_protocol.tactics import Simulate, Simulation
from untold_server.live.simulation.jobs import Job, SeededChance
from untold_server.live.snapshots.packing import pack
from untold_server.live.table.loop import LiveTable
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.state import AnyState
from untold_server.rules.tactics.simulation import Fight, prepared, summary

logger = logging.getLogger(__name__)

PROGRESS_EVERY_S = 0.2
_WORKER = (sys.executable, "-P", "-m", f"{__package__}.worker")
_FIGHT = json.Decoder(Fight)


class Simulator:
    def __init__(self, limits: Limits, tasks: TaskGroup) -> None:
        self.tasks = tasks
        """For those who wait on one, so that their connections are still read."""
        self._limits = limits
        self._workers = anyio.Semaphore(limits.simulations)

    async def run(
        self,
        table: LiveTable,
        state: AnyState,
        query: Simulate,
        stop: anyio.CancelScope,
        on_progress: Callable[[int], None],
    ) -> Simulation:
        """Cancelling `stop` cuts it short, and it still gives the fights that were finished."""
        seed = secrets.randbelow(10**9) if query.seed is None else query.seed
        prepare = partial(prepared, table.referee, state, query.scene, SeededChance(str(seed)))
        state = await table.compute(Simulate, prepare)
        fights: list[Fight] = []
        with stop:
            async with self._workers:
                job = Job(table.referee.game.id, await pack(state), query.runs, str(seed))
                with anyio.move_on_after(self._limits.simulation_s):
                    await _play(job, fights, on_progress)
        return summary(state, fights, seed)


async def _play(job: Job, fights: list[Fight], on_progress: Callable[[int], None]) -> None:
    env, told_s = os.environ | {"OPENBLAS_NUM_THREADS": "1"}, 0.0
    async with await anyio.open_process(_WORKER, env=env) as worker:
        assert worker.stdin
        assert worker.stdout
        assert worker.stderr
        lines = BufferedByteReceiveStream(worker.stdout)
        try:
            await worker.stdin.send(msgpack.encode(job))
            await worker.stdin.aclose()
            while len(fights) < job.runs:
                fights.append(_FIGHT.decode(await lines.receive_until(b"\n", MIB)))
                if anyio.current_time() >= told_s + PROGRESS_EVERY_S:
                    told_s = anyio.current_time()
                    on_progress(len(fights))
        except (anyio.IncompleteRead, anyio.BrokenResourceError):
            cause = b"".join([part async for part in worker.stderr])[-2000:]
            logger.error("a simulation failed", extra={"cause": cause})
            raise Refused("fault", "The server could not play this fight out.") from None
