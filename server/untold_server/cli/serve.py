"""`untold-table serve`."""

import asyncio
import io
import signal
import sys
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, NamedTuple
from urllib.parse import quote

import anyio
import segno
from rich.console import Console

from untold_protocol.client import socket_url
from untold_protocol.limits import Limits
from untold_server.cli.garbage_collection import collect_garbage
from untold_server.cli.logs import start_logging
from untold_server.cli.open_files import allow_connections
from untold_server.cli.options import ServeOptions
from untold_server.cli.sharing import describe
from untold_server.live.node.context import Node
from untold_server.live.node.cpu import SWITCH_INTERVAL_S
from untold_server.live.node.tables import TableManager, open_manager
from untold_server.live.session.keys import new_key
from untold_server.log.folder import leave_address
from untold_server.log.store import CannotOpen, Unavailable
from untold_server.net.address import CannotListen, address_of, bind, own_url
from untold_server.net.server import serving
from untold_server.net.static import WebClient
from untold_server.net.tunnel.supervisor import Tunnel

DEFAULTS = ServeOptions()
console = Console(highlight=False, markup=False, soft_wrap=True)


class Running(NamedTuple):
    manager: TableManager
    url: str
    """Reaches the server from its own machine."""
    tunnel: Tunnel

    @property
    def shared_url(self) -> str:
        address = self.manager.node.address
        return address.public_url or address.lan_url or self.url


def serve(options: ServeOptions = DEFAULTS) -> None:
    """Run the server, and print the link that makes tables."""
    run_until_stopped(options, _greet)


@asynccontextmanager
async def running(options: ServeOptions, limits: Limits) -> AsyncIterator[Running]:
    with bind(options.host, options.port) as listener:
        address, url = address_of(listener, options.public_url), own_url(listener)
        client = WebClient()
        async with options.open() as store:
            host_key = options.host_key or await store.host_key(new_key())
            tunnel = Tunnel(url, limits)
            node = Node(store, host_key, limits, address=address, build=client.build, tunnel=tunnel)
            # The tunnel ends last, so that those who play through it are answered to the end.
            async with (
                tunnel.supervised(),
                open_manager(node) as manager,
                serving(manager, client, listener),
            ):
                tunnel.listeners.append(lambda status: manager.move_to(address.through(status)))
                tunnel.switch(options.share)
                if not options.redis:
                    leave_address(options.folder, socket_url(url, "").rstrip("/"), host_key)
                yield Running(manager, url, tunnel)


def run_until_stopped(
    options: ServeOptions, alongside: Callable[[Running, ServeOptions], Coroutine[Any, Any, None]]
) -> None:
    async def main() -> None:
        stopped = _stop_signal()
        sys.setswitchinterval(SWITCH_INTERVAL_S)
        connections = allow_connections(Limits.connections)
        limits = Limits(commands_per_s=options.command_rate, connections=connections)
        async with running(options, limits) as server, anyio.create_task_group() as tasks:
            server.tunnel.listeners.append(lambda status: console.print(f"{describe(status)}\n"))
            await _announce(server, options)
            tasks.start_soon(collect_garbage)
            tasks.start_soon(alongside, server, options)
            await stopped.wait()
            tasks.cancel_scope.cancel()

    start_logging(options.log_level)
    try:
        anyio.run(main, backend_options={"use_uvloop": sys.platform != "win32"})
    except* (CannotListen, CannotOpen, Unavailable) as failures:
        failure: BaseException = failures
        while isinstance(failure, BaseExceptionGroup):
            failure = failure.exceptions[0]
        raise SystemExit(str(failure)) from None


def print_host_link(server: Running, options: ServeOptions) -> str | None:
    """Gives the link for another device, if there is one."""
    # Under a service manager this output is a log, and the host has the key already.
    unsaid = options.host_key and not console.is_terminal
    fragment = (
        f"#host={'YOUR-HOST-KEY' if unsaid else quote(server.manager.node.host_key, safe='')}"
    )
    console.print("To make a table, open this link. It is yours alone:\n")
    console.print(f"  {server.url}{fragment}\n", style="bold")
    # Never with the tunnel's address: a host copies that from here, to send to the group.
    if server.shared_url == server.url or server.tunnel.status.url:
        return None
    console.print("Or, from another device:\n")
    console.print(f"  {server.shared_url}{fragment}\n", style="bold")
    return server.shared_url + fragment


def print_qr_code(link: str) -> None:
    if console.is_terminal and console.encoding.startswith("utf"):
        picture = io.StringIO()
        segno.make_qr(link, error="L").terminal(picture, border=2, compact=True)
        console.print(picture.getvalue(), style="bright_white on black")


async def _greet(server: Running, options: ServeOptions) -> None:
    if host_link := print_host_link(server, options):
        print_qr_code(host_link)


async def _announce(server: Running, options: ServeOptions) -> None:
    kept_in = "Redis" if options.redis else options.folder
    console.print(f"Untold Table is running, with its tables in {kept_in}. Ctrl+C stops it.")
    for warning in await server.manager.store.warnings():
        console.print(f"Warning: {warning}", style="yellow")
    if (connections := server.manager.limits.connections) < Limits.spectators:
        console.print(
            f"Warning: this system's limit on open files leaves room for {connections} "
            "connections. Raise it with ulimit -n.",
            style="yellow",
        )
    if server.manager.node.address.local_only and not options.share:
        console.print(
            "Only this computer can reach it. --share puts it online, and --host 0.0.0.0 opens it "
            "to your network."
        )
    console.print()


def _stop_signal() -> asyncio.Event:
    """Set by Ctrl+C or SIGTERM. The event loop's own signal handlers do not exist on Windows."""
    stopped, loop = asyncio.Event(), asyncio.get_running_loop()

    def stop(number: int, _frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)  # A second one does not wait.
        loop.call_soon_threadsafe(stopped.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    return stopped
