"""What each word of the pack's vocabulary does."""

from collections.abc import Iterator

from msgspec import Struct

from untold_protocol.epoch import effects
from untold_server.rules.epoch.action_variants import Variant
from untold_server.rules.epoch.conditions import gain, lose, shake_off_by_moving
from untold_server.rules.epoch.detection import point_out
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
from untold_server.rules.table.state import Character
from untold_server.rules.table.telling import form, tell


class Attempt(Struct, frozen=True):
    """An action with everything chosen."""

    actor: Character
    variant: Variant
    target: Character | None
    route: Route | None


class Travelled(EpochEvent, frozen=True, tag="travelled"):
    character: str
    feet: int
    pushed: bool = False

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        goes = "is pushed" if self.pushed else "moves"
        yield tell(form(f"{after.known_as(self.character)} {goes} {self.feet} ft.", self.character))


def take_effect(ruling: EpochRuling, attempt: Attempt, effect: effects.Effect) -> None:
    actor, variant = attempt.actor, attempt.variant
    on_self = isinstance(effect, effects.EffectOnSomeone) and effect.who == "self"
    subject = (actor if on_self else attempt.target or actor).id
    match effect:
        case effects.Damage():
            attribute = variant.attribute if effect.add_attribute else None
            bonus = attribute_part(
                ruling.state.setup.pack, sheet_of(ruling.state, actor.id), attribute
            )
            harm(
                ruling, subject, ruling.dice.roll("Damage", effect.dice, bonus, actor.id), actor.id
            )
        case effects.Heal():
            heal(ruling, subject, ruling.dice.roll("Healing", effect.dice, (), actor.id), actor.id)
        case effects.Gain():
            caused_in = phase_of(actor) if ruling.state.play.game.moment else None
            gain(ruling, subject, effect.condition, caused_in)
        case effects.Lose():
            lose(ruling, subject, effect.condition)
        case effects.Aid():
            aid(ruling, subject, effect.bonus, actor.id)
        case effects.Travel():
            _travel(ruling, actor.id, attempt.route)
        case effects.Push():
            _push(ruling, actor.id, subject, effect.feet)
        case effects.Hide():
            ruling.emit(Hid(subject))
        case effects.ShareDetection():
            if variant.pointed_out:
                point_out(ruling, variant.pointed_out, subject)
        case effects.Progress():
            move_track(ruling, "progress", effect.amount, actor)
        case effects.Peril():
            move_track(ruling, "peril", effect.amount, actor)
        case effects.Clue():
            offer_clues(ruling, actor.id)


def _travel(ruling: EpochRuling, character: str, route: Route | None, forced: bool = False) -> None:
    if route and route.feet:
        follow(ruling, character, route)
        ruling.emit(Travelled(character, route.feet, forced))
    shake_off_by_moving(ruling, character)


def _push(ruling: EpochRuling, pusher: str, character: str, feet: int) -> None:
    cast = ruling.state.play.characters
    route = pushed(ruling.state, cast[pusher], cast[character], feet)
    if route is None:
        ruling.emit(Travelled(character, feet, pushed=True))
    _travel(ruling, character, route, forced=True)
