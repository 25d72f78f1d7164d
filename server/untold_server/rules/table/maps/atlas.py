"""A table's maps. They are setup, so an undo moves tokens and leaves the fog."""

from operator import or_

from msgspec import Struct
from msgspec.structs import replace

from untold_protocol.base import Record, Square
from untold_protocol.maps import Point
from untold_server.rules.table.walls.state import Light, Wall

POINTS_PER_SQUARE = 100


class Picture(Record, frozen=True):
    """A stored image, and how the grid lies on it."""

    id: str
    seal: str
    """Signs the names of its tiles. It is in no view."""
    width_px: int
    height_px: int
    square_px: float
    left_px: float
    top_px: float


class Sketch(Record, frozen=True):
    ink: str
    points: tuple[Point, ...]


class Painting(Struct, frozen=True):
    """The fog as the GM last painted it, and the grid that it was painted on."""

    picture: Picture
    columns: int
    fog: tuple[int, ...]
    in_the_open: tuple[str, ...]
    """The characters whom it left uncovered."""


class Map(Struct, frozen=True):
    name: str
    columns: int
    rows: int
    fog: tuple[int, ...]
    """A row each. Bit `n` is set when column `n` is fogged."""
    picture: Picture | None = None
    sketches: dict[str, Sketch] = {}
    retired: bool = False
    painting: Painting | None = None
    """Kept from one realignment to the next, so that the fog does not spread with each."""
    walls: dict[str, Wall] = {}
    lights: dict[str, Light] = {}
    vision: bool = False
    """Its walls count, and the party sees only what it has a line to."""
    dark: bool = False
    prepared_fog: tuple[int, ...] = ()
    """As it was when a scene was last saved on it, so that an adventure keeps what play lifted."""

    @property
    def fullest_fog(self) -> tuple[int, ...]:
        return tuple(map(or_, self.fog, self.prepared_fog)) or self.fog

    def holds(self, square: Square) -> bool:
        return 0 <= square[0] < self.columns and 0 <= square[1] < self.rows

    def nearest(self, square: Square) -> Square:
        return min(max(square[0], 0), self.columns - 1), min(max(square[1], 0), self.rows - 1)

    def fitted(self, at: Square, size: int) -> Square:
        """The nearest square from which a token of this width lies wholly on the map."""
        return max(0, min(at[0], self.columns - size)), max(0, min(at[1], self.rows - size))

    def any_fog(self, first: Square, last: Square) -> bool:
        """Within a rectangle. Past the map's edge, the fog is as at the edge."""
        span, rows = self._cut(first, last)
        return any(row & span for row in rows)

    def all_fog(self, first: Square, last: Square) -> bool:
        span, rows = self._cut(first, last)
        return all(row & span == span for row in rows)

    def _cut(self, first: Square, last: Square) -> tuple[int, tuple[int, ...]]:
        (left, top), (right, bottom) = self.nearest(first), self.nearest(last)
        return (1 << right + 1) - (1 << left), self.fog[top : bottom + 1]


class Token(Struct, frozen=True):
    size: int = 1
    """Its width in squares. A character's `at` is the top left one."""
    portrait: str | None = None
    disguise: str | None = None
    light_ft: int = 0


PLAIN_TOKEN = Token()


class Atlas(Struct, frozen=True):
    maps: dict[str, Map] = {}
    shown: str | None = None
    tokens: dict[str, Token] = {}

    def token(self, character: str) -> Token:
        return self.tokens.get(character, PLAIN_TOKEN)

    def walled(self) -> Map | None:
        """The shown map, if its walls count."""
        chart = self.maps[self.shown] if self.shown else None
        return chart if chart and chart.vision else None

    def with_map(self, key: str, chart: Map) -> "Atlas":
        return replace(self, maps=self.maps | {key: chart})


def far_corner(at: Square, size: int) -> Square:
    return at[0] + size - 1, at[1] + size - 1


def is_fogged(atlas: Atlas, character: str, on_map: str | None, at: Square | None) -> bool:
    """A large creature is seen as soon as any of it is out of the fog."""
    if on_map is None or at is None:
        return False
    return atlas.maps[on_map].all_fog(at, far_corner(at, atlas.token(character).size))
