"""The soak, cut short. It raises if anything is lost, doubled or left out of date."""

import pytest

from tests.faults.soak import Blows, soak


async def test_play_survives_kills_of_the_sqlite_server(tmp_path):
    figures = await soak(tmp_path, "sqlite", Blows(node_kills=3), tables=4)
    assert figures.reconnections >= 3 * 4 * 3


async def test_play_survives_kills_of_nodes_and_of_redis(tmp_path):
    figures = await soak(tmp_path, "redis", Blows(node_kills=3, redis_kills=1), tables=4)
    assert figures.reconnections > 0


async def test_play_survives_moving_slots_and_kills_on_a_cluster(tmp_path):
    blows = Blows(node_kills=1, redis_kills=1, slot_moves=3)
    assert (await soak(tmp_path, "cluster", blows, tables=4)).acknowledged > 0


@pytest.mark.parametrize("store", ["cluster-failover", "sentinel"])
async def test_play_resumes_after_a_failover_and_every_lost_tail_is_told(tmp_path, store):
    assert (await soak(tmp_path, store, Blows(failovers=1), tables=3)).lost_tails > 0
