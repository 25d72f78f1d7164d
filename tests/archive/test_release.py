"""The first release, run for real: what it writes opens today, and its programs still play."""

import asyncio
from pathlib import Path

import pytest
from msgspec import json

from tests.archive.files import FIXTURES
from tests.archive.mended import is_mended
from tests.archive.pinning import Golden
from tests.archive.test_commands import succeeds
from tests.support.redis import RedisServer
from tests.support.release import ROOT, Release
from tests.support.server import open_server


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    return Release(tmp_path_factory.mktemp("release"))


async def played_by_the_old_bot(release, server):
    arguments = (
        Path(__file__).with_name("old_bot.py"),
        release.folder,
        server.url,
        server.host_key,
    )
    return json.decode(await asyncio.to_thread(release.python, "-P", *arguments))


async def check_each_role(server, table, seen):
    game = seen["gm"]["view"]["game"]
    golden = Golden.load(FIXTURES / f"0.1.0/{game}.golden")
    for role, then in seen.items():
        now = await server.join({"table": table, "keys": {}}, then["key"])
        pair = [
            golden.comparable({role: {"view": view, "feed": feed[-50:]}})
            for view, feed in ((then["view"], then["feed"]), (now.view, now.feed))
        ]
        changed = golden.differences(*pair)
        assert [each for each in changed if not is_mended(f"{game}/live/{each[0]}")] == []
        if role == "player":
            await now.send({"type": "say", "text": "Good night."}, "the-last-word")
            assert [item.get("said") for item in now.feed].count("Good night.") == 1
    await (await server.join({"table": table, "keys": {}}, seen["gm"]["key"])).do("redo")


@pytest.mark.parametrize("store", ["sqlite", "redis"])
async def test_its_store_its_backup_and_its_export_open_with_equal_views(release, tmp_path, store):
    backup, export = tmp_path / "backup.sqlite3", tmp_path / "table.untold"
    with RedisServer(tmp_path) as redis:
        url = redis.url if store == "redis" else None
        with release.server(tmp_path, *(["--redis", url] if url else [])) as old:
            tables = await played_by_the_old_bot(release, old)
        flags = ["--redis", url] if url else ["--data", old.data]
        exported = tables[store == "redis"]
        release.python("-m", "untold_server", "backup", backup, *flags)
        release.python("-m", "untold_server", "export", exported["table"], export, *flags)
        assert "2 tables: all is well" in await succeeds("verify", *flags)
        async with open_server(old.data, redis=url) as server:
            assert len((await server.manager.list_tables()).tables) == len(tables)
            for table in tables:
                await check_each_role(server, **table)

    await succeeds("restore", backup, "--data", tmp_path / "new")
    copy = json.decode(await succeeds("import", export, "--json", "--data", tmp_path / "new"))
    async with open_server(tmp_path / "new") as server:
        for table in tables:
            await check_each_role(server, **table)
        for then in exported["seen"].values():
            seat = copy["seats"].get(then["seat"])
            then["key"] = seat["key"] if seat else copy["keys"]["spectator"]
        await check_each_role(server, copy["table"], exported["seen"])


async def test_its_client_plays_against_todays_server(release, tmp_path):
    async with open_server(tmp_path) as server:
        tables = await played_by_the_old_bot(release, server)
    for table in tables:
        assert any(item["kind"] == "play" for item in table["seen"]["spectator"]["feed"])


def test_the_sample_game_that_the_tests_play_is_the_released_one(release):
    game = "tests/table/tug_of_war.py"
    assert (ROOT / game).read_text("utf-8") == (release.folder / game).read_text("utf-8")
