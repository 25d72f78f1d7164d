"""The slow part of Untold's state, which most of a view follows from."""

from operator import attrgetter

from msgspec.structs import astuple, replace

from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.surroundings import surroundings
from untold_server.rules.untold.roster import casting, health
from untold_server.rules.untold.state import Sheet, State


@reuse
def circumstances(state: State) -> tuple[object, ...]:
    """For `reuse_while`: all but the turns and prompts, the cards in play, and the damage taken."""
    game = state.play.game
    rest = replace(game, sheets={}, combat=None, attack=None, beat=0, turns_begun={})
    return surroundings(state), casting(state), rest, _as_targets(game.sheets)


@reuse
def _as_targets(sheets: dict[str, Sheet]) -> tuple[object, ...]:
    return tuple([(key, s.fate, s.damage > 0, s.tended) for key, s in sheets.items()])


def readiness_of(state: State, who: str) -> tuple[object, ...]:
    """What one character's options follow from, beyond the circumstances."""
    game, now = state.play.game, health(state)
    if now.overdrawn or now.drained:
        return (game,)  # Other sheets count too.
    combat, attack = game.combat, game.attack
    turn = astuple(combat.turns[who]) if combat and combat.turn == who else ()
    return game.sheets[who], combat and combat.under_way, attack and who in attack.waiting, *turn


@reuse
def cards_in_play(state: State) -> tuple[object, ...]:
    """For `reuse_while`: who holds which cards, and who has shown them."""
    return surroundings(state), casting(state), _held(state.play.game.sheets)


@reuse
def _held(sheets: dict[str, Sheet]) -> tuple[object, ...]:
    cards = attrgetter("owned", "collection", "deck", "active", "marks", "shown")
    return tuple(map(cards, sheets.values()))
