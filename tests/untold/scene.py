"""A table of Untold, with words for what happens at it."""

import re

from tests.support.table import MemoryTable


class Actor:
    """A character, and whoever plays it."""

    def __init__(self, cove, sitter, character):
        self.cove, self.sitter, self.id = cove, sitter, character

    def __repr__(self):
        return self.seen["name"]

    view = property(lambda self: self.sitter.view)
    seen = property(lambda self: self.view["characters"][self.id])
    sheet = property(lambda self: self.seen["sheet"])
    up = property(lambda self: self.seen["up"])
    buffer = property(lambda self: self.seen["buffer"])
    vit = property(lambda self: self.seen["vit"])
    numbers = property(lambda self: (self.up, self.buffer, self.vit))
    marks = property(lambda self: self.seen.get("marks", []))
    fate = property(lambda self: self.seen.get("fate"))

    def bonus(self, bonus):
        return self.sheet["bonuses"][bonus]

    def boost(self, aspect):
        return self.sheet["boost"][aspect]

    def option(self, label):
        mine = (o for o in self.view["options"] if o["command"].get("character") == self.id)
        return next(option for option in mine if option["label"] == label)

    def heard(self, words):
        """The latest feed item that has these words."""
        found = [item for item in self.sitter.feed if words in item["text"]]
        assert found, "\n".join(item["text"] for item in self.sitter.feed)
        return found[-1]

    def knows(self, words):
        return self.sitter.knows(words)

    def sends(self, command):
        return self.sitter.send(command)

    def refusal(self, command):
        return self.sitter.tries(command["type"], **command)

    def does(self, kind, **fields):
        self.sitter.do(kind, character=self.id, **fields)

    def tries(self, kind, **fields):
        return self.sitter.tries(kind, character=self.id, **fields)

    def gm(self, kind, **fields):
        """The GM does this to the character, or for it."""
        self.cove.gm(kind, character=self.id, **fields)

    def rolls(self, aspect, *faces):
        self.does("roll_initiative", aspect=aspect, dice=faces)

    def plays(self, card, target=None, **fields):
        self.does("play_card", card=card, target=target and target.id, **fields)

    def tries_card(self, card, target=None, **fields):
        return self.tries("play_card", card=card, target=target and target.id, **fields)

    def attacks(self, card, target, faces, **fields):
        self.plays(card, target, dice=faces[:1], **fields)
        target.does("pass", dice=faces[1:])

    def hits(self, card, target, **fields):
        self.attacks(card, target, [20, 1], **fields)

    def misses(self, card, target, **fields):
        self.attacks(card, target, [1, 20], **fields)

    def suffers(self, damage):
        self.gm("deal_damage", amount=damage)

    def downgrades(self, card, lower=False):
        self.does("downgrade", card=card, lower=lower)

    def ends_turn(self, *faces):
        self.does("end_turn", dice=faces)

    def builds(self, *cards):
        built = self.sitter.do("build_character", name="Kai", cards=cards)
        return Actor(self.cove, self.sitter, built)


class Cove:
    """Toa, played by Ana, and the ghoul."""

    def __init__(self):
        self.table, self.actors = MemoryTable("untold"), {}
        self.gm = self.table.gm.do
        self.set(player_dice=True)
        self.toa, self.ghoul = self.add("toa", "Ana"), self.add("ghoul")

    view = property(lambda self: self.table.gm.view)
    combat = property(lambda self: self.view["combat"])
    turn = property(lambda self: self.actors.get(self.combat["turn"]))
    order = property(lambda self: [self.actors[p["character"]] for p in self.combat["order"]])

    @property
    def waiting(self):
        return [(wait["kind"], self.actors[wait["character"]]) for wait in self.view["waiting"]]

    def add(self, template, player=None, **fields):
        sitter = self.table.join(player) if player else self.table.gm
        character = sitter.do("add_character", template=template, **fields)
        self.actors[character] = Actor(self, sitter, character)
        return self.actors[character]

    def set(self, **settings):
        self.gm("change_settings", settings=settings)

    def gives(self, actor, key, card):
        """A homebrew card."""
        self.gm("save_content", content={"cards": {key: card}})
        actor.gm("award", cards=[key])

    def fight(self, **rolls):
        """Each character's Aspect and face."""
        self.gm("begin_combat")
        for name, roll in rolls.items():
            getattr(self, name).rolls(*roll)

    def end_turns(self, count):
        """Gives whose they were."""
        ended = []
        for _ in range(count):
            ended.append(self.turn)
            self.turn.ends_turn()
        return ended

    def why_not(self, kind, **fields):
        return self.table.gm.refusal(kind, **fields).message

    def told_to_players(self):
        """Every byte, but for the feed's random ids."""
        frames = self.toa.sitter.frames + self.table.spectator.frames
        return [re.sub(rb'"id":"\w+","at_ms"', b"", frame) for frame in frames]
