"""The odds of a card if its target passes, from the very rolls that it would make."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from untold_protocol.commands import Command
from untold_protocol.odds import Odds, Span
from untold_protocol.untold import commands
from untold_protocol.untold.pack import Card, Damage, Grant
from untold_server.rules.effects.areas import Aim
from untold_server.rules.effects.defences import bearing, borne_out, shield_of
from untold_server.rules.effects.entries import on_target
from untold_server.rules.effects.odds import Prospect, asked_of, summed_up, within
from untold_server.rules.table.openness import knows_numbers
from untold_server.rules.table.refusal import not_found
from untold_server.rules.table.sight import Sight
from untold_server.rules.untold.cards import RANGE_FT, effects_of, is_attack
from untold_server.rules.untold.damage import past_vit
from untold_server.rules.untold.hitting import attack_roll, defence_roll, hits, rules_of_hitting
from untold_server.rules.untold.numbers import granted, numbers_of
from untold_server.rules.untold.playing import commitment
from untold_server.rules.untold.secrecy import known_cards
from untold_server.rules.untold.state import State, Use, sheet_of
from untold_server.rules.untold.targets import survey

D20 = range(1, 21)


def odds(state: State, sight: Sight, command: Command) -> Odds:
    """As far as `sight` knows. It does not ask whose turn it is."""
    if not isinstance(command, commands.PlayCard):
        return Odds({})
    aim = Aim(command.to, command.target, command.targets)
    user = asked_of(state, sight, command.character, aim)
    if command.card not in known_cards(state, sight):
        raise not_found("card")
    card = state.setup.pack.cards[command.card]
    boost = command.boost if card.boost else 0
    targets: Sequence[str]
    if card.area:
        spared = ("dead", "knocked_out") if is_attack(state.setup.pack, card) else ("dead",)
        caught = within(state, sight, user, card.area, RANGE_FT.get(card.range), aim)
        targets = [c.id for c in caught if sheet_of(state, c.id).fate not in spared]
    elif command.target and card.target != "every_foe":
        targets = [command.target]
    else:
        targets = survey(state, sight.seen, user, command.card)[0]
    ready = once_played(state, user.id, command.card)
    unknown = None if card.roll else Prospect(1.0)
    mag = sum(each.mag + each.per_boost * boost for each in _blows(card))
    return summed_up(
        {
            key: prospect(ready, user.id, command.card, key, boost)
            if _is_known(state, sight, key)
            else unknown
            for key in targets
        },
        attack_roll(ready, user.id, card.roll).span if card.roll else None,
        Span(mag, mag) if _blows(card) else None,
    )


def _is_known(state: State, sight: Sight, target: str) -> bool:
    """The card of an attack that is yet to be rolled is face down, and so are its bonuses."""
    attack = state.play.game.attack
    if attack and attack.use.by == target:
        return target in sight.controlled
    return knows_numbers(state, sight, state.play.characters[target])


def once_played(state: State, user: str, key: str) -> State:
    """A Hot Swap comes into play before its own roll, with its bonuses."""
    card = state.setup.pack.cards[key]
    return commitment(state, Use(user, key, ()), card).evolve(state) if card.hot else state


def prospect(state: State, user: str, key: str, target: str, boost: int = 0) -> Prospect:
    """By the true numbers, in the state that `once_played` gives."""
    card, chance = state.setup.pack.cards[key], 1.0
    if roll := card.roll:
        lead = attack_roll(state, user, roll).bonus - defence_roll(state, target, roll).bonus
        chance = to_hit(lead, *rules_of_hitting(state, roll))
    if not _blows(card):
        return Prospect(chance)
    dealt, now = damage_on_hit(state, card, target, boost), numbers_of(state, target)
    return Prospect(chance, chance * dealt, chance if now.up - dealt < now.race_up else 0.0)


@lru_cache(maxsize=1024)
def to_hit(lead: int, wins_ties: bool, naturals: bool) -> float:
    """The attacker's bonus is `lead` more than the defender's."""
    pairs = product(D20, D20)
    return sum(hits(own, own + lead - other, wins_ties, naturals) for own, other in pairs) / 400


def damage_on_hit(state: State, card: Card, target: str, boost: int) -> int:
    grants = [each for each in effects_of(card, Grant) if on_target(each)]
    vit = numbers_of(state, target).bonuses["vit"] + granted(grants, boost).get("vit", 0)
    borne = [state.setup.pack.cards[key] for key in sheet_of(state, target).borne]
    dealt = sum(
        borne_out(past_vit(e.mag + e.per_boost * boost, vit, e.piercing), bearing(e.kind, borne))
        for e in _blows(card)
    )
    return max(0, dealt - shield_of(state, target))


def _blows(card: Card) -> list[Damage]:
    return [each for each in effects_of(card, Damage) if on_target(each)]
