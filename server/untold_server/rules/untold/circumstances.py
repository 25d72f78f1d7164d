"""The slow part of Untold's state, which most of a view follows from."""

from operator import attrgetter

from msgspec.structs import replace

from untold_server.rules.table.reuse import canonical, reuse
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
    game = state.play.game
    if health(state).overdrawn or any_drains(state):
        return (game,)  # Other sheets count too.
    combat, attack = game.combat, game.attack
    turn = combat and (combat.under_way, combat.turn == who and combat.turns[who])
    return game.sheets[who], canonical((turn, attack and who in attack.waiting))


@reuse
def any_drains(state: State) -> bool:
    """A creature's drains are the GM's secret, and a Healing card is offered for each."""
    return any(map(attrgetter("drains"), state.play.game.sheets.values()))


@reuse
def cards_in_play(state: State) -> tuple[object, ...]:
    """For `reuse_while`: who holds which cards, and who has shown them."""
    return surroundings(state), casting(state), _held(state.play.game.sheets)


@reuse
def _held(sheets: dict[str, Sheet]) -> tuple[object, ...]:
    cards = attrgetter("owned", "collection", "deck", "active", "marks", "shown")
    return tuple(map(cards, sheets.values()))
