"""What the costliest effects take to decide and encode, as a crowd grows to the table's limit."""

import json
from time import process_time
from typing import Any

from benchmarks.figures import table
from untold_protocol import limits
from untold_server.live.node.system import SystemChance
from untold_server.packs import starter_pack
from untold_server.rules.registry import REFEREES
from untold_server.rules.table.reuse import Cache, using
from untold_server.rules.table.state import HOST

CROWDS = (10, 50, limits.CHARACTERS - 1)
SIDE = 20
AREA = {"shape": "burst", "feet": 100, "hits": "enemies"}
THORNS = {"epoch": {"type": "damage", "dice": "1"}, "untold": {"type": "damage", "mag": 9}}
Json = dict[str, Any]


def content(game: str) -> Json:
    """A caster with an aura and an area that takes the whole map, and a crowd with thorns."""
    harm = THORNS[game]
    triggers = [{"on": "hit", "effects": [harm]}]
    if game == "epoch":
        aura = {"feet": 30, "condition": "unnerved"}
        trial = {"skill": "arms", "against": "ward"}
        blast = {"moments": ["outside"], "attack": True, "trial": trial, "effects": [harm]}
        return {
            "actions": {"blast": {"name": "Blast", "area": AREA} | blast},
            "features": {
                "thorns": {"name": "T", "triggers": triggers},
                "aura": {"name": "A", "aura": aura},
            },
            "templates": {
                "caster": {"name": "C", "vigor": 1000, "actions": ["blast"], "features": ["aura"]},
                "crowd": {"name": "M", "vigor": 99, "features": ["thorns"]},
            },
        }
    blast = {"up": 1, "action": "standard", "range": "far", "effects": [harm]}
    return {
        "cards": {
            "blast": {"name": "Blast", "area": AREA, "aura": {"feet": 30, "card": "rattled"}}
            | blast,
            "thorns": {"name": "T", "up": 1, "triggers": triggers},
        },
        "templates": {
            "caster": {"name": "C", "up": 1000, "cards": ["ghoul", "blast"]},
            "crowd": {"name": "M", "up": 99, "cards": ["ghoul", "thorns"]},
        },
    }


class Table:
    def __init__(self, game: str) -> None:
        self.referee = REFEREES[game]
        first = self.referee.open("A table", starter_pack(game), SystemChance(), 0)
        self.state = self.referee.apply(self.referee.blank, first)
        self.cpu_ms = 0.0

    def do(self, kind: str, /, **fields: Any) -> str:
        command = self.referee.parse(json.dumps({"type": kind, **fields}).encode())
        began = process_time()
        entry = self.referee.decide(self.state, HOST, command, SystemChance(), 0)
        self.referee.encode(entry)
        self.cpu_ms = 1000 * (process_time() - began)
        self.state = self.referee.apply(self.state, entry)
        return entry.created or ""


def measure(game: str, crowd: int) -> list[str]:
    play = Table(game)
    play.do("save_content", content=content(game))
    field = play.do("add_map", name="Field", columns=SIDE, rows=SIDE)
    play.do("show_map", map=field)
    foes = [play.do("add_character", template="crowd", name="M") for _ in range(crowd)]
    play.do("place_group", characters=foes, map=field, at=[SIDE // 2, SIDE // 2])
    for foe in foes if game == "untold" else ():
        play.do("always_pass", character=foe, on=True)
    caster = play.do("add_character", template="caster", side="party")
    play.do("place", character=caster, map=field, at=[0, 0])
    play.do("place", character=caster, map=field, at=[SIDE // 2, SIDE // 2])
    aura_ms = play.cpu_ms
    kind, noun = ("act", "action") if game == "epoch" else ("play_card", "card")
    play.do(kind, character=caster, to=[SIDE // 2, SIDE // 2], **{noun: "blast"})
    return [game, str(crowd), f"{aura_ms:.1f}", f"{play.cpu_ms:.1f}"]


def report() -> str:
    with using(Cache()):
        rows = [measure(game, crowd) for game in REFEREES for crowd in CROWDS]
    heads = ["Game", "Crowd", "An aura walks in, ms", "An area hits all, and all answer, ms"]
    return table(heads, rows)
