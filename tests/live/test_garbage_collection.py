import gc
import weakref

import anyio

from untold_server.cli.garbage_collection import collect_garbage


class Knot:
    def __init__(self):
        self.itself = self


async def test_a_cycle_is_freed_though_nothing_more_is_allocated():
    thresholds, freed = gc.get_threshold(), anyio.Event()
    try:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(collect_garbage)
            await anyio.wait_all_tasks_blocked()
            weakref.finalize(Knot(), freed.set)
            with anyio.fail_after(30):
                await freed.wait()
            tasks.cancel_scope.cancel()
    finally:
        gc.unfreeze()
        gc.set_threshold(*thresholds)
