import pytest

from tests.support.table import MemoryTable


class Field(MemoryTable):
    """A shown picture of 12 by 8 squares, with Ana's Wren at its left and a bandit at its right."""

    def __init__(self):
        super().__init__("epoch")
        self.ana = self.join("Ana")
        self.wren = self.ana.do("add_character", template="wren")
        self.bandit = self.gm.do("add_character", template="bandit")
        self.map = self.add_picture("Field")
        self.gm.do("show_map", map=self.map)
        self.place(self.wren, 1, 1)
        self.place(self.bandit, 9, 1)

    def add_picture(self, name):
        names = {"picture": f"{len(self.log):032x}", "seal": "5ea1" * 8}
        size = {"width_px": 1200, "height_px": 800}
        grid = {"square_px": 100, "left_px": 0, "top_px": 0}
        return self.gm.do("add_picture_map", name=name, grid=grid, **names, **size)

    def place(self, character, column, row):
        self.gm.do("place", character=character, map=self.map, at=[column, row])

    def fog(self, corner, opposite, on=True):
        self.gm.do("fog", map=self.map, to=opposite, on=on, **{"from": corner})

    def chart(self, sitter):
        return sitter.view["atlas"]["maps"][self.map]

    def at(self, character):
        return self.gm.view["characters"][character].get("at")

    def sees(self, character):
        return character in self.ana.view["characters"]


@pytest.fixture
def field():
    table = Field()
    yield table
    table.check_replay()
