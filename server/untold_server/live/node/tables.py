"""A node's tables: making, finding and deleting them, and passing on the store's news."""

import hmac
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

import anyio
from anyio.abc import TaskGroup
from msgspec import json

from untold_protocol.frames import Create, Created, Share, Sharing, StoreStatus, Tables
from untold_server.live.broadcast.presence import PeerMessage
from untold_server.live.node.context import Address, Node, Sink
from untold_server.live.node.errors import StoreMonitor
from untold_server.live.node.listing import list_tables
from untold_server.live.node.upkeep import SnapshotSaver, prepare_table
from untold_server.live.pictures.service import PictureService
from untold_server.live.pictures.sweeping import sweep_tiles
from untold_server.live.session import keys
from untold_server.live.session.join import INVITED, no_such_table
from untold_server.live.simulation.service import Simulator
from untold_server.live.table.loop import LiveTable
from untold_server.live.table.state import indexed
from untold_server.log.store import (
    Broadcast,
    Deleted,
    Grew,
    NoTable,
    Notice,
    Recheck,
    TableExists,
)
from untold_server.packs import starter_pack
from untold_server.rules.registry import REFEREES
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.state import Viewer

logger = logging.getLogger(__name__)

MAINTAIN_EVERY_S = 1


@asynccontextmanager
async def open_manager(node: Node) -> AsyncIterator["TableManager"]:
    async with anyio.create_task_group() as tasks:
        manager = TableManager(node, tasks)
        tasks.start_soon(manager.maintain)
        tasks.start_soon(manager.snapshots.run)
        with node.store.listening(manager.hear):
            try:
                yield manager
            finally:
                await manager.snapshots.finish()
                tasks.cancel_scope.cancel()


class TableManager:
    def __init__(self, node: Node, tasks: TaskGroup) -> None:
        self.node = node
        self.store = node.store
        self.limits = node.limits
        self.monitor = StoreMonitor(node, self._store_changed)
        self.joined: dict[Sink, None] = {}
        """Every connection that is at a table."""
        self.transfers = anyio.CapacityLimiter(node.limits.transfers)
        self.pictures = PictureService(node)
        self.simulator = Simulator(node.limits, tasks)
        self._tasks = tasks
        self._tables: dict[str, LiveTable] = {}
        self.snapshots = SnapshotSaver(self._tables)
        node.metrics.tables.set_function(lambda: len(self._tables))

    # For anyone with a key

    def table(self, table_id: str) -> LiveTable:
        """Brings a table into memory if need be. Whether it exists shows in what it answers."""
        if not keys.TABLE_ID.fullmatch(table_id):
            raise no_such_table()
        table = self._tables.get(table_id)
        if table is None or table.ended:
            table = LiveTable(self.node, table_id, self.monitor, partial(self._publish, table_id))
            self._tables[table_id] = table
            self._tasks.start_soon(self._serve, table)
            self._tasks.start_soon(self._sweep, table)
        return table

    @asynccontextmanager
    async def borrow(self, table_id: str, key: str) -> AsyncIterator[tuple[LiveTable, Viewer]]:
        """Lets in a seat's or a spectator's key without joining. Raises `Refused`."""
        table = self.table(table_id)
        table.borrowers += 1
        try:
            try:
                granted = await table.check_key(key)
            except Exception as error:
                raise self.monitor.explain(error) from None
            if granted == INVITED:
                raise no_such_table()
            yield table, Viewer(granted.seat, granted.role)
        finally:
            table.borrowers -= 1

    # For the host

    def check_host(self, key: str) -> None:
        offered = key.encode(errors="replace")
        if not hmac.compare_digest(offered, self.node.host_key.encode()):
            raise Refused("forbidden", "That is not this server's host key.")

    async def create(self, request: Create) -> Created:
        self.check_host(request.host_key)
        if request.game not in REFEREES:
            raise Refused("bad_message", f"The game must be one of: {', '.join(REFEREES)}.")
        if request.id and len(request.id) > keys.GUESSABLE_ID_CHARS:
            table_id = keys.table_id_for(self.node.host_key, request.id)
        else:
            table_id = keys.new_table_id()
        count = await self.store.count()
        if count >= self.limits.tables and table_id not in await self.store.tables():
            raise Refused("too_many", f"This server holds its limit of {count} tables.")

        referee, node = REFEREES[request.game], self.node
        first = referee.open(request.name, starter_pack(request.game), node.chance, node.clock_ms())
        with suppress(TableExists):
            await self.store.create(
                table_id, keys.new_secret(), indexed(first, referee.encode(first))
            )
            logger.info("table created", extra={"table": table_id, "game": request.game})
        log = await prepare_table(self.store, table_id)
        return Created(table_id, log.keyring.first_keys(log.state))

    async def list_tables(self) -> Tables:
        return await list_tables(self.store, self._tables)

    async def delete(self, table_id: str) -> None:
        if not keys.TABLE_ID.fullmatch(table_id):
            raise no_such_table()
        await self.store.delete(table_id)
        logger.info("table deleted", extra={"table": table_id})

    def share(self, request: Share) -> Sharing:
        self.check_host(request.host_key)
        if self.node.tunnel is None:
            raise Refused("forbidden", "This server has no tunnel.")
        self.node.tunnel.switch(request.on)
        return self.node.tunnel.status

    # Housekeeping

    def move_to(self, address: Address) -> None:
        self.node.address = address
        for table in self._tables.values():
            table.send_links()

    def hear(self, notice: Notice) -> None:
        if notice.table is None:
            self._recheck()
        elif table := self._tables.get(notice.table):
            match notice:
                case Grew():
                    table.grew(notice.position)
                case Deleted():
                    table.end(NoTable(notice.table))
                case Broadcast():
                    table.hear(notice.message)
                case Recheck():
                    table.recheck()

    async def maintain(self) -> None:
        while True:
            await anyio.sleep(MAINTAIN_EVERY_S)
            if not self.monitor.available:
                await self.monitor.probe()
            for table in list(self._tables.values()):
                if table.is_idle():
                    table.end()

    async def _serve(self, table: LiveTable) -> None:
        try:
            await table.serve()
        finally:
            if self._tables.get(table.id) is table:
                del self._tables[table.id]

    async def _sweep(self, table: LiveTable) -> None:
        # Whatever stops the table, whoever asked for it is told, and the next load sweeps again.
        with suppress(Exception):
            await sweep_tiles(table)

    def _publish(self, table_id: str, publish: PeerMessage) -> None:
        if not self._tasks.cancel_scope.cancel_called:
            self._tasks.start_soon(self.store.broadcast, table_id, json.encode(publish))

    def _store_changed(self) -> None:
        status = json.encode(StoreStatus(self.monitor.available))
        for sink in self.joined:
            sink.send(status)
        if self.monitor.available:
            self._recheck()

    def _recheck(self) -> None:
        for table in self._tables.values():
            table.recheck()
