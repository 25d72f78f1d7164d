import resource
from contextlib import contextmanager
from http import HTTPStatus

from tests.support.server import open_server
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
