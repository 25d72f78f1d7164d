"""A table's maps. They are setup, so an undo moves tokens and leaves the fog."""

from msgspec import Struct

from untold_protocol.base import Square


class Map(Struct, frozen=True):
    name: str
    columns: int
    rows: int
    fog: tuple[int, ...]
    """A row each. Bit `n` is set when column `n` is fogged."""

    def holds(self, square: Square) -> bool:
        return 0 <= square[0] < self.columns and 0 <= square[1] < self.rows


class Atlas(Struct, frozen=True):
    maps: dict[str, Map] = {}
    shown: str | None = None


def is_fogged(atlas: Atlas, character: str, on_map: str | None, at: Square | None) -> bool:
    if on_map is None or at is None:
        return False
    return bool(atlas.maps[on_map].fog[at[1]] >> at[0] & 1)
