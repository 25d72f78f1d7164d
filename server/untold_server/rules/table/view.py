"""The part of a view that every game shares."""

from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from untold_protocol.pack import Pack, Template
from untold_protocol.views import CharacterView, SeatView, TableView, TemplateView
from untold_server.rules.table.journal import journal_view
from untold_server.rules.table.layers import Fields
from untold_server.rules.table.maps.atlas import Atlas
from untold_server.rules.table.maps.view import atlas_view, with_token
from untold_server.rules.table.notes import clues_view, notes_view
from untold_server.rules.table.presenting import presented_view
from untold_server.rules.table.requests import requests_view
from untold_server.rules.table.reuse import canonical, reuse
from untold_server.rules.table.scenes.view import backdrop, scenes_view
from untold_server.rules.table.settings import settings_view
from untold_server.rules.table.sight import Sight, sights_among
from untold_server.rules.table.state import HOST, PUBLIC, AnyState, Character, Seat, Setup, Viewer
from untold_server.rules.table.undo import step_view
from untold_server.rules.table.walls.state import Vision

Extended = TypeVar("Extended", bound=Struct)


def extend(view: Struct, kind: type[Extended], **fields: Any) -> Extended:
    """The table's view, or a character's, as the game's subclass with the game's own fields."""
    values = asdict(view)
    values |= fields
    return kind(**values)


def table_view(state: AnyState, sight: Sight) -> TableView:
    cast, setup = state.play.characters, state.setup
    return replace(
        settled_view(setup, state.play.vision, state.play.scene, sight.gm),
        characters=_all_seen(cast, setup, sight),
        options_deferred=sight.gm and sight.focus is not None,
        **personal_fields(setup, canonical(sight.viewer)),
        **passing_fields(state, sight.gm),
    )


@reuse
def settled_view(setup: Setup[Any, Any], vision: Vision, scene: str | None, gm: bool) -> TableView:
    """The GM's or the public's, without the characters and all else that a move changes."""
    return TableView(
        game=setup.pack.game,
        name=setup.name,
        seats=_seats(setup.seats),
        characters={},
        clock_s=0,
        presented=presented_view(setup),
        options=(),
        templates=_templates(setup.pack, setup.retired, gm),
        settings=settings_view(setup.settings, setup.house_rules),
        atlas=atlas_view(setup.atlas, vision, gm),
        backdrop=backdrop(setup, scene),
        pack=setup.pack if gm else None,
        retired=tuple(sorted(setup.retired)) if gm else (),
        scene=scene if gm else None,
        scenes=scenes_view(setup.running_order, setup.layouts, setup.retired) if gm else (),
        **personal_fields(setup, HOST if gm else PUBLIC),
    )


def passing_fields(state: AnyState, gm: bool) -> Fields:
    if not gm:
        return {"clock_s": state.play.clock_s}
    return {
        "clock_s": state.play.clock_s,
        "clues": clues_view(state),
        "undo": step_view(state, state.history.undo),
        "redo": step_view(state, state.history.redo),
        "undo_asked_by": state.history.asked_by,
        "requests": requests_view(state),
    }


@reuse
def personal_fields(setup: Setup[Any, Any], viewer: Viewer) -> Fields:
    """A field that depends on the seat goes here, or players get the public's."""
    return {
        "journal": journal_view(setup.journal, viewer),
        "notes": notes_view(setup.notes, viewer),
    }


@reuse
def _all_seen(
    cast: dict[str, Character], setup: Setup[Any, Any], sight: Sight
) -> dict[str, CharacterView]:
    return faces(cast, setup, sight, sight.seen)


def faces(
    cast: dict[str, Character], setup: Setup[Any, Any], sight: Sight, wanted: frozenset[str]
) -> dict[str, CharacterView]:
    """These characters as the table shows them to one viewer, before a game adds its own."""
    known = sights_among(cast, setup)
    return {
        key: _character(
            cast[key],
            setup.atlas,
            _picture_of(setup.pack, cast[key]),
            setup.owners.get(key),
            setup.loans.get(key),
            key in sight.controlled,
            sight.gm,
            key not in known.stage,
            sight.gm and key not in known.public.seen,
        )
        for key in filter(wanted.__contains__, cast)
    }


def _picture_of(pack: Any, character: Character) -> str:
    template: Template | None = pack.templates.get(character.template)
    return template.picture if template else ""


@reuse
def _character(
    character: Character,
    atlas: Atlas,
    picture: str,
    owner: str | None,
    lent_to: str | None,
    mine: bool,
    gm: bool,
    offstage: bool,
    secret: bool,
) -> CharacterView:
    view = CharacterView(
        name=character.name if mine else character.known_as,
        side=character.side,
        portrait=picture or None,
        owner=owner,
        lent_to=lent_to,
        mine=mine,
        hidden=character.hidden,
        offstage=offstage,
        template=character.template if mine else None,
        alias=character.alias if mine else None,
        scene=character.scene if gm else None,
        detected_by=character.detected_by if gm else (),
        secret=secret,
    )
    return with_token(view, character, atlas, gm)


@reuse
def _seats(seats: dict[str, Seat]) -> dict[str, SeatView]:
    return {key: SeatView(seat.name, seat.role) for key, seat in seats.items() if not seat.removed}


@reuse
def _templates(pack: Pack, retired: frozenset[str], gm: bool) -> dict[str, TemplateView]:
    return {
        key: TemplateView(template.name, template.text, template.playable, template.picture)
        for key, template in asdict(pack)["templates"].items()
        if (gm or template.playable) and f"templates/{key}" not in retired
    }
