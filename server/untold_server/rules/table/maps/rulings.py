"""Every command of the map's."""

from untold_server.rules.table.maps import fog, grid, moves, shelf, sketches, squares, tokens
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.walls import building, doors, lighting

__all__ = ["DECIDES", "moves", "squares"]  # These have events that every table's log must read.

DECIDES: Deciders = {
    kind: decide
    for chapter in (fog, grid, shelf, sketches, tokens, building, doors, lighting)
    for kind, decide in chapter.DECIDES.items()
}
