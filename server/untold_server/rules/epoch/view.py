"""Epoch's part of a view. A creature's Ward, Vigor and AP are for those who control it."""

from collections.abc import Mapping
from typing import Literal

from untold_protocol.epoch.effects import MomentKind
from untold_protocol.epoch.pack import EpochPack, EpochScene
from untold_protocol.epoch.views import (
    Described,
    EpochCharacterView,
    EpochView,
    MomentView,
    Proposal,
    SheetView,
)
from untold_protocol.pack import Content
from untold_protocol.views import CharacterView, TableView
from untold_server.rules.epoch.action_points import ap_left, full_ap, turn_is_over
from untold_server.rules.epoch.conditions import DOWN, HIDDEN, SURPRISED
from untold_server.rules.epoch.moment import FIRST_ROUND_S, propose, suggestion
from untold_server.rules.epoch.options import options
from untold_server.rules.epoch.sheet import special_actions, ward
from untold_server.rules.epoch.state import EpochState, Moment, Sheet
from untold_server.rules.epoch.surprise import surprise_check
from untold_server.rules.epoch.trial import staged_scene
from untold_server.rules.epoch.turn import still_to_act
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.sight import Sight
from untold_server.rules.table.state import Character
from untold_server.rules.table.view import extend


def view(state: EpochState, sight: Sight, table: TableView) -> EpochView:
    game, pack, cast = state.play.game, state.setup.pack, state.play.characters
    moment = game.moment
    surprised = moment.surprised if moment else ()
    to_act = still_to_act(state) if moment else []
    return extend(
        table,
        EpochView,
        characters={
            key: _character(
                seen,
                pack,
                game.sheets[key],
                key in surprised,
                turn_is_over(state, cast[key]),
                ap_left(state, cast[key]) if seen.mine else None,
            )
            for key, seen in table.characters.items()
        },
        moment=_moment(state, moment, sight, to_act) if moment else None,
        options=options(state, sight, to_act),
        actions=_common_actions(pack, state.setup.retired),
        surprise=surprise_check(state) if sight.gm else (),
        proposals=_proposals(staged_scene(state), game.last_round_s) if sight.gm else None,
    )


def _moment(state: EpochState, moment: Moment, sight: Sight, to_act: list[Character]) -> MomentView:
    turn = moment.up if moment.up in sight.seen else None
    # A queue behind nobody would give away that someone unseen is up.
    shown = sight.seen if turn else sight.controlled
    queue = tuple([key for key in moment.queue if key in shown])
    claimed = (turn, *queue)
    return MomentView(
        kind=moment.kind,
        round=moment.round,
        phase=moment.phase,
        turn=turn,
        queue=queue,
        waiting=tuple([c.id for c in to_act if c.id in sight.seen and c.id not in claimed]),
        round_s=moment.round_s,
        difficulty=moment.difficulty,
        progress=moment.tracks.get("progress"),
        peril=moment.tracks.get("peril"),
        suggestion=suggestion(state) if sight.gm else None,
    )


@reuse
def _character(
    seen: CharacterView, pack: EpochPack, sheet: Sheet, surprised: bool, acted: bool, ap: int | None
) -> EpochCharacterView:
    own = ((SURPRISED, surprised), (HIDDEN, seen.hidden), (DOWN, sheet.down))
    marks = (
        *(mark for mark, holds in own if holds),
        *_described(pack.conditions, dict.fromkeys(sheet.conditions)),
    )
    hurt = None if seen.side == "foe" else _hurt(sheet)
    if not seen.mine:
        return extend(seen, EpochCharacterView, marks=marks, acted=acted, hurt=hurt)
    return extend(
        seen,
        EpochCharacterView,
        marks=marks,
        acted=acted,
        hurt=hurt,
        vigor=sheet.vigor,
        max_vigor=sheet.max_vigor,
        ward=ward(pack, sheet),
        ap=ap,
        max_ap=full_ap(pack, sheet),
        aid=sheet.aid or None,
        conditions=tuple(mark.name.lower() for mark in marks),
        sheet=_sheet(pack, sheet),
    )


def _hurt(sheet: Sheet) -> Literal["hurt", "badly_hurt"] | None:
    if sheet.down or sheet.vigor == sheet.max_vigor:
        return None
    return "hurt" if 2 * sheet.vigor > sheet.max_vigor else "badly_hurt"


@reuse
def _sheet(pack: EpochPack, sheet: Sheet) -> SheetView:
    prices = {key: pack.actions[key].ap for key in special_actions(pack, sheet)}
    return SheetView(
        attributes=_described(pack.attributes, sheet.attributes),
        skills=_described(pack.skills, sheet.skills),
        items=_described(pack.items, sheet.items),
        features=_described(pack.features, dict.fromkeys(sheet.features)),
        actions=_described(pack.actions, prices),
        base_ward=sheet.ward,
    )


def _described(
    entries: Mapping[str, Content], values: Mapping[str, int | None]
) -> tuple[Described, ...]:
    return tuple(Described(k, entries[k].name, entries[k].text, n) for k, n in values.items())


@reuse
def _common_actions(pack: EpochPack, retired: frozenset[str]) -> dict[str, Described]:
    return {
        key: Described(key, action.name, action.text, action.ap)
        for key, action in pack.actions.items()
        if action.everyone and f"actions/{key}" not in retired
    }


@reuse
def _proposals(
    scene: EpochScene | None, lengths: dict[MomentKind, int]
) -> dict[MomentKind, Proposal]:
    return {kind: propose(kind, scene, lengths) for kind in FIRST_ROUND_S}
