"""A table filled to its stated limits, written straight into a store."""

from itertools import cycle, islice
from random import Random

from msgspec import json, to_builtins
from msgspec.structs import replace

from tests.history.long_table import BEGAN_MS, write_table
from tests.support.table import CommandChance
from untold_protocol import limits
from untold_server.packs import starter_pack
from untold_server.rules.registry import REFEREES
from untold_server.rules.table.state import HOST

LONGEST_TEXT = "🎲" * 4000
PLAYER = "Player 1"
"""The seat that owns as many characters as a player may, and is shown a tenth of the notes."""


class FullTable:
    """Each method named in `LIMITS` gives the commands that reach that limit.

    So does `walls`, which needs a map of its own.
    """

    LIMITS = ("seats", "pack", "maps", "notes", "characters", "talk")

    def __init__(self, game):
        self.referee, self._chance = REFEREES[game], CommandChance(1)
        self.state = self.referee.blank
        self._pack = starter_pack(game)
        self._created = None

    def entries(self, reached=LIMITS):
        yield self._keep(self.referee.open("A Full Table", self._pack, self._chance, BEGAN_MS))
        yield self._decide({"type": "add_seat", "name": PLAYER})
        self._player = self._created
        for limit in reached:
            yield from map(self._decide, getattr(self, limit)())

    def seats(self):
        for number in range(len(self.state.setup.seats), limits.SEATS):
            yield {"type": "add_seat", "name": f"Player {number}"}

    def pack(self):
        held = to_builtins(self._pack)
        room = limits.PACK_ENTRIES - sum(len(v) for v in held.values() if isinstance(v, dict))
        each_bytes = (limits.PACK_BYTES - len(json.encode(held))) // room
        plainest = min(held["templates"].values(), key=lambda each: len(json.encode(each)))
        extra = plainest | {"name": "Extra 000", "text": ""}
        text = "x" * (each_bytes - len(json.encode({"extra-000": extra})))
        templates = {
            f"extra-{number}": extra | {"name": f"Extra {number}", "text": text}
            for number in range(room)
        }
        yield {"type": "save_content", "content": {"templates": templates}}

    def maps(self):
        side = limits.MAP_SQUARES
        stroke = [[10_000 + step, 19_999 - step] for step in range(limits.STROKE_POINTS)]
        for number in range(limits.MAPS):
            yield {"type": "add_map", "name": f"Map {number}", "columns": side, "rows": side}
            chart = self._created
            for _ in range(limits.SKETCH_POINTS // limits.STROKE_POINTS):
                yield {"type": "add_sketch", "map": chart, "ink": "#aa3322", "points": stroke}
        yield {"type": "show_map", "map": chart}

    def walls(self):
        """Scattered over open ground, where every eye sees far, with a door before them all."""
        side, luck = limits.MAP_SQUARES, Random(1)
        yield {"type": "add_map", "name": "Moor", "columns": side, "rows": side}
        on_map = {"map": self._created}
        yield {"type": "add_wall", **on_map, "from": [99, 99], "to": [99, 100], "kind": "door"}
        for _ in range(limits.WALLS - 1):
            x, y = luck.uniform(1, side - 1), luck.uniform(1, side - 1)
            end = [x + luck.uniform(-1, 1), y + 0.7]
            yield {"type": "add_wall", **on_map, "from": [x, y], "to": end}
        yield {"type": "show_map", **on_map}
        hero = next(key for key, each in self._pack.templates.items() if each.playable)
        for number in range(limits.EYES):
            yield {"type": "add_character", "template": hero, "owner": self._player}
            square = [94 + number % 3, 98 + number // 3]
            yield {"type": "place", "character": self._created, **on_map, "at": square}
        yield {"type": "set_vision", **on_map, "on": True}

    def notes(self):
        for number in range(limits.NOTES):
            yield {"type": "save_note", "title": f"Note {number}", "text": LONGEST_TEXT}
            if number % 10 == 0:
                yield {"type": "show_note", "note": self._created, "seats": [self._player]}

    def characters(self):
        templates = islice(cycle(self._pack.templates), limits.CHARACTERS)
        for number, template in enumerate(templates):
            owner = {"owner": self._player} if number < limits.CHARACTERS_PER_PLAYER else {}
            yield {"type": "add_character", "template": template, "name": f"No. {number}", **owner}
            if shown := self.state.setup.atlas.shown:
                square = divmod(number, 20)
                yield {"type": "place", "character": self._created, "map": shown, "at": square}

    def talk(self):
        for _ in range(limits.Limits.feed_page):
            yield {"type": "say", "text": LONGEST_TEXT}

    def _decide(self, command):
        parsed = self.referee.parse(json.encode(command))
        gm = replace(HOST, seat=next(iter(self.state.setup.seats)))
        return self._keep(self.referee.decide(self.state, gm, parsed, self._chance, BEGAN_MS))

    def _keep(self, entry):
        self.state, self._created = self.referee.apply(self.state, entry), entry.created
        return entry


async def write_full_table(store, game, reached=FullTable.LIMITS):
    """Gives a `created` frame, whose keys also hold each seat's under its name."""
    return await write_table(store, REFEREES[game], FullTable(game).entries(reached))
