"""The RFC 6902 patch that turns the JSON of one view into the JSON of the next."""

from functools import cache
from itertools import compress, count
from operator import is_not
from typing import Any

from msgspec import NODEFAULT, UNSET, Struct, json, structs

from untold_protocol.frames import Operation

_EMPTY_FACTORIES = (dict, list, set)


def diff(before: object, after: object) -> tuple[Operation, ...]:
    """Parts that are the very same object are skipped unread, which is what makes this cheap."""
    patch: list[Operation] = []
    _compare(before, after, "", patch)
    return tuple(patch)


def _compare(before: Any, after: Any, path: str, patch: list[Operation]) -> None:
    if _same(before, after):
        return
    kind = type(after)
    if kind is not type(before):
        patch.append(Operation("replace", path, after))
    elif isinstance(after, Struct):
        _compare_records(before, after, path, patch)
    elif kind is dict:
        _compare_dicts(before, after, path, patch)
    elif kind is tuple or kind is list:
        _compare_lists(before, after, path, patch)
    else:
        patch.append(Operation("replace", path, after))


def _same(before: object, after: object) -> bool:
    # Equal is not enough: msgspec writes out a value that equals its default but is a copy.
    return before is after or (before == after and json.encode(before) == json.encode(after))


def _compare_records(before: Struct, after: Struct, path: str, patch: list[Operation]) -> None:
    olds, news, fields = structs.astuple(before), structs.astuple(after), _fields(type(after))
    for index in compress(count(), map(is_not, olds, news)):
        old, new, (step, default, factory) = olds[index], news[index], fields[index]
        if default is NODEFAULT and factory is None and old is not UNSET and new is not UNSET:
            _compare(old, new, path + step, patch)
        elif _left_out(old, default, factory):
            if not _left_out(new, default, factory):
                patch.append(Operation("add", path + step, new))
        elif _left_out(new, default, factory):
            patch.append(Operation("remove", path + step))
        else:
            _compare(old, new, path + step, patch)


def _compare_dicts(
    before: dict[Any, Any], after: dict[Any, Any], path: str, patch: list[Operation]
) -> None:
    kept = 0
    for key, new in after.items():
        if key not in before:
            patch.append(Operation("add", path + _step(key), new))
            continue
        kept += 1
        if before[key] is not new:
            _compare(before[key], new, path + _step(key), patch)
    if kept < len(before):
        patch.extend(Operation("remove", path + _step(key)) for key in before if key not in after)


def _compare_lists(before: Any, after: Any, path: str, patch: list[Operation]) -> None:
    """Keeps the common start and end, so that one insertion or removal is one operation."""
    start, old_end, new_end = 0, len(before), len(after)
    while start < min(old_end, new_end) and _same(before[start], after[start]):
        start += 1
    while start < min(old_end, new_end) and _same(before[old_end - 1], after[new_end - 1]):
        old_end -= 1
        new_end -= 1
    shared_end, changed = min(old_end, new_end), max(old_end, new_end) - start
    if changed > 1 and 2 * changed > len(after):
        # Most of it changed, and sending it whole is quicker than describing how.
        patch.append(Operation("replace", path, after))
        return
    for index in range(start, shared_end):
        _compare(before[index], after[index], f"{path}/{index}", patch)
    patch.extend(Operation("remove", f"{path}/{shared_end}") for _ in range(shared_end, old_end))
    patch.extend(Operation("add", f"{path}/{at}", after[at]) for at in range(shared_end, new_end))


def _left_out(value: Any, default: object, factory: object) -> bool:
    """Mirrors msgspec's `omit_defaults`, which goes by identity or by an empty collection."""
    return value is default or value is UNSET or (type(value) is factory and not value)


@cache
def _fields(kind: type[Struct]) -> tuple[tuple[str, object, object], ...]:
    omits = kind.__struct_config__.omit_defaults
    return tuple(
        (
            _step(field.encode_name),
            field.default if omits else NODEFAULT,
            field.default_factory if omits and field.default_factory in _EMPTY_FACTORIES else None,
        )
        for field in structs.fields(kind)
    )


def _step(key: object) -> str:
    return "/" + str(key).replace("~", "~0").replace("/", "~1")
