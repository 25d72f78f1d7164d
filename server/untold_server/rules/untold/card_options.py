"""A character's cards as options: whom each can be played on, and why not."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from untold_protocol.untold import commands
from untold_protocol.untold.pack import Aspect, Teleport
from untold_protocol.untold.views import UntoldOption
from untold_server.rules.effects.uses import uses_in_words
from untold_server.rules.effects.views import with_area
from untold_server.rules.table.maps.squares import position
from untold_server.rules.table.reuse import reuse_while
from untold_server.rules.table.sight import on_stage
from untold_server.rules.table.state import Character
from untold_server.rules.untold.cards import RANGE_FT, effects_of, is_healing, power_name, uses_key
from untold_server.rules.untold.circumstances import circumstances
from untold_server.rules.untold.numbers import NAMES, numbers_of
from untold_server.rules.untold.playing import card_refusals
from untold_server.rules.untold.roster import health
from untold_server.rules.untold.secrecy import is_creature
from untold_server.rules.untold.state import State, sheet_of
from untold_server.rules.untold.targets import remarks, survey

Options = Iterator[UntoldOption]

ATTACKERS_FACES = "The attacker's d20. Each defender rolls their own."


class Knowledge(NamedTuple):
    seen: frozenset[str]
    drains: bool
    """Whether the drains of creatures are known."""


def card_options(
    state: State, knows: Knowledge, user: Character, cards: tuple[str, ...]
) -> list[UntoldOption]:
    boosts, options = numbers_of(state, user.id).boost, []
    offers, refusals = (
        _offers(state, knows.seen, user, *cards),
        card_refusals(state, user.id, cards),
    )
    for (offer, boost, patients), refusal in zip(offers, refusals, strict=True):
        option = replace(
            offer, refusal=refusal or offer.refusal, boost=boosts[boost] if boost else 0
        )
        options.append(option)
        if patients and not option.refusal and health(state).drained:
            options += _mendings(state, knows, option, patients)
    return options


class Offer(NamedTuple):
    """An option that has yet to be held to its user's turn and sheet."""

    option: UntoldOption
    boost: Aspect | None
    patients: tuple[str, ...]
    """Whom it can tend, if it is a Healing card."""


@reuse_while(circumstances)
def _offers(state: State, seen: frozenset[str], user: Character, *cards: str) -> list[Offer]:
    return [_offer(state, seen, user, key) for key in cards]


def _offer(state: State, seen: frozenset[str], user: Character, key: str) -> Offer:
    card = state.setup.pack.cards[key]
    targets, why_none = ((), None) if card.area else survey(state, seen, user, key)
    aimed = card.range != "self" and card.target != "every_foe" and not card.area
    leaps = effects_of(card, Teleport) if position(state, user) else []
    option = UntoldOption(
        label=power_name(card),
        command=commands.PlayCard(user.id, key),
        targets=targets if aimed else None,
        reach_ft=leaps[0].feet if leaps else None,
        leaps=bool(leaps),
        refusal=why_none,
        cost=f"{card.up} UP" if card.hot else None,
        remarks=remarks(state, seen, user, key) if aimed else None,
        faces=ATTACKERS_FACES if card.roll else None,
        uses=uses_in_words(state, user.id, uses_key(state.setup.pack, key), card.limit),
    )
    if card.area:
        others = (other for other in on_stage(state).values() if other.id in seen)
        able = [other for other in others if not sheet_of(state, other.id).fate]
        option = with_area(state, option, user, card.area, RANGE_FT.get(card.range), able)
    return Offer(option, card.boost, targets if is_healing(card) else ())


def _mendings(
    state: State, knows: Knowledge, option: UntoldOption, targets: tuple[str, ...]
) -> Options:
    """A Healing card again, for each drain that the viewer knows of."""
    known = [target for target in targets if knows.drains or not is_creature(state, target)]
    drained = dict.fromkeys((d.bonus, t) for t in known for d in sheet_of(state, t).drains)
    for bonus in dict.fromkeys(bonus for bonus, _ in drained):
        yield replace(
            option,
            label=f"{option.label}: mend {NAMES[bonus]}",
            command=replace(option.command, mend=bonus),
            remarks=None,
            targets=option.targets and tuple(t for each, t in drained if each == bonus),
        )
