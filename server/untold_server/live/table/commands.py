"""The one way through a table: decide, store, evolve, tell.

Only the table's loop calls the runner, so no two of these methods ever overlap.
"""

import logging
from functools import partial
from hashlib import blake2b
from time import perf_counter

from msgspec import json

from untold_protocol.commands import Command
from untold_protocol.frames import Done, Notice
from untold_server.live.broadcast.audience import Member
from untold_server.live.broadcast.broadcaster import KEY_DEAD, Broadcaster, Preview, Reply
from untold_server.live.node.context import Node
from untold_server.live.node.cpu import TableCpu
from untold_server.live.table.state import Proposal, TableLog
from untold_server.log.store import CommandKey, Conflict, Duplicate, LostTail, Stored
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.state import HOST, Viewer

logger = logging.getLogger(__name__)

MOST_CONFLICTS = 200
CLOCK_SKEW_MS = 5000
"""By how much two nodes' clocks may differ."""
SIZE_CLASS_BYTES = 512
"""A longer command of the same type, such as a longer stroke, may cost more."""
LOST_TAIL = Notice(
    "lost_tail",
    "The store has lost the latest moves at this table, which is back at the last one kept. "
    "Check the feed, and tell whoever runs the server.",
)


class CommandRunner:
    def __init__(self, node: Node, log: TableLog, cpu: TableCpu) -> None:
        self._node = node
        self._cpu = cpu
        self.log = log
        self._counting_since_ms: int | None = None
        self.broadcaster = Broadcaster(node, log, cpu)

    async def run(
        self, actor: Viewer, command: Command, command_id: str, sender: Member | None = None
    ) -> str | None:
        """Has the command take effect exactly once, answers its sender, and gives what it made."""
        for _ in range(MOST_CONFLICTS):
            self._check_seat(actor, sender)
            try:
                prepared = await self._prepare(actor, command, command_id)
            except Refused:
                # The command may be a resend, or another node may have made it lawful.
                key = CommandKey(actor.seat or "", command_id)
                if earlier := await self._node.store.find_command(self.log.table, key):
                    return await self._repeat(earlier, command, command_id, sender)
                if await self.catch_up():
                    continue
                raise
            try:
                return await self._commit(prepared, command_id, sender)
            except Duplicate as duplicate:
                return await self._repeat(duplicate.earlier, command, command_id, sender)
            except Conflict:
                self._node.metrics.conflicts.inc()
                await self.catch_up()
        raise Refused("unavailable", "The table is too busy. Send the command again.")

    async def run_due(self, up_since_ms: int) -> int | None:
        """Ends the countdowns that are up, and gives the time of the next.

        Every node tries, and the store's check of the head lets one of them win.
        """
        referee = self.log.referee
        while due := referee.due(self.log.state):
            at_ms, command = due
            now_ms, restart = self._node.clock_ms(), referee.game.restart_countdown
            # Nobody could answer while the server was down, and its clock may since have gone back.
            unbroken = up_since_ms <= self.log.played_at_ms <= now_ms + CLOCK_SKEW_MS
            if restart and not unbroken and self._counting_since_ms != up_since_ms:
                command = restart
            elif at_ms > now_ms:
                break
            try:
                await self._commit(await self._prepare(HOST, command), "", None)
            except Conflict:
                await self.catch_up()
            else:
                self._counting_since_ms = up_since_ms
        self._counting_since_ms = up_since_ms
        return due[0] if due else None

    async def catch_up(self) -> bool:
        """Folds and tells what other nodes have stored, and says whether there was any."""
        head = self.log.head
        try:
            async for entry in self.log.catch_up():
                preview = partial(self.broadcaster.preview, self.log.state)
                self.broadcaster.tell(
                    entry, await self._cpu.run(tuple(map(type, entry.events)), preview)
                )
        except LostTail:
            await self._reload()
        return self.log.head != head

    def _check_seat(self, actor: Viewer, sender: Member | None) -> None:
        """A seat can be lost while its command waits its turn."""
        if sender and sender.disconnected:
            # The close code has told the client whether to send it again.
            raise Refused("unavailable", "This connection is closing.")
        if actor.seat is not None:
            seat = self.log.state.setup.seats.get(actor.seat)
            if seat is None or seat.removed or seat.role != actor.role:
                raise Refused("forbidden", KEY_DEAD.message)

    async def _prepare(
        self, actor: Viewer, command: Command, command_id: str | None = None
    ) -> tuple[Proposal, Preview]:
        """All of a command's work that is pure, and so may run in a thread."""
        log, node = self.log, self._node
        encoded = _encoded(command)
        digest = None if command_id is None else _digest(encoded)

        def prepare() -> tuple[Proposal, Preview]:
            decided = log.referee.rule(
                log.state, actor, command, node.chance, node.clock_ms(), command_id, digest
            )
            proposal = log.propose(decided)
            return proposal, self.broadcaster.preview(proposal.state)

        return await self._cpu.run((type(command), len(encoded) // SIZE_CLASS_BYTES), prepare)

    async def _commit(
        self, prepared: tuple[Proposal, Preview], command_id: str, sender: Member | None
    ) -> str | None:
        proposal, preview = prepared
        began_s = perf_counter()
        await self.log.append(proposal)
        stored_s = perf_counter()
        created = proposal.entry.created
        reply = Reply(sender, Done(command_id, created)) if sender else None
        self.broadcaster.tell(proposal.entry, preview, reply)

        metrics = self._node.metrics
        metrics.commands.inc()
        metrics.store_s.observe(stored_s - began_s)
        metrics.broadcast_s.observe(perf_counter() - stored_s)
        return created

    async def _repeat(
        self, earlier: Stored, command: Command, command_id: str, sender: Member | None
    ) -> str | None:
        await self.catch_up()
        entry = self.log.referee.decode(earlier.data)
        if entry.digest != _digest(_encoded(command)):
            raise Refused("id_reused", "That id has been used for another command.")
        if sender:
            sender.sink.send(json.encode(Done(command_id, entry.created)))
        return entry.created

    async def _reload(self) -> None:
        table, seen = self.log.table, self.log.head.position
        self.log = await TableLog.load(self._node.store, table)
        self._node.metrics.lost_tails.inc()
        logger.error(
            "the store lost entries",
            extra={"table": table, "seen": seen, "kept": self.log.head.position},
        )
        self.broadcaster.warn_gms(LOST_TAIL)
        self.broadcaster.restart(self.log)


def _encoded(command: Command) -> bytes:
    """The same for a resend, however its JSON was spaced or ordered."""
    return json.encode(command, order="sorted")


def _digest(encoded: bytes) -> str:
    return blake2b(encoded, digest_size=8).hexdigest()
