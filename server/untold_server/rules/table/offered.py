"""Options in groups that share a guard.

A guard changes with every move, and the options behind it seldom do. Kept apart, the options are
built and encoded once, and used under many guards.
"""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from untold_protocol.views import Option
from untold_server.rules.table.reuse import canonical, reuse


class Offered(Struct, frozen=True, gc=False):
    options: tuple[Option, ...]
    """Their commands have no guard yet."""
    guard: str | None = None


def listed(groups: Iterable[Offered]) -> tuple[Option, ...]:
    """As a view has them, each ready to send."""
    return tuple([each for group in groups for each in _guarded(group.options, group.guard)])


def _guarded(options: tuple[Option, ...], guard: str | None) -> tuple[Option, ...]:
    return _with_guard(options, canonical(guard)) if guard else options


@reuse
def _with_guard(options: tuple[Option, ...], guard: str) -> tuple[Option, ...]:
    return tuple([replace(each, command=replace(each.command, guard=guard)) for each in options])
