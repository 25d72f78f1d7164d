"""A table with no server: the real referee, log format and diff, under a seeded clock and dice."""

import json
from collections import Counter
from hashlib import blake2s

import msgspec
from msgspec.structs import replace

from untold_protocol.patching import patched
from untold_server.live.broadcast.changes import Changes
from untold_server.packs import starter_pack
from untold_server.rules.registry import REFEREES
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.state import HOST, viewer_at
from untold_server.rules.table.telling import feed_for

START_MS = 1_800_000_000_000
LARGE = ("pack", "cards", "says", "templates", "settings", "actions")


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


class CommandChance:
    """A stream for each roller and purpose, so that a secret roll shifts no other."""

    def __init__(self, seed):
        self.seed, self.drawn = seed, Counter()

    def _draw(self, stream):
        self.drawn[stream] += 1
        return blake2s(f"{self.seed} {stream} {self.drawn[stream]}".encode()).hexdigest()

    def roll(self, sides, who=""):
        return int(self._draw(f"roll {who}"), 16) % sides + 1

    def new_id(self, purpose=""):
        return self._draw(f"id {purpose}")[:12]


class Sitter:
    """One browser's worth: a view kept up by patches alone, a feed, and every byte received."""

    def __init__(self, table, seat):
        self.table, self.seat = table, seat
        self._told = table.referee.layers(table.state, self.viewer)
        self.view, self._fresh = as_json(self._told.whole()), None
        self.feed = [as_json(i) for entry in table.entries for i in feed_for(entry, self.viewer)]
        self.frames = [msgspec.json.encode({"view": self._told.whole(), "feed": self.feed})]

    @property
    def viewer(self):
        return viewer_at(self.table.state, self.seat)

    def send(self, command):
        """Returns what the command created, or raises `Refused`."""
        return self.table.run(self.viewer, command).created

    def do(self, kind, /, **fields):
        return self.send({"type": kind, **fields})

    def refusal(self, kind, /, **fields):
        """The `Refused` that the command met, or None if it went through."""
        try:
            self.do(kind, **fields)
        except Refused as refused:
            return refused
        return None

    def tries(self, kind, /, **fields):
        """The code that the command was refused with, or None if it went through."""
        refused = self.refusal(kind, **fields)
        return refused and refused.code

    def knows(self, text):
        return text.encode() in b"".join(self.frames)

    def hear(self, entry, changes):
        referee, state = self.table.referee, self.table.state
        layers, fresh = referee.layers(state, self.viewer), referee.view(state, self.viewer)
        patch, feed = changes.between(self._told, layers), feed_for(entry, self.viewer)
        self._told = layers
        if patch or feed:
            self.frames.append(msgspec.json.encode({"patch": patch, "feed": feed}))
            self.feed += as_json(feed)
        self._check(as_json(patch), fresh)

    def _check(self, patch, fresh):
        """A large field that is the very object checked last time, and unpatched, is not read."""
        touched = {step["path"].split("/")[1] for step in patch}
        same = {
            name: None
            for name in LARGE
            if name not in touched
            and getattr(fresh, name, None) is getattr(self._fresh, name, None) is not None
        }
        kept = {name: self.view[name] for name in same if name in self.view}
        rest = patched({name: part for name, part in self.view.items() if name not in same}, patch)
        expected = {k: v for k, v in as_json(replace(fresh, **same)).items() if k not in same}
        assert rest == expected, "the patches do not add up to the fresh view"
        self.view, self._fresh = rest | kept, fresh


class MemoryTable:
    """Dice and ids depend on the seed and the command alone, so two tables can be compared."""

    def __init__(self, game, seed=0, pack=None, referee=None):
        self.referee, self.seed, self.now_ms = referee or REFEREES[game], seed, START_MS
        self.state, self.log, self.entries, self.sitters = self.referee.blank, [], [], []
        self._sent = Counter()
        first = self.referee.open(
            "A table", pack or starter_pack(game), CommandChance(seed), START_MS
        )
        self._store(first)
        self.gm, self.spectator = self.sit(first.created), self.sit(None)

    def sit(self, seat):
        self.sitters.append(Sitter(self, seat))
        return self.sitters[-1]

    def join(self, name, role="player"):
        return self.sit(self.run(HOST, {"type": "add_seat", "name": name, "role": role}).created)

    def decide(self, actor, command):
        """What would be stored. The table is left as it is."""
        said = _without_guard(command)
        chance = CommandChance(f"{self.seed} {said} {self._sent[said]}")
        parsed = self.referee.parse(json.dumps(command).encode())
        return self.referee.decide(self.state, actor, parsed, chance, self.now_ms)

    def run(self, actor, command):
        entry = self.decide(actor, command)
        self._sent[_without_guard(command)] += 1
        return self._store(entry)

    def wait(self, seconds):
        """Moves the wall clock on, and lets countdowns run out."""
        self.now_ms += round(seconds * 1000)
        while (due := self.referee.due(self.state)) and due[0] <= self.now_ms:
            self.run(HOST, as_json(due[1]))

    def check_replay(self):
        state = self.referee.blank
        for data in self.log:
            state = self.referee.apply(state, self.referee.decode(data))
        assert state == self.state
        for sitter in self.sitters:
            assert as_json(self.referee.view(state, sitter.viewer)) == sitter.view

    def _store(self, decided):
        self.log.append(self.referee.encode(decided))
        entry = self.referee.decode(self.log[-1])
        self.entries.append(entry)
        self.state = self.referee.apply(self.state, entry)
        changes = Changes()
        for sitter in self.sitters:
            sitter.hear(entry, changes)
        return entry


def _without_guard(command):
    return json.dumps({k: v for k, v in command.items() if k != "guard"}, sort_keys=True)
