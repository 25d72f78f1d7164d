"""Sharing online, against a stand-in for `cloudflared`."""

import asyncio
import re
from contextlib import suppress

import psutil
import pytest

from tests.support.cloudflared import StandIn
from tests.support.server import HOST_KEY, PATIENCE_S, ServerProcess, fetch
from untold_server.net.tunnel.cloudflared import Output, install_line


@pytest.fixture
def planned(tmp_path, monkeypatch):
    def planned(*acts):
        stand_in = StandIn(tmp_path, *acts)
        monkeypatch.setenv("PATH", stand_in.env["PATH"])
        return stand_in

    return planned


async def share(server, **fields):
    return await (await server.socket()).request({"type": "share", "host_key": HOST_KEY} | fields)


async def links_once(gm, state):
    while (links := await gm.next("links")).get("sharing", {}).get("state") != state:
        pass
    return links


async def assert_ends(run):
    async with asyncio.timeout(PATIENCE_S):
        with suppress(psutil.NoSuchProcess):
            while psutil.Process(run["pid"]).status() != psutil.STATUS_ZOMBIE:  # noqa: ASYNC110
                await asyncio.sleep(0.02)


async def test_a_slow_tunnel_reaches_the_links_and_a_dead_one_comes_back_elsewhere(planned, start):
    cloudflared, server = planned("first-slow", "second"), await start(tunnel_retry_s=0.01)
    table = await server.create()
    gm, ana = await server.socket(table), await server.join(table, "player")
    await share(server)
    assert (await links_once(gm, "starting"))["local_only"]
    while not cloudflared.runs:  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    cloudflared.proceed()
    assert (await links_once(gm, "starting"))[
        "public_url"
    ] == "https://first-slow.trycloudflare.com/"
    cloudflared.proceed()
    assert "local_only" not in await links_once(gm, "up")
    assert cloudflared.runs[0]["arguments"] == ["tunnel", "--url", server.url.rstrip("/")]

    cloudflared.lose_or_regain_connection()
    assert "no recent network" in (await links_once(gm, "reconnecting"))["sharing"]["problem"]
    cloudflared.lose_or_regain_connection()
    assert "moved" not in (await links_once(gm, "up"))["sharing"]

    cloudflared.die()
    assert "public_url" not in await links_once(gm, "failed")
    links = await links_once(gm, "up")
    assert links["public_url"] == "https://second.trycloudflare.com/"
    assert links["sharing"]["moved"]

    await share(server, on=False)
    assert (await links_once(gm, None))["local_only"]
    await assert_ends(cloudflared.runs[-1])
    assert "links" not in ana.latest


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (
            "no network",
            "status 1. .* offline. It said: failed to request quick Tunnel: .* no such host",
        ),
        ("refused", "limiting new tunnels .*429 Too Many Requests"),
        ("silent", "did not reach Cloudflare in 2 seconds"),
        ("blocked", "did not reach Cloudflare in 2 seconds. A firewall .* It said: Failed to dial"),
    ],
)
async def test_a_failure_names_its_cause_and_the_host_can_try_again(planned, start, act, cause):
    cloudflared = planned(act, "at-last")
    patience_s = 2 if "seconds" in cause else PATIENCE_S
    server = await start(tunnel_patience_s=patience_s, tunnel_retry_s=PATIENCE_S)
    gm = await server.socket(await server.create())
    await share(server)
    links = await links_once(gm, "failed")
    assert re.search(cause, links["sharing"]["problem"])
    assert "public_url" not in links
    await assert_ends(cloudflared.runs[0])
    await share(server)
    await links_once(gm, "up")


async def test_only_the_host_key_opens_anything_though_every_visitor_is_on_loopback(planned, start):
    cloudflared, server = planned("ours"), await start()
    table = await server.create()
    for key in ("", table["keys"]["gm"]):
        assert (await share(server, host_key=key))["code"] == "forbidden"
    assert (await fetch(f"{server.url}metrics")).status == 401
    assert not cloudflared.runs


def test_a_visitor_cannot_move_the_address_by_what_the_tunnel_logs_of_them():
    output = Output()
    output.read(b"T INF |  https://ours.trycloud")
    output.read(b"flare.com  |\r\nT INF Registered tunnel connection\n")
    output.read(
        b"T ERR Request failed dest=/https://not.trycloudflare.com/ INF Retrying connection\n"
    )
    assert (output.url, output.connected) == ("https://ours.trycloudflare.com/", True)


async def test_without_cloudflared_it_says_how_to_install_it_and_serves_locally(tmp_path):
    with ServerProcess(tmp_path, "--share", env={"PATH": str(tmp_path)}) as server:
        server.wait_for(re.escape(install_line()))
        assert await server.create()


@pytest.mark.parametrize(("command", "ending"), [("serve", "stop"), ("demo", "kill")])
async def test_the_tunnel_ends_with_the_server(tmp_path, command, ending):
    cloudflared = StandIn(tmp_path, "ours")
    with ServerProcess(tmp_path, "--share", command=command, env=cloudflared.env) as server:
        server.wait_for("Shared online at https://ours.trycloudflare.com/")
        if command == "demo":
            server.wait_for("https://ours.trycloudflare.com/#table=")
        getattr(server, ending)()
        [run] = cloudflared.runs
        await assert_ends(run)
        assert "trycloudflare.com/#host" not in server.output
        assert "UNTOLD_HOST_KEY" not in run["environment"]
