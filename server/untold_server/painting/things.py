"""Painting what stands on a map. Each is drawn large on a sheet of its own, then shrunk."""

from collections.abc import Callable
from math import cos, sin, tau
from random import Random

from PIL import Image, ImageDraw

from untold_server.painting.ground import SQUARE_PX, Colour, shade

SHEET_SQUARES = 3
_FINE = 2
_UNIT = SQUARE_PX * _FINE

INK: Colour = (30, 24, 20)
LEAF: Colour = (44, 92, 46)
STONE: Colour = (150, 148, 146)
WOOD: Colour = (150, 104, 58)
CANVAS: Colour = (206, 184, 140)


class Pen:
    """Measures in squares, from the middle of the thing's own."""

    def __init__(self, luck: Random) -> None:
        self.luck = luck
        self.sheet = Image.new("RGBA", (SHEET_SQUARES * _UNIT,) * 2)
        self._draw = ImageDraw.Draw(self.sheet)

    def disc(self, x: float, y: float, radius: float, fill: Colour, edged: bool = False) -> None:
        self._draw.circle(self._px(x, y), radius * _UNIT, fill, INK if edged else None, 3)

    def shape(self, fill: Colour, *corners: tuple[float, float]) -> None:
        self._draw.polygon([self._px(*corner) for corner in corners], fill, INK, 3)

    def slab(self, half_width: float, half_height: float, fill: Colour) -> None:
        x, y = half_width, half_height
        self.shape(fill, (-x, -y), (x, -y), (x, y), (-x, y))

    def ring(self, count: int, radius: float, jitter: float = 0) -> list[tuple[float, float]]:
        spokes = [(tau * n / count, radius + self.luck.uniform(0, jitter)) for n in range(count)]
        return [(reach * cos(angle), reach * sin(angle)) for angle, reach in spokes]

    def _px(self, x: float, y: float) -> tuple[float, float]:
        return (SHEET_SQUARES / 2 + x) * _UNIT, (SHEET_SQUARES / 2 + y) * _UNIT


def _tree(pen: Pen) -> None:
    leaf = shade(LEAF, pen.luck.uniform(0.85, 1.2))
    for radius, light in ((0.62, 0.6), (0.48, 0.82), (0.3, 1.05), (0.1, 1.3)):
        towards_sun = (radius - 0.62) / 4
        for x, y in pen.ring(round(4 + 20 * radius), radius, 0.16):
            tuft = shade(leaf, light * pen.luck.uniform(0.9, 1.1))
            pen.disc(x + towards_sun, y + towards_sun, pen.luck.uniform(0.13, 0.24), tuft)


def _boulder(pen: Pen) -> None:
    edge = pen.ring(8, 0.3, 0.18)
    pen.shape(shade(STONE, 0.7), *edge)
    pen.shape(STONE, *((0.6 * x - 0.06, 0.6 * y - 0.06) for x, y in edge))


def _tent(pen: Pen) -> None:
    pen.slab(0.85, 0.62, shade(CANVAS, 0.85))
    pen.shape(CANVAS, (-0.85, -0.62), (0.85, -0.62), (0.6, 0), (-0.6, 0))
    pen.shape(shade(CANVAS, 0.65), (-0.85, 0.62), (0.85, 0.62), (0.6, 0), (-0.6, 0))


def _fire(pen: Pen) -> None:
    pen.disc(0, 0, 0.3, INK)
    for x, y in pen.ring(11, 0.31):
        pen.disc(x, y, 0.08, shade(STONE, pen.luck.uniform(0.7, 1)), edged=True)
    for radius, flame in ((0.11, (214, 72, 26)), (0.05, (250, 160, 48)), (0, (255, 238, 170))):
        for x, y in pen.ring(7, radius, 0.05):
            pen.disc(x, y, 0.06, flame)


def _barrel(pen: Pen) -> None:
    for radius, light in ((0.33, 0.7), (0.27, 0.45), (0.23, 1.1), (0.04, 0.5)):
        pen.disc(0, 0, radius, shade(WOOD, light), edged=True)


def _crate(pen: Pen) -> None:
    pen.slab(0.36, 0.36, shade(WOOD, 1.2))
    pen.slab(0.27, 0.27, shade(WOOD, 0.85))
    pen.shape(shade(WOOD, 1.2), (-0.27, -0.18), (-0.18, -0.27), (0.27, 0.18), (0.18, 0.27))


def _pillar(pen: Pen) -> None:
    pen.slab(0.42, 0.42, shade(STONE, 0.7))
    pen.disc(0, 0, 0.35, STONE, edged=True)
    pen.disc(-0.02, -0.02, 0.24, shade(STONE, 1.2), edged=True)


def _tomb(pen: Pen) -> None:
    pen.slab(0.88, 0.42, shade(STONE, 0.75))
    pen.slab(0.78, 0.33, shade(STONE, 1.2))
    pen.shape(STONE, (-0.36, -0.22), (0.66, -0.1), (0.66, 0.1), (-0.36, 0.22))
    pen.disc(-0.52, 0, 0.14, STONE, edged=True)


def _join_deadline(pen: Pen) -> None:
    pen.slab(0.11, 0.5, WOOD)
    pen.slab(0.14, 0.05, shade(STONE, 0.5))


THINGS: dict[str, Callable[[Pen], None]] = {
    "T": _tree,
    "r": _boulder,
    "A": _tent,
    "f": _fire,
    "o": _barrel,
    "x": _crate,
    "I": _pillar,
    "S": _tomb,
    "+": _join_deadline,
}


def sheet_of(letter: str, luck: Random) -> Image.Image:
    pen = Pen(luck)
    THINGS[letter](pen)
    askew = luck.uniform(-25, 25) if letter in "Ax" else 0
    return pen.sheet.rotate(askew).reduce(_FINE)
