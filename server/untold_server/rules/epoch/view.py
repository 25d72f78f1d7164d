"""Epoch's part of a view."""

from collections.abc import Mapping

from untold_protocol.epoch.effects import MomentKind
from untold_protocol.epoch.pack import EpochPack, EpochScene
from untold_protocol.epoch.views import Described, EpochView, MomentView, Proposal
from untold_protocol.views import CharacterView, TableView
from untold_server.rules.effects.views import reacting
from untold_server.rules.epoch.character_views import cards
from untold_server.rules.epoch.moment import FIRST_ROUND_S, likely_outcome, propose, suggestion
from untold_server.rules.epoch.options import movers, options
from untold_server.rules.epoch.parley import meets_only_wards
from untold_server.rules.epoch.state import EpochState, moment_of
from untold_server.rules.epoch.surprise import surprise_check
from untold_server.rules.epoch.trial import staged_scene
from untold_server.rules.epoch.words import says
from untold_server.rules.table.layers import Fields
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.sight import Sight
from untold_server.rules.table.view import extend


def view(state: EpochState, sight: Sight, table: TableView) -> EpochView:
    lengths = state.play.game.last_round_s
    return extend(
        table,
        EpochView,
        actions=_common_actions(state.setup.pack, state.setup.retired),
        surprise=surprise_check(state) if sight.gm else (),
        proposals=_proposals(staged_scene(state), lengths) if sight.gm else None,
        **overlay(state, sight, table.characters),
    )


def overlay(state: EpochState, sight: Sight, characters: Mapping[str, CharacterView]) -> Fields:
    """The fields that can differ from player to player."""
    return {
        "characters": cards(state, characters),
        "moment": _moment_for(state, sight),
        "options": options(state, sight),
        "reacting": reacting(state, sight),
    }


def _moment_for(state: EpochState, sight: Sight) -> MomentView | None:
    moment = state.play.game.moment
    if moment is None:
        return None
    # A queue behind nobody would give away that someone unseen is up.
    shown = sight.seen if moment.up in sight.seen or not moment.queue else sight.controlled
    return _moment(state, sight.seen, shown, sight.gm)


@reuse
def _moment(
    state: EpochState, seen: frozenset[str], in_queue: frozenset[str], gm: bool
) -> MomentView:
    moment = moment_of(state)
    queue = tuple(filter(in_queue.__contains__, moment.queue))
    turn = moment.up if moment.up in seen else None
    claimed = (turn, *queue)
    return MomentView(
        kind=moment.kind,
        round=moment.round,
        phase=moment.phase,
        turn=turn,
        queue=queue,
        waiting=tuple([key for key in movers(state) if key in seen and key not in claimed]),
        round_s=moment.round_s,
        difficulty=moment.difficulty,
        progress=moment.tracks.get("progress"),
        peril=moment.tracks.get("peril"),
        suggestion=suggestion(state) if gm else None,
        outcome=likely_outcome(state) if gm else None,
        against_wards=meets_only_wards(state),
    )


@reuse
def _common_actions(pack: EpochPack, retired: frozenset[str]) -> dict[str, Described]:
    return {
        key: Described(key, action.name, action.text, action.ap, says(pack, action))
        for key, action in pack.actions.items()
        if action.everyone and f"actions/{key}" not in retired
    }


@reuse
def _proposals(
    scene: EpochScene | None, lengths: dict[MomentKind, int]
) -> dict[MomentKind, Proposal]:
    return {kind: propose(kind, scene, lengths) for kind in FIRST_ROUND_S}
