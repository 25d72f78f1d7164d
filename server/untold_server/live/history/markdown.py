"""The recap as Markdown. Every word from the log goes through `plain`."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta, timezone
from itertools import groupby

from untold_protocol.feed import FeedItem
from untold_protocol.history import Evening, Tally, Totals

ACCOUNT = "## What happened\n\n"
SECRET = " (secret, for the GM)"
HEADINGS = {"encounter": "###", "round": "####"}

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_MARKUP = re.compile(
    r"""
    [\\`*_{}\[\]<>#|~&$^=@%]   # means something anywhere, in CommonMark or a common dialect
    | ^[-+:!?]                 # opens a list, a rule, a definition or a call-out
    | [.:](?=\S)               # lets an address become a link, or :this: an emoji
    """,
    re.VERBOSE,
)
_NUMBERED = re.compile(r"^(\d+)([.)])")


def plain(text: str) -> str:
    """One line that renders as these very words: no markup, HTML, link or image."""
    line = " ".join(_CONTROLS.sub(" ", text).split())
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))


def name(table_name: str, evening: Evening, secret: bool) -> str:
    return f"{table_name}, evening {evening.number}{SECRET if secret else ''}.md"


def title(table_name: str, evening: Evening, utc_offset_minutes: int, secret: bool = False) -> str:
    zone = timezone(timedelta(minutes=utc_offset_minutes))
    began, ended = (
        datetime.fromtimestamp(ms / 1000, zone) for ms in (evening.from_ms, evening.to_ms)
    )
    return (
        f"# {plain(table_name)}: evening {evening.number}{SECRET if secret else ''}\n\n"
        f"{began:%A} {began.day} {began:%B %Y, %H:%M} to {ended:%H:%M} ({zone})\n\n"
    )


def totals(found: Totals) -> str:
    if not found.tallies:
        return ""
    rows = [
        "| Character | Damage dealt | Damage taken | d20 rolls | Mean | 1s | 20s |",
        "|---|--:|--:|--:|--:|--:|--:|",
        *map(_row, found.tallies),
    ]
    others = f"And {found.others} more.\n\n" if found.others else ""
    return "## Totals\n\n" + "\n".join(rows) + "\n\n" + others


def _row(tally: Tally) -> str:
    rolls = sum(tally.d20s)
    pips = sum(face * times for face, times in enumerate(tally.d20s, 1))
    # Halves round up, as they do in the browser's chart.
    mean = int(10 * pips / rolls + 0.5) / 10 if rolls else "–"
    dealt, taken = (
        _known(tally.dealt, tally.dealt_unknown),
        _known(tally.taken, tally.taken_unknown),
    )
    cells = (dealt, taken, rolls, mean, tally.d20s[0], tally.d20s[-1])
    return f"| {plain(tally.name)} | {' | '.join(map(str, cells))} |"


def _known(amount: int, more: bool) -> str:
    return (f"{amount}+" if amount else "–") if more else str(amount)


def account(feed: Iterable[FeedItem]) -> str:
    """An action and what came of it make one paragraph."""
    breaths = groupby(feed, lambda item: item.id if item.mark or item.speaker else item.at_ms)
    return "".join(f"{_paragraph(*items)}\n\n" for _, items in breaths)


def _paragraph(first: FeedItem, *rest: FeedItem) -> str:
    words = plain(" ".join(item.text for item in (first, *rest)))
    if first.mark is None:
        return f"> {words}" if first.said else words
    if first.mark.kind in HEADINGS:
        return f"{HEADINGS[first.mark.kind]} {plain(first.mark.title)}"
    return f"**{words}**\n\n---" if first.mark.kind == "end" else f"**{words}**"
