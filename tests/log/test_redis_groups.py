"""What a Cluster and Sentinel add to the contract: shards, moving slots and failovers."""

import asyncio
import secrets

import pytest

from tests.archive.test_commands import Place, an_evening, succeeds
from tests.log.entries import hearing, said, table_with, words
from tests.log.test_redis import node, why_not
from tests.support.redis_groups import RedisSentinel, wait_until
from untold_server.log.redis import channels
from untold_server.log.redis.address import parse_address
from untold_server.log.store import Grew, Recheck, Unavailable


@pytest.fixture
def cluster(shared_cluster, monkeypatch):
    monkeypatch.setattr(channels, "RECHECK_EVERY_S", 3600)
    return shared_cluster


@pytest.fixture
def prefix():
    return secrets.token_hex(4)


async def test_tables_spread_over_the_shards_and_any_node_finds_them_all(cluster, prefix):
    tables = sorted(f"table-{number}" for number in range(12))
    async with node(cluster.url, prefix) as store:
        for table in tables:
            await table_with(store, "a", table=table)
    for shard in cluster.servers:
        assert shard.call("KEYS", f"{prefix}:*:log")
        async with node(shard.url, prefix) as store:
            assert await store.tables() == tables


async def test_the_list_of_tables_may_lose_one_or_hold_one_that_never_came(cluster, prefix):
    async with node(cluster.url, prefix) as store:
        await table_with(store)
        keeper = cluster.owner_of(key := f"{prefix}:tables")
        assert keeper.call("SREM", key, "den") == keeper.call("SADD", key, "unfinished") == 1
        assert await store.tables() == ["den"]


async def test_a_node_hears_only_of_the_tables_that_it_holds(cluster, prefix):
    def listeners():
        return [len(s.call("PUBSUB", "SHARDCHANNELS", f"{prefix}:*")) for s in cluster.servers]

    async with node(cluster.url, prefix) as here, node(cluster.url, prefix) as there:
        heard = []
        with here.listening(heard.append), hearing(here) as next_of:
            async with here.watching("den"):
                assert sorted(listeners()) == [0, 0, 1]
                for table in ("keep", "ford", "cove", "den"):
                    await table_with(there, "a", table=table)
                await next_of(Grew)
        assert heard == [Recheck("den"), Grew("den", 2)]
        await asyncio.to_thread(wait_until, lambda: not any(listeners()))


async def test_a_table_is_written_read_and_heard_while_its_slot_moves(cluster, prefix):
    async with node(cluster.url, prefix) as here, node(cluster.url, prefix) as there:
        head, was_at = await table_with(here, "a", table=prefix), cluster.owner_of(prefix)
        with hearing(there) as next_of:
            async with there.watching(prefix):
                await next_of(Recheck)
                steps = cluster.moving(prefix)
                next(steps)
                head = await here.append(prefix, head, said("b"))
                # Its five keys move one by one. A write that needs three of them waits for all.
                next(steps), next(steps)
                writing = asyncio.create_task(here.append(prefix, head, said("c")))
                for _ in steps:
                    assert words(await there.read(prefix, 1, 3)) == ["opening", "a", "b"]
                    assert await there.tables() == [prefix]
                head = await writing

                assert await next_of(Recheck) == Recheck(prefix)
                await here.append(prefix, head, said("d"))
                assert await next_of(Grew) == Grew(prefix, 5)
        assert cluster.owner_of(prefix) is not was_at
        assert words(await there.read(prefix, 1)) == ["opening", *"abcd"]


async def test_one_full_shard_fails_the_health_check(cluster):
    async with node(cluster.url) as store:
        for shard in cluster.servers:
            shard.call("CONFIG", "SET", "maxmemory", 1)
            try:
                with pytest.raises(Unavailable, match="maxmemory"):
                    await store.check_health()
            finally:
                shard.call("CONFIG", "SET", "maxmemory", 0)
        await store.check_health()


async def test_sentinel_names_the_primary_and_any_other_way_in_is_explained(tmp_path):
    with RedisSentinel(tmp_path) as group:
        async with node(f"{group.url}/3") as store:
            await table_with(store, "a")
            assert "failover can lose" in " ".join(await store.warnings())
        assert group.owner_of("den").call("INFO", "keyspace").keys() == {"db3"}
        assert "no primary named typo" in await why_not(group.url.replace("/untold", "/typo"))

        assert "That is a Sentinel" in await why_not(group.sentinel.url)
        primary, replica = group.servers
        both = f"redis://127.0.0.1:{primary.port},127.0.0.1:{replica.port}"
        assert "Several addresses are for a Redis Cluster" in await why_not(both)
        async with node(replica.url) as store:
            assert "is a replica" in " ".join(await store.warnings())


async def test_a_primary_that_restarts_after_its_failover_is_given_nothing(tmp_path, monkeypatch):
    """It takes itself for the primary until Sentinel tells it otherwise, some seconds later."""
    monkeypatch.setattr(channels, "RECHECK_EVERY_S", 3600)
    with RedisSentinel(tmp_path) as group:
        primary, replica = group.servers
        async with node(group.url) as store:
            head = await table_with(store, "a")
            wait_until(lambda: replica.call("XLEN", "untold:{den}:log") == 2)
            group.fail_over(primary, replica)
            await store.append("den", head, said("b"))
        async with node(replica.url) as kept:
            assert words(await kept.read("den", 1)) == ["opening", "a", "b"]


def test_a_sentinel_url_keeps_the_two_passwords_apart():
    address = parse_address("rediss+sentinel://gm:a%2Fb@one,[::1]:5000/main/2?sentinel_password=c")
    assert (address.hosts, address.sentinel_name) == ([("one", 26379), ("::1", 5000)], "main")
    logins = [
        (each["username"], each["password"], each["db"])
        for each in (address.options, address.sentinel_options)
    ]
    assert logins == [("gm", "a/b", 2), (None, "c", 0)]


async def test_tables_move_from_one_redis_to_a_cluster_under_their_old_links(
    shared_redis, cluster, prefix, tmp_path
):
    here, there = (Place(tmp_path / prefix, each.url) for each in (shared_redis, cluster))
    async with here.serve() as old:
        created, _, ash = await an_evening(old)
    await succeeds("backup", tmp_path / "backup", *here.flags)
    await succeeds("restore", tmp_path / "backup", *there.flags)
    assert "1 table: all is well" in await succeeds("verify", *there.flags)
    async with there.serve() as new:
        back = await new.join(created, ash.key)
        assert (back.view, back.feed) == (ash.view, ash.feed)
