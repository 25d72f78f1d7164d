"""Undo and redo. Each is an entry like any other, so the log is never rewritten."""

from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from untold_protocol import commands
from untold_protocol.feed import FeedItem
from untold_protocol.views import StepView
from untold_server.rules.table.entry import Entry
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.guard import guard
from untold_server.rules.table.item import EVERYONE, GM_ONLY, Audience, Form, Item
from untold_server.rules.table.maps.rewinding import removed_between, rewind_maps
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.sight import sights, sights_among
from untold_server.rules.table.state import (
    HOST,
    PUBLIC,
    AnyState,
    Character,
    History,
    Play,
    Step,
    Viewer,
)
from untold_server.rules.table.talk import seat_name
from untold_server.rules.table.telling import form, forms_for, tell

DEPTH = 100
"""Part of the log's format: a log that undoes this far must replay."""
REVEALS = attrgetter("reveals")


class Rewound(TableEvent, frozen=True):
    mark: str
    to: Audience
    """Those who saw any of the step. Their guards change, and nobody else's."""

    def marks(self, history: History) -> dict[str, str]:
        if self.to is None:
            return {"": self.mark}
        return history.marks | dict.fromkeys((*self.to, "gm"), self.mark)


class Undone(Rewound, frozen=True, tag="undone"):
    def evolve(self, state: AnyState) -> AnyState:
        history, step = state.history, state.history.undo[-1]
        redo = (*history.redo, replace(step, play=state.play, shown=state.setup.atlas.shown))
        history = History(history.undo[:-1], redo, self.marks(history))
        return replace(state, play=step.play, history=history)

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        yield _retold(before.history.undo[-1], undone=True)


class Redone(Rewound, frozen=True, tag="redone"):
    def evolve(self, state: AnyState) -> AnyState:
        history, step = state.history, state.history.redo[-1]
        undo = (*history.undo, replace(step, play=state.play, shown=state.setup.atlas.shown))
        history = History(undo, history.redo[:-1], self.marks(history))
        return replace(state, play=step.play, history=history)

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        yield _retold(before.history.redo[-1], undone=False)


class UndoAsked(TableEvent, frozen=True, tag="undo_asked"):
    seat: str

    def evolve(self, state: AnyState) -> AnyState:
        asked_by = tuple(dict.fromkeys((*state.history.asked_by, self.seat)))
        return replace(state, history=replace(state.history, asked_by=asked_by))

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        yield tell(form(f"{seat_name(after, self.seat)} asks for an undo.", kind="table"))


def remember(before: AnyState, after: AnyState, entry: Entry) -> AnyState:
    """Opens a step for the entry, or adds it to the step under way."""
    if not entry.step and (after.play is before.play or entry.only_seen):
        return after
    history = after.history
    items = tuple([item for item in entry.feed if item.is_play])
    by = (entry.seat,) if entry.seat else ()
    if entry.step:
        atlas = before.setup.atlas
        removed = removed_between(atlas, after.setup.atlas)
        # A step that is all preparation, such as placing a token, is named by its own lines.
        step = Step(before.play, items or entry.feed, entry.at_ms, atlas.shown, removed, by)
        undo = (*history.undo[1 - DEPTH :], step)
        return replace(after, history=History(undo, (), history.marks))
    if isinstance(entry.events[0], Rewound) or not history.undo:
        return after
    step = history.undo[-1]
    step = replace(step, items=step.items + items, by=step.by + by)
    return replace(after, history=replace(history, undo=(*history.undo[:-1], step), redo=()))


def throughout_history(state: AnyState, change: Callable[[Character], Character]) -> AnyState:
    """Changes the characters of the present, and of all the play that undo or redo can bring."""

    def changed(play: Play[Any]) -> Play[Any]:
        return replace(play, characters={key: change(c) for key, c in play.characters.items()})

    undo, redo = (
        tuple(replace(step, play=changed(step.play)) for step in steps)
        for steps in (state.history.undo, state.history.redo)
    )
    history = replace(state.history, undo=undo, redo=redo)
    return replace(state, play=changed(state.play), history=history)


def _audience(step: Step) -> Audience:
    seats: dict[str, None] = {}
    for item in step.items:
        for told in item.forms:
            if told.to is None:
                return EVERYONE
            seats |= dict.fromkeys(told.to)
    return tuple(seats)


def _retold(step: Step, undone: bool) -> Item:
    """Names to each viewer the items of the step that they saw, and no others."""
    seats = dict.fromkeys(s for item in step.items for told in item.forms for s in told.to or ())
    viewers: list[tuple[Audience, Viewer]] = [
        (GM_ONLY, HOST),
        *(((seat,), Viewer(seat, "player")) for seat in seats),
        (EVERYONE, PUBLIC),
    ]
    forms = []
    for to, viewer in viewers:
        seen = forms_for(step.items, viewer)
        if seen or viewer is HOST:
            ids, label = tuple(item.id for item in seen), label_of(seen)
            undo = FeedItem("", 0, "undo", f"Undone: {label}", undoes=ids)
            redo = FeedItem("", 0, "redo", f"Redone: {label}", redoes=ids)
            forms.append(Form(undo if undone else redo, to))
    return tell(*forms)


def label_of(seen: list[FeedItem]) -> str:
    """What was done says more than the turn-taking that came with it."""
    for item in seen:
        if item.kind == "play" or item.mark:
            return item.text
    return seen[0].text if seen else "the last change"


def _basis(steps: tuple[Step, ...]) -> str:
    return f"{steps[-1].at_ms} {steps[-1].items[0].id if steps[-1].items else ''}" if steps else ""


def undo(ruling: AnyRuling, _: commands.Undo) -> None:
    steps = ruling.state.history.undo
    ruling.fresh(_basis(steps))
    if not steps:
        raise Refused("nothing_to_undo", f"There is nothing to undo. It goes {DEPTH} steps back.")
    ruling.emit(Undone(ruling.chance.new_id(f"undo {_basis(steps)}"), _audience(steps[-1])))
    rewind_maps(ruling, steps[-1], undone=True)


def redo(ruling: AnyRuling, _: commands.Redo) -> None:
    steps = ruling.state.history.redo
    ruling.fresh(_basis(steps))
    if not steps:
        raise Refused("nothing_to_redo", "There is nothing to redo. A new action clears it.")
    ruling.emit(Redone(ruling.chance.new_id("undo"), _audience(steps[-1])))
    rewind_maps(ruling, steps[-1], undone=False)


def step_view(state: AnyState, steps: tuple[Step, ...]) -> StepView | None:
    if not steps:
        return None
    step = steps[-1]
    revealed = steps is state.history.undo and _revealed(state, step)
    label = label_of(forms_for(step.items, HOST))
    return StepView(label, guard(state, HOST, _basis(steps)), revealed)


def _revealed(state: AnyState, step: Step) -> bool:
    """The step told a secret, or brought into sight a character who was there unseen."""
    if any(map(REVEALS, step.items)):
        return True
    if step.play.characters is state.play.characters:
        return False
    setup = state.setup
    if step.shown != setup.atlas.shown:
        setup = replace(setup, atlas=replace(setup.atlas, shown=step.shown))
    then, now = sights_among(step.play.characters, setup), sights(state)
    pairs = [(then.public, now.public), *((then.players[s], now.players[s]) for s in now.players)]
    return any((later.seen - earlier.seen) & then.gm.seen for earlier, later in pairs)


DECIDES: Deciders = {commands.Undo: undo, commands.Redo: redo}
