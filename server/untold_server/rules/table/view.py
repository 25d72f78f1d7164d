"""The part of a view that every game shares."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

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
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.scenes.view import backdrop, scenes_view
from untold_server.rules.table.settings import settings_view
from untold_server.rules.table.sight import Sight, sights_among
from untold_server.rules.table.state import AnyState, Character, Seat, Setup
from untold_server.rules.table.undo import step_view
from untold_server.rules.table.walls.state import Vision

Extended = TypeVar("Extended", bound=Struct)


def extend(view: Struct, kind: type[Extended], **fields: Any) -> Extended:
    """The table's view, or a character's, as the game's subclass with the game's own fields."""
    values = asdict(view)
    values |= fields
    return kind(**values)


def table_view(state: AnyState, sight: Sight) -> TableView:
    view = _cast_and_setup(state.play.characters, state.play.vision, state.setup, sight)
    if not sight.gm:
        return replace(view, backdrop=backdrop(state), clock_s=state.play.clock_s)
    return replace(
        view,
        clock_s=state.play.clock_s,
        scene=state.play.scene,
        scenes=scenes_view(state.setup.running_order, state.setup.layouts, state.setup.retired),
        backdrop=backdrop(state),
        options_deferred=sight.focus is not None,
        clues=clues_view(state),
        undo=step_view(state, state.history.undo),
        redo=step_view(state, state.history.redo),
        undo_asked_by=state.history.asked_by,
        requests=requests_view(state),
    )


class TableOverlay(NamedTuple):
    """All of the table's view that can differ from player to player."""

    characters: dict[str, CharacterView]
    fields: Fields


@reuse
def table_overlay(cast: dict[str, Character], setup: Setup[Any, Any], sight: Sight) -> TableOverlay:
    public = sights_among(cast, setup).public
    own, usual = sight.controlled | (sight.seen - public.seen), _personal(setup, public)
    return TableOverlay(
        _characters(cast, setup, sight, [key for key in cast if key in own]),
        {name: value for name, value in _personal(setup, sight).items() if value != usual[name]},
    )


@reuse
def played_characters(
    cast: dict[str, Character], setup: Setup[Any, Any]
) -> dict[str, CharacterView]:
    """Each player's own. Two players who share one see it alike."""
    return {
        key: face
        for sight in sights_among(cast, setup).players.values()
        for key, face in _characters(cast, setup, sight, sight.controlled).items()
    }


@reuse
def _personal(setup: Setup[Any, Any], sight: Sight) -> Fields:
    """A field that depends on the seat goes here, or players get the public's."""
    return {
        "journal": journal_view(setup.journal, sight.viewer),
        "notes": notes_view(setup.notes, sight),
    }


@reuse
def _cast_and_setup(
    cast: dict[str, Character], vision: Vision, setup: Setup[Any, Any], sight: Sight
) -> TableView:
    return TableView(
        game=setup.pack.game,
        name=setup.name,
        seats=_seats(setup.seats),
        characters=_characters(cast, setup, sight, filter(sight.seen.__contains__, cast)),
        clock_s=0,
        presented=presented_view(setup),
        options=(),
        templates=_templates(setup.pack, setup.retired, sight.gm),
        settings=settings_view(setup.settings, setup.house_rules),
        atlas=atlas_view(setup.atlas, vision, sight.gm),
        pack=setup.pack if sight.gm else None,
        retired=tuple(sorted(setup.retired)) if sight.gm else (),
        **_personal(setup, sight),
    )


def _characters(
    cast: dict[str, Character], setup: Setup[Any, Any], sight: Sight, wanted: Iterable[str]
) -> dict[str, CharacterView]:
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
        for key in wanted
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
