import asyncio
import re
import shutil
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import pytest
import trustme

from tests.log.entries import OPENING, SECRET, hearing, said, table_with, words
from tests.support.redis import RedisServer, free_port
from untold_server.log.opening import open_store
from untold_server.log.redis import channels
from untold_server.log.store import (
    Broadcast,
    CannotOpen,
    Conflict,
    Deleted,
    Grew,
    LostTail,
    Recheck,
    Unavailable,
)


@pytest.fixture
def server(tmp_path):
    with RedisServer(tmp_path) as server:
        yield server


def node(url, prefix="untold"):
    return open_store(None, url, redis_prefix=prefix)


async def why_not(url, prefix="untold"):
    with pytest.raises(CannotOpen) as refusal:
        async with node(url, prefix):
            pass
    return str(refusal.value)


async def test_nodes_hear_each_other_and_not_their_own_broadcasts(server):
    async with (
        node(server.url) as here,
        node(server.url) as there,
        here.watching("den"),
        there.watching("den"),
    ):
        with hearing(here) as heard_here, hearing(there) as heard_there:
            server.call("PUBLISH", "untold:{den}:notices:0", b"\xc1 not a notice")
            await table_with(here, "a")
            await here.broadcast("den", b"ping")
            await here.delete("den")
            assert await heard_there(Grew) == Grew("den", 2)
            assert await heard_there(Broadcast) == Broadcast("den", b"ping")
            assert await heard_there(Deleted) == Deleted("den")
            await there.broadcast("den", b"pong")
            assert await heard_here(Broadcast) == Broadcast("den", b"pong")


async def test_prefixes_and_databases_keep_hosts_apart(server):
    async with (
        node(server.url, "ours") as ours,
        node(server.url, "ours") as our_other_node,
        node(server.url, "theirs") as by_prefix,
        node(server.url.replace("/0", "/1"), "ours") as by_database,
        ours.watching("den"),
        ours.watching("theirs"),
    ):
        with hearing(ours) as next_of:
            await table_with(by_prefix, "a", table="theirs")
            await table_with(by_database, "a", table="theirs")
            await table_with(our_other_node, "a")
            assert await next_of(Grew) == Grew("den", 2)
        assert await ours.tables() == ["den"]
    assert {key.split(b":")[0] for key in server.call("KEYS", "*")} == {b"ours", b"theirs"}


async def test_a_password_and_tls(tmp_path):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(trusted := tmp_path / "ca.pem")
    certificate = authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem
    certificate.write_to_path(pem := tmp_path / "redis.pem")
    port = free_port()
    tls = {"tls_port": port, "tls_cert_file": pem, "tls_key_file": pem, "tls_auth_clients": "no"}
    with RedisServer(tmp_path, requirepass="open/sesame", **tls):
        url = f"rediss://:open%2Fsesame@127.0.0.1:{port}"
        async with node(f"{url}?ssl_ca_certs={trusted}") as store:
            assert (await table_with(store, "a")).position == 2
        assert "certificate verify failed" in await why_not(url)
        wrong = await why_not(f"{url}?ssl_ca_certs={trusted}".replace("sesame", "barley"))
        assert "password" in wrong
        assert "barley" not in wrong


async def test_a_bad_address_is_explained_without_its_password(server):
    assert "not a Redis URL" in await why_not("localhost")
    assert "not a Redis URL" in await why_not(f"{server.url}?colour=red")
    assert "sesame" not in await why_not("redis://:open/sesame@127.0.0.1:sesame")
    assert "sesame" not in await why_not("redis+sentinel://:sesame@127.0.0.1:1")
    assert "prefix" in await why_not(server.url, "{tag}")
    server.kill()
    assert f"127.0.0.1:{server.port}" in await why_not(server.url)


@pytest.mark.parametrize(
    ("command", "warning"),
    [
        ("CONFIG SET appendonly no", "no append-only file"),
        ("CONFIG SET appendfsync everysec", "about 2 seconds"),
        ("CONFIG SET no-appendfsync-on-rewrite yes", "skips fsync"),
        ("CONFIG SET maxmemory-policy allkeys-lru", "drop a whole table"),
        ("ACL SETUSER default -config", "appendfsync could not be checked"),
        ("ACL SETUSER default -info", "eviction could not be checked"),
    ],
)
async def test_the_host_is_told_what_could_be_lost(server, command, warning):
    server.call(*command.split())
    async with node(server.url) as store:
        (said_to_host,) = await store.warnings()
    assert warning in said_to_host


@pytest.mark.parametrize(
    ("withheld", "named"),
    [
        ("-@scripting", "+eval"),
        ("-evalsha", "+evalsha"),
        ("-xadd", "+xadd"),
        ("resetchannels", "+publish"),
    ],
)
async def test_a_missing_right_is_named_at_the_start(server, withheld, named):
    server.call("ACL", "SETUSER", "gm", "on", ">sesame", "~*", "&*", "+@all", withheld)
    url = server.url.replace("//", "//gm:sesame@")
    assert named in await why_not(url)
    async with open_store(None, url, read_only=True) as store:
        assert await store.tables() == []


async def test_the_manuals_acl_is_enough_and_health_notices_its_loss(server):
    manual = (Path(__file__).parents[2] / "docs/storage.md").read_text(encoding="utf-8")
    server.call(*re.search(r"ACL SETUSER .*", manual)[0].split())
    async with node(server.url.replace("//", "//untold:PASSWORD@")) as store:
        await table_with(store, "a")
        assert await store.warnings() == []
        await store.check_health()
        server.call("ACL", "SETUSER", "untold", "-@scripting")
        with pytest.raises(Unavailable, match="evalsha"):
            await store.check_health()


async def test_an_outage_ends_by_itself(server, monkeypatch):
    monkeypatch.setattr(channels, "RECHECK_EVERY_S", 3600)
    async with node(server.url) as store, store.watching("den"):
        head = await table_with(store, "a")
        server.kill()
        for call in (store.append("den", head, said("b")), store.check_health(), store.tables()):
            with pytest.raises(Unavailable):
                await call
        await store.broadcast("den", b"nobody hears this")

        with hearing(store) as next_of:
            server.start()
            await next_of(Recheck)
            await store.check_health()
            async with node(server.url) as other:
                await other.append("den", head, said("b"))
            assert await next_of(Grew) == Grew("den", 3)


async def test_a_slow_poll_backs_up_the_notices(server, monkeypatch):
    monkeypatch.setattr(channels, "RECHECK_EVERY_S", 0.01)
    async with node(server.url) as store:
        with hearing(store) as next_of:
            assert [await next_of(Recheck) for _ in range(2)] == [Recheck(), Recheck()]


async def test_a_full_redis_refuses_whole_commands(server):
    async with node(server.url) as store:
        head = await table_with(store)
        server.call("CONFIG", "SET", "maxmemory", 1)
        for call in (store.append("den", head, said("a")), store.check_health()):
            with pytest.raises(Unavailable, match="maxmemory"):
                await call
        assert await store.head("den") == head
        server.call("CONFIG", "SET", "maxmemory", 0)
        await store.append("den", head, said("a"))


async def test_a_lost_tail_is_noticed_even_when_the_log_has_regrown(server, tmp_path):
    async with node(server.url) as store:
        kept = await table_with(store, "a")
        shutil.copytree(server.folder, tmp_path / "earlier")
        lost = await store.append("den", kept, said("b"))
        server.kill()
        shutil.copytree(tmp_path / "earlier", server.folder, dirs_exist_ok=True)
        server.start()

        assert (await store.append("den", kept, said("c"))).position == lost.position
        with pytest.raises(Conflict):
            await store.append("den", lost, said("d"))
        with pytest.raises(LostTail):
            await store.catch_up("den", lost)


@asynccontextmanager
async def losing_replies(server):
    """A proxy that hangs up in place of passing on each script's first "stored"."""
    lost = []

    async def carry(reader, writer, *, replies):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                if replies and b"stored" in data:
                    lost.append(data)
                    if len(lost) % 2:
                        break
                writer.write(data)
        writer.close()

    async def join(reader, writer):
        from_redis, to_redis = await asyncio.open_connection("127.0.0.1", server.port)
        await asyncio.gather(
            carry(reader, to_redis, replies=False), carry(from_redis, writer, replies=True)
        )

    async with await asyncio.start_server(join, "127.0.0.1", 0) as proxy:
        yield f"redis://127.0.0.1:{proxy.sockets[0].getsockname()[1]}", lost


async def test_a_write_whose_reply_was_lost_is_recognised(server):
    async with losing_replies(server) as (url, stored_replies), node(url) as store:
        head = await table_with(store, "a")
        head = await store.append("den", head, OPENING._replace(data=b"countdown"))
        assert len(stored_replies) == 6
        assert words(await store.read("den", 1)) == ["opening", "a", "countdown"]
        assert await store.head("den") == head


async def test_a_draft_expires_but_a_table_does_not(server):
    def lifetimes():
        return {server.call("TTL", key) > 0 for key in server.call("KEYS", "*")}

    async with node(server.url) as store:
        async with store.draft("den", SECRET) as draft:
            await draft.add([OPENING, said("a")])
            await draft.put_blob("map", b"picture")
            assert lifetimes() == {True}
        assert lifetimes() == {False}
        await store.delete("den")
    assert lifetimes() == {True}
    assert server.call("KEYS", "*") == [b"untold:{den}:deleted"]


@pytest.mark.parametrize("part", ["log", "commands", "feed", "blobs"])
async def test_a_draft_that_redis_lost_part_of_is_not_finished(server, part):
    async def import_with_a_loss(store):
        async with store.draft("den", SECRET) as draft:
            await draft.add([OPENING, said("a")])
            await draft.put_blob("map", b"picture")
            server.call("DEL", *server.call("KEYS", f"*:{part}"))
            await draft.add([said("b")])

    async with node(server.url) as store:
        with pytest.raises(Unavailable, match="lost part"):
            await import_with_a_loss(store)
    assert server.call("KEYS", "*") == []
