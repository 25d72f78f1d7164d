"""What a viewer is shown of prompts, and of what lasts on a character."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from msgspec.structs import replace

from untold_protocol.commands import Decline, React
from untold_protocol.effects import Area, On
from untold_protocol.views import Lasting, Option, Refusal
from untold_server.rules.effects.areas import aim_reach_ft, aimable, is_self_centred
from untold_server.rules.effects.entries import entry_at, trigger_of
from untold_server.rules.effects.state import Firing, Ongoing, ongoing
from untold_server.rules.effects.uses import uses_in_words
from untold_server.rules.effects.words import counted
from untold_server.rules.table.maps.moves import STROLL_FT
from untold_server.rules.table.maps.squares import position
from untold_server.rules.table.sight import Sight
from untold_server.rules.table.state import AnyState, Character

Offer = TypeVar("Offer", bound=Option)

OCCASIONS: dict[On, str] = {
    "turn_start": "{bearer}'s turn starts.",
    "turn_end": "{bearer}'s turn ends.",
    "hit": "{bearer} is hit.",
    "missed": "{other} misses {bearer}.",
    "hits": "{bearer} hits {other}.",
    "ally_attacked": "{other} is under attack.",
    "below_half": "{bearer} drops below half.",
    "down": "{bearer} falls.",
}
IN_AN_AURA = "while in the aura"


def reactions(
    state: AnyState, sight: Sight, offer: type[Offer], says: Callable[[Any, Any, Any], str]
) -> Iterator[Offer]:
    """A yes and a no for each of the viewer's prompts. `says` words an entry's trigger."""
    for prompt in ongoing(state).prompts:
        firing, pack = prompt.firing, state.setup.pack
        if firing.bearer in sight.controlled and (trigger := trigger_of(pack, firing)):
            entry = entry_at(pack, firing.source)
            yield offer(
                label=f"React with {entry.name}",
                command=React(firing.bearer, prompt.id),
                hint=_occasion(state, firing),
                says=says(pack, entry, trigger) or None,
                uses=uses_in_words(state, firing.bearer, firing.key, trigger.limit),
                primary=True,
            )
            yield offer(label="Let it pass", command=Decline(firing.bearer, prompt.id))


def reacting(state: AnyState, sight: Sight) -> tuple[str, ...]:
    """Whose reaction play is waiting for."""
    if not (prompts := ongoing(state).prompts):
        return ()
    bearers = [p.firing.bearer for p in prompts if p.holds and p.firing.bearer in sight.seen]
    return tuple(dict.fromkeys(bearers))


def with_area(
    state: AnyState,
    option: Offer,
    actor: Character,
    area: Area,
    range_ft: int | None,
    among: Iterable[Character],
) -> Offer:
    """It is aimed at one of its `targets` or, with nobody near, at a square in `reach_ft`."""
    option = replace(option, area=area, targets=None)
    if is_self_centred(area, range_ft):
        return option
    if targets := aimable(state, actor, area, range_ft, among):
        return replace(option, targets=targets)
    if position(state, actor):
        return replace(option, reach_ft=aim_reach_ft(area, range_ft) or STROLL_FT, leaps=True)
    nobody = Refusal("no_target", "There is nobody for it to catch.")
    return replace(option, targets=(), refusal=option.refusal or nobody)


def turns_left(turns: int) -> str:
    return f"for {counted(turns, 'more turn')}" if turns else "until this turn ends"


def shield_and_summons(now: Ongoing, character: str, shield_shows: bool) -> Iterator[Lasting]:
    if shield_shows and (amount := now.shields.get(character)):
        says = "It takes damage first, until the encounter ends."
        yield Lasting("Shield", f"for {amount} more damage", says, amount)
    if rounds := now.fading.get(character):
        lasts = (
            f"for {counted(rounds - 1, 'more Round')}" if rounds > 1 else "until this Round ends"
        )
        yield Lasting("Summoned", lasts, left=rounds)


def _occasion(state: AnyState, firing: Firing) -> str:
    other = state.play.characters.get(firing.other or "")
    names = {"bearer": state.known_as(firing.bearer), "other": other and other.known_as}
    return OCCASIONS[firing.on].format(**names)
