"""Run as a program, it plays one job's fights, writes a line for each, and ends.

It ends too when nobody reads those lines, so it cannot outlive its server by more than a fight.
"""

import os
import sys

NICENESS = 5
"""Enough for the tables to come first, without starving it on a busy machine."""


def main() -> None:
    # Before the imports, which are a second's work.
    if sys.platform != "win32":
        os.nice(NICENESS)

    import anyio
    from msgspec import json, msgpack

    from untold_server.live.simulation.jobs import Job, SeededChance
    from untold_server.live.snapshots.packing import unpack
    from untold_server.rules.registry import REFEREES
    from untold_server.rules.tactics.simulation import fight

    job = msgpack.decode(sys.stdin.buffer.read(), type=Job)
    state, game = anyio.run(unpack, job.state), REFEREES[job.game].game
    for run in range(job.runs):
        result = fight(game, state, SeededChance(f"{job.seed} {run}"))
        sys.stdout.buffer.write(json.encode(result) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
