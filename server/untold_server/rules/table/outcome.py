"""How an encounter came out, in the words that the table is told."""

from collections.abc import Callable

from untold_protocol.feed import Mark, Outcome
from untold_server.rules.table.item import Item
from untold_server.rules.table.sight import sights
from untold_server.rules.table.state import AnyState
from untold_server.rules.table.telling import form, tell

VERDICTS: dict[Outcome, str] = {
    "won": "The party prevails.",
    "lost": "The party is beaten.",
    "drawn": "Neither side prevails.",
}


def last_side_standing(state: AnyState, fallen: Callable[[str], bool]) -> Outcome | None:
    """Only those in plain sight are counted, or the verdict would tell of the rest."""
    known = sights(state)
    party = [key for key, each in known.stage.items() if each.side == "party"]
    foes = [key for key in known.public.seen if known.stage[key].side == "foe"]
    if party and all(map(fallen, party)):
        return "lost"
    return "won" if foes and all(map(fallen, foes)) else None


def ending(title: str, outcome: Outcome | None, summary: str | None) -> Item:
    """`summary` is the GM's own account, which follows the verdict."""
    words = (f"{title}.", outcome and VERDICTS[outcome], " ".join((summary or "").split()))
    text = " ".join(filter(None, words))
    return tell(form(text, kind="turn", mark=Mark("end", title, outcome)))
