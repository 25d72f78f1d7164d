"""Each viewer's view as layers, with all that they share built once for a state."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from untold_protocol.limits import LISTED_CAST
from untold_protocol.views import TableView
from untold_server.rules.table.cast_views import EVERYONE, GM, Views, cast_views
from untold_server.rules.table.game import AnyGame
from untold_server.rules.table.layers import Fields, Layers
from untold_server.rules.table.masks import masked
from untold_server.rules.table.reuse import canonical, reuse
from untold_server.rules.table.sight import Sight, Sights, sight_of, sights
from untold_server.rules.table.state import PUBLIC, AnyState, Setup, Viewer
from untold_server.rules.table.view import passing_fields, personal_fields, settled_view, table_view
from untold_server.rules.table.view_parts import AnyViewParts

DEFERRED: Fields = {"options_deferred": True}


class Shared(Struct, frozen=True, gc=False):
    sights: Sights
    cast: Views
    personal: dict[str, Fields]
    """By seat, the table's fields that are not as the public has them."""
    public: TableView


def layers_of(state: AnyState, game: AnyGame, viewer: Viewer, lean: bool) -> Layers:
    if (parts := game.view_parts) is None:
        return masked(state, viewer, unshared(state, game, sight_of(state, viewer)))
    shared = _shared(state, parts)
    known, seat = shared.sights, viewer.seat or ""
    if viewer.role == "gm":
        base = _for_gms(state, parts, shared)
        if lean and len(known.stage) > LISTED_CAST:
            return Layers(base, game.options(state, _unfocused(known.gm)), DEFERRED)
        return Layers(base, game.options(state, known.gm))
    if sight := known.players.get(seat):
        fields = shared.personal[seat] | parts.own_fields(state, sight)
        layers = Layers(shared.public, game.options(state, sight), fields, shared.cast[seat])
    else:
        layers = Layers(shared.public, game.options(state, known.public))
    return masked(state, viewer, layers) if known.masks else layers


@reuse
def unshared(state: AnyState, game: AnyGame, sight: Sight) -> Layers:
    """Built from the start for one sight."""
    return Layers(game.view(state, sight, table_view(state, sight)), game.options(state, sight))


@reuse
def _shared(state: AnyState, parts: AnyViewParts) -> Shared:
    known, cast = sights(state), cast_views(state, parts).views
    return Shared(known, cast, _personal(state.setup), _base(state, parts, known.public, cast))


@reuse
def _for_gms(state: AnyState, parts: AnyViewParts, shared: Shared) -> TableView:
    return _base(state, parts, shared.sights.gm, shared.cast)


def _base(state: AnyState, parts: AnyViewParts, sight: Sight, cast: Views) -> TableView:
    table = settled_view(state.setup, state.play.vision, state.play.scene, sight.gm)
    return replace(
        parts.table(state, sight, table),
        characters=cast[GM if sight.gm else EVERYONE],
        **passing_fields(state, sight.gm),
    )


@reuse
def _personal(setup: Setup[Any, Any]) -> dict[str, Fields]:
    usual, found = personal_fields(setup, PUBLIC), {}
    for key, seat in setup.seats.items():
        if seat.role == "player" and not seat.removed:
            own = personal_fields(setup, canonical(Viewer(key, "player")))
            found[key] = {name: value for name, value in own.items() if value != usual[name]}
    return found


@reuse
def _unfocused(sight: Sight) -> Sight:
    return replace(sight, focus=frozenset())
