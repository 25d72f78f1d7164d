"""From a plan to a picture: the ground, the things on it, then the light."""

from random import Random

from PIL import Image, ImageChops, ImageFilter, ImageOps

from untold_server.painting.drawing import Drawing
from untold_server.painting.ground import SQUARE_PX, Ground, Plan, shade
from untold_server.painting.things import SHEET_SQUARES, THINGS, sheet_of

SHADOW_PX = 7
FIRELIGHT_SQUARES = 9


def paint(drawing: Drawing) -> Image.Image:
    luck = Random(drawing.name)
    image = Ground(_bare(drawing), luck).paint()
    fires = []
    for row, letters in enumerate(drawing.plan):
        for column, letter in enumerate(letters):
            if letter in THINGS:
                _stand(image, sheet_of(letter, luck), column, row)
            if letter == "f":
                fires.append((column, row))
    return _lit(image, drawing.gloom, fires)


def _bare(drawing: Drawing) -> Plan:
    """The plan with each thing replaced by the nearest ground along its row."""

    def ground(row: str, column: int) -> str:
        if row[column] not in THINGS:
            return row[column]
        near = row[column : column + 3].split("#")[0] + row[column::-1]
        return next(letter for letter in near if letter in ".,_=")

    return [[ground(row, column) for column in range(len(row))] for row in drawing.plan]


def _corner(column: int, row: int, squares: int) -> tuple[int, int]:
    """Of a sheet this many squares wide, centred on the square."""
    return (column - squares // 2) * SQUARE_PX, (row - squares // 2) * SQUARE_PX


def _stand(image: Image.Image, sheet: Image.Image, column: int, row: int) -> None:
    left, top = _corner(column, row, SHEET_SQUARES)
    shadow = sheet.getchannel("A").filter(ImageFilter.GaussianBlur(SHADOW_PX))
    image.paste((0, 0, 0), (left + SHADOW_PX, top + SHADOW_PX), shadow.point(lambda a: a * 0.6))
    image.paste(sheet, (left, top), sheet)


def _lit(image: Image.Image, gloom: float, fires: list[tuple[int, int]]) -> Image.Image:
    light = Image.new("RGB", image.size, shade((235, 245, 255), 1 - gloom / 1.5))
    falloff = ImageOps.invert(Image.radial_gradient("L")).point(lambda v: max(0, v - 76) ** 2 / 126)
    glow = falloff.resize((FIRELIGHT_SQUARES * SQUARE_PX,) * 2, Image.Resampling.BILINEAR)
    for column, row in fires:
        corner = _corner(column, row, FIRELIGHT_SQUARES)
        light.paste((255, 240, 205), corner, glow)
        image.paste((255, 170, 70), corner, glow.point(lambda v: v * 0.22))
    return ImageChops.multiply(image, light)
