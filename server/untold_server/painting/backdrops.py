"""A landscape at dusk: sky, moon, then ridges that darken as they near."""

from math import sin
from random import Random
from typing import Literal

from PIL import Image, ImageDraw, ImageFilter, ImageOps

from untold_server.painting.ground import Colour, shade

Landscape = Literal["hills", "sea"]
WIDTH_PX, HEIGHT_PX = 1600, 700
HORIZON_PX = 430
MOON = (1120, 200)
_SKIES: dict[Landscape, tuple[Colour, Colour, Colour]] = {
    "hills": ((26, 28, 66), (150, 84, 104), (250, 178, 104)),
    "sea": ((8, 24, 52), (38, 104, 130), (232, 206, 160)),
}


def paint_backdrop(landscape: Landscape) -> Image.Image:
    luck, (top, middle, low) = Random(landscape), _SKIES[landscape]
    image = Image.new("RGB", (WIDTH_PX, HEIGHT_PX), low)
    fade = Image.linear_gradient("L").resize((WIDTH_PX, HORIZON_PX))
    image.paste(ImageOps.colorize(fade, top, low, middle, midpoint=160))
    _stars_and_moon(image, luck)
    pen = ImageDraw.Draw(image)
    if landscape == "sea":
        _ridge(pen, luck, HORIZON_PX + 25, 70, shade(middle, 0.7))
        _water(image, luck, middle)
        _ridge(pen, luck, HEIGHT_PX - 30, 60, shade(top, 0.6))
    else:
        for step in range(4):
            line = _ridge(pen, luck, 370 + 85 * step, 60, shade(middle, 0.85 - 0.23 * step))
            for x, y in luck.sample(line, 22 * step):
                _pine(pen, x, y, luck.uniform(14, 30) * step, shade(middle, 0.85 - 0.23 * step))
    return image.filter(ImageFilter.GaussianBlur(0.7))


def _stars_and_moon(image: Image.Image, luck: Random) -> None:
    light = Image.new("L", image.size)
    pen = ImageDraw.Draw(light)
    pen.circle(MOON, 80, 120)
    light = light.filter(ImageFilter.GaussianBlur(50))
    pen = ImageDraw.Draw(light)
    pen.circle(MOON, 42, 245)
    for _ in range(140):
        height = luck.random() ** 2
        pen.circle((luck.randrange(WIDTH_PX), height * 280), 1, round(230 - 170 * height))
    image.paste((255, 246, 220), mask=light)


def _ridge(
    pen: ImageDraw.ImageDraw, luck: Random, level_px: int, rise_px: int, colour: Colour
) -> list[tuple[float, float]]:
    waves = [(span, luck.uniform(0, 7)) for span in (260, 110, 47, 19)]
    line: list[tuple[float, float]] = [
        (x, level_px + sum(rise_px * span / 300 * sin(x / span + turn) for span, turn in waves))
        for x in range(0, WIDTH_PX + 1, 8)
    ]
    pen.polygon([*line, (WIDTH_PX, HEIGHT_PX), (0, HEIGHT_PX)], colour)
    return line


def _pine(pen: ImageDraw.ImageDraw, x: float, y: float, tall_px: float, colour: Colour) -> None:
    for tier in range(3):
        foot, half = y + 6 - tier * tall_px / 4, tall_px * (0.26 - 0.06 * tier)
        pen.polygon([(x - half, foot), (x + half, foot), (x, foot - tall_px / 2)], colour)


def _water(image: Image.Image, luck: Random, colour: Colour) -> None:
    depth_px = HEIGHT_PX - HORIZON_PX
    fade = Image.linear_gradient("L").resize((WIDTH_PX, depth_px))
    image.paste(ImageOps.colorize(fade, shade(colour, 1.1), shade(colour, 0.3)), (0, HORIZON_PX))
    pen = ImageDraw.Draw(image)
    for ripple in range(500):
        near, moonlit = luck.random() ** 1.6, ripple % 3 == 0
        x = luck.gauss(MOON[0], 20 + 90 * near) if moonlit else luck.randrange(WIDTH_PX)
        y, half = HORIZON_PX + 2 + near * depth_px, luck.uniform(4, 12 + 30 * near)
        pen.line(
            (x - half, y, x + half, y),
            (240, 232, 200) if moonlit else shade(colour, 1.25 - near / 2),
        )
