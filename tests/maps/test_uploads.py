"""Uploads that are slow, cut short or too much, and what they leave behind."""

import asyncio
import shutil

import pytest
from msgspec import json
from websockets import ConnectionClosed

from tests.archive.files import exported, imported
from tests.maps.files import noise, plain, saved, upload
from tests.support.files import files_socket
from tests.support.server import FAST, open_server
from untold_protocol.limits import Limits
from untold_server.cli.data.files import replacing
from untold_server.log.store import RESERVE_BYTES

ORPHAN = f"pictures/{'ab' * 16}/0"


async def begin(socket, kind, table, key, size_bytes):
    request = {"type": kind, "table": table["table"], "key": key, "id": "one", "name": "Cellar"}
    await socket.send(json.encode(request | {"size_bytes": size_bytes}), text=True)
    assert json.decode(await socket.recv())["type"] == "ready"


async def last_frame(socket):
    return [json.decode(frame) async for frame in socket][-1]


async def test_a_trickle_loses_its_place(tmp_path):
    async with open_server(tmp_path, limits=Limits(transfer_grace_s=0.3)) as server:
        table = await server.create()
        async with files_socket(server) as socket:
            await begin(socket, "load_map", table, table["keys"]["gm"], 1000)

            async def trickle():
                for _ in range(100):
                    await socket.send(b".")
                    await asyncio.sleep(0.05)

            with pytest.raises(ConnectionClosed):
                await trickle()
        assert server.manager.transfers.borrowed_tokens == 0


@pytest.mark.parametrize(
    ("kind", "file", "sent"),
    [
        ("load_pack", b'game = "epoch"\n[scenes.new]\nname = "New"', True),
        ("load_map", saved(plain(300, 300)), True),
        ("load_map", b"never sent", False),
    ],
    ids=["a pack", "a map", "a silent client"],
)
async def test_a_transfer_ends_with_its_key(tmp_path, kind, file, sent):
    async with open_server(tmp_path) as server:
        table = await server.create()
        gm = await server.join(table)
        seat = await gm.do("add_seat", name="Co-GM", role="gm")
        await gm.until(lambda: seat in gm.latest["links"]["seats"])
        async with files_socket(server) as socket:
            await begin(socket, kind, table, gm.latest["links"]["seats"][seat], len(file))
            await gm.do("reissue_seat", seat=seat)
            if sent:
                await socket.send(file)
            assert (await last_frame(socket))["code"] == "forbidden"
        assert (await server.manager.store.head(table["table"])).position == 3


async def test_an_upload_leaves_play_its_reserve_of_disk(tmp_path, monkeypatch):
    usage = shutil.disk_usage(tmp_path)._replace(free=RESERVE_BYTES + 100_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    async with open_server(tmp_path) as server:
        table = await server.create()
        refused = (await upload(server, table, "gm", saved(noise(600, 300))))[-1]
        assert "no room" in refused["message"]
        assert await server.manager.store.blob_sizes(table["table"]) == {}
        assert server.manager.monitor.available


async def test_deleting_a_table_gives_its_disk_back(tmp_path):
    async with open_server(tmp_path) as server:
        table = (await server.create())["table"]
        for number in range(10):
            await server.manager.store.put_blob(table, str(number), bytes(1_000_000))
        await server.manager.delete(table)
        assert (tmp_path / "tables.sqlite3").stat().st_size < 500_000


async def test_tiles_that_no_map_names_are_not_exported_and_are_swept(tmp_path):
    async with open_server(tmp_path) as server:
        table, store = await server.create(), server.manager.store
        await upload(server, table, "gm", saved(plain(300, 300)))
        kept = await store.blob_sizes(table["table"])
        await store.put_blob(table["table"], ORPHAN, b"left by a kill")
        copy = await imported(store, await exported(store, table["table"]))
        assert await store.blob_sizes(copy.table) == kept
    async with open_server(tmp_path) as server:
        await server.join(table)
        async with asyncio.timeout(20):
            held = {ORPHAN: 0}
            while ORPHAN in held:
                held = await server.manager.store.blob_sizes(table["table"])
        assert held == kept


async def test_replaced_portraits_make_way_when_the_table_is_full(tmp_path):
    limits = Limits(commands_per_s=FAST, table_picture_bytes=120_000)
    async with open_server(tmp_path, limits=limits) as server:
        table = await server.create()
        wren = await (await server.join(table)).do("add_character", template="wren")
        for seed in range(3):
            face = saved(noise(256, 256, seed))
            loaded = (await upload(server, table, "gm", face, "load_portrait", character=wren))[-1]
        held = await server.manager.store.blob_sizes(table["table"])
        assert (f"portraits/{loaded['created']}" in held, len(held)) == (True, 2)


def test_the_draft_of_a_killed_backup_is_swept_and_one_under_way_is_not(tmp_path):
    killed = tmp_path / ".untold-killed"
    killed.mkdir()
    (killed / "draft").write_bytes(b"half a backup")
    with (
        replacing(tmp_path / "one", tmp_path / "data"),
        replacing(tmp_path / "two", tmp_path / "data"),
    ):
        pass
    assert sorted(path.name for path in tmp_path.iterdir()) == ["one", "two"]
