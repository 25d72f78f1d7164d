import gzip

import pytest
from websockets.datastructures import Headers
from websockets.exceptions import InvalidStatus
from websockets.http11 import Request

from tests.support.server import HOST_KEY, BareSocket, fetch
from untold_server.net.static import WebClient


@pytest.fixture
def client(tmp_path):
    (tmp_path / "web/assets").mkdir(parents=True)
    for name in ("secret.js", "web/index.html", "web/assets/app-1.js", "web/assets/app-1.js.map"):
        (tmp_path / name).write_text(name)
    return WebClient(tmp_path / "web")


def get(client, path, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return client.page(Request(path, Headers(named)), path)


def test_the_page_is_checked_each_time_and_its_assets_are_kept(client):
    page, script = get(client, "/"), get(client, "/assets/app-1.js", accept_encoding="br, gzip")
    assert (page.body, page.cache_control) == (b"web/index.html", "no-cache")
    assert get(client, "/", if_none_match=page.headers["ETag"]).status == 304
    assert gzip.decompress(script.body) == b"web/assets/app-1.js"
    assert "immutable" in script.cache_control


@pytest.mark.parametrize(
    "path", ["/../secret.js", "/%2e%2e/secret.js", "/assets/", "/assets/app-1.js.map", "//"]
)
def test_nothing_else_is_served(client, path):
    assert get(client, path) is None


async def test_every_answer_carries_a_strict_policy(server):
    for path in ("", "healthz", "nothing"):
        headers = (await fetch(server.url + path)).headers
        assert "default-src 'none'" in headers["Content-Security-Policy"]
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert headers["X-Content-Type-Options"] == "nosniff"


async def test_only_get_and_head_are_served(server):
    assert (await fetch(server.url + "healthz?probe=1")).body == b"ok\n"
    assert (await fetch(server.url + "healthz", "HEAD")).status == 200
    assert (await fetch(server.url + "healthz", "DELETE")).status == 405
    assert (await fetch(server.url + "nothing")).status == 404


async def test_metrics_are_for_the_host_and_name_no_table(server, table):
    gm = await server.socket(table)
    await gm.command({"type": "say", "text": "Hello"})
    await gm.command({"type": "dance"})
    for wrong in ({}, {"Authorization": f"Bearer {table['keys']['gm']}"}):
        assert (await fetch(server.url + "metrics", headers=wrong)).status == 401

    answer = await fetch(server.url + "metrics", headers={"Authorization": f"Bearer {HOST_KEY}"})
    lines = answer.body.decode().splitlines()
    assert "untold_commands_total 1.0" in lines
    assert 'untold_refusals_total{code="bad_message"} 1.0' in lines
    assert table["table"] not in answer.body.decode()


async def test_a_socket_opens_only_from_our_own_pages(start):
    server = await start({"public_url": "https://games.example/untold"})
    for ours in (server.url.rstrip("/"), "https://games.example"):
        await (await BareSocket.open(server.url, origin=ours)).connection.close()
    for theirs in ("https://games.example.test", "http://127.0.0.1:1", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            await BareSocket.open(server.url, origin=theirs)


async def test_the_gm_is_told_whether_links_will_work_elsewhere(start, tmp_path):
    alone = await start()
    shared = await start({"data": tmp_path / "b", "public_url": "https://games.example/untold"})
    links = [await (await s.socket(await s.create())).next("links") for s in (alone, shared)]
    assert links[0]["local_only"]
    assert links[1]["public_url"] == "https://games.example/untold/"
    assert "local_only" not in links[1]


def test_a_file_that_a_build_takes_away_meanwhile_does_not_stop_the_server(tmp_path):
    class Vanishing(type(tmp_path)):
        def read_bytes(self):
            if self.name == "draft.js":
                self.unlink()
            return super().read_bytes()

    (tmp_path / "draft.js").write_text("half")
    (tmp_path / "build.txt").write_text("main-1.js")
    assert WebClient(Vanishing(tmp_path)).build == "main-1.js"
    assert not (tmp_path / "draft.js").exists()
