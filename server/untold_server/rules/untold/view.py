"""What a viewer sees of an Untold table."""

from typing import Literal

from msgspec.structs import replace

from untold_protocol.untold.pack import Card, UntoldPack
from untold_protocol.untold.views import CombatView, PlaceView, UntoldCharacter, UntoldView, Wait
from untold_protocol.views import Option, TableView
from untold_server.rules.effects.views import reacting
from untold_server.rules.table.layers import Fields
from untold_server.rules.table.offered import listed
from untold_server.rules.table.reuse import reuse, reuse_while
from untold_server.rules.table.sight import Sight
from untold_server.rules.table.state import Setup
from untold_server.rules.table.view import extend
from untold_server.rules.table.view_parts import ViewParts
from untold_server.rules.untold.attack import answer_by_ms
from untold_server.rules.untold.character_views import reads, shown
from untold_server.rules.untold.circumstances import cards_in_play
from untold_server.rules.untold.combat import likely_outcome
from untold_server.rules.untold.downgrade_options import whole_ways
from untold_server.rules.untold.house_rules import HouseRules
from untold_server.rules.untold.readiness import yet_to_roll
from untold_server.rules.untold.roster import combatants, health
from untold_server.rules.untold.secrecy import buildable, known_cards
from untold_server.rules.untold.state import Combat, Place, State
from untold_server.rules.untold.words import says

SLOTS: tuple[Literal["move", "standard"], ...] = ("move", "standard")


def _table(state: State, sight: Sight, table: TableView) -> UntoldView:
    known = _with_cards(table, state.setup, sight.gm, _known(state, sight))
    return replace(known, ways_out=_ways_out(state, sight), **_as_seen(state, sight))


@reuse
def _with_cards(
    table: TableView, setup: Setup[UntoldPack, HouseRules], gm: bool, known: Fields
) -> UntoldView:
    return extend(
        table,
        UntoldView,
        buildable=buildable(setup.pack, setup.retired, gm),
        budget_up=setup.house_rules.budget_up,
        combat=None,
        waiting=(),
        ways_out=(),
        **known,
    )


def _own_fields(state: State, sight: Sight) -> Fields:
    own, combat = _known(state, sight), state.play.game.combat
    if ways_out := _ways_out(state, sight):
        own = own | {"ways_out": ways_out}
    if sight.sees_more or (combat and combat.turn in sight.controlled):
        return own | _as_seen(state, sight)
    return own


def _ways_out(state: State, sight: Sight) -> tuple[Option, ...]:
    if not (overdrawn := health(state).overdrawn):
        return ()
    return listed([whole_ways(state, sight, who) for who in overdrawn if who in sight.controlled])


def _as_seen(state: State, sight: Sight) -> Fields:
    return {
        "combat": _combat(state, sight),
        "waiting": _waits(state, sight.seen),
        "reacting": reacting(state, sight),
    }


@reuse_while(cards_in_play)
def _known(state: State, sight: Sight) -> Fields:
    cards = known_cards(state, sight)
    return {"cards": cards, "says": _says(cards, state.setup.pack)}


@reuse
def _says(cards: dict[str, Card], pack: UntoldPack) -> dict[str, str]:
    return {key: said for key in cards if (said := _sentence(pack.cards[key], pack))}


@reuse
def _sentence(card: Card, pack: UntoldPack) -> str:
    return says(pack, card)


def _combat(state: State, sight: Sight) -> CombatView | None:
    combat = state.play.game.combat
    if combat is None:
        return None
    seen = _combat_as_seen(combat, combatants(state), sight.seen, combat.turn in sight.controlled)
    if sight.gm and health(state).fates:
        return replace(seen, outcome=likely_outcome(state))
    return seen


@reuse
def _combat_as_seen(
    combat: Combat, fighters: tuple[str, ...], seen: frozenset[str], own_turn: bool
) -> CombatView:
    order = _order(combat.order, combat.done, fighters, seen)
    if combat.turn is None or not own_turn:
        return CombatView(combat.round, combat.turn if combat.turn in seen else None, order)
    left = tuple([slot for slot in SLOTS if getattr(combat.turns[combat.turn], slot)])
    return CombatView(combat.round, combat.turn, order, left)


@reuse
def _order(
    order: tuple[Place, ...], done: frozenset[str], fighters: tuple[str, ...], seen: frozenset[str]
) -> tuple[PlaceView, ...]:
    listed = seen.intersection(fighters)
    return tuple(
        [
            PlaceView(p.character, p.total, p.character in done)
            for p in order
            if p.character in listed
        ]
    )


@reuse
def _waits(state: State, seen: frozenset[str]) -> tuple[Wait, ...]:
    waits = []
    if attack := state.play.game.attack:
        attacker = attack.use.by if attack.use.by in seen else None
        for who in filter(seen.__contains__, attack.waiting):
            waits.append(Wait("answer", who, attacker, answer_by_ms(state)))
    for who in filter(seen.__contains__, health(state).overdrawn):
        waits.append(Wait("downgrade", who))
    for who in filter(seen.__contains__, yet_to_roll(state)):
        waits.append(Wait("initiative", who))
    return tuple(waits)


VIEW_PARTS = ViewParts(
    table=_table,
    own_fields=_own_fields,
    character_type=UntoldCharacter,
    character=shown,
    reads=reads,
)
