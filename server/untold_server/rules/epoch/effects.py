"""What each word of the pack's vocabulary does."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from msgspec import Struct

from untold_protocol.epoch import effects
from untold_protocol.feed import Part, Sum
from untold_server.rules.effects.defences import raise_shield, share_of
from untold_server.rules.effects.entries import on_target
from untold_server.rules.effects.reminders import Reminded
from untold_server.rules.effects.summons import summon
from untold_server.rules.effects.unseen import knows_of
from untold_server.rules.epoch.conditions import gain, lose, shake_off_by_moving
from untold_server.rules.epoch.detection import point_out
from untold_server.rules.epoch.gear import give
from untold_server.rules.epoch.state import (
    EpochEvent,
    EpochRuling,
    EpochState,
    phase_of,
    sheet_of,
)
from untold_server.rules.epoch.tracks import move_track
from untold_server.rules.epoch.trial import aid, attribute_part
from untold_server.rules.epoch.vigor import harm, heal
from untold_server.rules.table.concealment import Hid
from untold_server.rules.table.item import Item
from untold_server.rules.table.maps.moves import Route, follow, pushed
from untold_server.rules.table.notes import offer_clues
from untold_server.rules.table.rolls import Roll
from untold_server.rules.table.state import Character
from untold_server.rules.table.telling import form, tell


class Deed(Struct, frozen=True):
    """What a list of effects comes from: an action, or a trigger."""

    actor: Character
    name: str
    attribute: str | None = None
    route: Route | None = None
    pointed_out: str | None = None
    area: bool = False
    dealt: int = 0
    other: str | None = None
    """The damage and the other party that set a trigger off."""


class Results(Struct, frozen=True):
    """Whether the deed succeeded against each target, and for whoever did it."""

    targets: dict[str, bool]
    overall: bool


class Travelled(EpochEvent, frozen=True, tag="travelled"):
    character: str
    feet: int
    pushed: bool = False

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        goes = "is pushed" if self.pushed else "moves"
        yield tell(form(f"{after.known_as(self.character)} {goes} {self.feet} ft.", self.character))


def take_effects(
    ruling: EpochRuling, deed: Deed, listed: Sequence[effects.Effect], results: Results
) -> dict[str, int]:
    """Each effect in turn, on all whom it falls on. Gives the damage dealt to each target."""
    dealt: dict[str, int] = {}
    for effect in listed:
        aimed = on_target(effect) or isinstance(effect, effects.ShareDetection)
        outcomes = results.targets if aimed else {deed.actor.id: results.overall}
        subjects = [key for key, success in outcomes.items() if comes_about(effect, success)]
        # An area always rolls, or the roll itself would say that someone unseen was caught.
        rolls = bool(subjects) or (aimed and deed.area)
        if isinstance(effect, effects.Damage) and rolls:
            roll = damage_roll(ruling.state, deed.actor, deed.attribute, effect)
            rolled = roll.rolled(ruling.dice)
            for subject in subjects:
                amount = harm(ruling, subject, rolled, deed.actor.id, effect.kind)
                if aimed:
                    dealt[subject] = dealt.get(subject, 0) + amount
        elif isinstance(effect, effects.Heal) and rolls:
            rolled = _healing_roll(ruling, deed, effect, dealt)
            for subject in subjects:
                heal(ruling, subject, rolled, deed.actor.id)
        else:
            for subject in subjects:
                _take_effect(ruling, deed, effect, subject, results)
    return dealt


def comes_about(effect: effects.Effect, success: bool) -> bool:
    return effect.when in ("always", "success" if success else "failure")


def damage_roll(
    state: EpochState, actor: Character, attribute: str | None, effect: effects.Damage
) -> Roll:
    added = attribute if effect.add_attribute else None
    bonus = attribute_part(state.setup.pack, sheet_of(state, actor.id), added)
    return Roll("Damage", effect.dice, tuple(bonus), actor.id)


def _healing_roll(
    ruling: EpochRuling, deed: Deed, effect: effects.Heal, dealt: dict[str, int]
) -> Sum:
    """A share of the damage counts none that was dealt to the unseen."""
    state, cast = ruling.state, ruling.state.play.characters
    known = sum(amount for key, amount in dealt.items() if knows_of(state, deed.actor, cast[key]))
    damage = deed.dealt + known
    share = Part(f"{effect.of_damage:.0%} of {damage} damage", share_of(damage, effect.of_damage))
    if effect.dice:
        return ruling.dice.roll("Healing", effect.dice, [share], deed.actor.id)
    return Sum("Healing", share.value, (share,), by=deed.actor.id)


def _take_effect(
    ruling: EpochRuling, deed: Deed, effect: effects.Effect, subject: str, results: Results
) -> None:
    actor = deed.actor
    match effect:
        case effects.Gain():
            caused_in = phase_of(actor) if ruling.state.play.game.moment else None
            gain(ruling, subject, effect.condition, caused_in, effect.rounds)
        case effects.Lose():
            lose(ruling, subject, effect.condition)
        case effects.Aid():
            aid(ruling, subject, effect.bonus, actor.id)
        case effects.Travel():
            _travel(ruling, actor.id, deed.route)
        case effects.Push():
            away_from = actor.id
            if effect.who == "self" and not deed.area:
                away_from = deed.other or next(iter(results.targets))
            _push(ruling, away_from, subject, effect.feet)
        case effects.Hide():
            ruling.emit(Hid(subject))
        case effects.ShareDetection():
            if deed.pointed_out:
                point_out(ruling, deed.pointed_out, subject)
        case effects.Progress():
            move_track(ruling, "progress", effect.amount, actor)
        case effects.Peril():
            move_track(ruling, "peril", effect.amount, actor)
        case effects.Clue():
            offer_clues(ruling, actor.id)
        case effects.Shield():
            raise_shield(ruling, subject, effect.amount)
        case effects.Summon():
            down = {key for key, sheet in ruling.state.play.game.sheets.items() if sheet.down}
            summon(ruling, actor.id, effect.template, effect.rounds, down)
        case effects.Give():
            give(ruling, subject, effect.kind, effect.id)
        case effects.Remind():
            ruling.emit(Reminded(actor.id, deed.name, effect.text))
        case effects.Damage() | effects.Heal() | effects.Use():
            pass  # The first two are rolled once for all, and a trigger sees to the last.
        case _:
            assert_never(effect)


def _travel(ruling: EpochRuling, character: str, route: Route | None, forced: bool = False) -> None:
    if route and route.feet:
        follow(ruling, character, route)
        ruling.emit(Travelled(character, route.feet, forced))
    shake_off_by_moving(ruling, character)


def _push(ruling: EpochRuling, pusher: str, character: str, feet: int) -> None:
    if pusher == character:
        return
    cast = ruling.state.play.characters
    route = pushed(ruling.state, cast[pusher], cast[character], feet)
    if route is None:
        ruling.emit(Travelled(character, feet, pushed=True))
    _travel(ruling, character, route, forced=True)
