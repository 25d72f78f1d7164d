"""One fight in either game's terms, so that a test of the shared vocabulary is written once.

Everyone has 100 Vigor or UP, no VIT, and a Blow that deals 5. Attacks hit unless told to miss.
"""

from itertools import count
from types import MappingProxyType

from tests.support.table import MemoryTable

FULL = 100


def trigger(on, *effects, **terms):
    return {"on": on, "effects": effects, **terms}


class Fighter:
    def __init__(self, arena, character, sitter):
        self.arena, self.id, self.sitter = arena, character, sitter

    seen = property(lambda self: self.arena.gm.view["characters"][self.id])
    lost = property(lambda self: FULL - self.seen[self.arena.health])
    lasting = property(lambda self: {e["name"]: e["lasts"] for e in self.seen.get("lasting", ())})

    def do(self, kind, /, **fields):
        return self.sitter.do(kind, character=self.id, **fields)

    def gm(self, kind, /, **fields):
        return self.arena.gm.do(kind, character=self.id, **fields)

    def options(self, kind):
        own = (o for o in self.sitter.view["options"] if o["command"].get("character") == self.id)
        return [option for option in own if option["command"]["type"] == kind]

    def option_for(self, power):
        options = self.options(self.arena.verb)
        return next(option for option in options if option["command"][self.arena.noun] == power)

    def command(self, power, target=None, **fields):
        aim = {"target": target.id} if target else {}
        return (
            {"type": self.arena.verb, "character": self.id, self.arena.noun: power} | aim | fields
        )

    def uses(self, power, target=None, misses=False, **fields):
        self.arena.teach(self, power)
        self.arena.attack(self, self.command(power, target, **fields), misses)

    def tries(self, power, target=None, **fields):
        self.arena.teach(self, power)
        return self.sitter.tries(self.arena.verb, **self.command(power, target, **fields))

    def strikes(self, target, misses=False):
        self.uses("blow", target, misses)

    def suffers(self, amount):
        self.gm("deal_damage", amount=amount)

    def bears(self, **fields):
        """Gives it a feature, or a card that is always on."""
        return self.arena.bear(self, self.arena.talent(**fields))

    def reacts(self):
        self.sitter.send(self.options("react")[0]["command"])

    def declines(self):
        self.sitter.send(self.options("decline")[0]["command"])


class Arena:
    """Ana plays the hero and Ben the friend. The GM has the foe."""

    dummy = "dummy"

    def __init__(self):
        self.table, self._ids = MemoryTable(self.game), count(1)
        self.gm, self.ana, self.ben = self.table.gm, self.table.join("Ana"), self.table.join("Ben")
        self.gm.do("change_settings", settings={"player_dice": True})
        self.gm.do("save_content", content=self.basics)
        self.fighters = []
        self.hero, self.friend = self.add("Hero", self.ana), self.add("Friend", self.ben)
        self.foe = self.add("Foe")

    def add(self, name, sitter=None, template=None, **fields):
        made = {"template": template or self.dummy, "name": name, "owner": sitter and sitter.seat}
        self.fighters.append(
            Fighter(self, self.gm.do("add_character", **made, **fields), sitter or self.gm)
        )
        return self.fighters[-1]

    def save(self, kind, name, entry):
        key = f"{name.lower()}-{next(self._ids)}"
        self.gm.do("save_content", content={kind: {key: {"name": name} | entry}})
        return key

    def lay_out(self, squares):
        self.map = self.gm.do("add_map", name="Field", columns=20, rows=20)
        self.gm.do("show_map", map=self.map)
        for fighter, square in squares.items():
            fighter.gm("place", map=self.map, at=square)

    def told(self, sitter=None):
        return [item["text"] for item in (sitter or self.gm).feed]

    def heard(self, words, sitter=None):
        return [text for text in self.told(sitter) if words in text]


class EpochArena(Arena):
    no_roll = MappingProxyType({"trial": None})
    game, health, verb, noun, powers, end = (
        "epoch",
        "vigor",
        "act",
        "action",
        "actions",
        "end_moment",
    )

    @property
    def basics(self):
        blow = self._action([self.harm(5)], {"range_ft": 5, "everyone": True})
        dummy = {"name": "Dummy", "vigor": FULL, "ward": 2, "items": {"knife": 1}}
        return {"actions": {"blow": {"name": "Blow"} | blow}, "templates": {self.dummy: dummy}}

    def harm(self, amount, **terms):
        return {"type": "damage", "dice": str(amount), **terms}

    def mend(self, amount, **terms):
        return {"type": "heal", "dice": str(amount), **terms}

    def state(self, name="Marked", **fields):
        return {"condition": self.save("conditions", name, {"lasts": "moment"} | fields)}

    def inflict(self, state=None, **terms):
        return {"type": "gain", **(state or self.state()), **terms}

    def gift(self, **fields):
        return {"type": "give", "kind": "features", "id": self.talent(name="Gift", **fields)}

    def use_of_a_blow(self):
        return {"type": "use", "action": "blow"}

    def power(self, *effects, hostile=True, **fields):
        plain = {"ap": 0, "target": "anyone", "effects": effects} | fields
        return self.save("actions", "Power", self._action(effects, fields) if hostile else plain)

    def _action(self, effects, fields):
        when = {"when": "success"} if fields.get("trial", True) else {}
        return {
            "ap": 0,
            "attack": True,
            "target": "enemy",
            "range_ft": 30,
            "trial": {"skill": "arms", "against": "ward"},
            "effects": [when | effect for effect in effects],
        } | fields

    def talent(self, name="Talent", **fields):
        return self.save("features", name, fields)

    def bear(self, fighter, key):
        fighter.gm("award", kind="features", id=key)

    def teach(self, fighter, power):
        if power != "blow":
            fighter.gm("award", kind="actions", id=power)

    def attack(self, fighter, command, misses):
        rolls = "trial" in self.gm.view["pack"]["actions"][command["action"]]
        fighter.sitter.send({"dice": [1 if misses else 20] * 8 if rolls else []} | command)

    def begin(self, first):
        self.gm.do("begin_moment", kind="combat", surprised=[])
        self.go_to(first)

    @property
    def round(self):
        return self.gm.view["moment"]["round"]

    def go_to(self, fighter):
        """Plays on to its next Turn."""
        if up := self.gm.view["moment"]["turn"]:
            self.gm.do("end_turn", character=up)
        while fighter.id not in self.gm.view["moment"]["waiting"]:
            self.gm.do("end_phase")
        fighter.do("take_turn")


class UntoldArena(Arena):
    no_roll = MappingProxyType({"roll": None})
    game, health, verb, noun, powers, end = (
        "untold",
        "up",
        "play_card",
        "card",
        "cards",
        "end_combat",
    )

    @property
    def basics(self):
        cards = {
            "frame": {"name": "Frame", "kind": "minion", "up": 1},
            "blow": {"name": "Blow"} | self._card([self.harm(5)], {"range": "touch"}),
        }
        dummy = {"name": "Dummy", "up": FULL, "cards": ["frame", "blow"]}
        return {"cards": cards, "templates": {self.dummy: dummy}}

    def harm(self, amount, **terms):
        return {"type": "damage", "mag": amount, **terms}

    def mend(self, amount, **terms):
        return {"type": "heal", "mag": amount, **terms}

    def state(self, name="Marked", **fields):
        return {"card": self.save("cards", name, {"kind": "bane"} | fields)}

    def inflict(self, state=None, **terms):
        return {"type": "bestow", **(state or self.state()), **terms}

    def gift(self, **fields):
        return {"type": "give", "kind": "cards", "id": self.talent(name="Gift", **fields)}

    def use_of_a_blow(self):
        return {"type": "use", "card": "blow"}

    def power(self, *effects, hostile=True, **fields):
        plain = {"up": 1, "action": "standard", "range": "near", "effects": effects} | fields
        return self.save("cards", "Power", self._card(effects, fields) if hostile else plain)

    def _card(self, effects, fields):
        roll = {"attack": "body", "defence": "body"}
        usual = {"up": 1, "action": "standard", "range": "near", "roll": roll, "effects": effects}
        return usual | fields

    def talent(self, name="Talent", **fields):
        return self.save("cards", name, {"up": 1, "duration": "constant"} | fields)

    def bear(self, fighter, key):
        fighter.gm("award", cards=[key])
        if not self.gm.view["pack"]["cards"][key].get("hot"):
            fighter.gm("restore", card=key, waive=True)

    def teach(self, fighter, power):
        if power not in fighter.seen["sheet"]["owned"]:
            self.bear(fighter, power)

    def attack(self, fighter, command, misses):
        own, theirs = (1, 20) if misses else (20, 1)
        pairs = [own, theirs] if fighter.sitter is self.gm else [own]
        fighter.sitter.send({"dice": pairs * 8} | command)
        for wait in self.gm.view["waiting"]:
            if wait["kind"] == "answer":
                self.gm.do("pass", character=wait["character"], dice=[theirs])

    def begin(self, first):
        self.gm.do("begin_combat")
        order = sorted(self.fighters, key=lambda fighter: fighter is not first)
        for place, fighter in enumerate(order):
            self.gm.tries("set_initiative", character=fighter.id, total=50 - place)

    @property
    def round(self):
        return self.gm.view["combat"]["round"]

    def go_to(self, fighter):
        """Plays on to its next turn."""
        self.gm.do("end_turn", character=self.gm.view["combat"]["turn"])
        while (up := self.gm.view["combat"]["turn"]) != fighter.id:
            self.gm.do("end_turn", character=up)


ARENAS = {"epoch": EpochArena, "untold": UntoldArena}
