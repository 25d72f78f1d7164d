"""The patch for a view's options, which are most of what a fight sends."""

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


def diff_options(before: tuple[Offered, ...], after: tuple[Offered, ...]) -> Patch:
    encoded = [
        (b'%b"guard":"%b",' % (COMMAND, group.guard.encode()) if group.guard else COMMAND).join(
            _around_guards(group.options)
        )
        for group in after
        if group.options
    ]
    whole = b"[%b]" % b",".join(encoded)
    if len(whole) > SHORT_BYTES and _mostly_kept(before, after):
        return diff_field(TableView, "options", listed(before), listed(after))
    return [Operation("replace", "/options", Raw(whole))]


def _mostly_kept(before: tuple[Offered, ...], after: tuple[Offered, ...]) -> bool:
    known = {(id(group.options), group.guard) for group in before}
    sizes = [(len(g.options), (id(g.options), g.guard) in known) for g in after]
    return 4 * sum([size for size, kept in sizes if not kept]) <= sum([size for size, _ in sizes])


@reuse
def _around_guards(options: tuple[Option, ...]) -> list[bytes]:
    return json.encode(options)[1:-1].split(COMMAND)
