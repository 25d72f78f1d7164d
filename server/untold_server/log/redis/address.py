"""What a `--redis` URL says."""

import re
from typing import Any, NamedTuple
from urllib.parse import unquote

from redis.asyncio.connection import parse_url

from untold_server.log.redis.connection import Host, new_connection
from untold_server.log.store import CannotOpen

_REDIS_PORT = 6379
_SENTINEL_PORT = 26379
_URL = re.compile(
    r"(?P<scheme>rediss?)(?P<sentinel>\+sentinel)?://(?P<login>[^/?#]*@)?(?P<hosts>[^/?#]*)"
    r"(?(sentinel)/(?P<name>[^/?#]+))(?P<rest>.*)",
    re.IGNORECASE,
)


class Address(NamedTuple):
    hosts: list[Host]
    """One Redis, some nodes of a Cluster, or the Sentinels."""
    options: dict[str, Any]
    """For a connection to any Redis that keeps tables."""
    sentinel_name: str | None = None
    sentinel_password: str | None = None

    @property
    def sentinel_options(self) -> dict[str, Any]:
        return self.options | {"db": 0, "username": None, "password": self.sentinel_password}


def parse_address(url: str) -> Address:
    try:
        address = _parse(url)
        # An option that the library does not know fails only when a connection is made.
        new_connection(address.hosts[0], address.options)
    except (ValueError, TypeError):
        # The library's message may quote the URL, and with it the password.
        raise CannotOpen(
            "That is not a Redis URL. Write it as redis://[:password@]host:6379/0, with rediss:// "
            "for TLS, or as redis+sentinel://host:26379,host:26379/NAME."
        ) from None
    return address


def _parse(url: str) -> Address:
    if (parts := _URL.fullmatch(url)) is None:
        return Address([("", 0)], dict(parse_url(url)))  # A Unix socket, or no URL at all.
    each = [
        dict[str, Any](
            parse_url(f"{parts['scheme']}://{parts['login'] or ''}{host}{parts['rest']}")
        )
        for host in parts["hosts"].split(",")
    ]
    usual_port = _SENTINEL_PORT if parts["sentinel"] else _REDIS_PORT
    hosts = [(one.pop("host", "localhost"), one.pop("port", usual_port)) for one in each]
    options = each[0]
    if not parts["sentinel"]:
        return Address(hosts, options)
    password = options.pop("sentinel_password", None)
    return Address(hosts, options, unquote(parts["name"]), password)
