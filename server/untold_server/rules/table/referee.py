"""A game joined to the table's own rules: all that the rest of the server knows of either."""

from functools import reduce
from operator import or_
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from untold_protocol.commands import AddSeat, Command, Move
from untold_protocol.odds import Odds
from untold_protocol.pack import Pack
from untold_protocol.views import Option, TableView
from untold_server.rules.pack_file import lines_from, read_pack
from untold_server.rules.table import (
    characters,
    clock,
    concealment,
    content,
    disguise,
    entry_pictures,
    journal,
    notes,
    ownership,
    presenting,
    requests,
    seats,
    settings,
    stage,
    talk,
    undo,
)
from untold_server.rules.table.chance import Chance
from untold_server.rules.table.decoding import EntryDecoder
from untold_server.rules.table.entry import FORMAT, CorruptLog, Entry, EntryOf, TooNew
from untold_server.rules.table.event import TableEvent, kinds_of
from untold_server.rules.table.game import AnyGame
from untold_server.rules.table.item import Form, Item
from untold_server.rules.table.layering import layers_of, unshared
from untold_server.rules.table.layers import Layers
from untold_server.rules.table.maps import rulings as maps
from untold_server.rules.table.masks import masked, unmasked
from untold_server.rules.table.refusal import Refused, insist, tidy_name, unreadable
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.ruling import AnyRuling, Ruling
from untold_server.rules.table.scenes import adventures, saving, setting
from untold_server.rules.table.sight import Sight, sight_of
from untold_server.rules.table.state import HOST, AnyState, Play, Setup, State, Viewer

CHAPTERS = (
    *(entry_pictures, journal, presenting),
    *(characters, clock, concealment, content, disguise, maps, notes),
    *(ownership, seats, settings, stage, talk, undo),
    *(adventures, saving, setting),
)


class Decision(NamedTuple):
    entry: Entry
    state: AnyState
    """With the entry's events applied."""


class Referee:
    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.decides = {
            kind: decide
            for decides in (*(chapter.DECIDES for chapter in CHAPTERS), game.decides)
            for kind, decide in decides.items()
        }
        self.decides |= requests.Requests(self.parse, self.view, game.decides).deciders()
        self.events = (*kinds_of(TableEvent), *kinds_of(game.events))
        house_rules = replace(game.house_rules, **game.unrecorded_house_rules)
        self.blank: AnyState = State(
            Setup(pack=game.pack(game=game.id), house_rules=house_rules), Play(game.start)
        )
        self._commands = msgspec.json.Decoder(reduce(or_, self.decides))
        self.decoder = EntryDecoder(_entry_type(self.events, game.pack))
        self._encoder = msgspec.json.Encoder()

    def read_pack(self, data: bytes) -> Pack:
        """A whole pack from a file's bytes, or `BadPack` with each fault."""
        pack: Pack = read_pack(data, self.game.pack)
        with lines_from(data):
            content.check_pack(self.game, pack)
        return pack

    def open(self, name: str, pack: Pack, chance: Chance, now_ms: int) -> Entry:
        """A new table's first entry. Its `created` is the GM's seat."""
        ruling = Ruling(self.game, self.blank, HOST, None, chance, now_ms)
        ruling.emit(seats.TableOpened(self.game.id, tidy_name(name)))
        ruling.emit(content.ContentSaved(pack))
        settings.record_defaults(ruling)
        ruling.items.clear()
        seats.add_seat(ruling, AddSeat("GM", "gm"))
        _stamp(ruling, 0)
        return _entry(ruling, step=False)

    def parse(self, raw: bytes | msgspec.Raw) -> Command:
        try:
            command: Command = self._commands.decode(raw)
        except (msgspec.DecodeError, UnicodeError) as fault:
            raise unreadable(fault) from None
        except RecursionError:
            raise Refused("bad_message", "That command is nested too deeply.") from None
        return command

    def decide(
        self,
        state: AnyState,
        actor: Viewer,
        command: Command,
        chance: Chance,
        now_ms: int,
        command_id: str | None = None,
        digest: str | None = None,
    ) -> Entry:
        """The entry that the command leads to, or `Refused`. Nothing is changed either way."""
        return self.rule(state, actor, command, chance, now_ms, command_id, digest).entry

    def rule(
        self,
        state: AnyState,
        actor: Viewer,
        command: Command,
        chance: Chance,
        now_ms: int,
        command_id: str | None = None,
        digest: str | None = None,
    ) -> Decision:
        _check_role(state, actor, command)
        command = unmasked(state, actor, command)
        ruling = Ruling(self.game, state, actor, command, chance, now_ms)
        self.decides[type(command)](ruling, command)
        played = ruling.played or any(item.is_play for item in ruling.items)
        step = played and not (ruling.joins_step or isinstance(ruling.events[0], undo.Rewound))
        _stamp(ruling, 0)
        decided, ruling.overrule = len(ruling.items), False
        self.game.settle(ruling)
        requests.settle(ruling, played)
        disguise.note_sightings(ruling)
        _stamp(ruling, decided)
        entry = _entry(ruling, step, command_id, digest)
        if ruling.state.play is not state.play and not ruling.played:
            entry = replace(entry, only_seen=True)
        return Decision(entry, ruling.state)

    def state_after(self, state: AnyState, decided: Decision, data: bytes) -> AnyState:
        """What a replay of `data` gives. If it reads back as decided, that is known already."""
        entry = self.decode(data)
        if entry.events != decided.entry.events:
            return self.apply(state, entry)
        return undo.remember(state, decided.state, entry)

    def apply(self, state: AnyState, entry: Entry) -> AnyState:
        """One step of the fold that opening, replay, delay and `verify` all are."""
        after = state
        try:
            for event in entry.events:
                after = event.evolve(after)
        except TooNew:
            raise
        except Exception as fault:
            raise CorruptLog(
                f"It does not follow from the entries before it ({fault!r})."
            ) from fault
        return undo.remember(state, after, entry)

    def view(self, state: AnyState, viewer: Viewer) -> TableView:
        """Built from the start for this viewer. `layers` must come to the same."""
        return masked(state, viewer, _whole(state, self.game, sight_of(state, viewer)))

    def layers(self, state: AnyState, viewer: Viewer, lean: bool = False) -> Layers:
        """The same view, with what a player shares with the public built only once."""
        return layers_of(state, self.game, viewer, lean)

    def options_of(self, state: AnyState, viewer: Viewer, character: str) -> tuple[Option, ...]:
        """What a lean view leaves out. For a character that is not the viewer's, nothing."""
        (who,) = unmasked(state, viewer, (character,))
        sight = replace(sight_of(state, viewer), focus=frozenset({who}))
        options = _whole(state, self.game, sight).options
        own = [each for each in options if getattr(each.command, "character", None) == who]
        return masked(state, viewer, tuple(own))

    def odds(self, state: AnyState, viewer: Viewer, command: Command) -> Odds:
        found = self.game.odds(state, sight_of(state, viewer), unmasked(state, viewer, command))
        return masked(state, viewer, found)

    def due(self, state: AnyState) -> tuple[int, Command] | None:
        return self.game.due(state)

    def encode(self, entry: Entry) -> bytes:
        return self._encoder.encode(entry)

    def decode(self, data: bytes) -> Entry:
        return self.decoder.decode(data)


@reuse
def _whole(state: AnyState, game: AnyGame, sight: Sight) -> TableView:
    return unshared(state, game, sight).whole()


def _entry_type(events: tuple[Any, ...], pack: type[Pack]) -> Any:
    generic: Any = EntryOf
    return generic[reduce(or_, (e[pack] if e is content.ContentSaved else e for e in events))]


def _check_role(state: AnyState, actor: Viewer, command: Command) -> None:
    if actor.role == "gm":
        return
    if actor.role == "spectator":
        raise Refused("forbidden", "Spectators watch. Ask the GM for a player's invitation.")
    if command.gm_only:
        raise Refused("forbidden", "Only the GM can do that.")
    if isinstance(command, Move) and command.waive:
        raise Refused("forbidden", "Only the GM can waive a rule.")
    if getattr(command, "dice", ()):
        insist(settings.no_real_dice(state, gm=False))


def _stamp(ruling: AnyRuling, start: int) -> None:
    """Gives the newest feed items their id and time."""
    for index in range(start, len(ruling.items)):
        item = ruling.items[index]
        widest = item.forms[-1]
        stamp = {
            "id": ruling.chance.new_id(f"{widest.item.about} {widest.item.text}"),
            "at_ms": ruling.now_ms,
            "secret": all(told.to is not None for told in item.forms),
            "overrule": ruling.overrule,
        }
        forms = tuple([Form(replace(told.item, **stamp), told.to) for told in item.forms])
        ruling.items[index] = Item(forms, item.reveals)


def _entry(
    ruling: AnyRuling, step: bool, command_id: str | None = None, digest: str | None = None
) -> Entry:
    return EntryOf(
        format=FORMAT,
        at_ms=ruling.now_ms,
        events=tuple(ruling.events),
        feed=tuple(ruling.items),
        seat=ruling.actor.seat,
        command_id=command_id,
        digest=digest,
        created=ruling.created,
        step=step,
    )
