"""Who bears anything that works by itself, so that the others cost a command nothing."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from untold_protocol.effects import AnyAura
from untold_server.rules.effects.state import Source
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.ruling import AnyRuling


class Bearing(Struct, frozen=True, gc=False):
    """What a game reads off one sheet."""

    sources: tuple[Source, ...] = ()
    """The entries that have triggers, in the order that they fire."""
    auras: tuple[tuple[AnyAura, str], ...] = ()
    """Each with the condition or card that it gives."""
    held: tuple[str, ...] = ()
    """What auras have given it."""


NOTHING = Bearing()
Bearers = dict[str, Bearing]


@reuse
def bearing_of(sheet: Any, pack: Any, read: Callable[[Any, Any], Bearing]) -> Bearing:
    found = read(sheet, pack)
    return NOTHING if found == NOTHING else found


@reuse
def bearers_among(
    sheets: Mapping[str, Any], pack: Any, read: Callable[[Any, Any], Bearing]
) -> Bearers:
    return {
        character: found
        for character, sheet in sheets.items()
        if (found := bearing_of(sheet, pack, read)) is not NOTHING
    }


def is_quiet(ruling: AnyRuling, bearers: Bearers) -> bool:
    """No trigger, aura, prompt or timer has anything to settle."""
    now = ruling.state.play.game.effects
    return not (bearers or ruling.set_off or now.prompts or now.timers)
