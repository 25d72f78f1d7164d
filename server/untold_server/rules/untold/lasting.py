"""What is on a character, and for how long. Of a creature, players see only the Banes."""

from collections.abc import Iterator

from untold_protocol.views import Lasting
from untold_server.rules.effects.state import ongoing
from untold_server.rules.effects.timers import timers_of
from untold_server.rules.effects.views import IN_AN_AURA, shield_and_summons, turns_left
from untold_server.rules.effects.words import counted
from untold_server.rules.untold.state import Mark, State, Until, sheet_of, turns_of
from untold_server.rules.untold.words import says


def lasting(
    state: State, character: str, marks: tuple[str, ...], secret: bool
) -> tuple[Lasting, ...]:
    """`marks` are those that the viewer sees."""
    return (
        *_marks(state, character, marks),
        *shield_and_summons(ongoing(state), character, shield_shows=not secret),
    )


def _marks(state: State, character: str, shown: tuple[str, ...]) -> Iterator[Lasting]:
    pack, timers = state.setup.pack, timers_of(state, character)
    for mark in sheet_of(state, character).marks:
        card = pack.cards[mark.card]
        if mark.card in shown:
            lasts, left = _lasts(state, mark, timers.get(mark.card))
            yield Lasting(card.name, lasts, says(pack, card) or card.text, left)


def _lasts(state: State, mark: Mark, turns: int | None) -> tuple[str, int | None]:
    if turns is not None:
        return turns_left(turns), turns
    if mark.until:
        return _until(state, mark.by or "", mark.until)
    if mark.aura:
        return IN_AN_AURA, None
    overcome = state.setup.pack.cards[mark.card].overcome
    return "until it is Overcome" if overcome else "until it is removed", None


def _until(state: State, user: str, until: Until) -> tuple[str, int | None]:
    if state.play.game.combat is None:
        return "until time moves on", None
    if until.turn is None:
        return "until the combat ends", None
    rounds = max(1, until.turn - turns_of(state, user))
    return f"for {counted(rounds, 'Round')}", rounds
