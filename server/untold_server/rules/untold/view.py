"""What a viewer sees of an Untold table."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Literal

from msgspec.structs import replace

from untold_protocol.untold.pack import Bonus, Card, UntoldPack
from untold_protocol.untold.views import (
    CombatView,
    PlaceView,
    SheetView,
    UntoldCharacter,
    UntoldView,
    Wait,
)
from untold_protocol.views import CharacterView, Hurt, Option, TableView
from untold_server.rules.effects.views import reacting
from untold_server.rules.table.game import Overlay
from untold_server.rules.table.layers import Fields
from untold_server.rules.table.offered import listed
from untold_server.rules.table.openness import has_open_numbers, has_open_sheet, looks
from untold_server.rules.table.reuse import canonical, reuse, reuse_each, reuse_while
from untold_server.rules.table.sight import Sight
from untold_server.rules.table.surroundings import surroundings
from untold_server.rules.table.view import extend
from untold_server.rules.untold.attack import answer_by_ms
from untold_server.rules.untold.cards import with_lower_ranks
from untold_server.rules.untold.circumstances import cards_in_play
from untold_server.rules.untold.combat import likely_outcome
from untold_server.rules.untold.downgrade_options import whole_ways
from untold_server.rules.untold.lasting import lasting
from untold_server.rules.untold.numbers import numbers
from untold_server.rules.untold.readiness import yet_to_roll
from untold_server.rules.untold.restoring import restorable
from untold_server.rules.untold.roster import casting, combatants, health
from untold_server.rules.untold.secrecy import (
    Showing,
    buildable,
    face_down,
    known_cards,
    outward_sheet,
    showing,
)
from untold_server.rules.untold.state import Combat, Place, Sheet, State, sheet_of
from untold_server.rules.untold.swaps import hand_of, no_room
from untold_server.rules.untold.words import says

SLOTS: tuple[Literal["move", "standard"], ...] = ("move", "standard")
NO_ATTACK: Mapping[str, object] = {}


def view(state: State, sight: Sight, table: TableView) -> UntoldView:
    setup = state.setup
    return extend(
        table,
        UntoldView,
        buildable=buildable(setup.pack, setup.retired, sight.gm),
        budget_up=setup.house_rules.budget_up,
        characters=_cards(state, table.characters),
        **_hands(state, sight),
        **_as_seen(state, sight),
    )


def _own_fields(state: State, sight: Sight) -> Fields:
    own, combat = _hands(state, sight), state.play.game.combat
    if sight.sees_more or (combat and combat.turn in sight.controlled):
        return own | _as_seen(state, sight)
    return own


def _hands(state: State, sight: Sight) -> Fields:
    ways_out: tuple[Option, ...] = ()
    for who in filter(sight.controlled.__contains__, health(state).overdrawn):
        ways_out += listed([whole_ways(state, sight, who)])
    return {"ways_out": ways_out, **_known(state, sight)}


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


@reuse
def _facts(state: State) -> tuple[object, tuple[Mapping[str, object], ...]]:
    sheets, attack = state.play.game.sheets, state.play.game.attack
    hides = attack and face_down(state, attack.use.by) is not sheets[attack.use.by]
    return _common(state), (sheets, {attack.use.by: attack.use} if attack and hides else NO_ATTACK)


@reuse
def _common(state: State) -> tuple[object, ...]:
    """How long a Bane or an Aid has left goes by the clock and by its user's turns."""
    game = state.play.game
    marked = any(map(attrgetter("marks"), game.sheets.values()))
    timing = marked and (state.play.clock_s, game.turns_begun, game.combat)
    return surroundings(state), casting(state), game.effects, timing


@reuse_each(_facts)
def _cards(state: State, key: str, face: CharacterView) -> UntoldCharacter:
    setup, now, creature = state.setup, state.play.game.effects, key in casting(state).creatures
    character, sheet = state.play.characters[key], sheet_of(state, key)
    if face.mine or has_open_sheet(state, character):
        sheet = sheet if face.mine else face_down(state, key)
        card = _own(face, sheet, setup.pack, key in setup.house_rules.always_pass)
    else:
        card = _outside(face, outward_sheet(state, key), setup.pack, creature)
        if has_open_numbers(state, character):
            vit = numbers(face_down(state, key), setup.pack).bonuses["vit"]
            card = replace(card, up=sheet.up, total_up=sheet.total_up, vit=vit)
        elif setup.settings.foes_look_hurt and not sheet.fate:
            card = _looking(card, looks(character, sheet.damage, sheet.total_up))
    if not (card.marks or key in now.shields or key in now.fading):
        return card
    secret = not card.mine and (creature or bool(character.mask))
    return replace(card, lasting=lasting(state, key, card.marks, secret))


def _outside(
    seen: CharacterView, sheet: Sheet, pack: UntoldPack, creature: bool
) -> UntoldCharacter:
    return _showing(seen, canonical(showing("", sheet, pack, creature)), pack)


@reuse
def _showing(seen: CharacterView, shows: Showing, pack: UntoldPack) -> UntoldCharacter:
    return extend(
        seen,
        UntoldCharacter,
        marks=shows.marks,
        conditions=tuple([pack.cards[mark].name.lower() for mark in shows.marks]),
        fate=shows.fate,
        shown=shows.shown,
    )


@reuse
def _looking(card: UntoldCharacter, hurt: Hurt | None) -> UntoldCharacter:
    return replace(card, hurt=hurt) if hurt else card


@reuse
def _own(seen: CharacterView, sheet: Sheet, pack: UntoldPack, passes: bool) -> UntoldCharacter:
    now = numbers(sheet, pack)
    return replace(
        _outside(seen, sheet, pack, False),
        up=now.up,
        total_up=sheet.total_up,
        buffer=now.buffer,
        vit=now.bonuses["vit"],
        sheet=_sheet(sheet, pack, passes),
    )


@reuse
def _sheet(sheet: Sheet, pack: UntoldPack, passes: bool) -> SheetView:
    now, hand = numbers(sheet, pack), hand_of(sheet.owned, pack)
    drained: dict[Bonus, int] = {}
    for drain in sheet.drains:
        drained[drain.bonus] = drained.get(drain.bonus, 0) + drain.points
    return SheetView(
        total_up=sheet.total_up,
        deck_up=now.deck_up,
        swaps_up=now.swaps_up,
        free_up=now.free_up,
        over_up=0 if sheet.fate else now.over_up,
        bonuses=now.bonuses,
        boost=now.boost,
        drained=drained,
        speed_ft=now.speed_ft,
        heals_up=now.heals_up,
        owned=sheet.owned,
        deck=sheet.deck,
        swaps=sheet.swaps,
        hand=hand,
        fitting=tuple([card for card in hand if not no_room(sheet, pack, card)]),
        downgraded=tuple(
            c for c in sheet.owned if c not in sheet.deck and restorable(sheet, pack, c)
        ),
        dropped=tuple(held.card for held in sheet.dropped),
        collection=with_lower_ranks(pack, sheet.collection),
        always_pass=passes,
        stalled=sheet.stalled,
        working_on=sheet.work.use.card if sheet.work else None,
        proposal=sheet.proposal,
        awarded=sheet.awarded,
    )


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
    return tuple([_place(p, p.character in done) for p in order if p.character in listed])


@reuse
def _place(place: Place, acted: bool) -> PlaceView:
    return PlaceView(place.character, place.total, acted)


@reuse
def _waits(state: State, seen: frozenset[str]) -> tuple[Wait, ...]:
    waits = []
    if attack := state.play.game.attack:
        attacker = attack.use.by if attack.use.by in seen else None
        waits += [Wait("answer", who, attacker, answer_by_ms(state)) for who in attack.waiting]
    waits += [Wait("downgrade", who) for who in health(state).overdrawn]
    waits += [Wait("initiative", who) for who in yet_to_roll(state)]
    return tuple([wait for wait in waits if wait.character in seen])


OVERLAY = Overlay(_cards, _own_fields)
