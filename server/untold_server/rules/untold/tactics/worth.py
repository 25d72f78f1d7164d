"""What a card is worth to the one who plays or holds it, in UP.

Of an enemy it counts only what the table is shown: Banes, and the damage to a player's character.
"""

from msgspec.structs import asdict

from untold_protocol.untold import pack
from untold_server.rules.effects.defences import shield_of
from untold_server.rules.effects.entries import on_target
from untold_server.rules.effects.state import ongoing
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.state import Character
from untold_server.rules.tactics.field import Field
from untold_server.rules.untold.healing import already_tended
from untold_server.rules.untold.numbers import ATK, USUAL_SPEED_FT, numbers_of
from untold_server.rules.untold.secrecy import is_creature, outward_sheet
from untold_server.rules.untold.state import State, sheet_of

USUAL_DEF = 1
USUAL_VIT = 3
FRIENDLY_FIRE = 1.5
WOUNDS_TO_FINISH = 20
"""An enemy who has taken this much is half as tempting again as a fresh one."""
LOST_ACTION = 5
SUMMONS = 9
ROUNDS_AHEAD = 2
BONUS_WORTH = {"atk": 1.2, "def": 1.5, "boost": 1.2, "vit": 1.0, "initiative": 0.0}
"""A point of each, for a Round."""


class Appraisal:
    """Of one card, played with this much Boost, as things stand."""

    def __init__(self, field: Field, key: str, boost: int) -> None:
        self._field, self._key, self._boost = field, key, boost
        self._state: State = field.state
        self._card = card = self._state.setup.pack.cards[key]
        self._chance = 1.0
        if card.roll:
            edge = numbers_of(self._state, field.me.id).bonuses[ATK[card.roll.attack]] - USUAL_DEF
            self._chance = min(0.95, max(0.05, 0.475 + 0.047 * edge))

    def own(self) -> float:
        """Of the effects that fall on whoever plays it."""
        own = (effect for effect in self._card.effects if not on_target(effect))
        return self._chance * sum(self._good(effect, self._field.me) for effect in own)

    def on(self, other: Character) -> float:
        state, field, sheet = self._state, self._field, sheet_of(self._state, other.id)
        enemy = field.is_enemy(other)
        if sheet.fate == "dead" or (sheet.fate and enemy):
            return 0
        if already_tended(state, field.me.id, self._key, other.id):
            return 0
        aimed = filter(on_target, self._card.effects)
        good = self._chance * sum(self._good(effect, other) for effect in aimed)
        if not enemy:
            return good * FRIENDLY_FIRE if good < 0 else good
        wounds = 0 if is_creature(state, other.id) else sheet.damage
        return -good * (1 + wounds / (wounds + WOUNDS_TO_FINISH))

    def _good(self, effect: pack.Effect, subject: Character) -> float:
        """How much better off its subject is."""
        state, boost, field = self._state, self._boost, self._field
        sheet, friend = outward_sheet(state, subject.id), not field.is_enemy(subject)
        # The party is not told how its allies fare.
        told = friend and (field.me.side != "party" or not is_creature(state, subject.id))
        if isinstance(effect, pack.Heal):
            healed = min(effect.mag, sheet.damage) if told else 0
            return healed * (2 if sheet.fate else 0.7 if 2 * sheet.up < sheet.total_up else 0.3)
        if sheet.fate or not field.quarry:
            return 0
        match effect:
            case pack.Damage(mag, per_boost, piercing):
                return -max(0.5, mag + per_boost * boost - USUAL_VIT // (2 if piercing else 1))
            case pack.Grant(bonus, amount, per_boost):
                if told and any(boon.card == self._key for boon in sheet.boons):
                    return 0
                return 0.5 * _point_worth(bonus) * (amount + per_boost * boost)
            case pack.Bestow(card) if all(mark.card != card for mark in sheet.marks):
                worth = holding_worth(state.setup.pack.cards[card])
                return worth * min(effect.rounds or ROUNDS_AHEAD, ROUNDS_AHEAD) * (1 - friend / 2)
            case pack.Drain(bonus, mag, per_boost):
                return -_point_worth(bonus) * min(3, mag + per_boost * boost)
            case pack.Stall():
                return -LOST_ACTION
            case pack.Push():
                return -0.5
            case pack.Shield(amount) if told:
                return 0.5 * (amount - shield_of(state, subject.id))
            case pack.Summon() if subject.id not in ongoing(state).summons:
                return SUMMONS
        return 0


@reuse
def holding_worth(card: pack.Card) -> float:
    """To the one who has it in play, for a Round. Of three like bonuses, one counts."""
    strongest: dict[str, float] = {}
    for bonus, amount in asdict(card.bonuses).items() if card.bonuses else ():
        kind = bonus.rpartition("_")[2]
        strongest[kind] = max(strongest.get(kind, 0), amount * _point_worth(bonus), key=abs)
    worth = sum(strongest.values())
    if card.speed_ft is not None:
        worth += (card.speed_ft - USUAL_SPEED_FT) / 30
    for trigger in card.triggers:
        if trigger.on not in ("turn_start", "turn_end"):
            worth += 2 if card.kind != "bane" else -2
            continue
        for effect in trigger.effects:
            if isinstance(effect, pack.Damage):
                worth -= max(1, effect.mag - 1)
            elif isinstance(effect, pack.Heal):
                worth += effect.mag
            elif isinstance(effect, pack.Stall):
                worth -= LOST_ACTION
    return worth + (2 if card.aura else 0)


def keeping_worth(card: pack.Card) -> float:
    """What a Downgrade that removes it loses."""
    blows = sum(effect.mag for effect in card.effects if isinstance(effect, pack.Damage))
    return 0.5 + holding_worth(card) + (0.6 * blows or len(card.effects))


def _point_worth(bonus: str) -> float:
    return BONUS_WORTH[bonus.rpartition("_")[2]]
