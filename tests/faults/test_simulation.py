import re
import zlib
from collections import Counter

import pytest
from msgspec import DecodeError

from tests.faults.flaky_store import SharedLog
from tests.faults.simulation import simulate
from untold_protocol.client import Refused
from untold_server.live.snapshots import seal
from untold_server.rules.table.entry import CorruptLog

QUICK_SEEDS = range(12)


def test_every_promise_holds_under_every_kind_of_fault():
    faults = sum((simulate(seed).faults for seed in QUICK_SEEDS), Counter())
    assert set(faults) == {
        "crash",
        "crash between storing and telling",
        "damaged snapshot",
        "dropped connection",
        "lost reply",
        "lost request",
        "lost snapshot",
        "lost tail",
        "lost wake-up",
        "opening with a snapshot",
        "outage",
        "stale snapshot",
        "write that lands late",
    }


def test_a_seed_repeats_itself():
    assert simulate(7) == simulate(7) != simulate(8)


@pytest.mark.parametrize(
    ("check", "symptom"),
    [("check_head", "fresh view|damaged|does not follow"), ("check_command", "applied twice")],
)
def test_the_simulation_fails_a_store_that_skips_a_check(check, symptom, monkeypatch):
    monkeypatch.setattr(SharedLog, check, lambda *_: None)
    with pytest.raises((AssertionError, ExceptionGroup, CorruptLog)) as failure:
        list(map(simulate, QUICK_SEEDS))
    assert re.search(symptom, repr(failure.value))


def test_the_simulation_fails_a_server_that_trusts_any_snapshot(monkeypatch):
    monkeypatch.setattr(seal, "_digest", lambda *_: bytes(16))
    with pytest.raises((AssertionError, ExceptionGroup, Refused, DecodeError, zlib.error)):
        list(map(simulate, QUICK_SEEDS))
