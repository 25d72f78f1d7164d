"""The slow part of Epoch's state, which most of a view follows from."""

from msgspec.structs import replace

from untold_server.rules.epoch.state import EpochState, Sheet
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.surroundings import surroundings


@reuse
def circumstances(state: EpochState) -> tuple[object, ...]:
    """For `reuse_while`: all but whose Turn it is, the AP spent, and how badly anyone is hurt."""
    game, moment = state.play.game, state.play.game.moment
    if moment:
        moment = replace(moment, round=0, phase="gm", surprised=(), turns={}, up=None, queue=())
    return surroundings(state), replace(game, sheets={}, moment=moment), _roughly(game.sheets)


@reuse
def _roughly(sheets: dict[str, Sheet]) -> tuple[object, ...]:
    """Each is unhurt, hurt or Down."""
    rough = [replace(s, vigor=1) if 0 < s.vigor < s.max_vigor else s for s in sheets.values()]
    return tuple(sheets), rough
