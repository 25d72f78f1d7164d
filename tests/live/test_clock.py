import time

from untold_server.live.node.system import SteadyClock

HOUR_NS = 3600 * 10**9


def test_the_clock_runs_on_when_the_system_steps_back_and_follows_it_forward(monkeypatch):
    system = {"time_ns": 100 * HOUR_NS, "monotonic_ns": 0}
    for name in system:
        monkeypatch.setattr(time, name, lambda name=name: system[name])
    clock = SteadyClock()
    began_ms = clock()

    system.update(time_ns=99 * HOUR_NS, monotonic_ns=5 * 10**9)
    assert clock() - began_ms == 5000
    system.update(time_ns=102 * HOUR_NS)
    assert clock() - began_ms == 2 * 3600 * 1000
