"""What every store promises. Each test runs on SQLite, one Redis and a Cluster of three shards."""

import asyncio
from contextlib import suppress

import anyio
import pytest

from tests.log.entries import OPENING, SECRET, hearing, said, table_with, words
from untold_server.log.store import (
    START,
    CommandKey,
    Conflict,
    Deleted,
    Duplicate,
    Grew,
    Head,
    LostTail,
    NewEntry,
    NoTable,
    TableExists,
)


async def test_all_that_was_stored_is_there_after_reopening(opened):
    async with opened() as store:
        head = await table_with(store, "a", "b")
        await store.put_blob("den", "map", b"\x00\xff")
        assert await store.host_key("first") == "first"
    async with opened() as store:
        assert words(await store.catch_up("den", START)) == ["opening", "a", "b"]
        assert await store.head("den") == head
        assert await store.secret("den") == SECRET
        assert await store.get_blob("den", "map") == b"\x00\xff"
        assert await store.host_key("second") == "first"
        await store.check_health()
        assert await store.warnings() == []


async def test_a_taken_id_leaves_its_table_untouched(store):
    await table_with(store, "a")
    with pytest.raises(TableExists):
        await store.create("den", b"another", NewEntry(b"usurper"))
    assert words(await store.read("den", 1)) == ["opening", "a"]
    assert await store.secret("den") == SECRET


async def test_a_writer_that_is_behind_is_turned_away(store):
    old = await table_with(store)
    await store.append("den", old, said("a"))
    with pytest.raises(Conflict):
        await store.append("den", old, said("b"))
    assert words(await store.read("den", 1)) == ["opening", "a"]
    assert await store.find_command("den", said("b").command) is None
    assert await store.find_feed_item("den", "item-b") is None


@pytest.mark.parametrize(("ahead", "other_mark"), [(0, 1), (1, 0), (5, 1)])
async def test_a_head_that_the_log_never_had_is_caught(store, ahead, other_mark):
    head = await table_with(store, "a")
    lost = Head(head.position + ahead, head.mark ^ other_mark)
    with pytest.raises(Conflict):
        await store.append("den", lost, said("b"))
    with pytest.raises(LostTail):
        await store.catch_up("den", lost)


async def test_of_many_writers_at_one_head_exactly_one_wins(store):
    head = await table_with(store)
    outcomes = await asyncio.gather(
        *(store.append("den", head, said(str(n))) for n in range(150)), return_exceptions=True
    )
    assert [each for each in outcomes if not isinstance(each, Conflict)] == [
        await store.head("den")
    ]
    assert len(await store.read("den", 1)) == 2


@pytest.mark.parametrize("caught_up", [True, False])
async def test_a_command_is_stored_once(store, caught_up):
    old = await table_with(store)
    first = await store.append("den", old, said("a"))
    latest = await store.append("den", first, said("b"))
    with pytest.raises(Duplicate) as refusal:
        await store.append("den", latest if caught_up else old, said("a")._replace(data=b"again"))
    assert refusal.value.earlier == (*first, b"a")
    assert await store.head("den") == latest


async def test_command_ids_belong_to_their_seat_and_table(store):
    keys = [("a", "b:c"), ("a:b", "c"), ("", "a:b:c"), ("a", "b\x00c"), ("a", "b\x00d"), ("", "")]
    for table in ("den", "keep"):
        head = await table_with(store, table=table)
        for key in keys:
            head = await store.append(table, head, NewEntry(b"x", CommandKey(*key)))
            assert (await store.find_command(table, CommandKey(*key))).head == head


async def test_entries_without_a_command_never_clash(store):
    head = await table_with(store)
    for _ in range(2):
        head = await store.append("den", head, NewEntry(b"countdown"))
    assert head.position == 3


async def test_the_log_is_read_either_way_in_pages(store):
    head = await table_with(store, *"abcdefghijk")
    assert words(await store.read("den", 9, 3)) == ["h", "i", "j"]
    assert words(await store.read("den", 12, 3)) == ["k"]
    assert words(await store.read_back("den", 11, 3)) == ["j", "i", "h"]
    assert words(await store.read_back("den", 2, 3)) == ["a", "opening"]
    assert words(await store.read_back("den", 99, 1)) == ["k"]
    assert await store.read("den", 13) == await store.read_back("den", 0) == []
    page = await store.catch_up("den", START, 2)
    assert words(await store.catch_up("den", page[-1].head, 2)) == ["b", "c"]
    assert await store.catch_up("den", head) == []


async def test_an_entry_is_found_by_any_of_its_feed_items(store):
    head = await table_with(store, "a")
    many = [f"item-{n}" for n in range(9000)]
    head = await store.append("den", head, NewEntry(b"volley", feed_ids=many))
    await table_with(store, table="keep")
    assert (await store.find_feed_item("den", many[0])).head == head
    assert (await store.find_feed_item("den", many[-1])).head == head
    assert (await store.find_feed_item("den", "item-a")).data == b"a"
    assert await store.find_feed_item("keep", "item-a") is None


async def test_blobs_are_kept_by_table_and_name(store):
    await table_with(store)
    await table_with(store, table="keep")
    await store.put_blob("den", "map/0", b"old")
    await store.put_blob("den", "map/0", bytes(3_000_000))
    await store.put_blob("den", "empty", b"")
    assert await store.blob_sizes("den") == {"map/0": 3_000_000, "empty": 0}
    assert await store.get_blob("den", "empty") == b""
    assert await store.get_blob("keep", "map/0") is None
    assert await store.blob_sizes("keep") == {}
    await store.check_room("den", 1000)
    await store.delete_blobs("den", ["map/0", "never stored"])
    assert await store.blob_sizes("den") == {"empty": 0}


async def test_snapshots_are_kept_by_table_and_name_and_are_no_blobs(store):
    den, keep = await table_with(store, "a"), await table_with(store, table="keep")
    assert await store.get_snapshots("den", ["latest"]) == [None]
    assert [each.snapshot for each in await store.overview("latest")] == [None, None]
    await store.put_snapshots("den", {"latest": b"old", "1": b"\x00\xff"})
    await store.put_snapshots("den", {"latest": b"new"})
    assert await store.get_snapshots("den", ["1", "2", "latest"]) == [b"\x00\xff", None, b"new"]
    assert await store.blob_sizes("den") == {}
    expected = [("den", SECRET, den, b"new"), ("keep", SECRET, keep, None)]
    assert await store.overview("latest") == expected


async def test_a_deleted_table_is_gone_in_every_way(store):
    head = await table_with(store, "a")
    await table_with(store, table="keep")
    await store.put_blob("den", "map", b"x")
    await store.put_snapshots("den", {"latest": b"x"})
    await store.delete("den")
    assert (await store.tables(), await store.count()) == (["keep"], 1)
    for call in (
        lambda: store.append("den", head, said("b")),
        lambda: store.append("den", START, said("b")),
        lambda: store.head("den"),
        lambda: store.catch_up("den", head),
        lambda: store.read("den", 1),
        lambda: store.read_back("den", 1),
        lambda: store.find_command("den", said("a").command),
        lambda: store.find_feed_item("den", "item-a"),
        lambda: store.secret("den"),
        lambda: store.put_blob("den", "map", b"x"),
        lambda: store.get_blob("den", "map"),
        lambda: store.blob_sizes("den"),
        lambda: store.put_snapshots("den", {"latest": b"x"}),
        lambda: store.get_snapshots("den", ["latest"]),
        lambda: store.delete("den"),
    ):
        with pytest.raises(NoTable) as refusal:
            await call()
        assert refusal.type is NoTable
    await table_with(store, "a")
    assert await store.get_snapshots("den", ["latest"]) == [None]
    assert await store.blob_sizes("den") == {}


async def test_listeners_hear_of_growth_and_deletion(store):
    head = await table_with(store)
    with store.listening(lambda _: 1 / 0), hearing(store) as next_of:
        await store.append("den", head, said("a"))
        await store.delete("den")
        assert await next_of(Grew) == Grew("den", 2)
        assert await next_of(Deleted) == Deleted("den")


async def test_a_draft_appears_whole_or_not_at_all(store):
    async with store.draft("den", SECRET) as draft:
        await draft.add([OPENING, said("a")])
        await draft.put_blob("map", b"picture")
        await draft.add([said("b")])
        assert await store.tables() == []
        with pytest.raises(NoTable):
            await store.head("den")
    assert await store.tables() == ["den"]
    assert words(await store.read("den", 1)) == ["opening", "a", "b"]
    assert await store.get_blob("den", "map") == b"picture"
    assert (await store.find_feed_item("den", "item-b")).position == 3
    with pytest.raises(Duplicate):
        await store.append("den", await store.head("den"), said("a"))


async def test_a_key_that_a_draft_repeats_finds_its_first_entry(store):
    async with store.draft("den", SECRET) as draft:
        await draft.add([OPENING, said("a"), said("a")])
        await draft.add([])
        await draft.add([said("a")])
    assert (await store.head("den")).position == 4
    assert (await store.find_command("den", said("a").command)).position == 2
    assert (await store.find_feed_item("den", "item-a")).position == 2


async def test_a_cancelled_draft_leaves_nothing(store):
    with anyio.CancelScope() as scope:
        async with store.draft("den", SECRET) as draft:
            await draft.add([OPENING, said("a")])
            await draft.put_blob("map", b"picture")
            scope.cancel()
            await anyio.sleep_forever()
    assert await store.tables() == []
    await table_with(store, "a")
    assert await store.blob_sizes("den") == {}


async def test_cancelled_calls_do_not_wear_the_store_out(store):
    head = await table_with(store, "a")
    for attempt in range(300):
        with anyio.move_on_after(attempt % 10 * 0.00005), suppress(Conflict):
            await store.append("den", await store.head("den"), NewEntry(b"maybe"))
    assert (await store.find_command("den", said("a").command)).head == head
    await store.check_health()


async def test_appends_that_share_a_write_each_get_their_own_answer(store):
    heads = {table: await table_with(store, "a", table=table) for table in ("den", "keep", "ford")}
    resent, fresh, behind, missing = await asyncio.gather(
        store.append("den", heads["den"], said("a")),
        store.append("keep", heads["keep"], said("b")),
        store.append("ford", START, said("b")),
        store.append("nowhere", heads["den"], said("b")),
        return_exceptions=True,
    )
    assert (type(resent), type(behind)) == (Duplicate, Conflict)
    assert isinstance(missing, NoTable)
    assert fresh == await store.head("keep") == Head(3, fresh.mark)
