"""Any tree of Structs, tuples, dicts and frozensets as bytes, with each shared part written once.

The states that undo keeps are nearly all shared, so written out plainly they are a hundred times
the size. The form is a list of nodes, each a JSON scalar or else `[kind, *earlier nodes]`. Unlike a
pickle, it can make nothing but data.
"""

import sys
import zlib
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from typing import Any

from anyio.lowlevel import checkpoint
from msgspec import Struct, json
from msgspec.structs import astuple

_SLICE_NODES = 400
"""How many are worked through before the event loop may serve someone else."""
_SLICE_DEPTH = 4
"""Far enough into a state that a slice can end after any map or step of undo."""
_PROTOCOL = "untold_protocol."
_SCALARS = frozenset({str, int, float, bool, type(None)})
_CONTAINERS: dict[str, Callable[[list[Any]], Any]] = {
    "tuple": tuple,
    "frozenset": frozenset,
    "dict": lambda parts: dict(zip(parts, parts[len(parts) // 2 :], strict=False)),
}


async def pack(value: object) -> bytes:
    packer, compressor, pieces = _Packer(), zlib.compressobj(1), []
    for _ in packer.add_in_steps(value, _SLICE_DEPTH):
        if len(packer.nodes) >= _SLICE_NODES:
            pieces.append(compressor.compress(packer.take_line()))
            await checkpoint()
    return b"".join([*pieces, compressor.compress(packer.take_line()), compressor.flush()])


async def unpack(data: bytes) -> Any:
    values: list[Any] = []
    for line in zlib.decompress(data).splitlines():
        for node in json.decode(line):
            if type(node) is list:
                node = _maker_of(node[0])([values[part] for part in node[1:]])
            values.append(node)
        await checkpoint()
    return values[-1]


class _Packer:
    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self._numbers: dict[int, int] = {}
        self._defaults = _defaults_by_id()

    def take_line(self) -> bytes:
        nodes, self.nodes = self.nodes, []
        return json.encode(nodes) + b"\n"

    def add_in_steps(self, value: object, depth: int) -> Iterator[None]:
        if depth and type(value) not in _SCALARS:
            for part in _parts_of(value):
                if id(part) not in self._numbers:
                    yield from self.add_in_steps(part, depth - 1)
        self._add(value)
        yield

    def _add(self, value: Any) -> int:
        numbers, key = self._numbers, id(value)
        if key in self._defaults:
            # msgspec leaves a default out of a view only if it is the very same object.
            self.nodes.append([self._defaults[key]])
        elif type(value) in _SCALARS:
            self.nodes.append(value)
        else:
            parts = [numbers[id(p)] if id(p) in numbers else self._add(p) for p in _parts_of(value)]
            kind: type = type(value)
            self.nodes.append([_name_of(kind), *parts])
        numbers[key] = number = len(numbers)
        return number


def _parts_of(value: Any) -> tuple[Any, ...]:
    if isinstance(value, Struct):
        return astuple(value)
    if type(value) is dict:
        return (*value, *value.values())
    if type(value) in (tuple, frozenset):
        return tuple(value)
    raise TypeError(f"A snapshot cannot hold a {type(value).__name__}.")


@cache
def _name_of(kind: type) -> str:
    return f"{kind.__module__}:{kind.__name__}" if issubclass(kind, Struct) else kind.__name__


@cache
def _maker_of(name: str) -> Callable[[list[Any]], Any]:
    """For a container, `module:Struct`, or `module:Struct:n`, which is that Struct's default."""
    if name in _CONTAINERS:
        return _CONTAINERS[name]
    module, class_name, *default = name.split(":")
    holder = import_module(module) if module.startswith(_PROTOCOL) else sys.modules[module]
    kind = getattr(holder, class_name)
    if not issubclass(kind, Struct):
        raise TypeError(f"A snapshot cannot hold a {class_name}.")
    if default:
        return lambda _: kind.__struct_defaults__[int(default[0])]
    fields = kind.__struct_fields__
    if kind.__match_args__ == fields:
        return lambda parts: kind(*parts)
    return lambda parts: kind(**dict(zip(fields, parts, strict=True)))


@cache
def _defaults_by_id() -> dict[int, str]:
    """Those of the protocol's Structs, which are the ones that views are made of."""
    found, kinds = {}, Struct.__subclasses__()
    while kinds:
        kinds += (kind := kinds.pop()).__subclasses__()
        if kind.__module__.startswith(_PROTOCOL) and kind.__name__ == kind.__qualname__:
            for index, default in enumerate(kind.__struct_defaults__):
                found[id(default)] = f"{_name_of(kind)}:{index}"
    return found
