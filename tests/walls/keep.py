from msgspec import convert

from tests.support.table import MemoryTable, as_json
from untold_protocol.measuring import AskReach, AskRoute, Measure
from untold_server.rules.table.maps import measuring
from untold_server.rules.table.sight import sight_of

CAST = {"epoch": ("wren", "bandit"), "untold": ("nalu", "ghoul")}
QUERIES = {"reach": AskReach, "route": AskRoute, "measure": Measure}
GRID = {"square_px": 100, "left_px": 0, "top_px": 0}


class Keep(MemoryTable):
    """Two rooms of 6 by 8 squares. Ana's hero is in the west one, and a foe in the east.

    A wall runs down between them, with a closed door in row 3.
    """

    def __init__(self, game, seed=0):
        super().__init__(game, seed)
        self.ana = self.join("Ana")
        picture = {"picture": "0" * 32, "seal": "5ea1" * 8, "width_px": 1200, "height_px": 800}
        self.map = self.gm.do("add_picture_map", name="Keep", grid=GRID, vision=True, **picture)
        self.wall([6, 0], [6, 8])
        self.door = self.wall([6, 3], [6, 4], "door")
        self.hero = self.ana.do("add_character", template=CAST[game][0])
        self.foe = self.gm.do("add_character", template=CAST[game][1], offstage=True)
        self.gm.do("show_map", map=self.map)
        self.place(self.hero, 2, 3)
        self.place(self.foe, 9, 3)

    def edit(self, kind, start, end, /, **fields):
        return self.gm.do(kind, map=self.map, to=end, **fields, **{"from": start})

    def wall(self, start, end, kind="wall"):
        return self.edit("add_wall", start, end, kind=kind)

    def place(self, character, column, row):
        self.gm.do("place", character=character, map=self.map, at=[column, row])

    def open(self, door=None, on=True):
        self.gm.do("set_door", map=self.map, wall=door or self.door, open=on)

    def walk(self, column, row, sitter=None, **more):
        """The hero's plain move, and its refusal if it meets one."""
        sitter = sitter or self.ana
        command = self.drag(sitter)["command"]
        return sitter.refusal(command["type"], **command, to=[column, row], **more)

    def drag(self, sitter):
        (option,) = (
            o
            for o in sitter.view["options"]
            if o.get("drag") and o["command"]["character"] == self.hero
        )
        return option

    def ask(self, sitter, kind, **fields):
        query, sight = convert(fields, QUERIES[kind]), sight_of(self.state, sitter.viewer)
        return as_json(getattr(measuring, kind)(self.state, sight, query))

    def chart(self, sitter=None):
        return (sitter or self.ana).view["atlas"]["maps"][self.map]

    def at(self, character):
        return self.gm.view["characters"][character].get("at")

    def sees(self, character):
        return character in self.ana.view["characters"]

    def fogged(self, column, row):
        return bool(int(self.chart()["fog"][row], 16) >> column & 1)

    def in_sight(self, column, row):
        return bool(int(self.chart()["sight"]["squares"][row], 16) >> column & 1)

    def known_walls(self):
        return sorted((w["from"], w["to"], w["kind"]) for w in self.chart()["walls"].values())
