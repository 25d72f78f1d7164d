"""One side of the `pipeline` benchmark: it plays a Round for each line that it is sent.

Its arguments are the game and a checkout, which may be the first release's.
"""

import asyncio
import gc
import sys
from contextlib import ExitStack
from importlib import import_module
from itertools import count

from msgspec import json

GENERATION_ENTRIES = 64
"""As both servers have it, and the same goes for the settings of the garbage collector."""


def main(game: str, checkout: str, stack: ExitStack) -> None:
    sys.path.insert(0, checkout)
    bench, reuse = map(import_module, ("benchmarks.pipeline", "untold_server.rules.table.reuse"))
    gc.freeze()
    gc.set_threshold(50_000)
    if hasattr(reuse, "Memory"):
        reuse.MEMORY.set(cache := reuse.Memory())
    else:
        cache = stack.enter_context(reuse.using(reuse.Cache()))
    pipeline, entries = bench.Pipeline(game), count()
    moves = asyncio.run(bench.SCENES[game](pipeline.do))
    input()
    print("{}", flush=True)
    for _ in sys.stdin:
        pipeline.spent_s.clear()
        for seat, command in moves:
            if next(entries) % GENERATION_ENTRIES == 0:
                cache.age()
            pipeline.run(pipeline.seats[seat], json.encode(command))
        spent_us = {stage: 1e6 * s / len(moves) for stage, s in pipeline.spent_s.items()}
        print(json.encode(spent_us).decode(), flush=True)


if __name__ == "__main__":
    with ExitStack() as cleanup:
        main(sys.argv[1], sys.argv[2], cleanup)
