"""A table with a player, on which a test sets up a fight for the tactician."""

import msgspec

from tests.support.table import MemoryTable, as_json
from untold_protocol.tactics import ProposeTurns
from untold_server.rules.tactics.proposals import propose


class Arena:
    def __init__(self, game, seed=0, mapped=False):
        self.table = MemoryTable(game, seed)
        self.gm, self.ana, self.map = self.table.gm, self.table.join("Ana"), None
        if mapped:
            self.map = self.gm.do("add_map", name="Yard", columns=20, rows=12)
            self.gm.do("show_map", map=self.map)

    def hero(self, template, at=None, **fields):
        return self.add(template, at, owner=self.ana.seat, **fields)

    def add(self, template, at=None, **fields):
        who = self.gm.do("add_character", template=template, **fields)
        if at:
            self.gm.do("place", character=who, map=self.map, at=at)
        return who

    def wall(self, start, end, kind="wall"):
        self.gm.do("add_wall", map=self.map, kind=kind, **{"from": start, "to": end})
        self.gm.do("set_vision", map=self.map, on=True)

    def gm_phase(self):
        self.gm.do("begin_moment", kind="combat", surprised=[])
        self.gm.do("end_phase")

    def combat(self, *order):
        self.gm.do("begin_combat")
        for place, who in enumerate(order):
            self.gm.do("set_initiative", character=who, total=20 - place)

    def proposal(self, **fields):
        query = msgspec.convert(fields, ProposeTurns)
        return as_json(propose(self.table.referee.game, self.table.state, query))

    def says(self, who, **fields):
        [turn] = self.proposal(characters=[who], **fields)["turns"]
        return [step["says"] for step in turn["steps"] if step["says"]]

    def auto(self, *characters, **fields):
        """What the feed then tells the GM."""
        told = len(self.gm.feed)
        self.gm.do("auto_turn", characters=characters, **fields)
        return " ".join(item["text"] for item in self.gm.feed[told:])

    def of(self, who):
        return self.gm.view["characters"][who]
