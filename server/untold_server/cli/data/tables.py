"""`untold-table tables`, `gm-link` and `delete`."""

import sys
from contextlib import suppress
from datetime import datetime
from typing import Annotated

from cyclopts import Parameter
from msgspec import json

from untold_protocol.frames import DeleteTable
from untold_server.cli.data.options import DEFAULTS, LINK_DEFAULTS, LinkOptions
from untold_server.cli.data.terminal import Failed, command, say
from untold_server.cli.data.writing import calling, hear, store_or_server
from untold_server.cli.options import StoreOptions
from untold_server.live.table.state import TableLog
from untold_server.log.folder import LockHolder
from untold_server.log.store import NoTable, Store
from untold_server.rules.table.entry import CorruptLog, TooNew


@command
async def list_tables(options: StoreOptions = DEFAULTS) -> None:
    """List the tables, each with its id, its game and when it was last played."""
    async with options.open(read_only=True) as store:
        tables = await store.tables()
        for table in tables:
            with suppress(NoTable):
                say(f"{table}  {await _describe(store, table)}")
    if not tables:
        say("There are no tables yet.")


@command
async def gm_link(table: str, /, options: LinkOptions = LINK_DEFAULTS) -> None:
    """Print a table's GM link, for a GM who has lost it.

    Parameters
    ----------
    table
        Its id, from `untold-table tables`.
    """
    async with options.open(read_only=True) as store:
        try:
            log = await TableLog.load(store, table)
        except (CorruptLog, TooNew) as fault:
            raise Failed(f"That table cannot be opened. {fault}") from fault
    say(options.link(table, log.keyring.first_keys(log.state).gm))


@command
async def delete(
    table: str,
    /,
    options: StoreOptions = DEFAULTS,
    *,
    yes: Annotated[bool, Parameter(negative="")] = False,
) -> None:
    """Delete a table for good, and send away whoever is at it.

    Parameters
    ----------
    table
        Its id, from `untold-table tables`.
    yes
        Do not ask first.
    """
    async with options.open(read_only=True) as store:
        if table not in await store.tables():
            raise NoTable(table)
        if not yes:
            say(f"{table}  {await _describe(store, table)}")
    if not yes:
        _confirm()
    async with store_or_server(options) as writer:
        if isinstance(writer, LockHolder):
            async with calling(writer, "ws") as socket:
                await socket.send(json.encode(DeleteTable(writer.host_key, table)), text=True)
                await hear(socket)
        else:
            await writer.delete(table)
    say(f"Deleted {table}.")


def _confirm() -> None:
    if not sys.stdin.isatty():
        raise Failed("Nothing was deleted. Add --yes to delete this table for good.")
    with suppress(EOFError):
        if input("Delete it for good? [y/N] ").strip().lower() in ("y", "yes"):
            return
    raise Failed("Nothing was deleted.")


async def _describe(store: Store, table: str) -> str:
    try:
        log = await TableLog.load(store, table)
    except (CorruptLog, TooNew):
        return "cannot be opened; `untold-table verify` says why"
    played = datetime.fromtimestamp(log.played_at_ms / 1000)
    setup = log.state.setup
    return f"{setup.pack.game:8}{played:%Y-%m-%d %H:%M}  {setup.name}"
