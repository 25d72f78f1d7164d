"""The games that this server referees."""

from untold_server.rules.epoch import EPOCH
from untold_server.rules.table.entry import CorruptLog, TooNew, outline
from untold_server.rules.table.referee import Referee
from untold_server.rules.untold import UNTOLD

REFEREES = {game.id: Referee(game) for game in (EPOCH, UNTOLD)}


def referee_of(first_entry: bytes) -> Referee:
    """A log opens by naming its game."""
    events = outline(first_entry).events
    if not events or not isinstance(game := events[0].game, str):
        raise CorruptLog("It does not open a table.")
    if game not in REFEREES:
        raise TooNew(f"it does not know the game {game!r}")
    return REFEREES[game]
