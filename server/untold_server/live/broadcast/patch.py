"""The RFC 6902 patch that turns the JSON of one view into the JSON of the next."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import compress, count, filterfalse, repeat
from operator import is_not, ne
from typing import Any

from msgspec import NODEFAULT, UNSET, Struct, json, structs
from msgspec.structs import astuple

from untold_protocol.frames import Operation

SHORT_LIST = 16
"""One with no more items than this is sent whole."""
_EMPTY_FACTORIES = (dict, list, set)
Patch = list[Operation]
_Field = tuple[str, object, object]
"""Its step in a path, its default, and the type of its default when that is empty."""


def diff(before: object, after: object) -> tuple[Operation, ...]:
    """Parts that are the very same object are skipped unread, which is what makes this cheap."""
    return () if before is after else tuple(_changes(before, after, ""))


def diff_fields(before: Struct, after: Struct, but: str) -> dict[str, Patch]:
    """The patch for each field of a view that changed, but for one."""
    olds, news, fields = astuple(before), astuple(after), _fields(type(after))
    names, patches = after.__struct_fields__, {}
    for at in compress(count(), map(is_not, olds, news)):
        if names[at] != but:
            patches[names[at]] = _of_field(fields[at], olds[at], news[at], "")
    return patches


def diff_field(kind: type[Struct], name: str, before: object, after: object) -> Patch:
    return _of_field(_fields(kind)[kind.__struct_fields__.index(name)], before, after, "")


def diff_entries(
    path: str, before: Mapping[str, object], after: Mapping[str, object]
) -> dict[str, Patch]:
    """The patch for each entry that changed, of the mapping at `path`."""
    patches: dict[str, Patch] = {}
    if before is not after:
        for key in filterfalse(after.__contains__, before):
            patches[key] = diff_entry(path, key, before[key], None)
        for key in compress(after, map(is_not, map(before.get, after), after.values())):
            patches[key] = diff_entry(path, key, before.get(key), after[key])
    return patches


def diff_entry(path: str, key: str, before: object, after: object) -> Patch:
    """One entry of the mapping at `path`. None stands for its absence."""
    path += _step(key)
    if after is None:
        return [Operation("remove", path)]
    return [Operation("add", path, after)] if before is None else _changes(before, after, path)


def _changes(before: object, after: object, path: str) -> Patch:
    if type(after) is not type(before):
        return [Operation("replace", path, after)]
    kind: type = type(after)
    return _differ(kind)(before, after, path)


def _of_scalars(before: object, after: object, path: str) -> Patch:
    return [] if before == after else [Operation("replace", path, after)]


def _of_small_records(before: Struct, after: Struct, path: str) -> Patch:
    return _of_scalars(before, after, path) or _of_records(before, after, path)


def _of_records(before: Struct, after: Struct, path: str) -> Patch:
    patch: Patch = []
    olds, news, fields = astuple(before), astuple(after), _fields(type(after))
    for at in compress(count(), map(is_not, olds, news)):
        patch += _of_field(fields[at], olds[at], news[at], path)
    return patch


def _of_field(field: _Field, old: Any, new: Any, path: str) -> Patch:
    """Mirrors msgspec's `omit_defaults`, which goes by identity or by an empty collection."""
    step, default, factory = field
    if factory:
        old = default if not old and type(old) is factory else old
        new = default if not new and type(new) is factory else new
    if new is default:
        return [] if old is default else [Operation("remove", path + step)]
    if old is default:
        return [Operation("add", path + step, new)]
    return _changes(old, new, path + step)


def _of_dicts(before: dict[Any, Any], after: dict[Any, Any], path: str) -> Patch:
    patch: Patch = []
    added = 0
    for key in compress(after, map(is_not, map(before.get, after, repeat(UNSET)), after.values())):
        if key in before:
            patch += _changes(before[key], after[key], path + _step(key))
        else:
            added += 1
            patch.append(Operation("add", path + _step(key), after[key]))
    if len(after) - added < len(before):
        patch += [Operation("remove", path + _step(key)) for key in before if key not in after]
    return patch


def _of_lists(before: Any, after: Any, path: str) -> Patch:
    """Keeps the common start and end, so that one insertion or removal is one operation."""
    if before == after and _read_the_same(before, after):
        return []
    if len(after) <= SHORT_LIST or not before:
        return [Operation("replace", path, after)]
    shortest = min(len(before), len(after))
    start = _first_difference(before, after, shortest)
    kept = min(shortest - start, _first_difference(reversed(before), reversed(after), shortest))
    old_end, new_end = len(before) - kept, len(after) - kept
    shared_end, changed = shortest - kept, max(old_end, new_end) - start
    if 4 * changed > len(after) or not _read_the_same(
        before[:start] + before[old_end:], after[:start] + after[new_end:]
    ):
        # Much of it changed, and sending it whole is quicker than describing how.
        return [Operation("replace", path, after)]
    patch: Patch = []
    for at in range(start, shared_end):
        if before[at] is not after[at]:
            patch += _changes(before[at], after[at], f"{path}/{at}")
    patch += [Operation("remove", f"{path}/{shared_end}")] * (old_end - shared_end)
    for at in range(shared_end, new_end):
        patch.append(Operation("add", f"{path}/{at}", after[at]))
    return patch


def _first_difference(olds: Iterable[object], news: Iterable[object], otherwise: int) -> int:
    return next(compress(count(), map(ne, olds, news)), otherwise)


def _read_the_same(olds: Sequence[object], news: Sequence[object]) -> bool:
    # Equal is not enough: msgspec writes out a value that equals its default but is a copy.
    return not any(map(is_not, olds, news)) or json.encode(olds) == json.encode(news)


@cache
def _differ(kind: type) -> Callable[[Any, Any, str], Patch]:
    if not issubclass(kind, Struct):
        return _of_dicts if kind is dict else _of_lists if kind in (tuple, list) else _of_scalars
    # Sending a record of a few scalars whole is quicker than looking inside.
    fields = structs.fields(kind)
    small = len(fields) <= 3 and all(field.type in (str, int, bool) for field in fields)
    return _of_small_records if small else _of_records


@cache
def _fields(kind: type[Struct]) -> tuple[_Field, ...]:
    omits = kind.__struct_config__.omit_defaults
    return tuple(
        (
            _step(field.encode_name),
            field.default if omits or field.default is UNSET else NODEFAULT,
            field.default_factory if omits and field.default_factory in _EMPTY_FACTORIES else None,
        )
        for field in structs.fields(kind)
    )


def _step(key: object) -> str:
    return "/" + str(key).replace("~", "~0").replace("/", "~1")
