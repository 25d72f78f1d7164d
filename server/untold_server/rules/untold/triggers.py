"""What a trigger does in Untold."""

from untold_protocol.untold import pack
from untold_server.rules.effects.areas import around, known_first
from untold_server.rules.effects.cues import aim_of_use
from untold_server.rules.effects.state import Firing
from untold_server.rules.effects.triggers import Triggers, Unusable
from untold_server.rules.effects.uses import count_use, no_uses
from untold_server.rules.table.checks import first_refusal
from untold_server.rules.table.state import Character
from untold_server.rules.untold.attack import resolve
from untold_server.rules.untold.cards import RANGE_FT, is_attack, power_name, uses_key
from untold_server.rules.untold.cues import cue
from untold_server.rules.untold.damage import settle_fates
from untold_server.rules.untold.numbers import numbers_of
from untold_server.rules.untold.playing import play_openly
from untold_server.rules.untold.powers import Power, land, land_on_user
from untold_server.rules.untold.state import Attack, Ruling, State, Use, sheet_of
from untold_server.rules.untold.targets import survey, target_checks


def _perform(
    ruling: Ruling, firing: Firing, trigger: pack.Trigger, targets: list[Character]
) -> None:
    """Its damage is a hit, unless it only adds to a blow that has just been one."""
    bearer, cast = firing.bearer, ruling.state.play.characters
    other = firing.other if firing.other in cast else None
    use = Use(bearer, firing.source.id, tuple(target.id for target in targets))
    power = Power(use, trigger.effects, triggered=True, dealt=firing.damage, other=other)
    dealt = {target: land(ruling, power, target) for target in use.targets}
    land_on_user(ruling, power, dealt)
    for victim, damage in dealt.items():
        if damage is not None and victim != bearer and firing.on != "hits":
            cue(ruling, "hit", victim, bearer, damage)
    for effect in trigger.effects:
        if isinstance(effect, pack.Use):
            _use(ruling, firing, effect.card)
            settle_fates(ruling)
    if any(_fate_turns(ruling.state, each) for each in (bearer, *use.targets)):
        settle_fates(ruling)


def _fate_turns(state: State, character: str) -> bool:
    """Cheaper to ask of a few than `settle_fates`, which looks at everyone."""
    now = numbers_of(state, character)
    return (now.up < now.race_up) != _has_fallen(state, character)


def _use(ruling: Ruling, firing: Firing, key: str) -> None:
    """It takes no action, UP or Boost, and is rolled with no pause for an answer."""
    state, bearer = ruling.state, firing.bearer
    card, counted_as = state.setup.pack.cards[key], uses_key(state.setup.pack, key)
    hostile = is_attack(state.setup.pack, card)
    targets = _targets(
        state, state.play.characters[bearer], key, aim_of_use(state, firing, hostile)
    )
    if targets is None or no_uses(state, bearer, counted_as, card.limit, card.name):
        ruling.emit(Unusable(bearer, power_name(card)))
        return
    count_use(ruling, bearer, counted_as, card.limit, _in_rounds(state))
    use = Use(bearer, key, targets)
    if hostile:
        resolve(ruling, Attack(use, ruling.now_ms), targets)
    else:
        play_openly(ruling, use)


def _targets(
    state: State, user: Character, key: str, aimed_at: Character | None
) -> tuple[str, ...] | None:
    card = state.setup.pack.cards[key]
    if card.area:
        caught = around(state, user, card.area, aimed_at, RANGE_FT.get(card.range))
        return tuple(c.id for c in known_first(state, user, caught) if not _has_fallen(state, c.id))
    if card.range != "self" and card.target == "every_foe":
        return survey(state, frozenset(state.play.characters), user, key)[0] or None
    target = user if card.range == "self" else aimed_at
    if target is None or first_refusal(target_checks(state, user, key, target)):
        return None
    return (target.id,)


def _has_fallen(state: State, character: str) -> bool:
    return sheet_of(state, character).fate is not None


def _in_rounds(state: State) -> bool:
    return state.play.game.combat is not None


TRIGGERS = Triggers(
    has_fallen=_has_fallen, in_rounds=_in_rounds, perform=_perform, secret_builds=True
)
DECIDES = TRIGGERS.decides
