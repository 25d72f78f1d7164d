"""Garbage collection by the clock, since a collection stalls every table.

Python collects once allocations outrun frees. Steady play frees as much as it makes, so new
objects would pile up unexamined until one collection had to walk them all.
"""

import gc
from itertools import count

import anyio

YOUNG_EVERY_S = 0.25
ALL_EVERY_S = 600
"""Play makes next to no cycles, so the rest of the heap can wait."""


async def collect_garbage() -> None:
    gc.freeze()
    gc.set_threshold(50_000, 1_000_000)
    for tick in count(1):
        await anyio.sleep(YOUNG_EVERY_S)
        gc.collect(0 if tick % round(ALL_EVERY_S / YOUNG_EVERY_S) else 2)
