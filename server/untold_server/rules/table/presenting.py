"""Putting a note on everyone's screen."""

from collections.abc import Iterator
from typing import Any

from untold_protocol import handouts
from untold_protocol.handouts import PresentedView
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.item import Item
from untold_server.rules.table.notes import dismiss_clues, find_note, quoting, with_note
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.state import AnyState, Presented, Setup
from untold_server.rules.table.telling import tell


class NotePresented(TableEvent, frozen=True, tag="note_presented"):
    presented: Presented | None
    seats: tuple[str, ...] = ()
    """The players who now keep it among their notes, and did not before."""

    def evolve(self, state: AnyState) -> AnyState:
        if self.presented:
            note = self.presented.note
            state = with_note(state, note, shown_to=state.setup.notes[note].shown_to + self.seats)
        return state.with_setup(presented=self.presented)

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        if self.presented:
            yield tell(quoting(after.setup.notes[self.presented.note], to=None))


def present_note(ruling: AnyRuling, command: handouts.PresentNote) -> None:
    setup = ruling.state.setup
    if command.note is None:
        if setup.presented:
            ruling.emit(NotePresented(None))
        return
    note = find_note(ruling, command.note)
    players = [
        key for key, seat in setup.seats.items() if seat.role == "player" and not seat.removed
    ]
    presented = Presented(ruling.chance.new_id("showing"), command.note)
    ruling.emit(NotePresented(presented, tuple(key for key in players if key not in note.shown_to)))
    dismiss_clues(ruling, command)


def presented_view(setup: Setup[Any, Any]) -> PresentedView | None:
    if setup.presented is None or (note := setup.notes[setup.presented.note]).retired:
        return None
    return PresentedView(setup.presented.id, note.title, note.text)


DECIDES: Deciders = {handouts.PresentNote: present_note}
