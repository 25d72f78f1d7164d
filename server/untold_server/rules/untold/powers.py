"""What a Power does once it lands."""

from collections.abc import Iterator, Mapping, Sequence
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from untold_protocol.feed import Part
from untold_protocol.untold import pack
from untold_server.rules.effects.defences import raise_shield, share_of
from untold_server.rules.effects.entries import on_target
from untold_server.rules.effects.reminders import Reminded
from untold_server.rules.effects.summons import summon
from untold_server.rules.effects.timers import prolong
from untold_server.rules.effects.unseen import knows_of
from untold_server.rules.table.clock import MINUTE_S
from untold_server.rules.table.item import Item
from untold_server.rules.table.maps.moves import follow, pushed
from untold_server.rules.table.maps.squares import Moved, off_map, position
from untold_server.rules.table.telling import form, tell
from untold_server.rules.untold.actions import note_choice
from untold_server.rules.untold.awards import give_card
from untold_server.rules.untold.cards import effects_of, is_race, power_name
from untold_server.rules.untold.damage import strike
from untold_server.rules.untold.drains import drain
from untold_server.rules.untold.durations import end_of, next_turn_of
from untold_server.rules.untold.healing import heal_by, tend
from untold_server.rules.untold.initiative import follow_in_order
from untold_server.rules.untold.marks import Marked, try_to_overcome
from untold_server.rules.untold.numbers import granted
from untold_server.rules.untold.roster import health
from untold_server.rules.untold.secrecy import in_the_open, is_creature, lurks, outward_sheet
from untold_server.rules.untold.state import (
    Boon,
    Mark,
    Ruling,
    Sheet,
    SheetEvent,
    State,
    UntoldEvent,
    Use,
    sheet_of,
)

AFTERMATH = (
    *(pack.Grant, pack.Shield, pack.Damage, pack.Heal, pack.Bestow, pack.Drain, pack.Stall),
    *(pack.Push, pack.Teleport, pack.Give, pack.Summon, pack.Remind, pack.Use),
)
"""Every effect of a card applies, in this order."""


class Power(Struct, frozen=True):
    """Effects about to land: a card's own, or those of one of its triggers."""

    use: Use
    effects: Sequence[pack.Effect]
    triggered: bool = False
    dealt: int = 0
    other: str | None = None
    """The damage and the other party that set a trigger off."""


class CardPlayed(UntoldEvent, frozen=True, tag="card_played"):
    by: str
    card: str
    target: str
    boost: int = 0

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        text = f"{after.known_as(self.by)} plays {power_name(after.setup.pack.cards[self.card])}"
        text += f" on {after.known_as(self.target)}" if self.target != self.by else ""
        text += f" with {self.boost} Boost" if self.boost else ""
        news = is_creature(after, self.by) and self.card not in sheet_of(after, self.by).shown
        watched = not lurks(after, self.by) and not lurks(after, self.target)
        about = dict.fromkeys((self.by, self.target))
        yield tell(form(f"{text}.", *about), reveals=news and watched)


class Pushed(UntoldEvent, frozen=True, tag="pushed"):
    character: str
    feet: int

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        text = f"{after.known_as(self.character)} is pushed {self.feet} ft."
        yield tell(form(text, self.character))


class Granted(SheetEvent, frozen=True, tag="granted"):
    boon: Boon

    def change(self, sheet: Sheet) -> Sheet:
        same = self.boon.by, self.boon.card, set(self.boon.amounts or ())
        rest = (b for b in sheet.boons if (b.by, b.card, set(b.amounts or ())) != same)
        return replace(sheet, boons=(*rest, self.boon))


class Stalled(SheetEvent, frozen=True, tag="stalled"):
    at_once: bool = False
    """It is the open turn's Standard Action that goes."""

    def change(self, sheet: Sheet) -> Sheet:
        return sheet if self.at_once else replace(sheet, stalled=True)

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        which = "this turn's" if self.at_once else "their next"
        text = f"{after.known_as(self.character)} loses {which} Standard Action."
        yield tell(form(text, self.character))


class CardShown(SheetEvent, frozen=True, tag="card_shown"):
    card: str

    def change(self, sheet: Sheet) -> Sheet:
        return replace(
            sheet, shown=(*(card for card in sheet.shown if card != self.card), self.card)
        )

    def evolve(self, state: State) -> State:
        return SheetEvent.evolve(self, state).unveiling(self.character, self.card)


def show(ruling: Ruling, use: Use) -> None:
    """The table learns a card when it sees it used, unless that would undo a disguise."""
    state = ruling.state
    if state.play.characters[use.by].alias and is_race(state.setup.pack.cards[use.card]):
        return
    watched = in_the_open(state, use.by) and (
        state.setup.pack.cards[use.card].area or any(in_the_open(state, c) for c in use.targets)
    )
    if watched and use.card not in outward_sheet(state, use.by).shown:
        ruling.emit(CardShown(use.by, use.card))


def land(ruling: Ruling, power: Power, target: str) -> int | None:
    """The effects that fall on a target. Gives the damage that they dealt, if any could."""
    return _apply(ruling, power, [each for each in power.effects if on_target(each)], target, 0)


def land_on_user(ruling: Ruling, power: Power, dealt: Mapping[str, int | None]) -> None:
    """The rest, once. A share of the damage counts none that was dealt to the unseen."""
    state, cast, by = ruling.state, ruling.state.play.characters, power.use.by
    if effects := [each for each in power.effects if not on_target(each)]:
        known = sum(n or 0 for key, n in dealt.items() if knows_of(state, cast[by], cast[key]))
        _apply(ruling, power, effects, by, known)


def _apply(
    ruling: Ruling, power: Power, effects: list[pack.Effect], subject: str, earlier: int
) -> int | None:
    use, dealt = power.use, None
    if grants := [effect for effect in effects if isinstance(effect, pack.Grant)]:
        _grant(ruling, power, subject, grants)
    for effect in sorted(effects, key=lambda effect: AFTERMATH.index(type(effect))):
        match effect:
            case pack.Damage():
                dealt = (dealt or 0) + strike(ruling, use.by, subject, effect, use.boost)
            case pack.Heal():
                _heal(ruling, power, subject, effect, power.dealt + earlier + (dealt or 0))
            case pack.Bestow():
                _bestow(ruling, use, subject, effect)
            case pack.Drain(bonus, mag, per_boost, minutes):
                drain(ruling, subject, bonus, mag + per_boost * use.boost, minutes * MINUTE_S)
            case pack.Stall():
                _stall(ruling, power, subject)
            case pack.Push(feet):
                _push(ruling, power, subject, feet)
            case pack.Teleport():
                _teleport(ruling, use)
            case pack.Shield(amount):
                raise_shield(ruling, subject, amount, secret=is_creature(ruling.state, subject))
            case pack.Give():
                give_card(ruling, subject, effect.id)
            case pack.Summon(template, rounds):
                fallen = dict(health(ruling.state).fates)
                if minion := summon(ruling, use.by, template, rounds, fallen):
                    follow_in_order(ruling, minion, use.by)
            case pack.Remind(text):
                ruling.emit(Reminded(use.by, ruling.state.setup.pack.cards[use.card].name, text))
            case pack.Grant() | pack.Use():
                pass  # The grants are one Boon, and a trigger sees to the other.
            case _:
                assert_never(effect)
    return dealt


def _grant(ruling: Ruling, power: Power, subject: str, grants: list[pack.Grant]) -> None:
    """What a trigger grants lasts until its bearer's next turn."""
    use, state, card = power.use, ruling.state, ruling.state.setup.pack.cards[power.use.card]
    until = next_turn_of(state, use.by) if power.triggered else end_of(state, use.by, card)
    whole = not power.triggered and grants == effects_of(card, pack.Grant)
    amounts = None if whole else granted(grants, use.boost)
    ruling.emit(Granted(subject, Boon(use.card, use.by, use.boost, until, amounts)))


def _heal(ruling: Ruling, power: Power, subject: str, effect: pack.Heal, dealt: int) -> None:
    """Only a Healing card that is played on its target is held to once a day."""
    if sheet_of(ruling.state, subject).fate == "dead":
        return
    if power.triggered or effect.of_damage or effect.who == "self":
        if sheet_of(ruling.state, subject).damage:
            label = f"{effect.of_damage:.0%} of the damage dealt"
            share = Part(label, share_of(dealt, effect.of_damage)) if effect.of_damage else None
            heal_by(ruling, subject, effect.mag, share)
    else:
        tend(ruling, power.use, subject, effect.mag)


def _bestow(ruling: Ruling, use: Use, target: str, effect: pack.Bestow) -> None:
    card = ruling.state.setup.pack.cards[use.card]
    timed = card.duration in ("round", "rounds", "encounter") and not effect.rounds
    until = end_of(ruling.state, use.by, card) if timed else None
    ruling.emit(Marked(target, Mark(effect.card, use.by, use.card, until)))
    prolong(ruling, target, effect.card, effect.rounds)
    if effect.overcome_at_once:
        try_to_overcome(ruling, target, effect.card)


def _stall(ruling: Ruling, power: Power, subject: str) -> None:
    if combat := ruling.state.play.game.combat:
        at_once = power.triggered and combat.turn == subject and combat.turns[subject].standard
        ruling.emit(Stalled(subject, at_once))
        if at_once:
            note_choice(ruling, subject, standard=True)


def _push(ruling: Ruling, power: Power, subject: str, feet: int) -> None:
    """Away from the card's user or, for the user, away from the other party."""
    use, cast = power.use, ruling.state.play.characters
    away_from = use.by
    if subject == use.by and not ruling.state.setup.pack.cards[use.card].area:
        away_from = power.other or (use.by if power.triggered else use.targets[0])
    if away_from == subject or away_from not in cast:
        return
    route = pushed(ruling.state, cast[away_from], cast[subject], feet)
    if route is None or route.feet:
        ruling.emit(Pushed(subject, route.feet if route else feet))
    if route and route.feet:
        follow(ruling, subject, route)


def _teleport(ruling: Ruling, use: Use) -> None:
    """The map may have changed since the card was committed."""
    user = ruling.state.play.characters[use.by]
    if use.to and position(ruling.state, user) and not off_map(ruling.state, user, use.to):
        ruling.emit(Moved(use.by, use.to))
