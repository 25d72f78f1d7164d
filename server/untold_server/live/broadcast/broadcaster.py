"""Everyone who is connected to one table on this node, and what each is told."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from msgspec import json

from untold_protocol.base import Record
from untold_protocol.frames import Close, Done, Error, Links, Notice, Pinged, Presence, Welcome
from untold_server.live.broadcast import feed
from untold_server.live.broadcast.audience import Audience, Member, Spectators
from untold_server.live.broadcast.changes import Changes
from untold_server.live.broadcast.delay import Delayed, Opening
from untold_server.live.node.context import Node
from untold_server.live.node.cpu import TableCpu
from untold_server.live.table.state import TableLog
from untold_server.rules.table.entry import Entry
from untold_server.rules.table.layers import Layers
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.state import PUBLIC, AnyState, Viewer

A = TypeVar("A", bound=Audience)

KEY_DEAD = Error("not_found", "This link no longer works. Ask the GM for a new one.")
NO_SPECTATING = Error("forbidden", "The GM has closed this table to spectators.")


class Reply(NamedTuple):
    """Whose command an entry was, and their answer."""

    sender: Member
    done: Done


class Preview(NamedTuple):
    """What each audience will see once an entry is stored."""

    views: dict[Audience, Layers]
    changes: Changes


class Broadcaster:
    def __init__(self, node: Node, log: TableLog, cpu: TableCpu) -> None:
        self._node = node
        self._cpu = cpu
        self._log = log
        self._seated: dict[tuple[Viewer, bool], Audience] = {}
        """By viewer, and by whether they asked for the lean shape."""
        self._spectators: Spectators | None = None
        self._delayed: Delayed | None = None
        self._opening = Opening(log.head.position, node.clock_ms())
        self._setup = log.state.setup
        self._notice: Notice | None = None
        self.grants = log.keyring.grants(log.state)

    # Connections

    async def admit(self, member: Member) -> None:
        """Sends the welcome. From then on the member misses nothing."""
        viewer = member.viewer
        audience = await (self._spectators_now() if viewer == PUBLIC else self._audience_of(member))
        audience.members[member] = None
        welcome = Welcome(
            seat=viewer.seat,
            key=member.key,
            role=viewer.role,
            view=audience.view.whole(),
            feed=tuple(audience.recent),
            game=self._setup.pack.game,
            build=self._node.build,
            delay_s=self._setup.settings.spectator_delay_s if viewer == PUBLIC else 0,
        )
        member.sink.send(json.encode(welcome))
        if viewer.role == "gm":
            member.sink.send(json.encode(self._links(viewer)))
            if self._notice:
                self.warn_gms(self._notice)

    def remove(self, member: Member) -> None:
        key = member.viewer, member.lean
        audience = self._spectators if member.viewer == PUBLIC else self._seated.get(key)
        if audience is None or member not in audience.members:
            return
        del audience.members[member]
        if audience.members:
            return
        if audience is self._spectators:
            self._spectators = None
        else:
            del self._seated[key]

    def disconnect_all(self, code: Close, error: Error | None = None) -> None:
        for member in list(self._members()):
            self._disconnect(member, code, error)

    @property
    def occupied(self) -> bool:
        return bool(self._seated or self._spectators)

    def present(self) -> Presence:
        seats = tuple({viewer.seat: None for viewer, _ in self._seated if viewer.seat})
        return Presence(seats, len(self._spectators.members) if self._spectators else 0)

    async def _audience_of(self, member: Member) -> Audience:
        key = member.viewer, member.lean
        if key not in self._seated:
            self._seated[key] = await self._gather(Audience, *key)
        return self._seated[key]

    async def _spectators_now(self) -> Spectators:
        await self.release_delayed(wanted=True)
        if self._spectators is None:
            self._spectators = await self._gather(Spectators, PUBLIC)
        if len(self._spectators.members) >= self._node.limits.spectators:
            raise Refused("table_full", "This table has as many spectators as it can hold.")
        self._spectators.flush()
        return self._spectators

    async def _gather(self, kind: type[A], viewer: Viewer, lean: bool = False) -> A:
        state, position = self.shown_to(viewer)
        count = self._node.limits.feed_page
        recent = await feed.latest(self._log, viewer, position, count)
        return kind(viewer, lean, await self._view(state, viewer, lean), deque(recent, count))

    async def _view(self, state: AnyState, viewer: Viewer, lean: bool = False) -> Layers:
        build = partial(self._log.referee.layers, state, viewer, lean)
        return await self._cpu.run((viewer.role, lean), build)

    # Entries

    def preview(self, state: AnyState) -> Preview:
        """Built before an entry is stored, so that a fault in a view stops only that command.

        It changes nothing, and may run in a thread while members leave.
        """
        views, changes = {}, Changes()
        for audience in (*self._seated.values(), self._spectators):
            if audience and self.hears_live(audience.viewer):
                view = self._log.referee.layers(state, audience.viewer, audience.lean)
                views[audience] = view
                changes.of_base(audience.view, view)
        return Preview(views, changes)

    def tell(self, entry: Entry, preview: Preview, reply: Reply | None = None) -> None:
        """Tells of the entry that the log has just folded: seats first, then spectators."""
        state = self._log.state
        if state.setup is not self._setup:
            self._follow_setup(reply)
        views, changes = preview
        for audience in self._seated.values():
            audience.hear(entry)
            if reply and reply.sender in audience.members:
                audience.show_with_answer(views[audience], changes, *reply)
            else:
                audience.show(views[audience], changes)
        if self._spectators and not self.delay_ms:
            self._spectators.hear(entry)
            self._spectators.show(views[self._spectators], changes)

    def _follow_setup(self, reply: Reply | None) -> None:
        """Closes the connections whose key no longer works, before anything more is sent."""
        before, now = self._setup, self._log.state.setup
        self._setup = now
        if now.settings.spectator_delay_s != before.settings.spectator_delay_s:
            self._delayed = None
            self._disconnect_spectators(Close.REJOIN)
        if not now.settings.spectating:
            self._disconnect_spectators(Close.KEY_DEAD, NO_SPECTATING)
        if now.seats == before.seats and now.invitations == before.invitations:
            return
        grants, self.grants = self.grants, self._log.keyring.grants(self._log.state)
        if grants == self.grants:
            return
        seat_keys = self._log.keyring.seat_keys(self._log.state)
        for member in list(self._members()):
            if reply and member is reply.sender and member.viewer.seat in seat_keys:
                # A GM who replaces their own link must stay to be told the new one.
                member.key = seat_keys[member.viewer.seat]
            granted = self.grants.get(member.key)
            if granted and granted.role == member.viewer.role:
                continue
            if reply and member is reply.sender:
                member.sink.send(json.encode(reply.done))
            if granted:
                self._disconnect(member, Close.REJOIN)
            else:
                self._disconnect(member, Close.KEY_DEAD, KEY_DEAD)
        self.send_links()

    # The spectators' delay

    @property
    def delay_ms(self) -> int:
        return 1000 * self._setup.settings.spectator_delay_s

    @property
    def next_release_ms(self) -> int | None:
        """When the delayed spectators are next due something."""
        if self._spectators and self._delayed and self._delayed.next_at_ms is not None:
            return self._delayed.next_at_ms + self.delay_ms
        return None

    async def release_delayed(self, *, wanted: bool = False) -> None:
        if not self.delay_ms or not (wanted or self._spectators):
            return
        log = self._log
        cutoff_ms = self._node.clock_ms() - self.delay_ms
        start = log.recent_states.by(cutoff_ms)
        if start is None and self._delayed is None:
            start = await log.snapshot_by(cutoff_ms)
        # With nobody watching, there is no need to pass through every entry on the way.
        if self._delayed is None or (
            not self._spectators and start and start.head.position > self._delayed.position
        ):
            self._delayed = Delayed(log.referee, log.store, log.table, self._opening, start)
        position = self._delayed.position
        async for entry in self._delayed.advance(cutoff_ms, log.head.position):
            if self._spectators:
                self._spectators.hear(entry)
        if self._spectators and self._delayed.position != position:
            spectators, view = self._spectators, await self._view(self._delayed.state, PUBLIC)
            spectators.show(view, Changes())

    def shown_to(self, viewer: Viewer) -> tuple[AnyState, int]:
        """The state that a viewer may know of, and its position. Release the delayed first."""
        if viewer == PUBLIC and self.delay_ms:
            assert self._delayed is not None
            return self._delayed.state, self._delayed.position
        return self._log.state, self._log.head.position

    # Frames that are not in the log

    def hears_live(self, viewer: Viewer) -> bool:
        return viewer != PUBLIC or not self.delay_ms

    def send_live(self, frame: Record) -> None:
        encoded = json.encode(frame)
        for audience in self._audiences():
            if self.hears_live(audience.viewer):
                audience.send(encoded)

    def sees_map(self, viewer: Viewer, map_id: str) -> bool:
        audience = self._seated.get((viewer, True)) or self._seated.get((viewer, False))
        return audience is not None and map_id in audience.view.field("atlas").maps

    def show_ping(self, ping: Pinged) -> None:
        for audience in self._audiences():
            if self.hears_live(audience.viewer) and ping.map in audience.view.field("atlas").maps:
                audience.send(json.encode(ping))

    def send_links(self) -> None:
        for gm in self._gms():
            gm.send(json.encode(self._links(gm.viewer)))

    def tell_gms(self, frame: Record) -> None:
        for gm in self._gms():
            gm.send(json.encode(frame))

    def warn_gms(self, notice: Notice) -> None:
        """With no GM here, the notice waits for the next to join."""
        self.tell_gms(notice)
        self._notice = None if self._gms() else notice

    def restart(self, log: TableLog) -> None:
        """Everyone joins afresh: their views and their feeds both hold what is no longer so."""
        self.disconnect_all(Close.REJOIN)
        self._log, self._setup, self._delayed = log, log.state.setup, None
        self._opening = Opening(log.head.position, self._node.clock_ms())
        self.grants = log.keyring.grants(log.state)

    def _links(self, gm: Viewer) -> Links:
        """A co-GM is not given the first GM's key, which would outlast their own seat."""
        keyring, state = self._log.keyring, self._log.state
        keys, seats = keyring.first_keys(state), keyring.seat_keys(state)
        given = {seat: key for seat, key in seats.items() if key != keys.gm or seat == gm.seat}
        return Links(keys.player, keys.spectator, given, *self._node.address)

    def _gms(self) -> list[Audience]:
        return [audience for audience in self._seated.values() if audience.viewer.role == "gm"]

    def _audiences(self) -> Iterator[Audience]:
        yield from self._seated.values()
        if self._spectators:
            yield self._spectators

    def _members(self) -> Iterator[Member]:
        for audience in self._audiences():
            yield from audience.members

    def _disconnect(self, member: Member, code: Close, error: Error | None = None) -> None:
        self.remove(member)
        member.disconnect(code, error)

    def _disconnect_spectators(self, code: Close, error: Error | None = None) -> None:
        for member in list(self._spectators.members if self._spectators else ()):
            self._disconnect(member, code, error)
