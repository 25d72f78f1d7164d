"""What follows by itself after any command."""

from untold_server.rules.effects.bearers import is_quiet
from untold_server.rules.untold.attack import settle_attack
from untold_server.rules.untold.auras import follow_auras
from untold_server.rules.untold.bearers import bearers
from untold_server.rules.untold.combat import refill_boost
from untold_server.rules.untold.damage import settle_fates
from untold_server.rules.untold.downgrade import downgrade_creatures
from untold_server.rules.untold.durations import end_boons, expire
from untold_server.rules.untold.sheets import follow_pack
from untold_server.rules.untold.state import Ruling
from untold_server.rules.untold.triggers import TRIGGERS
from untold_server.rules.untold.turns import move_on


def settle(ruling: Ruling) -> None:
    follow_pack(ruling)
    settle_fates(ruling)
    _tidy_up(ruling)
    while move_on(ruling):
        _tidy_up(ruling)


def _tidy_up(ruling: Ruling) -> None:
    """A Hot Swap's VIT has counted against the hit by the time that the hit removes it."""
    if not is_quiet(ruling, bearers(ruling.state)):
        follow_auras(ruling)
        TRIGGERS.settle(ruling)
        follow_auras(ruling)
    state = ruling.state
    settle_attack(ruling)
    settle_fates(ruling)
    TRIGGERS.settle(ruling)
    expire(ruling)
    downgrade_creatures(ruling)
    end_boons(ruling)
    if ruling.state is not state:
        follow_auras(ruling)
    game = ruling.state.play.game
    if game.combat is None and game.attack is None:
        refill_boost(ruling)
