"""The table's own pack. It starts as a copy of the starter pack, and each edit is an event."""

from collections.abc import Iterator
from math import ceil
from typing import Any, Generic

from msgspec import json
from msgspec.structs import asdict, replace

from untold_protocol import commands, limits
from untold_protocol.pack import Content, Pack
from untold_server.rules.pack_file import (
    BadPack,
    Fault,
    check_labels,
    check_references,
    convert_pack,
    references_in,
)
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.game import AnyGame
from untold_server.rules.table.item import GM_ONLY, Item
from untold_server.rules.table.refusal import Refused, not_found
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.state import AnyState, P
from untold_server.rules.table.telling import form, tell


class ContentSaved(TableEvent, Generic[P], frozen=True, tag="content_saved"):
    pack: P

    def evolve(self, state: AnyState) -> AnyState:
        saved = {f"{kind}/{key}" for kind, held in kinds_in(self.pack).items() for key in held}
        return state.with_setup(
            pack=merged(state.setup.pack, self.pack), retired=state.setup.retired - saved
        )

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        names = [entry.name for held in kinds_in(self.pack).values() for entry in held.values()]
        what = names[0] if len(names) == 1 else f"{self.pack.name}, with {len(names)} entries,"
        yield tell(form(f"{what} is in the table's pack.", to=GM_ONLY, kind="table"))


class ContentRetired(TableEvent, frozen=True, tag="content_retired"):
    kind: str
    id: str

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_setup(retired=state.setup.retired | {f"{self.kind}/{self.id}"})

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        name = kinds_in(after.setup.pack)[self.kind][self.id].name
        yield tell(form(f"{name} is retired.", to=GM_ONLY, kind="table"))


class CheckedContent(dict[str, Any]):
    """A file's entries, read and checked outside the table's loop. No client can send one."""

    def __init__(self, pack: Pack, checked_with: Pack) -> None:
        super().__init__(asdict(pack))
        self.pack, self.checked_with = pack, checked_with


def kinds_in(pack: Pack) -> dict[str, dict[str, Content]]:
    return {kind: held for kind, held in asdict(pack).items() if isinstance(held, dict)}


def merged(pack: P, more: P) -> P:
    additions = {kind: held for kind, held in kinds_in(more).items() if held}
    return replace(pack, **{kind: getattr(pack, kind) | held for kind, held in additions.items()})


def without_retired(pack: P, retired: frozenset[str]) -> P:
    """A retired entry stays if one that is kept refers to it, or the pack would not load."""
    kinds = kinds_in(pack)
    everything = {(kind, key) for kind, held in kinds.items() for key in held}
    kept = unread = {(kind, key) for kind, key in everything if f"{kind}/{key}" not in retired}
    while unread:
        unread = {used for kind, key in unread for used in references_in(kinds[kind][key])} - kept
        kept = kept | unread
    slimmed = {
        kind: {key: entry for key, entry in held.items() if (kind, key) in kept}
        for kind, held in kinds.items()
    }
    return replace(pack, **slimmed)


def check_pack(game: AnyGame, pack: Pack) -> None:
    """The game's own check runs last, so it may take every reference to be good."""
    if faults := _check_size(pack) or check_references(pack) or list(game.check_pack(pack)):
        raise BadPack(faults)


def check_addition(game: AnyGame, ours: Pack, more: Pack) -> None:
    check_pack(game, merged(ours, more))
    if faults := check_labels(more):
        raise BadPack(faults)


def _check_size(pack: Pack) -> list[Fault]:
    entries, size_bytes = sum(map(len, kinds_in(pack).values())), len(json.encode(pack))
    if entries <= limits.PACK_ENTRIES and size_bytes <= limits.PACK_BYTES:
        return []
    would_be = f"{entries:,} entries in {ceil(size_bytes / limits.KIB):,} KiB"
    limit = f"{limits.PACK_ENTRIES:,} entries and {limits.PACK_BYTES // limits.KIB} KiB"
    return [Fault("", f"The table's pack would hold {would_be}. The limit is {limit}.")]


def check_game(game: AnyGame, named: object) -> None:
    if str(named).strip().lower() != game.id:
        raise BadPack([Fault("game", f"this pack is for {named}, and the game is {game.id}")])


def save_content(ruling: AnyRuling, command: commands.SaveContent) -> None:
    game, before = ruling.game, ruling.state
    _check_unedited(before.setup.pack, command.was)
    try:
        ruling.emit(ContentSaved(_checked(game, before.setup.pack, command.content)))
    except BadPack as bad:
        raise Refused("bad_pack", str(bad)) from None
    if command.keep_retired:
        for restored in sorted(before.setup.retired - ruling.state.setup.retired):
            ruling.emit(ContentRetired(*restored.split("/", 1)))


def _checked(game: AnyGame, ours: Pack, content: dict[str, Any]) -> Pack:
    if isinstance(content, CheckedContent):
        if content.checked_with is ours:
            return content.pack
        more = content.pack
    else:
        check_game(game, content.get("game", game.id))
        more = convert_pack(content | {"game": game.id}, game.pack)
    check_addition(game, ours, more)
    return more


def _check_unedited(pack: Pack, was: dict[str, dict[str, Any]]) -> None:
    kinds = kinds_in(pack)
    for kind, entries in was.items():
        for key, found in entries.items():
            now = kinds.get(kind, {}).get(key)
            if now is not None and json.decode(json.encode(now)) != found:
                raise Refused("edited", f"Someone else has saved {now.name} since you began.")


def retire_content(ruling: AnyRuling, command: commands.RetireContent) -> None:
    if command.id not in kinds_in(ruling.state.setup.pack).get(command.kind, ()):
        raise not_found("pack entry")
    ruling.emit(ContentRetired(command.kind, command.id))


DECIDES: Deciders = {commands.SaveContent: save_content, commands.RetireContent: retire_content}
