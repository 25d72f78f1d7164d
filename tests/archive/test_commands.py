"""The data commands, run as the host runs them, beside a real server and without one."""

import asyncio
import gzip
import io
import re
import shutil
import sqlite3
from contextlib import closing, redirect_stdout
from typing import NamedTuple

import pytest
from msgspec import json

from tests.maps.files import plain, saved, upload
from tests.support.redis import RedisServer
from tests.support.server import open_server
from untold_server.cli import app


class Ran(NamedTuple):
    printed: str
    failure: str | None


async def host(*arguments):
    def run():
        with redirect_stdout(io.StringIO()) as printed:
            try:
                app([str(argument) for argument in arguments])
            except SystemExit as stop:
                return Ran(printed.getvalue(), stop.code or None)
        return Ran(printed.getvalue(), None)

    return await asyncio.to_thread(run)


async def succeeds(*arguments):
    ran = await host(*arguments)
    assert ran.failure is None
    return ran.printed


class Place:
    """Where one host keeps their tables."""

    def __init__(self, folder, redis_url=None):
        self.folder = folder
        self._options = {"redis": redis_url, "redis_prefix": folder.name} if redis_url else {}
        on_redis = ["--redis", redis_url, "--redis-prefix", folder.name]
        self.flags = on_redis if redis_url else ["--data", folder]

    def serve(self):
        return open_server(self.folder, **self._options)


@pytest.fixture
def places(tmp_path):
    with RedisServer(tmp_path) as redis:
        yield lambda name, kind: Place(tmp_path / name, redis.url if kind == "redis" else None)


async def an_evening(server):
    created = await server.create(name="The Den")
    gm, ash = await server.join(created), await server.join(created, "player", "Ash")
    await gm.do("say", text="The idol is a fake.", to=ash.seat)
    await ash.do("roll", expression="2d6")
    await gm.until(lambda: "total" in gm.feed[-1])
    await server.manager.store.put_blob(created["table"], "picture", b"\x89PNG")
    return created, gm, ash


BOTH = pytest.mark.parametrize("kind", ["sqlite", "redis"])
CROSSINGS = pytest.mark.parametrize(
    ("source", "target"), [("sqlite", "sqlite"), ("sqlite", "redis"), ("redis", "sqlite")]
)


@CROSSINGS
async def test_a_table_moves_between_running_servers(places, tmp_path, source, target):
    here, there, file = places("here", source), places("there", target), tmp_path / "den.untold"
    async with here.serve() as old, there.serve() as new:
        created, gm, ash = await an_evening(old)
        assert "Exported The Den" in await succeeds("export", created["table"], file, *here.flags)
        copy = json.decode(await succeeds("import", file, "--json", *there.flags))

        assert copy["type"] == "created"
        assert copy["table"] != created["table"]
        for was, key in ((gm, "gm"), (ash, copy["seats"][ash.seat]["key"])):
            now = await new.join(copy, key)
            assert (now.seat, now.view, now.feed) == (was.seat, was.view, was.feed)
        assert await new.manager.store.get_blob(copy["table"], "picture") == b"\x89PNG"
        for key in (*created["keys"].values(), ash.key, old.host_key):
            assert key.encode() not in gzip.decompress(file.read_bytes())
            assert (await new.socket(copy, key)).welcome["code"] == "not_found"


@CROSSINGS
async def test_a_restored_backup_answers_to_the_old_links(places, tmp_path, source, target):
    here, there, file = places("here", source), places("there", target), tmp_path / "backup"
    async with here.serve() as old:
        created, _, ash = await an_evening(old)
        await ash.send({"type": "say", "text": "Once."}, "only-once")
        assert "1 table " in await succeeds("backup", file, *here.flags)
    assert "Restored 1 table" in await succeeds("restore", file, *there.flags)
    assert "left as it is" in await succeeds("restore", file, *there.flags)
    assert [each.name for each in tmp_path.glob("*backup*")] == ["backup"]
    async with there.serve() as new:
        back = await new.join(created, ash.key)
        await back.send({"type": "say", "text": "Once."}, "only-once")
        assert (back.view, back.feed) == (ash.view, ash.feed)
        assert await new.manager.store.get_blob(created["table"], "picture") == b"\x89PNG"


@BOTH
async def test_a_backup_made_during_play_holds_all_that_came_before(places, tmp_path, kind):
    here, file = places("here", kind), tmp_path / "copy" / "tables.sqlite3"
    file.parent.mkdir()
    async with here.serve() as server:
        created, gm, _ = await an_evening(server)
        before = (await server.manager.store.head(created["table"])).position
        backup = asyncio.create_task(succeeds("backup", file, *here.flags))
        while not backup.done():
            await gm.do("say", text="Still playing.")
        await backup
    report = await succeeds("verify", "--data", file.parent)
    assert int(re.search(r"ok, ([\d,]+) entries", report)[1].replace(",", "")) >= before


@BOTH
async def test_the_host_lists_recovers_and_deletes_while_serving(places, kind):
    here = places("here", kind)
    async with here.serve() as server:
        created, gm, _ = await an_evening(server)
        table = created["table"]
        assert re.fullmatch(rf"{table}  epoch .* The Den\n", await succeeds("tables", *here.flags))
        link = await succeeds("gm-link", table, "--public-url", server.url, *here.flags)
        assert link.strip() == server.link(created)

        assert "Add --yes" in (await host("delete", table, *here.flags)).failure
        await succeeds("delete", table, "--yes", *here.flags)
        await gm.until(lambda: gm.gone)
        assert "deleted" in gm.gone.message
        assert "no tables" in await succeeds("tables", *here.flags)
        assert "There is no table" in (await host("delete", table, "--yes", *here.flags)).failure


@pytest.fixture
async def stopped(tmp_path):
    """The flags of a folder with no server, and its two tables."""
    async with open_server(tmp_path / "data") as server:
        tables = [(await an_evening(server))[0]["table"] for _ in range(2)]
    return ["--data", tmp_path / "data"], *tables


async def test_import_with_no_server_prints_a_link_for_each_seat(stopped, tmp_path):
    flags, table, _ = stopped
    await succeeds("export", table, tmp_path / "den.untold", *flags)
    printed = await succeeds("import", tmp_path / "den.untold", "--data", tmp_path / "new")
    names = re.findall(r"  (\w.*?) +http://127.0.0.1:\d+/#table=\w+&key=\w+", printed)
    assert names == ["GM", "Ash", "New players", "Spectators"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("UPDATE entries SET data = 'scribble'", "Entry 3 is bad. It cannot be read"),
        ("DELETE FROM entries", "Entry 3 is bad. It is missing"),
        ("""UPDATE entries SET data = '{"format":99}'""", "Entry 3 is too new"),
    ],
)
async def test_verify_names_the_first_bad_entry_and_goes_on(stopped, tmp_path, damage, cause):
    flags, damaged, sound = stopped
    with closing(sqlite3.connect(tmp_path / "data" / "tables.sqlite3")) as db, db:
        db.execute(f"{damage} WHERE table_key = 1 AND position = 3")
    ran = await host("verify", *flags)
    assert f"{damaged}  {cause}" in ran.printed
    assert f"{sound}  ok, 4 entries" in ran.printed
    assert ran.failure == "Checked 2 tables: 1 cannot be played."

    (file := tmp_path / "den.untold").write_text("last week's export")
    assert cause in (await host("export", damaged, file, *flags)).failure
    assert file.read_text() == "last week's export"
    assert "2 tables" in await succeeds("backup", tmp_path / "backup", *flags)


@pytest.mark.parametrize("lost", ["pictures/%/1", "portraits/%"])
async def test_verify_notices_a_lost_picture(tmp_path, lost):
    async with open_server(tmp_path) as server:
        table, gm, _ = await an_evening(server)
        key, picture = table["keys"]["gm"], saved(plain(700, 300))
        wren = await gm.do("add_character", template="wren")
        await upload(server, table, key, picture)
        await upload(server, table, key, picture, "load_portrait", character=wren)
    assert "all is well" in await succeeds("verify", "--data", tmp_path)
    with closing(sqlite3.connect(tmp_path / "tables.sqlite3")) as db, db:
        assert db.execute("DELETE FROM blobs WHERE name LIKE ?", [lost]).rowcount == 1
    ran = await host("verify", "--data", tmp_path)
    assert f"{table['table']}  1 picture is missing, but its log is ok" in ran.printed
    assert ran.failure.startswith("Checked 1 table: 1 picture is missing.")


async def test_a_backup_replaces_an_older_one_and_no_other_database(stopped, tmp_path):
    flags, *_ = stopped
    for _ in range(2):
        await succeeds("backup", tmp_path / "backup", *flags)
    await succeeds("restore", tmp_path / "backup", "--data", tmp_path / "other")
    with closing(sqlite3.connect(tmp_path / "recipes")) as db:
        db.execute("CREATE TABLE stews (name)")
    for name, cause in (("other/tables.sqlite3", "data folder"), ("recipes", "another program's")):
        before = (tmp_path / name).read_bytes()
        assert cause in (await host("backup", tmp_path / name, *flags)).failure
        assert (tmp_path / name).read_bytes() == before


async def test_mistakes_are_explained_and_harm_nothing(stopped, tmp_path):
    flags, table, _ = stopped
    database = tmp_path / "data" / "tables.sqlite3"
    shutil.copy(database, tmp_path / "backup")
    (tmp_path / "letter").write_text("Dear GM, " * 99)
    for arguments, cause in [
        (["export", "typo", tmp_path / "out"], "There is no table typo"),
        (["export", table, tmp_path], "is not a file"),
        (["export", table, tmp_path / "nowhere" / "out"], "Cannot write"),
        (["export", table, database], "belongs to a server's data folder"),
        (["backup", database], "belongs to a server's data folder"),
        (["export", table, tmp_path / "backup"], "is a backup, and was left alone"),
        (["import", tmp_path / "missing"], "There is no file"),
        (["import", tmp_path / "backup"], "not an Untold Table export"),
        (["restore", tmp_path / "letter"], "not a database"),
        (["gm-link", "typo"], "There is no table typo"),
    ]:
        assert cause in (await host(*arguments, *flags)).failure
    assert "no tables here" in (await host("verify", "--data", tmp_path / "typo")).failure
    assert sorted(each.name for each in tmp_path.iterdir()) == ["backup", "data", "letter"]
    assert "2 tables: all is well" in await succeeds("verify", *flags)
    async with open_server(tmp_path / "data"):
        assert "Stop the server" in (await host("restore", tmp_path / "backup", *flags)).failure
