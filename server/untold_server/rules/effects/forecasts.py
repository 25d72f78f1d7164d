"""What a rehearsal shows: who an area would catch, and what a new entry would do."""

from collections.abc import Callable
from typing import Any

from untold_protocol.commands import SaveContent
from untold_protocol.effects import Area
from untold_protocol.rehearsal import AreaForecast, EntryForecast
from untold_server.rules.effects.areas import (
    Aim,
    aimed_square,
    covered,
    is_self_centred,
    standing_in,
)
from untold_server.rules.pack_file import BadPack, check_references, convert_pack
from untold_server.rules.table.content import kinds_in, merged
from untold_server.rules.table.maps.squares import off_map, position
from untold_server.rules.table.sight import Sight
from untold_server.rules.table.state import AnyState, Character


def area_forecast(
    state: AnyState, sight: Sight, actor: Character, area: Area, range_ft: int | None, aim: Aim
) -> AreaForecast | None:
    """By the walls that the viewer knows, and with only the characters that they see."""
    if position(state, actor) is None or (aim.target and aim.target not in sight.seen):
        return None
    to, centred = aimed_square(state, actor, aim), is_self_centred(area, range_ft)
    if not centred and (to is None or off_map(state, actor, to)):
        return None
    squares = covered(state, actor, area, None if centred else to, as_known=not sight.gm)
    caught = [c.id for c in standing_in(state, actor, area, squares) if c.id in sight.seen]
    return AreaForecast(tuple(sorted(squares)), tuple(caught))


def entry_forecast(
    state: AnyState, sight: Sight, command: SaveContent, says: Callable[[Any, Any], str]
) -> EntryForecast | None:
    pack = state.setup.pack
    if not sight.gm:
        return None
    try:
        more = convert_pack(command.content | {"game": pack.game}, type(pack))
    except BadPack:
        return None
    whole = merged(pack, more)
    if check_references(whole):
        return None
    entries = ((kind, key, e) for kind, held in kinds_in(more).items() for key, e in held.items())
    return EntryForecast({f"{kind}/{key}": says(whole, entry) for kind, key, entry in entries})
