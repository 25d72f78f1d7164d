"""A long campaign, written straight into a store: fights, talk, secrets and undos."""

from collections import deque
from contextlib import suppress
from functools import reduce
from itertools import chain, islice
from random import Random

from msgspec import json, to_builtins

from tests.support.table import CommandChance
from untold_server.live.archive.importing import keys_of
from untold_server.live.session.keys import new_secret, new_table_id
from untold_server.live.table.state import indexed
from untold_server.packs import starter_pack
from untold_server.rules.registry import REFEREES
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.state import HOST

BEGAN_MS = 1_500_000_000_000
ENTRY_MS = 10_000
WEEK_MS = 7 * 24 * 60 * 60 * 1000
EVENING_ENTRIES = 1000
CAST_ENTRIES = 250
GUESSES = 12


class Campaign:
    """Unlike `RandomPlay` it keeps no frames and checks no patches, so it can run very long."""

    def __init__(self, game):
        self.referee, self.chance, self.random = REFEREES[game], CommandChance(5), Random(5)
        self.state = self.referee.blank
        self._opening = self.referee.open("A Long Road", starter_pack(game), self.chance, BEGAN_MS)

    def entries(self):
        self.state, count = self.referee.apply(self.state, self._opening), 0
        yield self._opening
        for command in chain([{"type": "add_seat", "name": "Ana"}], self.commands(GUESSES)):
            now_ms = BEGAN_MS + count * ENTRY_MS + count // EVENING_ENTRIES * WEEK_MS
            parsed = self.referee.parse(json.encode(command))
            with suppress(Refused):
                entry = self.referee.decide(
                    self.state, HOST, parsed, self.chance, now_ms, str(count)
                )
                self.state, count = self.referee.apply(self.state, entry), count + 1
                yield entry

    def commands(self, guesses=0):
        """Each is chosen from `state`, which whoever runs them keeps current."""
        ana, templates = list(self.state.setup.seats)[-1], list(self.state.setup.pack.templates)
        while True:
            for character in list(self.state.play.characters):
                yield {"type": "remove_character", "character": character}
            for place in ({"owner": ana}, {"side": "party"}, {}, {}, {"hidden": True}):
                yield {"type": "add_character", "template": self.random.choice(templates), **place}
            lately = deque(maxlen=GUESSES)
            for count in range(CAST_ENTRIES):
                yield from self._move(lately, guesses)
                if count % 50 == 49 and self.state.history.undo:
                    yield {"type": "undo"}

    def _move(self, lately, guesses):
        """Listing the options costs more than many refusals, so recent moves are tried first."""
        before = self.state
        if self.random.random() < 0.2:
            yield {"type": "say", "text": "What is that noise?"}
            return
        if self.random.random() < 0.9:
            for guess in self.random.sample(lately, min(guesses, len(lately))):
                yield guess
                if self.state is not before:
                    return
        options = [o for o in self.referee.view(before, HOST).options if not o.refusal]
        weights = [8 if option.primary or option.targets else 1 for option in options]
        (option,) = self.random.choices(options, weights)
        command = {k: v for k, v in to_builtins(option.command).items() if k != "guard"}
        if option.targets:
            command["target"] = self.random.choice(option.targets)
        if "character" in command:
            lately.append(command)
        yield command


async def write_table(store, referee, entries):
    """Gives a `created` frame, whose keys also hold each seat's under its name."""
    table, secret, state, entries = new_table_id(), new_secret(), referee.blank, iter(entries)
    async with store.draft(table, secret) as draft:
        while batch := list(islice(entries, 500)):
            await draft.add([indexed(entry, referee.encode(entry)) for entry in batch])
            state = reduce(referee.apply, batch, state)
    made = keys_of(table, secret, state)
    seats = {seat.name: seat.key for seat in made.seats.values()}
    return {"table": table, "keys": to_builtins(made.keys) | seats}


async def write_long_table(store, game, count):
    return await write_table(store, REFEREES[game], islice(Campaign(game).entries(), count))
