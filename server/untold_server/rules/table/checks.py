"""A move's checks, written once: `decide` enforces them, and an option shows the first to fail."""

from collections.abc import Iterator

from untold_protocol.views import Refusal
from untold_server.rules.table.refusal import insist
from untold_server.rules.table.ruling import AnyRuling

Checks = Iterator[tuple[Refusal | None, bool]]
"""Each check in turn, and whether the GM can waive it."""


def enforce(ruling: AnyRuling, checks: Checks) -> None:
    for refusal, waivable in checks:
        (ruling.require if waivable else insist)(refusal)


def first_refusal(checks: Checks) -> Refusal | None:
    for refusal, _ in checks:
        if refusal:
            return refusal
    return None
