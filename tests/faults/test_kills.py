"""The soak, cut short. It raises if anything is lost, doubled or left out of date."""

from tests.faults.soak import soak


async def test_play_survives_kills_of_the_sqlite_server(tmp_path):
    figures = await soak(tmp_path, tables=4, node_kills=3)
    assert figures.reconnections >= 3 * 4 * 3


async def test_play_survives_kills_of_nodes_and_of_redis(tmp_path):
    figures = await soak(tmp_path, tables=4, node_kills=3, redis_kills=1)
    assert figures.reconnections > 0
