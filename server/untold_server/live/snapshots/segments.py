"""A log in segments of equal length, with what replay needs to know of each, noted as it grows."""

import sys
from copy import deepcopy
from typing import NamedTuple

from msgspec import Struct, field

from untold_protocol.base import Role, Side
from untold_protocol.feed import FeedItem
from untold_server.log.store import Head
from untold_server.rules.table.entry import Entry
from untold_server.rules.table.state import PUBLIC, AnyState, Character, Viewer, viewer_at
from untold_server.rules.table.telling import feed_for

SEGMENT_ENTRIES = 1024
EVENING_GAP_MS = 6 * 60 * 60 * 1000
PUBLIC_SEAT = ""


class Boundary(NamedTuple):
    """An encounter or a Round begins, or an encounter ends."""

    step: int
    item: str
    kind: str
    title: str


class Known(NamedTuple):
    """A character as anyone who saw it knew it."""

    name: str
    side: Side


Names = list[tuple[int, str, Known]]
"""From which position each id stood for whom."""


class Steps(Struct):
    """Where in one segment a seat, or the public, was told anything.

    It is made from that viewer's feed alone, so no secret moves a step or an evening. Steps and
    evenings are numbered from the start of the log.
    """

    first_segment: int = 1
    """Before it there was no such seat, and the public's steps are its own."""
    role: Role = "spectator"
    count: int = 0
    evening: int = 0
    last_ms: int = 0

    positions: bytearray = field(default_factory=bytearray)
    """Of each step, as the bytes of an `array("I")`."""
    times_ms: bytearray = field(default_factory=bytearray)
    """Of each step, as the bytes of an `array("q")`."""
    evenings: list[int] = []
    """The first step of each."""
    first_play: dict[int, int] = {}
    """By evening, the first step that was play."""
    boundaries: list[Boundary] = []
    undone: list[tuple[int, str, bool]] = []
    """From which position each feed item was undone, or redone."""
    roles: list[tuple[int, Role]] = []

    def carried_on(self) -> "Steps":
        return Steps(self.first_segment, self.role, self.count, self.evening, self.last_ms)

    def add(self, position: int, at_ms: int, told: list[FeedItem]) -> None:
        self.count = step = self.count + 1
        if step == 1 or at_ms - self.last_ms >= EVENING_GAP_MS:
            self.evening += 1
            self.evenings.append(step)
        self.last_ms = at_ms
        self.positions += position.to_bytes(4, sys.byteorder)
        self.times_ms += at_ms.to_bytes(8, sys.byteorder, signed=True)
        for item in told:
            if item.kind in ("play", "turn"):
                self.first_play.setdefault(self.evening, step)
            if item.mark and item.mark.kind != "phase":
                self.boundaries.append(Boundary(step, item.id, item.mark.kind, item.mark.title))
            if item.undoes or item.redoes:
                self.undone += [(position, taken_back, True) for taken_back in item.undoes]
                self.undone += [(position, restored, False) for restored in item.redoes]


class End(NamedTuple):
    head: Head
    latest_ms: int
    """No entry up to here is later than this, even if a clock was set back."""


class Segment(NamedTuple):
    """One that is complete."""

    head: Head
    state: AnyState
    steps: dict[str, Steps]
    names: Names


class Recorder(Struct):
    """The ends of the complete segments, and all of the one under way."""

    ends: list[End] = []
    latest_ms: int = 0
    played_at_ms: int = 0
    steps: dict[str, Steps] = field(default_factory=lambda: {PUBLIC_SEAT: Steps()})
    names: Names = []

    def note(self, head: Head, entry: Entry, before: AnyState, after: AnyState) -> Segment | None:
        """Gives the segment that this entry completes."""
        position = head.position
        self.played_at_ms, self.latest_ms = entry.at_ms, max(entry.at_ms, self.latest_ms)
        if after.setup.seats is not before.setup.seats:
            self._note_seats(position, after)
        if after.play.characters is not before.play.characters:
            self._note_names(position, before.play.characters, after.play.characters)
        self._note_steps(position, entry, _fog_changed(before, after))
        if position % SEGMENT_ENTRIES:
            return None
        self.ends.append(End(head, self.latest_ms))
        complete = Segment(head, after, self.steps, self.names)
        self.steps = {seat: steps.carried_on() for seat, steps in self.steps.items()}
        self.names = []
        self._note_names(position, {}, after.play.characters)
        return complete

    def _note_seats(self, position: int, state: AnyState) -> None:
        for seat in state.setup.seats:
            if seat not in self.steps:
                self.steps[seat] = deepcopy(self.steps[PUBLIC_SEAT])
                self.steps[seat].first_segment = segment_number(position)
            steps, role = self.steps[seat], viewer_at(state, seat).role
            if role != steps.role:
                steps.role = role
                steps.roles.append((position, role))

    def _note_names(
        self, position: int, was: dict[str, Character], now: dict[str, Character]
    ) -> None:
        for key, character in now.items():
            if (earlier := was.get(key)) is not character and _face(earlier) != _face(character):
                known = Known(character.known_as, character.side)
                self.names += [(position, each, known) for each in (key, character.mask) if each]

    def _note_steps(self, position: int, entry: Entry, seen_by_all: bool) -> None:
        public = feed_for(entry, PUBLIC)
        audiences = [form.to for item in entry.feed for form in item.forms if form.to is not None]
        named = {seat for audience in audiences for seat in audience}
        for seat, steps in self.steps.items():
            knows_more = audiences and (steps.role == "gm" or seat in named)
            told = feed_for(entry, viewer_as(seat, steps.role)) if knows_more else public
            if told or seen_by_all:
                steps.add(position, entry.at_ms, told)


def segment_number(position: int) -> int:
    """They count from 1."""
    return -(-position // SEGMENT_ENTRIES)


def viewer_as(seat: str | None, role: Role) -> Viewer:
    return PUBLIC if role == "spectator" else Viewer(seat, role)


def _face(character: Character | None) -> object:
    return character and (character.known_as, character.side, character.mask)


def _fog_changed(before: AnyState, after: AnyState) -> bool:
    """On the shown map, which everyone sees and no feed tells."""
    was, now = before.setup.atlas, after.setup.atlas
    if now is was or now.shown is None or now.shown != was.shown:
        return False
    return now.maps[now.shown].fog != was.maps[now.shown].fog
