"""Homebrew drawn at random from the pack's own types, so that no word of it is left out."""

from functools import cache
from random import Random

from msgspec import inspect

from untold_server.rules.pack_file import BadPack, convert_pack
from untold_server.rules.pack_file.shapes import shape_of, unwrap
from untold_server.rules.registry import REFEREES

WHILE_BORNE = ("triggers", "aura", "resists", "immune", "vulnerable")
PLAYED = ("effects", "area", "limit")
AIMED = {"ap": 1, "target": "anyone", "range_ft": 30}
TRIAL = {"attack": True, "trial": {"skill": "arms", "against": "ward"}}
POWER = {"up": 1, "action": "standard", "range": "near", "boost": "body"}
ROLL = {"roll": {"attack": "body", "defence": "body"}}

# For each entry: its kind, its role, what it is given, and which of its fields are drawn.
PLANS = {
    "epoch": [
        *[("conditions", "state", {"lasts": "moment"}, WHILE_BORNE)] * 3,
        *[("actions", "power", AIMED, PLAYED), ("actions", "power", AIMED | TRIAL, PLAYED)] * 3,
        *[("features", "talent", {}, WHILE_BORNE)] * 6,
        *[("items", "gear", {"weapon": {"attribute": "brawn", "dice": "1d8"}}, WHILE_BORNE)] * 2,
    ],
    "untold": [
        *[("cards", "state", {"kind": kind}, WHILE_BORNE) for kind in ("bane", "bane", "aid")],
        *[("cards", "power", POWER, PLAYED), ("cards", "power", POWER | ROLL, PLAYED)] * 2,
        ("cards", "power", POWER | {"hot": True, "action": "free"}, PLAYED),
        ("cards", "power", POWER | {"hot": True, "duration": "round"}, PLAYED + WHILE_BORNE),
        *[("cards", "talent", {"up": 1, "duration": "constant"}, WHILE_BORNE)] * 6,
    ],
}
BODIES = {
    "epoch": lambda held: {
        "vigor": 30,
        "items": {"bow": 1} | {key: 1 for kind, key in held if kind == "items"},
        "features": [key for kind, key in held if kind == "features"],
        "actions": [key for kind, key in held if kind == "actions"],
    },
    "untold": lambda held: {"up": 40, "cards": ["ghoul", "body-2", *(key for _, key in held)]},
}
SUMMONED = {"epoch": "granary-rat", "untold": "ghost-crab"}


class Drawing:
    def __init__(self, game, seed):
        self.game, self.random = REFEREES[game].game, Random(f"pack {seed}")
        self.ids = {"templates": [SUMMONED[game]]}
        self.plans = {f"{plan[1]}-{n}": plan for n, plan in enumerate(PLANS[game])}
        for key, (kind, *_) in self.plans.items():
            self.ids.setdefault(kind, []).append(key)
        self.content = {kind: {} for kind in self.ids}
        for key, (kind, _, given, _) in self.plans.items():
            self.content[kind][key] = {"name": key.title()} | given

    def entry(self, key):
        """Draws again until the game's own check has nothing against it."""
        kind, _, given, drawn = self.plans[key]
        held = next(each for each in shape_of(self.game.pack).fields if each.name == kind)
        fields = [each for each in unwrap(held.type)[0].value_type.fields if each.name in drawn]
        while True:
            wanted = (f for f in fields if f.name in ("effects", "triggers") or self.often(0.3))
            made = {each.name: self.value(each.type, each.name, {}) for each in wanted}
            self.content[kind][key] = {"name": key.title()} | given | made
            if self.is_sound():
                return

    def is_sound(self):
        try:
            return not any(self.game.check_pack(convert_pack(self.content, self.game.pack)))
        except BadPack:
            return False

    def often(self, chance):
        return self.random.random() < chance

    def value(self, annotated, name, siblings):
        (shape, marks), random = unwrap(annotated), self.random
        if kind := marks.get("refers") or siblings.get(marks.get("refers_by")):
            return random.choice(self.ids[kind])
        match shape:
            case inspect.UnionType():
                members = [each for each in shape.types if not isinstance(each, inspect.NoneType)]
                return self.value(random.choice(members), name, siblings)
            case inspect.StructType():
                record = {"type": shape.tag} if shape.tag else {}
                for field in shape.fields:
                    if field.required or field.name == "kind" or self.often(0.3):
                        record[field.name] = self.value(field.type, field.name, record)
                return record
            case inspect.CollectionType():
                return [self.value(shape.item_type, name, {}) for _ in range(random.randint(1, 2))]
            case inspect.LiteralType():
                return random.choice(shape.values)
            case inspect.IntType():
                return random.choice([5, 10, 20] if name.endswith(("feet", "ft")) else [1, 2, 3, 6])
            case inspect.FloatType():
                return 0.5
            case inspect.BoolType():
                return True
        return "1d4" if marks.get("dice") else random.choice(["fire", "cold"])


@cache
def random_pack(game, seed):
    """Content to save. Its templates `brew-0` to `brew-3` hold a share of it each."""
    drawing = Drawing(game, seed)
    for key in drawing.plans:
        drawing.entry(key)
    held = [(kind, key) for key, (kind, role, *_) in drawing.plans.items() if role != "state"]
    templates = {
        f"brew-{n}": {"name": f"Brew {n}"} | BODIES[game](drawing.random.sample(held, 6))
        for n in range(4)
    }
    return drawing.content | {"templates": templates}
