"""What a player asks of the GM: an undo, or a move that a rule is against. Each gets an answer."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from msgspec import json
from msgspec.structs import replace

from untold_protocol import commands
from untold_protocol.commands import Command
from untold_protocol.views import Option, RequestView, TableView
from untold_server.rules.table import undo
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.item import Item
from untold_server.rules.table.masks import unmasked
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.ruling import AnyRuling, Deciders, Ruling
from untold_server.rules.table.state import AnyState, Request, Step, Viewer
from untold_server.rules.table.talk import seat_name
from untold_server.rules.table.telling import form, forms_for, tell

AIMS = ("target", "targets", "to")
"""All that a player may add to the option that they ask for."""
NO_REQUESTS: dict[str, RequestView] = {}


class RequestMade(TableEvent, frozen=True, tag="request_made"):
    """It takes the place of the seat's earlier request of the same kind."""

    id: str
    request: Request

    def evolve(self, state: AnyState) -> AnyState:
        new = self.request
        others = {
            key: old
            for key, old in state.setup.requests.items()
            if (old.seat, old.kind) != (new.seat, new.kind)
        }
        return state.with_setup(requests=others | {self.id: new})

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        asked = self.request
        wish = "take back" if asked.kind == "undo" else "be allowed"
        text = f"{seat_name(after, asked.seat)} would like to {wish}: {asked.label}"
        yield tell(form(text, to=(asked.seat,), kind="table"))


class RequestSettled(TableEvent, frozen=True, tag="request_settled"):
    id: str
    outcome: Literal["allowed", "declined", "lapsed"]

    def evolve(self, state: AnyState) -> AnyState:
        rest = dict(state.setup.requests)
        asked = rest.pop(self.id)
        if asked.kind == "undo":
            asked_by = tuple(seat for seat in state.history.asked_by if seat != asked.seat)
            state = replace(state, history=replace(state.history, asked_by=asked_by))
        return state.with_setup(requests=rest)

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        asked = before.setup.requests[self.id]
        whose = f"{seat_name(after, asked.seat)}'s request"
        text = {
            "allowed": f"The GM says yes to {whose}",
            "declined": f"The GM says no to {whose}",
            "lapsed": f"Play has moved on from {whose}",
        }[self.outcome]
        yield tell(form(f"{text}: {asked.label}", to=(asked.seat,), kind="table"))


@dataclass(frozen=True)
class Requests:
    """Allowing a move means deciding it, so these deciders borrow the referee's own parts."""

    parse: Callable[[bytes], Command]
    view: Callable[[AnyState, Viewer], TableView]
    moves: Deciders

    def deciders(self) -> Deciders:
        return {
            commands.AskUndo: ask_undo,
            commands.AskToAllow: self.ask_to_allow,
            commands.AnswerRequest: self.answer,
        }

    def ask_to_allow(self, ruling: AnyRuling, command: commands.AskToAllow) -> None:
        seat, view = ruling.actor.seat, self.view(ruling.state, ruling.actor)
        view = unmasked(ruling.state, ruling.actor, view)  # as the command already is
        if seat is None or ruling.actor.role == "gm":
            raise Refused("forbidden", "A GM need not ask: send the move with `waive`.")
        option, offered = _refused_option(view, command.command)
        aims = {key: command.command[key] for key in AIMS if key in command.command}
        move = json.encode(offered | aims | {"waive": True}).decode()
        self._decided(ruling, seat, move)  # The GM is not asked for what no waiver allows.
        aimed_at = [aims["target"]] if "target" in aims else aims.get("targets")
        label = _in_words(view, option, offered.get("character"), aimed_at)
        ruling.emit(RequestMade(ruling.chance.new_id("request"), Request(seat, label, move=move)))

    def answer(self, ruling: AnyRuling, command: commands.AnswerRequest) -> None:
        asked = ruling.state.setup.requests.get(command.request)
        if asked is None:
            raise Refused("not_found", "That request has been answered, or taken over by another.")
        if not command.allow:
            ruling.emit(RequestSettled(command.request, "declined"))
        elif asked.move:
            self._allow_move(ruling, command.request, asked.seat, asked.move)
        else:
            _take_back(ruling, asked, command.later)
            ruling.emit(RequestSettled(command.request, "allowed"))

    def _allow_move(self, ruling: AnyRuling, request: str, seat: str, move: str) -> None:
        try:
            played = self._decided(ruling, seat, move)
        except Refused as refused:
            if refused.code != "stale":
                raise
            ruling.emit(RequestSettled(request, "lapsed"))
            return
        ruling.state, ruling.events, ruling.items = played.state, played.events, played.items
        ruling.overrule, ruling.joins_step = played.overrule, played.joins_step
        ruling.played = played.played
        ruling.emit(RequestSettled(request, "allowed"))

    def _decided(self, ruling: AnyRuling, seat: str, move: str) -> AnyRuling:
        """As the player, so that it can name only what they see, and their guard holds."""
        command, player = self.parse(move.encode()), Viewer(seat, "player")
        apart = Ruling(ruling.game, ruling.state, player, command, ruling.chance, ruling.now_ms)
        self.moves[type(command)](apart, command)
        return apart


def _refused_option(view: TableView, sent: dict[str, Any]) -> tuple[Option, dict[str, Any]]:
    for option in view.options:
        if option.refusal:
            offered: dict[str, Any] = json.decode(json.encode(option.command))
            if offered == {k: v for k, v in sent.items() if k in offered or k not in AIMS}:
                return option, offered
    raise Refused("stale", "That is not one of the moves that you are refused just now.")


def _in_words(view: TableView, option: Option, actor: object, aimed_at: object) -> str:
    def names(keys: object) -> str:
        wanted = keys if isinstance(keys, list) else [keys]
        return ", ".join(c.name for key, c in view.characters.items() if key in wanted)

    deed = ", ".join(filter(None, (names(actor), option.label)))
    aim = f" on {names(aimed_at)}" if names(aimed_at) else ""
    return f"{deed}{aim}. {option.refusal.message if option.refusal else ''}"


def ask_undo(ruling: AnyRuling, _: commands.AskUndo) -> None:
    """It names the seat's own last step or, for a seat that has made none, the last that it saw."""
    seat = ruling.actor.seat
    if seat is None:
        return
    seen = _steps_as_seen(ruling.state.history.undo, ruling.actor)[::-1]
    step = next((s for s in seen if seat in s.by), seen[0] if seen else None)
    label = undo.label_of(forms_for(step.items if step else (), ruling.actor))
    ruling.emit(undo.UndoAsked(seat))
    request = Request(seat, label, step=step.items[0].id if step else None)
    ruling.emit(RequestMade(ruling.chance.new_id("request"), request))


def _steps_as_seen(steps: tuple[Step, ...], viewer: Viewer) -> list[Step]:
    """An answer that has joined a secret step counts with its prompt, or it would tell."""
    seen: list[Step] = []
    for step in steps:
        if not forms_for(step.items, viewer):
            continue
        if seen and step.by[:1] != (viewer.seat,) and not forms_for(step.items[:1], viewer):
            seen[-1] = replace(
                seen[-1], items=seen[-1].items + step.items, by=seen[-1].by + step.by
            )
        else:
            seen.append(step)
    return seen


def _take_back(ruling: AnyRuling, asked: Request, expected: int | None) -> None:
    later = _steps_after(ruling.state.history.undo, asked.step)
    if later is None:
        raise Refused("nothing_to_undo", "There is no such step to take back.")
    if expected not in (None, later):
        raise Refused("stale", "Play has moved on since that was chosen, so nothing was done.")
    for _ in range(later + 1):
        undo.undo(ruling, commands.Undo())


def _steps_after(steps: tuple[Step, ...], step: str | None) -> int | None:
    found = (n for n, s in enumerate(reversed(steps)) if s.items and s.items[0].id == step)
    return next(found, None)


def settle(ruling: AnyRuling, played: bool) -> None:
    """Closes the requests that play has overtaken, and tells whoever made them."""
    history = ruling.state.history
    for key, asked in ruling.state.setup.requests.items():
        moved_on = asked.move and played and asked.seat == ruling.actor.seat
        if moved_on or ruling.state.setup.seats[asked.seat].removed:
            ruling.emit(RequestSettled(key, "lapsed"))
        elif asked.step and _steps_after(history.undo, asked.step) is None:
            undone = _steps_after(history.redo, asked.step) is not None
            ruling.emit(RequestSettled(key, "allowed" if undone else "lapsed"))


def requests_view(state: AnyState) -> dict[str, RequestView]:
    if not state.setup.requests:
        return NO_REQUESTS
    return {
        key: RequestView(
            asked.seat, asked.kind, asked.label, _steps_after(state.history.undo, asked.step) or 0
        )
        for key, asked in state.setup.requests.items()
    }
