"""Turns a file, or a form's data, into a pack. Each function raises `BadPack` with every fault."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from typing import TypeVar

import msgspec
from msgspec import Struct, inspect

from untold_server.rules.misfit import misfit
from untold_server.rules.pack_file.faults import BadPack, Fault, shorten, unknown
from untold_server.rules.pack_file.names import loosely, pack_id
from untold_server.rules.pack_file.outline import line_of, outline
from untold_server.rules.pack_file.scalars import Unfit
from untold_server.rules.pack_file.shapes import shape_of, unwrap
from untold_server.rules.pack_file.syntax import Pairs, decode, load
from untold_server.rules.pack_file.tidying import Tidier, pairs_of

P = TypeVar("P", bound=Struct)


def read_pack(data: bytes, pack_type: type[P]) -> P:
    """Reads TOML or JSON. References are left to `check_references`."""
    loaded = load(decode(data))
    with lines_from(data):
        return convert_pack(loaded, pack_type)


def convert_pack(loaded: object, pack_type: type[P]) -> P:
    """Reads parsed data, which may leave out `game` and any kind of content."""
    shape = shape_of(pack_type)
    pairs = _top_level(loaded)
    ours, theirs = _game_for(shape), _game_in(pairs)
    if ours and theirs and theirs != ours:
        raise BadPack([Fault("game", f'This pack is for "{shorten(theirs)}", not "{ours}".')])
    content = [(key, value) for key, value in pairs if loosely(key) != "game"]
    tidier = Tidier()
    tidied = tidier.tidy(Pairs([("game", ours or theirs), *content]), shape, "")
    if tidier.faults:
        raise BadPack(tidier.faults)
    try:
        return msgspec.convert(tidied, pack_type)
    except msgspec.ValidationError as error:
        fault = misfit(error)
        raise BadPack([Fault(fault.field or "", fault.sentence("This"))]) from None


def game_of(data: bytes, games: Iterable[str] | None = None) -> str:
    """The id of the game that a file says it is for, which must be among `games`, if given."""
    pairs = _top_level(load(decode(data)))
    game = _game_in(pairs)
    if not game:
        for typed in get_close_matches("game", {key for key, _ in pairs} - {"name", "game"}, n=1):
            raise BadPack(with_lines([unknown(shorten(typed), typed, ["game"], "key")], data))
        raise BadPack([Fault("game", 'This is missing. Begin the file with game = "…".')])
    if games is not None and game not in (known := list(games)):
        raise BadPack(with_lines([unknown("game", game, known, "game")], data))
    return game


@contextmanager
def lines_from(data: bytes) -> Iterator[None]:
    """Gives each fault that is raised within its line in this file."""
    try:
        yield
    except BadPack as bad:
        raise BadPack(with_lines(bad.faults, data)) from None


def with_lines(faults: Iterable[Fault], data: bytes) -> list[Fault]:
    """The same faults, each with its line in the file that they were found in."""
    lines = outline(decode(data))
    return [replace(fault, line=fault.line or line_of(fault.place, lines)) for fault in faults]


def _top_level(loaded: object) -> list[tuple[str, object]]:
    try:
        return pairs_of(loaded)
    except Unfit as unfit:
        raise BadPack([Fault("", f"This is not a pack. {unfit}")]) from None


def _game_in(pairs: list[tuple[str, object]]) -> str:
    game = next((value for key, value in pairs if loosely(key) == "game"), "")
    if not isinstance(game, str):
        raise BadPack([Fault("game", "Expected the id of a game, in quotes.")])
    return pack_id(game)


def _game_for(shape: inspect.StructType) -> str:
    """The game that a pack type is fixed to, by a literal or by a default."""
    field = next(field for field in shape.fields if field.name == "game")
    kind, _ = unwrap(field.type)
    if isinstance(kind, inspect.LiteralType):
        return str(kind.values[0])
    return field.default if isinstance(field.default, str) else ""
