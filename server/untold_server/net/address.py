"""Binding the port, and working out the addresses that reach it."""

import errno
import ipaddress
import socket
from urllib.parse import urlsplit

import ifaddr

from untold_server.live.node.context import Address

WINDOWS_ADDRESS_IN_USE = 10048
BEYOND_THE_ROUTER = ("192.0.2.1", 9)
"""Reserved for examples, so only the default route leads there."""


class CannotListen(Exception):
    """The message tells the host why, in one line."""


def bind(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CannotListen(f"There is no port {port}. Choose one from 1 to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except OSError as error:
        if error.errno in (errno.EADDRINUSE, WINDOWS_ADDRESS_IN_USE):
            raise CannotListen(f"Port {port} is in use. Choose another with --port.") from None
        cause = (error.strerror or "").partition(" (while")[0]
        raise CannotListen(f"Cannot listen on {host}, port {port}: {cause}.") from None


def own_url(listener: socket.socket) -> str:
    """The address that reaches the server from its own machine."""
    host, port = listener.getsockname()[:2]
    return _url("127.0.0.1" if ipaddress.ip_address(host).is_unspecified else host, port)


def address_of(listener: socket.socket, public_url: str | None) -> Address:
    host, port = listener.getsockname()[:2]
    bound = ipaddress.ip_address(host)
    public_url = public_url and _checked(public_url)
    if bound.is_loopback:
        return Address(public_url, local_only=not public_url)
    lan_host = _lan_host() if bound.is_unspecified else host
    return Address(public_url, _url(lan_host, port) if lan_host else None)


def _checked(public_url: str) -> str:
    try:
        parts = urlsplit(public_url)
        usable = parts.scheme in ("http", "https") and parts.hostname
    except ValueError:
        usable = False
    if not usable or parts.query or parts.fragment:
        raise CannotListen("--public-url must look like https://example.org/table/.")
    return public_url.rstrip("/") + "/"


def _lan_host() -> str | None:
    """The address on the default route. Connecting a UDP socket picks a route and sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(BEYOND_THE_ROUTER)
            return str(probe.getsockname()[0])
    except OSError:
        return _likeliest_adapter()


def _likeliest_adapter() -> str | None:
    """With no router, home networks are likelier than the ranges that VPNs and containers take."""
    hosts = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    usable = [h for h in hosts if isinstance(h, str) and not h.startswith(("127.", "169.254."))]
    return min(
        usable, key=lambda h: (not h.startswith("192.168."), h.startswith("172.")), default=None
    )


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
