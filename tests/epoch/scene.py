"""A table set for Epoch, whose characters do things by name. The GM rolls their real dice."""

from tests.support.table import MemoryTable

HIT, MISS = 20, 1


class Figure:
    """A character. What it is asked to do is sent by whoever plays it."""

    def __init__(self, scene, character, player):
        self.scene, self.id, self.player = scene, character, player

    def __getitem__(self, field):
        return self.scene.gm.view["characters"][self.id].get(field)

    def do(self, kind, /, **fields):
        return self.player.do(kind, character=self.id, **fields)

    def asks(self, kind, /, **fields):
        """The code of the refusal, if there is one."""
        return self.player.tries(kind, character=self.id, **fields)

    def overrule(self, kind, /, **fields):
        self.scene.gm.do(kind, character=self.id, **fields)

    def goes(self):
        self.do("take_turn")
        return self

    def ends(self):
        self.do("end_turn")

    def uses(self, action, target=None, *dice, **fields):
        self.do("act", action=action, target=target and target.id, dice=dice, **fields)
        return self

    def tries(self, action, target=None, *dice, **fields):
        return self.asks("act", action=action, target=target and target.id, dice=dice, **fields)

    def looks(self, face):
        self.do("look", dice=[face])

    def offers(self, action=None):
        """Its player's options to act with it."""
        return [
            option
            for option in self.player.view["options"]
            if (command := option["command"])["type"] == "act"
            and command["character"] == self.id
            and action in (None, command["action"])
        ]

    def option(self, kind):
        commands = [option["command"] for option in self.player.view["options"]]
        return next(c for c in commands if c["type"] == kind and c.get("character") == self.id)

    def is_seen_by(self, sitter):
        return self.id in sitter.view["characters"]


class Scene:
    """Ana plays Wren and Ben plays Hadrik. Anyone else has yet to be added."""

    def __init__(self):
        self.table = MemoryTable("epoch")
        self.gm, self.spectator = self.table.gm, self.table.spectator
        self.ana, self.ben = self.table.join("Ana"), self.table.join("Ben")
        self.set(player_dice=True)
        self.wren, self.hadrik = self.add("wren", self.ana), self.add("hadrik", self.ben)

    def add(self, template, player=None, **fields):
        owner = player and player.seat
        character = self.gm.do("add_character", template=template, owner=owner, **fields)
        return Figure(self, character, player or self.gm)

    def set(self, **settings):
        self.gm.do("change_settings", settings=settings)

    def begin(self, kind="combat", **fields):
        self.gm.do("begin_moment", kind=kind, **fields)

    def end_phase(self, **fields):
        self.gm.do("end_phase", **fields)

    def next_round(self, **fields):
        if self.moment["phase"] == "player":
            self.end_phase()
        self.end_phase(**fields)

    def lay_out(self, squares):
        """Shows a map 20 squares wide, with each figure on its square."""
        self.map = self.gm.do("add_map", name="Field", columns=20, rows=20)
        self.gm.do("show_map", map=self.map)
        for figure, square in squares.items():
            figure.overrule("place", map=self.map, at=square)

    @property
    def moment(self):
        return self.gm.view["moment"]

    @property
    def tracks(self):
        return self.moment["progress"]["value"], self.moment["peril"]["value"]

    @property
    def last_roll(self):
        return next(item for item in reversed(self.gm.feed) if "total" in item)


def told(sitter):
    return [item["text"] for item in sitter.feed]
