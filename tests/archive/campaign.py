"""Seeded play in search of every kind of event.

It mixes the moves that views offer with commands made up from their own types, and keeps those
that the referee accepts.
"""

from collections import Counter
from contextlib import suppress
from random import Random

from msgspec import inspect, json, to_builtins

from tests.support.table import START_MS, CommandChance
from untold_server.packs import starter_pack
from untold_server.rules.registry import REFEREES
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.state import viewer_at

GUESSES_A_MOVE = 12
CAST = 6
ARRIVALS = ("add_character", "add_scene", "build_character")
REGULARS = ("Ash", "Bo")
PICTURE = "0123456789abcdef0123456789abcdef"


class Campaign:
    def __init__(self, game, wanted, seed=0):
        self.referee = REFEREES[game]
        self.state = self.referee.blank
        self.entries = []
        self.missing = set(wanted)
        self._random, self._chance = Random(seed), CommandChance(seed)
        self._commands = [inspect.type_info(kind) for kind in self.referee.decides]
        self._pack = to_builtins(pack := starter_pack(game))
        self._tried = Counter()
        self._keep(self.referee.open("The Long Road", pack, self._chance, START_MS))
        self._gm = self.entries[0].created
        playable = [key for key, template in pack.templates.items() if template.playable]
        for name, template in zip(REGULARS, playable, strict=False):
            self._keep(self._decide(self._gm, {"type": "add_seat", "name": name}))
            seat = self.entries[-1].created
            self._keep(self._decide(seat, {"type": "add_character", "template": template}))

    def explore(self, moves):
        """Plays on to an event of a missing kind, or else takes it all back."""
        state, length, missing = self.state, len(self.entries), len(self.missing)
        for _ in range(moves):
            self._move()
            if len(self.missing) < missing:
                return
        self.state, self.entries = state, self.entries[:length]

    def _move(self):
        random = self._random
        guessed = [self._guess(random.choice(self._commands)) for _ in range(GUESSES_A_MOVE)]
        offered = [(self._gm, command) for command in self._options()]
        offered.sort(key=lambda move: random.random() * (1 + self._tried[_sort_of(move[1])]))
        # Mostly options, or no fight would last long enough to get anywhere.
        moves = offered[:3] + guessed if random.random() < 0.8 else guessed + offered[:3]
        lawful = [(move[1], entry) for move in moves if (entry := self._decide(*move))]
        novel = [move for move in lawful if self.missing & kinds_in([move[1]])]
        if lawful:
            command, entry = (novel or lawful)[0]
            self._tried[_sort_of(command)] += 1
            self._keep(entry)

    def _options(self):
        view = self.referee.view(self.state, viewer_at(self.state, self._gm))
        for option in view.options:
            if not option.refusal:
                command = to_builtins(option.command)
                if option.targets:
                    command["target"] = self._random.choice(option.targets)
                if option.reach_ft:
                    command["to"] = [self._random.randrange(4), self._random.randrange(4)]
                # Ending a fight is always on offer, and seldom leads anywhere.
                if "character" in command or option.primary or self._random.random() < 0.1:
                    yield command

    def _decide(self, seat, command):
        if len(self.state.play.characters) >= CAST and command["type"] in ARRIVALS:
            return None
        now_ms = START_MS + 5000 * len(self.entries)
        with suppress(Refused):
            parsed = self.referee.parse(json.encode(command))
            viewer, command_id = viewer_at(self.state, seat), self._chance.new_id()
            return self.referee.decide(self.state, viewer, parsed, self._chance, now_ms, command_id)
        return None

    def _keep(self, decided):
        entry = self.referee.decode(self.referee.encode(decided))
        self.entries.append(entry)
        self.state = self.referee.apply(self.state, entry)
        self.missing -= kinds_in([entry])

    def _guess(self, command):
        guess, setup = self._value(command, ""), self.state.setup
        owner = setup.owners.get(guess.get("character")) or self._random.choice(list(setup.seats))
        return self._gm if command.cls.gm_only else self._random.choice([self._gm, owner]), guess

    def _value(self, kind, name):
        random = self._random
        match kind:
            case inspect.Metadata():
                return self._value(kind.type, name)
            case inspect.UnionType():
                return self._value(random.choice(kind.types), name)
            case inspect.StructType():
                fields = [each for each in kind.fields if each.required or random.random() < 0.5]
                tag = {kind.tag_field: kind.tag} if kind.tag else {}
                return tag | {
                    each.encode_name: self._value(each.type, each.encode_name)
                    for each in fields
                    if each.name != "guard"
                }
            case inspect.LiteralType():
                return random.choice(kind.values)
            case inspect.BoolType():
                return random.random() < 0.5
            case inspect.IntType() if name in ("width_px", "height_px"):
                return 400
            case inspect.IntType() | inspect.FloatType():
                return max(kind.ge or 0, min(kind.le or 30, random.choice([1, 2, 3, 5, 8, 24])))
            case inspect.TupleType():
                return [self._value(each, name) for each in kind.item_types]
            case inspect.VarTupleType() if name == "cards" and random.random() < 0.7:
                return random.choice(list(self._pack["templates"].values()))["cards"]
            case inspect.VarTupleType():
                return [self._value(kind.item_type, name.removesuffix("s"))]
            case inspect.DictType():
                return self._document(name)
            case inspect.StrType():
                return random.choice(self._words(name) or ["Émile’s <b>idol</b> 🎲", "The ford"])
        return None

    def _words(self, name):
        """What a field of this name is likely to hold."""
        setup, seats = self.state.setup, list(self.state.setup.seats)
        known = {
            **dict.fromkeys(("character", "target", "before", "by"), self.state.play.characters),
            **dict.fromkeys(("owner", "to"), seats),
            "seat": seats[len(REGULARS) :],  # The GM and the first player stay to the end.
            **dict.fromkeys(("picture", "seal", "portrait"), (PICTURE,)),
            "map": setup.atlas.maps,
            "ink": ["#aa3322"],
            "note": setup.notes,
            "expression": ["4d6kh3+1", "1d20"],
            "kind": ["templates"],
            "id": ["stranger", *self._pack.get("items", ())],
        }
        return list(known.get(name, self._pack.get(f"{name}s", ())))

    def _document(self, name):
        if name == "settings":
            view = self.referee.view(self.state, viewer_at(self.state, self._gm))
            switch = self._random.choice([s for s in view.settings if isinstance(s.value, bool)])
            return {switch.id: not switch.value}
        if name == "content":
            template = self._random.choice(list(self._pack["templates"].values()))
            return {"templates": {"stranger": template | {"name": "Stranger"}}}
        return {}


def kinds_in(entries):
    return {type(event) for entry in entries for event in entry.events}


def _sort_of(command):
    return command["type"], command.get("card"), command.get("action")
