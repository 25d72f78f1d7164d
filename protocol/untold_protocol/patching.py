"""Applying the server's patches, which are RFC 6902's `add`, `remove` and `replace`."""

from collections.abc import Iterable
from typing import Any


def patched(view: Any, patch: Iterable[dict[str, Any]]) -> Any:
    """The next view. It shares all that is unchanged with the last, which is left as it was."""
    for operation in patch:
        steps = [
            each.replace("~1", "/").replace("~0", "~") for each in operation["path"].split("/")
        ]
        view = _changed(view, steps[1:], operation)
    return view


def _changed(value: Any, steps: list[str], operation: dict[str, Any]) -> Any:
    if not steps:
        return operation["value"]
    copy, step, is_list = value.copy(), steps[0], isinstance(value, list)
    key = int(step) if is_list else step
    if len(steps) > 1 or operation["op"] == "replace":
        copy[key] = _changed(value[key], steps[1:], operation)
    elif operation["op"] == "remove":
        del copy[key]
    elif is_list:
        copy.insert(key, operation["value"])
    else:
        copy[key] = operation["value"]
    return copy
