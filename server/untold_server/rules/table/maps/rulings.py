"""Every command of the map's."""

from untold_server.rules.table.maps import fog, grid, shelf, sketches, squares, tokens
from untold_server.rules.table.ruling import Deciders

__all__ = ["DECIDES", "squares"]  # `squares` has an event that every table's log must read.

DECIDES: Deciders = {
    kind: decide
    for chapter in (fog, grid, shelf, sketches, tokens)
    for kind, decide in chapter.DECIDES.items()
}
