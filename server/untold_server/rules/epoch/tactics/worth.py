"""What an action is worth to the one who takes it, in points of Vigor.

Of an enemy it counts only what anyone can see: conditions, and the damage that has been dealt.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import Literal, NamedTuple

from untold_protocol.epoch import effects
from untold_protocol.epoch.pack import Condition, EpochPack
from untold_server.rules.dice import parse
from untold_server.rules.effects.entries import on_target
from untold_server.rules.effects.state import ongoing
from untold_server.rules.epoch.state import EpochState, Sheet
from untold_server.rules.epoch.trial import difficulty, passing_bonus
from untold_server.rules.epoch.variant import Variant
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.state import Character
from untold_server.rules.tactics.field import Field

USUAL_WARD = 12
FRIENDLY_FIRE = 1.5
WOUNDS_TO_FINISH = 8
"""An enemy who has taken this much is half as tempting again as a fresh one."""
GETTING_UP = 5
HIDING = 3
SUMMONS = 8
TRACK_STEP = 3
ROUNDS_AHEAD = 3
WORTHS_KEPT = 1024

Whose = Literal["self", "friend", "enemy"]


@lru_cache(maxsize=1024)
def mean(dice: str) -> float:
    """Near enough, and unlike the bounds it is not led astray by dice that explode."""
    if not dice:
        return 0
    low = parse(dice).roll(lambda sides: (sides + 1) // 2).total
    return (low + parse(dice).roll(lambda sides: sides // 2 + 1).total) / 2


class Stakes(NamedTuple):
    """All that the worth of a variant depends on, beside the sheet of whom it falls on."""

    bonus: int
    difficulty: int
    enemy_known: bool
    backed: bool
    """A friend stands, to fight on while it hides."""
    hidden: bool
    in_combat: bool


class Appraiser:
    """For one character, as things stand."""

    def __init__(self, field: Field) -> None:
        state: EpochState = field.state
        me, self._field = field.me, field
        self._pack, self._sheets = state.setup.pack, state.play.game.sheets
        self._shields, self._sheet = ongoing(state).shields, self._sheets[me.id]
        self._stakes = Stakes(
            passing_bonus(self._pack, self._sheet)
            + (state.setup.house_rules.ambush_bonus if me.hidden else 0),
            difficulty(state),
            bool(field.quarry),
            any(c.id not in field.fallen for c in field.friends if c is not me),
            me.hidden,
            state.play.game.occasion == "combat",
        )

    def tariff(self, variant: Variant) -> "Tariff":
        return _tariffs(self._pack, variant, self._sheet.attributes)(self._stakes)

    def own(self, tariff: "Tariff") -> float:
        """Of the effects that fall on whoever acts."""
        if not tariff.own:
            return 0
        return tariff.worth(self._sheet, self._shields.get(self._field.me.id, 0), "self")

    def on(self, tariff: "Tariff", among: Iterable[Character]) -> dict[str, float]:
        sheets, shields, is_enemy = self._sheets, self._shields, self._field.is_enemy
        return {
            c.id: tariff.worth(
                sheets[c.id], shields.get(c.id, 0), "enemy" if is_enemy(c) else "friend"
            )
            for c in among
        }


class Tariff:
    """What one variant is worth at these stakes. A Turn asks again and again of the same sheets."""

    def __init__(
        self, pack: EpochPack, variant: Variant, attributes: dict[str, int], stakes: Stakes
    ) -> None:
        self._pack, self._variant, self._stakes = pack, variant, stakes
        self._attribute = attributes.get(variant.attribute or "", 0)
        aimed = bool(variant.target or variant.action.area)
        self._aimed = [effect for effect in variant.effects if aimed and on_target(effect)]
        self.own = [effect for effect in variant.effects if not (aimed and on_target(effect))]
        self._known: dict[object, float] = {}

    def worth(self, sheet: Sheet, shield: int, whose: Whose) -> float:
        key = whose, sheet.vigor, sheet.max_vigor, sheet.aid, shield, *sheet.conditions
        if (worth := self._known.get(key)) is None:
            if len(self._known) >= WORTHS_KEPT:
                self._known.clear()
            worth = self._known[key] = self._worth(sheet, shield, whose)
        return worth

    def _worth(self, sheet: Sheet, shield: int, whose: Whose) -> float:
        enemy = whose == "enemy"
        chance, good = self._chance(sheet.conditions if enemy else ()), 0.0
        for effect in self.own if whose == "self" else self._aimed:
            share = {"always": 1, "success": chance, "failure": 1 - chance}[effect.when]
            good += share * self._good(effect, sheet, shield, not enemy)
        if not enemy:
            return good * FRIENDLY_FIRE if good < 0 and whose == "friend" else good
        wounds = sheet.max_vigor - sheet.vigor
        return 0 if sheet.down else -good * (1 + wounds / (wounds + WOUNDS_TO_FINISH))

    def _chance(self, conditions: Iterable[str]) -> float:
        variant, trial = self._variant, self._variant.action.trial
        if trial is None:
            return 1
        if trial.against == "difficulty":
            against = self._stakes.difficulty if trial.difficulty is None else trial.difficulty
        else:
            borne = (self._pack.conditions[key] for key in conditions)
            against = USUAL_WARD + sum(c.ward + variant.ranged * c.ranged_ward for c in borne)
        low, high = parse(self._pack.skills[trial.skill].dice).bounds
        best = high + (variant.bonus or 0) + self._stakes.bonus
        return min(1, max(0.05, (best - against + 1) / (high - low + 1)))

    def _good(self, effect: effects.Effect, sheet: Sheet, shield: int, friend: bool) -> float:
        """How much better off its subject is."""
        stakes, conditions = self._stakes, self._pack.conditions
        in_danger = friend and 2 * sheet.vigor <= sheet.max_vigor
        if isinstance(effect, effects.Heal):
            healed = min(mean(effect.dice), sheet.max_vigor - sheet.vigor)
            return healed * (0.8 if in_danger else 0.2) + (GETTING_UP if sheet.down else 0)
        if sheet.down:
            return 0
        match effect:
            case effects.Damage():
                return -max(0.5, mean(effect.dice) + effect.add_attribute * self._attribute)
            case effects.Gain() if effect.condition not in sheet.conditions:
                good = _condition_worth(conditions[effect.condition])
                return good * min(effect.rounds or 1, ROUNDS_AHEAD) * (1.5 if in_danger else 1)
            case effects.Lose() if effect.condition in sheet.conditions:
                return -_condition_worth(conditions[effect.condition])
            case effects.Progress() if not stakes.in_combat:
                return TRACK_STEP * effect.amount
            case effects.Peril() if not stakes.in_combat:
                return -TRACK_STEP * effect.amount
            case _ if not (friend and stakes.enemy_known):
                return 0
            case effects.Aid():
                return 0.2 * max(0, effect.bonus - sheet.aid)
            case effects.Shield():
                return (0.6 if in_danger else 0.4) * (effect.amount - shield)
            case effects.Hide() if in_danger and stakes.backed and not stakes.hidden:
                return HIDING
            case effects.Summon():
                return SUMMONS
        return 0


@reuse
def _tariffs(
    pack: EpochPack, variant: Variant, attributes: dict[str, int]
) -> Callable[[Stakes], Tariff]:
    return lru_cache(maxsize=16)(partial(Tariff, pack, variant, attributes))


@reuse
def _condition_worth(condition: Condition) -> float:
    """To its bearer, for a Round."""
    worth = 0.4 * (condition.ward + condition.trials) + 0.3 * condition.ranged_ward
    worth += 1.7 * max(-3, min(3, condition.ap))
    for trigger in condition.triggers:
        for effect in trigger.effects if trigger.on in ("turn_start", "turn_end") else ():
            if isinstance(effect, effects.Damage | effects.Heal):
                worth += mean(effect.dice) * (0.5 if isinstance(effect, effects.Heal) else -1)
    return worth
