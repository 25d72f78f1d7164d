"""`untold-table demo`: a table of each game, in mid-fight, with a bot in the empty seats."""

from collections.abc import Collection
from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import anyio

from untold_protocol.client import join
from untold_protocol.frames import Sharing
from untold_server.cli.options import ServeOptions
from untold_server.cli.serve import (
    DEFAULTS,
    Running,
    console,
    print_host_link,
    print_qr_code,
    run_until_stopped,
)
from untold_server.demo import bot
from untold_server.demo.tables import OPENINGS, DemoTable, rematch, set_table
from untold_server.live.session.keys import link


def demo(options: ServeOptions = DEFAULTS) -> None:
    """Run the server with a table of each game ready to play. Without --data, nothing is kept."""
    with TemporaryDirectory(prefix="untold-demo-", ignore_cleanup_errors=True) as folder:
        run_until_stopped(replace(options, data=options.data or Path(folder)), _host)


async def _host(server: Running, options: ServeOptions) -> None:
    tables = {game: await set_table(server.url, server.manager, game) for game in OPENINGS}
    _print_links(server, tables.values())
    printed = {server.shared_url}

    def print_for_a_new_address(status: Sharing) -> None:
        if status.url and status.url not in printed:
            printed.add(status.url)
            _print_links(server, tables.values())

    server.tunnel.listeners.append(print_for_a_new_address)
    print_host_link(server, options)

    async with AsyncExitStack() as seats, anyio.create_task_group() as tasks:
        for game, table in tables.items():
            client = await seats.enter_async_context(join(server.url, table.id, table.bot_key))
            tasks.start_soon(bot.play, client, OPENINGS[game].fight, rematch)


def _print_links(server: Running, tables: Collection[DemoTable]) -> None:
    console.print("Open a link to play. A bot takes every part that nobody else does.\n")
    for table in tables:
        console.print(table.title, style="bold")
        for part, key in table.keys.items():
            console.print(f"  {part:<18} {link(server.shared_url, table.id, key)}")
        console.print()
    if server.shared_url != server.url:
        first = next(iter(tables))
        print_qr_code(link(server.shared_url, first.id, next(iter(first.keys.values()))))
