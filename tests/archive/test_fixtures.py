"""Files that earlier versions wrote, which must always open."""

import gzip
from contextlib import suppress
from random import Random

import pytest
from msgspec import json

from tests.archive.files import FIXTURES, exported, imported, resealed
from tests.support.redis import RedisServer
from tests.support.server import open_server
from untold_server.live.archive.audit import verify_table
from untold_server.live.table.state import TableLog
from untold_server.log.export import BadExport
from untold_server.log.opening import open_store
from untold_server.rules.table.state import PUBLIC, viewer_at
from untold_server.rules.table.telling import feed_for

EXPORTS = sorted(FIXTURES.glob("*/*.untold"))
each_fixture = pytest.mark.parametrize("export", EXPORTS, ids=lambda p: f"{p.parent.name}-{p.stem}")


@pytest.fixture
def data(export, tmp_path):
    """A data folder with the fixture's database. Its one table is named for its game."""
    database = gzip.decompress(export.with_suffix(".sqlite3.gz").read_bytes())
    (tmp_path / "tables.sqlite3").write_bytes(database)
    return tmp_path


async def all_that_is_seen(store, table):
    """The view and the whole feed of the public and of each seat, and every picture."""
    log = await TableLog.load(store, table)
    state, referee = log.state, log.referee
    entries = [referee.decode(stored.data) for stored in await store.read(table, 1, 100_000)]
    seen = {
        viewer: (referee.view(state, viewer), [feed_for(entry, viewer) for entry in entries])
        for viewer in (PUBLIC, *(viewer_at(state, seat) for seat in state.setup.seats))
    }
    assert {viewer.role for viewer in seen} == {"gm", "player", "spectator"}
    return seen, {name: await store.get_blob(table, name) for name in await store.blob_sizes(table)}


@each_fixture
async def test_export_then_import_shows_every_role_the_same(export, data):
    with RedisServer(data) as redis:
        async with open_store(data) as sqlite, open_store(data, redis.url) as shared:
            original = await all_that_is_seen(sqlite, export.stem)
            there = await imported(shared, await exported(sqlite, export.stem))
            back = await imported(sqlite, await exported(shared, there.table))
            from_file = await imported(sqlite, export.read_bytes())
            for store, copy in ((shared, there), (sqlite, back), (sqlite, from_file)):
                assert await all_that_is_seen(store, copy.table) == original


@each_fixture
async def test_an_old_database_is_served_under_its_old_links(export, data):
    expected = json.decode(export.with_suffix(".json").read_bytes())
    async with open_server(data) as server:
        await verify_table(server.manager.store, export.stem)
        gm = await server.join({"table": export.stem, "keys": {"gm": expected["gm_key"]}})
        assert gm.view["clock_s"] == expected["clock_s"]
        names = {character: each["name"] for character, each in gm.view["characters"].items()}
        assert names == expected["characters"]
        await gm.do("say", text="Where were we?")


def shorten(entries):
    del entries[60:]


def tamper(entries, random):
    """Drops or spoils one value somewhere in the log."""
    holder = entries
    while True:
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], dict | list) and holder[key] and random.random() < 0.9):
            break
        holder = holder[key]
    if random.random() < 0.3:
        del holder[key]
    else:
        odd = [None, "", "nobody", -1, 10**19, 0.5, True, [], {}, entries[0]]
        holder[key] = json.decode(json.encode(random.choice(odd)))


@each_fixture
async def test_a_resealed_forgery_is_refused_or_makes_a_table_that_opens(export, tmp_path):
    short = resealed(export.read_bytes(), shorten)
    random, accepted = Random(0), []
    async with open_server(tmp_path) as server:
        for _ in range(100):
            forgery = resealed(short, lambda entries: tamper(entries, random))
            with suppress(BadExport):
                accepted.append(await imported(server.manager.store, forgery))
        assert 0 < len(accepted) < 100
        assert await server.manager.store.tables() == sorted(copy.table for copy in accepted)
        for copy in accepted:
            socket = await server.socket({"table": copy.table, "keys": {"gm": copy.keys.gm}})
            assert socket.welcome["type"] == "welcome"
