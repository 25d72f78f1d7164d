"""A snapshot saves reading the log, and changes nothing that anyone is shown."""

import sqlite3
from contextlib import closing
from inspect import getfile
from itertools import accumulate
from pathlib import Path

import pytest
from msgspec import json

from tests.archive.files import exported, imported
from tests.archive.test_commands import host
from tests.archive.test_every_event import golden_logs, scene_logs
from tests.history.long_table import write_long_table
from tests.support.server import open_server
from untold_protocol.maps import Grid
from untold_server.live.snapshots import keeping, seal, segments
from untold_server.live.snapshots.packing import pack, unpack
from untold_server.live.table.state import TableLog
from untold_server.log.opening import open_store
from untold_server.log.sqlite.store import SqliteStore
from untold_server.log.store import Unavailable
from untold_server.rules.registry import REFEREES, referee_of
from untold_server.rules.table.maps.atlas import Map
from untold_server.rules.table.state import HOST, PUBLIC

ENTRIES, SEGMENT_ENTRIES = 330, 50


@pytest.fixture(autouse=True)
def short_segments(monkeypatch):
    monkeypatch.setattr(segments, "SEGMENT_ENTRIES", SEGMENT_ENTRIES)


@pytest.fixture
def entries_read(monkeypatch):
    """The position of each entry that is read forwards, as a fold does."""
    positions = []

    def counting(read):
        async def counted(*arguments):
            page = await read(*arguments)
            positions.extend(stored.position for stored in page)
            return page

        return counted

    for name in ("read", "catch_up"):
        monkeypatch.setattr(SqliteStore, name, counting(getattr(SqliteStore, name)))
    return positions


@pytest.fixture
async def table(tmp_path):
    """Its snapshots are made. Ana is there from the start, and Bo comes, is promoted and goes."""
    async with open_server(tmp_path) as server:
        table = await write_long_table(server.manager.store, "epoch", ENTRIES - 60)
        gm = await server.join(table)
        table["bo"] = bo = await gm.do("add_seat", name="Bo")
        for number in range(57):
            await gm.do("say", text=f"Line {number}", to=bo if number < 40 else None)
            if number == 20:
                await gm.do("set_role", seat=bo, role="gm")
            if number == 40:
                await gm.do("remove_seat", seat=bo)
    return table


def sql(folder, statement):
    with closing(sqlite3.connect(folder / "tables.sqlite3")) as db, db:
        return db.execute(statement).fetchall()


async def all_that_is_shown(folder, table):
    async with open_server(folder) as server:
        gm, ana = await server.join(table), await server.join(table, "Ana")
        shown = [gm.view, ana.view]
        for eyes in ({}, {"public": True}, {"seat": ana.seat}, {"seat": table["bo"]}):
            shown.append(latest := await gm.ask("replay", **eyes))
            shown.append(await gm.ask("replay", step=latest["steps"] // 3, **eyes))
            shown += [await gm.ask(query, **eyes) for query in ("chapters", "recap_totals")]
        return shown


async def test_every_kind_of_state_comes_back_equal_and_is_shown_byte_for_byte():
    for log in (*golden_logs(), *scene_logs()):
        referee = referee_of(log[0])
        states = (*accumulate(map(referee.decode, log), referee.apply, initial=referee.blank),)
        state, back = states[-1], (await unpack(await pack(states)))[-1]
        assert back == state
        for viewer in (HOST, PUBLIC):
            assert json.encode(referee.view(back, viewer)) == json.encode(
                referee.view(state, viewer)
            )


def test_a_change_to_a_state_an_event_or_the_index_makes_another_build(monkeypatch):
    read = Path.read_bytes
    assert seal._build() == seal.BUILD
    for kind in (Grid, Map, segments.Steps, *(next(iter(r.events)) for r in REFEREES.values())):
        edited = Path(getfile(kind))
        monkeypatch.setattr(Path, "read_bytes", lambda p, e=edited: read(p) + b" " * (p == e))
        assert seal._build() != seal.BUILD, kind


async def test_shared_parts_stay_shared_and_wide_numbers_stay_whole():
    wide = Map("Moor", 200, 1, (2**200 - 1,))
    first, second, rest = await unpack(await pack((wide, wide, (1, 1.0, True, frozenset("a")))))
    assert first is second
    assert first == wide
    assert list(map(type, rest)) == [int, float, bool, frozenset]


async def test_opening_and_the_first_replay_read_only_the_end(table, tmp_path, entries_read):
    async with open_server(tmp_path) as server:
        ana = await server.join(table, "Ana")
        assert set(entries_read) == {1, *range(301, ENTRIES + 1)}
        await ana.ask("replay")
        assert min(set(entries_read) - {1}) > ENTRIES - 2 * server.manager.limits.feed_page


async def test_a_delayed_spectator_starts_from_a_snapshot(table, tmp_path, entries_read):
    async with open_server(tmp_path) as server:
        await (await server.join(table)).do("change_settings", settings={"spectator_delay_s": 600})
        watcher = await server.join(table, "spectator")
    assert min(set(entries_read) - {1}) == 251
    assert not any("Line" in item["text"] for item in watcher.feed)


HARM = {
    "all missing": "DROP TABLE snapshots",
    "the index missing": "DELETE FROM snapshots WHERE name LIKE '%/steps/%' OR name LIKE '%/names'",
    "the states missing": "DELETE FROM snapshots WHERE name LIKE '%/state'",
    "all cut short": "UPDATE snapshots SET data = substr(data, 1, length(data) - 1)",
    "under another's name": "UPDATE snapshots SET data = (SELECT data FROM snapshots"
    " WHERE name = '50/state') WHERE name != '50/state'",
}


async def test_whatever_befalls_them_the_same_is_shown(table, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(segments, "SEGMENT_ENTRIES", 10 * ENTRIES)
        patch.setattr(keeping, "BUILD", "one that reads the whole log")
        truth = await all_that_is_shown(tmp_path, table)
    assert await all_that_is_shown(tmp_path, table) == truth
    for harm, statement in HARM.items():
        sql(tmp_path, statement)
        assert await all_that_is_shown(tmp_path, table) == truth, harm
        assert sql(tmp_path, "SELECT 1 FROM snapshots WHERE name = '300/state'"), harm
        assert (await host("verify", "--data", tmp_path)).printed.count("stale") == 0, harm

    async def refuse(*_):
        raise Unavailable("The disk is full.")

    sql(tmp_path, HARM["all missing"])
    monkeypatch.setattr(SqliteStore, "put_snapshots", refuse)
    assert await all_that_is_shown(tmp_path, table) == truth


async def test_a_snapshot_of_a_tail_that_was_lost_is_not_used(table, tmp_path):
    sql(tmp_path, "DELETE FROM entries WHERE position > 295")
    async with open_server(tmp_path) as server:
        gm = await server.join(table)
        for _ in range(10):
            await gm.do("add_character", template="bandit")
        assert (await gm.ask("replay"))["view"] == gm.view
    async with open_server(tmp_path) as server:
        assert (await server.join(table)).view == gm.view


async def test_verify_tells_a_useless_snapshot_from_a_wrong_one(table, tmp_path):
    sql(tmp_path, "UPDATE snapshots SET data = 'scribble' WHERE name = '100/state'")
    ran = await host("verify", "--data", tmp_path)
    assert ("1 snapshot is stale or damaged" in ran.printed, ran.failure) == (True, None)

    renamed = "CAST(replace(CAST(data AS TEXT), 'A Long Road', 'A Short Cut') AS BLOB)"
    sql(tmp_path, f"UPDATE entries SET data = {renamed} WHERE position = 1")
    assert "6 snapshots disagree with the log" in (await host("verify", "--data", tmp_path)).failure
    sql(tmp_path, "DELETE FROM snapshots")
    assert (await host("verify", "--data", tmp_path)).failure is None


async def test_an_import_comes_with_its_snapshots(table, tmp_path, entries_read):
    async with open_store(tmp_path) as store:
        copy = await imported(store, await exported(store, table["table"]))
        entries_read.clear()
        await TableLog.load(store, copy.table)
    assert len(entries_read) <= SEGMENT_ENTRIES


async def test_the_hosts_list_opens_no_table_and_is_never_behind(table, tmp_path, entries_read):
    async with open_server(tmp_path) as server:
        await server.create(name="Untouched")
        await (await server.join(table)).do("rename_table", name="Renamed")
        listed = await server.manager.list_tables()
    assert [each.name for each in listed.tables] == ["Renamed", "Untouched"]
    assert listed.tables[0].gm_key == table["keys"]["gm"]

    entries_read.clear()
    async with open_server(tmp_path) as server:
        assert await server.manager.list_tables() == listed
        assert entries_read == []
        sql(tmp_path, f"DELETE FROM entries WHERE position > {ENTRIES}")
        assert "A Long Road" in [each.name for each in (await server.manager.list_tables()).tables]
