"""Exports and imports over `/files`, as the pages make them."""

import os

import pytest
from msgspec import json

from tests.archive.files import exported, resealed
from tests.support.files import files_socket, in_chunks, transfer
from tests.support.server import HOST_KEY, open_server
from untold_protocol.limits import Limits


@pytest.fixture
async def server(tmp_path):
    async with open_server(tmp_path, limits=Limits(transfers=1)) as server:
        yield server


async def ask(server, request, *chunks):
    """The last frame of the answer, and the file that came before it."""
    frames, file = await transfer(server, request, chunks)
    return frames[-1], file


def export(created, key):
    return {"type": "export", "table": created["table"], "key": created["keys"].get(key, key)}


def import_of(size_bytes, host_key=HOST_KEY):
    return {"type": "import", "host_key": host_key, "size_bytes": size_bytes}


async def upload(server, file):
    return (await ask(server, import_of(len(file)), *in_chunks(file)))[0]


async def test_a_table_with_a_large_picture_goes_out_and_comes_back(server):
    created, picture = await server.create(name='../The "Den": Café'), os.urandom(3_000_000)
    await server.manager.store.put_blob(created["table"], "picture", picture)
    answer, file = await ask(server, export(created, "gm"))
    assert answer == {"type": "exported", "file_name": "the-den-café.untold"}
    copy = await upload(server, file)
    assert await server.manager.store.get_blob(copy["table"], "picture") == picture
    assert (await server.join(copy)).view == (await server.join(created)).view


async def test_only_a_gm_exports_and_only_the_host_imports(server):
    created = await server.create()
    ash = await server.join(created, "player", "Ash")
    for request, code in [
        (export(created, ash.key), "forbidden"),
        (export(created, "spectator"), "forbidden"),
        (export(created, "player"), "not_found"),
        (export(created, "wrong"), "not_found"),
        (export(created, "gm") | {"table": "wrong"}, "not_found"),
        (import_of(10, created["keys"]["gm"]), "forbidden"),
        (import_of(Limits.export_bytes + 1), "too_large"),
        (import_of(-1), "bad_message"),
        (import_of(0), "bad_export"),
        ("export, please", "bad_message"),
    ]:
        answer, file = await ask(server, request)
        assert (answer["code"], file) == (code, b"")


@pytest.mark.parametrize("chunk", ["text", b"", b"more than ten bytes"])
async def test_an_upload_must_be_what_was_announced(server, chunk):
    assert (await ask(server, import_of(10), chunk))[0]["code"] == "bad_message"


async def test_a_refused_file_leaves_no_table(server):
    created = await server.create()
    file = await exported(server.manager.store, created["table"])
    from_the_future = {"format": 1, "at_ms": 0, "events": [{"type": "teleported"}]}
    for bad, code, cause in [
        (file[:-20], "bad_export", "truncated"),
        (resealed(file, lambda entries: entries.append(from_the_future)), "too_new", "Entry 2"),
        (resealed(file, lambda entries: entries[0]["events"].pop()), "bad_export", "Entry 1"),
        (resealed(file, list.clear), "bad_export", "Entry 1"),
    ]:
        answer = await upload(server, bad)
        assert answer["code"] == code
        assert cause in answer["message"]
    assert await server.manager.store.tables() == [created["table"]]


async def test_transfers_take_turns_and_an_abandoned_one_gives_up_its_place(server):
    created = await server.create()
    async with files_socket(server) as dawdler:
        await dawdler.send(json.encode(import_of(10)), text=True)
        await dawdler.recv()
        assert (await ask(server, export(created, "gm")))[0]["code"] == "rate_limited"
    async with server.manager.transfers:
        pass
    assert (await ask(server, export(created, "gm")))[0]["type"] == "exported"


async def test_players_with_slow_portraits_leave_the_gm_a_place(tmp_path):
    async with (
        open_server(tmp_path, limits=Limits(transfers=2)) as server,
        files_socket(server) as dawdler,
    ):
        created = await server.create()
        ash = await server.join(created, "player", "Ash")
        wren = await ash.do("add_character", template="wren")
        portrait = export(created, ash.key) | {"type": "load_portrait", "character": wren}
        portrait |= {"id": "face", "size_bytes": 10}
        await dawdler.send(json.encode(portrait), text=True)
        assert json.decode(await dawdler.recv())["type"] == "ready"
        assert (await ask(server, portrait, bytes(10)))[0]["code"] == "rate_limited"
        assert (await ask(server, export(created, "gm")))[0]["type"] == "exported"


async def test_a_stalled_upload_is_cut_off(tmp_path):
    async with (
        open_server(tmp_path, limits=Limits(transfer_stall_s=0.05)) as server,
        files_socket(server) as dawdler,
    ):
        await dawdler.send(json.encode(import_of(10)), text=True)
        await dawdler.wait_closed()
        assert server.manager.transfers.borrowed_tokens == 0
