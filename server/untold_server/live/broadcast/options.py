"""The patch for a view's options, which are most of what a fight sends."""

from operator import attrgetter

from msgspec import Raw, json

from untold_protocol.frames import Operation
from untold_protocol.views import Option, TableView
from untold_server.live.broadcast.patch import Patch, diff_field
from untold_server.rules.table.offered import Offered, listed
from untold_server.rules.table.reuse import reuse

COMMAND = b'"command":{'
"""Where a guard goes. No text can hold this, because JSON escapes a text's quotes."""
SHORT_BYTES = 6000
"""A shorter list is sent whole, which is quicker than describing what changed."""
FEW = 2
"""A group this small, such as a waiting character's, is often sent again and is cheap to keep."""
_OPTIONS = attrgetter("options")


def diff_options(before: tuple[Offered, ...], after: tuple[Offered, ...]) -> Patch:
    """It goes by the options alone: a secret may be what adds a group with none in it."""
    olds, news = list(filter(_OPTIONS, before)), list(filter(_OPTIONS, after))
    if olds == news:
        return []
    parts = [(_kept if len(group.options) <= FEW else _encoded)(group) for group in news]
    whole = b"[%b]" % b",".join(parts)
    if len(whole) > SHORT_BYTES and _mostly_kept(olds, news):
        return diff_field(TableView, "options", listed(olds), listed(news))
    return [Operation("replace", "/options", Raw(whole))]


def _mostly_kept(before: list[Offered], after: list[Offered]) -> bool:
    known = {group.guard: group.options for group in before}
    changed = [group for group in after if known.get(group.guard) != group.options]
    return 4 * sum(map(len, map(_OPTIONS, changed))) <= sum(map(len, map(_OPTIONS, after)))


def _encoded(group: Offered) -> bytes:
    opening = b'%b"guard":"%b",' % (COMMAND, group.guard.encode()) if group.guard else COMMAND
    return opening.join(_around_guards(group.options))


_kept = reuse(_encoded)


@reuse
def _around_guards(options: tuple[Option, ...]) -> list[bytes]:
    return json.encode(options)[1:-1].split(COMMAND)
