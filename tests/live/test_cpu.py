import threading
import time
from contextlib import suppress

import pytest

from untold_server.live.node import cpu
from untold_server.live.node.cpu import NodeCpu, TableCpu
from untold_server.rules.table.refusal import Refused


class Work:
    """Says where it ran, and moves the thread's clock on by what it is meant to cost."""

    def __init__(self):
        self.spent_s, self.rests_s = 0, []

    def costing(self, ms):
        def work():
            self.spent_s += ms / 1000
            return "loop" if threading.current_thread() is threading.main_thread() else "thread"

        return work

    async def rest(self, seconds):
        self.rests_s.append(seconds)


@pytest.fixture
def work(monkeypatch):
    work = Work()
    monkeypatch.setattr(time, "thread_time", lambda: work.spent_s)
    monkeypatch.setattr(cpu.anyio, "sleep", work.rest)
    return work


def table_on(node):
    return TableCpu(node, lambda: 0)


async def test_work_comes_onto_the_loop_only_once_it_is_known_to_be_cheap(work):
    table = table_on(NodeCpu())
    assert [await table.run("say", work.costing(1)) for _ in range(2)] == ["thread", "loop"]
    assert [await table.run("fog", work.costing(30)) for _ in range(2)] == ["thread", "thread"]
    later = [await table.run("say", work.costing(1)) for _ in range(cpu.WARY_RUNS + 2)]
    assert later[-2:] == ["thread", "loop"]


async def test_a_quick_refusal_does_not_pass_for_cheap_work(work):
    def refuse():
        raise Refused("forbidden", "No.")

    table = table_on(NodeCpu())
    with suppress(Refused):
        await table.run("fog", refuse)
    assert await table.run("fog", work.costing(30)) == "thread"


async def test_a_costly_table_rests_only_while_another_is_playing(work):
    node = NodeCpu()
    costly, quiet = table_on(node), table_on(node)
    for _ in range(3):
        await costly.run("fog", work.costing(250))
    assert work.rests_s == []
    await quiet.run("say", work.costing(1))
    await costly.run("fog", work.costing(250))
    assert work.rests_s == [1]
