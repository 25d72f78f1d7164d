"""What the server asks of the computer that it runs on."""

import subprocess
import sys
from types import SimpleNamespace

import ifaddr
import pytest

from tests.support.server import BareSocket
from untold_server.net import address


def test_invitations_name_the_default_route_and_not_a_virtual_adapter(monkeypatch):
    virtual_box = SimpleNamespace(ips=[SimpleNamespace(ip="192.168.56.1")])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [virtual_box])
    monkeypatch.setattr(address, "BEYOND_THE_ROUTER", ("127.0.0.1", 9))
    everywhere = SimpleNamespace(getsockname=lambda: ("0.0.0.0", 8420))
    assert address.address_of(everywhere, None).lan_url == "http://127.0.0.1:8420/"


@pytest.mark.parametrize(("ulimit", "full"), [("-Sn 64", False), ("-n 64", True)])
async def test_a_soft_limit_on_files_is_raised_and_a_hard_one_is_named(tmp_path, ulimit, full):
    serve = [sys.executable, "-m", "untold_server", "serve", "--port", "0", "--data", tmp_path]
    limited = ["sh", "-c", f'ulimit {ulimit} && exec "$@"', "sh", *serve]
    with subprocess.Popen(limited, stdout=subprocess.PIPE, text=True) as server:  # noqa: ASYNC220
        try:
            printed = ""
            while "#host=" not in printed:
                printed += next(server.stdout)
            url = printed.split()[-1].partition("#")[0]
            sockets = [await BareSocket.open(url) for _ in range(17 if full else 80)]
            if full:
                assert "room for 16 connections. Raise it with ulimit -n" in printed
                assert (await sockets[-1].next())["code"] == "unavailable"
            else:
                assert (await sockets[-1].request({"type": "dance"}))["code"] == "bad_message"
        finally:
            server.kill()
