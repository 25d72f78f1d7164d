"""The GM's notes and clues, private until they are shown."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from untold_protocol import commands, limits
from untold_protocol.views import CluesView, NoteView
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.item import GM_ONLY, Audience, Form, Item
from untold_server.rules.table.refusal import Refused, not_found, tidy_name
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.sight import on_stage
from untold_server.rules.table.state import AnyState, Clue, Note, Viewer
from untold_server.rules.table.telling import form, tell

_PICTURE = re.compile(r"!\[([^\[\]]*)\]\(picture:[0-9a-f]{32}\)")
_EMPHASIS = re.compile(r"(\*{1,3}|~~|(?<!\w)_{1,3})(?=\S)([^*_~\n]+)(?<=\S)\1")
_LINE_MARK = re.compile(r"^(#{1,6} |> ?)", re.MULTILINE)


class NoteSaved(TableEvent, frozen=True, tag="note_saved"):
    id: str
    note: Note

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_setup(notes=state.setup.notes | {self.id: self.note})


class NoteShown(TableEvent, frozen=True, tag="note_shown"):
    note: str
    seats: tuple[str, ...]

    def evolve(self, state: AnyState) -> AnyState:
        shown_to = state.setup.notes[self.note].shown_to + self.seats
        return with_note(state, self.note, shown_to=shown_to)

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        note = after.setup.notes[self.note]
        readers = ", ".join(after.setup.seats[seat].name for seat in self.seats)
        yield tell(quoting(note, GM_ONLY, f"Shown to {readers}. "), quoting(note, self.seats))


class NoteRetired(TableEvent, frozen=True, tag="note_retired"):
    note: str

    def evolve(self, state: AnyState) -> AnyState:
        return with_note(state, self.note, retired=True)


class ClueEarned(TableEvent, frozen=True, tag="clue_earned"):
    """A game emits this to offer the GM the scene's clues."""

    clue: Clue
    queued: bool = False
    """It waits behind those already owed. Otherwise it takes their place."""

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_play(clues=(*(_owed(state) if self.queued else ()), self.clue))


class ClueSettled(TableEvent, frozen=True, tag="clue_settled"):
    clue: str

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_setup(settled_clues=state.setup.settled_clues | {self.clue})


def _plain(markdown: str) -> str:
    """For where a note is not drawn: the recap, the spectators' marquee and screen readers."""
    words = _PICTURE.sub(lambda found: f"[{found[1] or 'A picture'}]", markdown)
    return _EMPHASIS.sub(r"\2", _LINE_MARK.sub("", words))


def quoting(note: Note, to: Audience, preface: str = "") -> Form:
    heading = preface + note.title
    if not note.text:
        return form(heading, to=to, kind="note")
    told = form(f"{heading}: {_plain(note.text)}", to=to, kind="note")
    return replace(told, item=replace(told.item, speaker=heading, markdown=note.text))


def with_note(state: AnyState, note: str, **changes: Any) -> AnyState:
    notes = state.setup.notes
    return state.with_setup(notes=notes | {note: replace(notes[note], **changes)})


def offer_clues(ruling: AnyRuling, character: str) -> None:
    ruling.emit(ClueEarned(Clue(ruling.chance.new_id("clue"), character), queued=True))


def save_note(ruling: AnyRuling, command: commands.SaveNote) -> None:
    notes = ruling.state.setup.notes
    earlier = find_note(ruling, command.note) if command.note else None
    if command.character and not (earlier and earlier.character == command.character):
        ruling.seen(command.character)
    if command.scene and command.scene not in ruling.state.setup.pack.scenes:
        raise not_found("scene")
    if earlier is None and sum(not note.retired for note in notes.values()) >= limits.NOTES:
        raise Refused("too_many", f"A table keeps {limits.NOTES} notes. Delete one first.")
    note = Note(tidy_name(command.title, "title"), command.text, command.scene, command.character)
    if earlier:
        if command.revision not in (None, earlier.revision):
            raise Refused("edited", "Someone else has saved this note since you began.")
        note = replace(note, shown_to=earlier.shown_to, revision=earlier.revision + 1)
    ruling.created = command.note or ruling.chance.new_id("note")
    ruling.emit(NoteSaved(ruling.created, note))


def show_note(ruling: AnyRuling, command: commands.ShowNote) -> None:
    note = find_note(ruling, command.note)
    for seat in command.seats:
        ruling.seat(seat)
    if new := tuple(seat for seat in dict.fromkeys(command.seats) if seat not in note.shown_to):
        ruling.emit(NoteShown(command.note, new))
    dismiss_clues(ruling, command)


def retire_note(ruling: AnyRuling, command: commands.RetireNote) -> None:
    find_note(ruling, command.note)
    ruling.emit(NoteRetired(command.note))


def dismiss_clues(ruling: AnyRuling, _: commands.Command) -> None:
    if owed := _owed(ruling.state):
        ruling.emit(ClueSettled(owed[0].id))


def find_note(ruling: AnyRuling, note_id: str) -> Note:
    note = ruling.state.setup.notes.get(note_id)
    if note is None or note.retired:
        raise not_found("note")
    return note


def _owed(state: AnyState) -> list[Clue]:
    settled, cast = state.setup.settled_clues, state.play.characters
    return [clue for clue in state.play.clues if clue.id not in settled and clue.character in cast]


def notes_view(notes: dict[str, Note], viewer: Viewer) -> dict[str, NoteView]:
    kept = {note_id: note for note_id, note in notes.items() if not note.retired}
    if viewer.role == "gm":
        return {
            note_id: NoteView(
                note.title, note.text, note.character, note.scene, note.shown_to, note.revision
            )
            for note_id, note in kept.items()
        }
    return {
        note_id: NoteView(note.title, note.text)
        for note_id, note in kept.items()
        if viewer.seat in note.shown_to
    }


def clues_view(state: AnyState) -> CluesView | None:
    """Unshown notes on a scene that is on stage, or on a character who is."""
    if not (owed := state.play.clues and _owed(state)):
        return None
    stage = on_stage(state)
    # A scene also comes on with its cast, as when the map that they wait on is shown.
    scenes = {state.play.scene, *(c.scene for c in stage.values() if c.scene)}

    def at_hand(note: Note) -> bool:
        return note.character in stage if note.character else note.scene in scenes

    notes = state.setup.notes
    unshown = [
        k for k, note in notes.items() if at_hand(note) and not (note.retired or note.shown_to)
    ]
    # An earlier scene's cast may linger, and its clues should not lead.
    unshown.sort(key=lambda key: notes[key].scene not in (None, state.play.scene))
    return CluesView(owed[0].character, tuple(unshown), tuple(c.character for c in owed[1:]))


DECIDES: Deciders = {
    commands.SaveNote: save_note,
    commands.ShowNote: show_note,
    commands.RetireNote: retire_note,
    commands.DismissClues: dismiss_clues,
}
