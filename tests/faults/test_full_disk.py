import resource
import shutil
from contextlib import contextmanager
from http import HTTPStatus

import pytest

from tests.log.entries import said, table_with
from tests.support.server import open_server
from untold_server.log.opening import open_store
from untold_server.log.sqlite.ballast import BALLAST_BYTES, OPENING_BYTES, WORTH_DELETING_BYTES
from untold_server.log.store import CannotOpen
from untold_server.net.routes import health


@contextmanager
def no_room_to_grow(path):
    """The system itself refuses to write past the file's end, as on a full disk."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


async def test_play_pauses_on_a_full_disk_and_goes_on_when_there_is_room(tmp_path):
    line = {"type": "say", "text": "Is anybody there?"}
    async with open_server(tmp_path) as server:
        table = await server.create()
        gm, watcher = await server.socket(table), await server.join(table, "spectator")

        with no_room_to_grow(tmp_path / "tables.sqlite3-wal"):
            assert (await gm.command(line, "knock"))["code"] == "unavailable"
            assert (await health(server.manager)).status == HTTPStatus.SERVICE_UNAVAILABLE
            await watcher.until(lambda: "store" in watcher.latest)
            assert not watcher.latest["store"]["available"]

        await watcher.until(lambda: watcher.latest["store"]["available"])
        assert (await gm.command(line, "knock"))["type"] == "done"
        await watcher.until(lambda: "anybody" in watcher.feed[-1]["text"])
        assert (await server.manager.store.head(table["table"])).position == 2


async def test_a_long_campaign_keeps_room_to_be_opened_and_deleted(tmp_path, monkeypatch):
    ballast = tmp_path / "tables.sqlite3-ballast"
    async with open_store(tmp_path) as store:
        head = await table_with(store)
        await store.put_snapshots("den", {"listing": b"A small table"})
        assert not ballast.exists()
        await store.append("den", head, said("a")._replace(data=bytes(WORTH_DELETING_BYTES)))
    async with open_store(tmp_path) as store:
        await store.put_snapshots("den", {"listing": b"A large one"})

    full = shutil.disk_usage(tmp_path)._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    for openings, read_only in enumerate((True, False), start=1):
        async with open_store(tmp_path, read_only=read_only):
            assert ballast.stat().st_size == BALLAST_BYTES - openings * OPENING_BYTES
    async with open_store(tmp_path) as store:
        await table_with(store, table="keep")
        await store.delete("den")
        await store.put_blob("keep", "map", b"A picture")
    assert not ballast.exists()


@pytest.mark.parametrize("read_only", [False, True])
async def test_a_database_that_cannot_open_names_the_full_disk(tmp_path, read_only):
    async with open_store(tmp_path):
        pass
    with (
        no_room_to_grow(tmp_path / "writer.lock"),
        pytest.raises(CannotOpen, match="may be full"),
    ):
        async with open_store(tmp_path, read_only=read_only):
            pass
