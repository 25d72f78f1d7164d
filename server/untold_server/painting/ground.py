"""Painting what a map's things stand on."""

from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

SQUARE_PX = 80
Colour = tuple[int, int, int]
Plan = list[list[str]]


def shade(colour: Colour, by: float) -> Colour:
    red, green, blue = (min(255, round(part * by)) for part in colour)
    return red, green, blue


class Ground:
    def __init__(self, plan: Plan, luck: Random) -> None:
        self._plan = plan
        self._luck = luck
        self._size = len(plan[0]) * SQUARE_PX, len(plan) * SQUARE_PX
        coarse = Image.blend(self._noise(110), self._noise(26), 0.4)
        self._mottle = Image.blend(coarse, self._noise(3), 0.22)

    def paint(self) -> Image.Image:
        image = self._texture((14, 15, 20), (44, 44, 52))
        image.paste(self._texture((52, 86, 42), (124, 150, 72)), mask=self._mask(".,~="))
        image.paste(self._texture((104, 80, 52), (186, 156, 108)), mask=self._ragged(","))
        paved = "_~" if any("_" in row for row in self._plan) else ""
        self._courses(image, paved, (152, 146, 136), across=2, down=2)
        image.paste((66, 62, 48), mask=self._ragged("~", 100, bridged=True))
        image.paste((126, 170, 168), mask=self._ragged("~", 122, bridged=True))
        water = self._texture((20, 66, 92), (74, 140, 156))
        image.paste(water, mask=self._ragged("~", 134, bridged=True))
        self._courses(image, "=", (146, 104, 62), across=1, down=4)
        shadow = self._mask("#").filter(ImageFilter.GaussianBlur(SQUARE_PX / 5))
        image.paste((0, 0, 0), mask=shadow)
        self._courses(image, "#", (58, 58, 68), across=2, down=3)
        grain = Image.merge("RGB", [self._mottle] * 3)
        return Image.blend(image, ImageChops.overlay(image, grain), 0.35)

    def _noise(self, cell_px: int) -> Image.Image:
        across, down = (side // cell_px + 2 for side in self._size)
        cells = Image.frombytes("L", (across, down), self._luck.randbytes(across * down))
        return cells.resize(self._size, Image.Resampling.BICUBIC)

    def _texture(self, dark: Colour, light: Colour) -> Image.Image:
        return ImageOps.colorize(self._mottle, dark, light)

    def _mask(self, letters: str, bridged: bool = False) -> Image.Image:
        def holds(row: list[str], letter: str) -> bool:
            return letter in letters or (bridged and letter == "=" and "#" not in row)

        squares = bytes(255 * holds(row, letter) for row in self._plan for letter in row)
        small = Image.frombytes("L", (len(self._plan[0]), len(self._plan)), squares)
        return small.resize(self._size, Image.Resampling.NEAREST)

    def _ragged(self, letters: str, level: int = 124, bridged: bool = False) -> Image.Image:
        """The squares' outline, worn round and uneven."""
        soft = self._mask(letters, bridged).filter(ImageFilter.GaussianBlur(SQUARE_PX / 2.5))
        rough = Image.blend(soft, self._mottle, 0.35)
        return rough.point(lambda value: max(0, min(255, (value - level) * 30)))

    def _courses(
        self, image: Image.Image, letters: str, colour: Colour, across: int, down: int
    ) -> None:
        """Stones or planks, each course set half a piece along from the last."""
        layer = Image.new("RGB", self._size, shade(colour, 0.45))
        pen, width, height = ImageDraw.Draw(layer), SQUARE_PX / across, SQUARE_PX / down
        for course in range(len(self._plan) * down):
            for piece in range(len(self._plan[0]) * across + 1):
                left, top = (piece - course % 2 / 2) * width, course * height
                box = left + 1, top + 1, left + width - 2, top + height - 2
                pen.rounded_rectangle(box, 3, shade(colour, self._luck.uniform(0.85, 1.12)))
        image.paste(layer, mask=self._mask(letters))
