"""Epoch's part of a view."""

from typing import NamedTuple

from msgspec.structs import replace

from untold_protocol.epoch.effects import MomentKind
from untold_protocol.epoch.pack import EpochPack, EpochScene
from untold_protocol.epoch.views import Described, EpochView, MomentView, Proposal
from untold_protocol.feed import Outcome
from untold_protocol.views import TableView
from untold_server.rules.effects.views import reacting
from untold_server.rules.epoch.character_views import cards
from untold_server.rules.epoch.circumstances import circumstances
from untold_server.rules.epoch.hero_prices import builder_view
from untold_server.rules.epoch.moment import FIRST_ROUND_S, likely_outcome, propose, suggestion
from untold_server.rules.epoch.options import movers
from untold_server.rules.epoch.parley import meets_only_wards
from untold_server.rules.epoch.plans.pricing import plans_view
from untold_server.rules.epoch.state import EpochState, Moment
from untold_server.rules.epoch.surprise import surprise_check
from untold_server.rules.epoch.trial import staged_scene
from untold_server.rules.epoch.words import says
from untold_server.rules.table.game import Overlay
from untold_server.rules.table.layers import Fields
from untold_server.rules.table.reuse import reuse, reuse_while
from untold_server.rules.table.sight import Sight
from untold_server.rules.table.view import extend


class Reading(NamedTuple):
    """What the referee makes of the situation. It changes far less often than the Turn."""

    actions: dict[str, Described]
    against_wards: bool

    # For the GM.
    surprise: tuple[str, ...] = ()
    proposals: dict[MomentKind, Proposal] | None = None
    suggestion: str | None = None
    outcome: Outcome | None = None


def view(state: EpochState, sight: Sight, table: TableView) -> EpochView:
    reading = _reading(state, sight.gm)
    return extend(
        table,
        EpochView,
        actions=reading.actions,
        builder=builder_view(state.setup.pack, state.setup.retired, state.setup.house_rules),
        surprise=reading.surprise,
        proposals=reading.proposals,
        characters=cards(state, table.characters),
        plans=plans_view(state, sight),
        **_as_seen(state, sight, reading),
    )


def _own_fields(state: EpochState, sight: Sight) -> Fields:
    own: Fields = {"plans": plans_view(state, sight)} if state.setup.plans else {}
    moment = state.play.game.moment
    if sight.sees_more or (moment and moment.queue):
        return own | _as_seen(state, sight, _reading(state, False))
    return own


def _as_seen(state: EpochState, sight: Sight, reading: Reading) -> Fields:
    moment, seen = state.play.game.moment, None
    if moment:
        # A queue behind nobody would give away that someone unseen is up.
        in_queue = sight.seen if moment.up in sight.seen or not moment.queue else sight.controlled
        seen = _moment(_without_turns(moment), movers(state), sight.seen, in_queue, reading)
    return {"moment": seen, "reacting": reacting(state, sight)}


@reuse_while(circumstances)
def _reading(state: EpochState, gm: bool) -> Reading:
    game, setup = state.play.game, state.setup
    public = Reading(_common_actions(setup.pack, setup.retired), meets_only_wards(state))
    if not gm:
        return public
    return public._replace(
        surprise=surprise_check(state),
        proposals=_proposals(staged_scene(state), game.last_round_s),
        suggestion=suggestion(state) if game.moment else None,
        outcome=likely_outcome(state) if game.moment else None,
    )


@reuse
def _without_turns(moment: Moment) -> tuple[Moment]:
    """In a tuple, so that it stays one object while only AP are spent."""
    return (replace(moment, turns={}),)


@reuse
def _moment(
    now: tuple[Moment],
    to_act: tuple[str, ...],
    seen: frozenset[str],
    in_queue: frozenset[str],
    reading: Reading,
) -> MomentView:
    (moment,) = now
    queue = tuple(filter(in_queue.__contains__, moment.queue))
    turn = moment.up if moment.up in seen else None
    claimed = (turn, *queue)
    return MomentView(
        kind=moment.kind,
        round=moment.round,
        phase=moment.phase,
        turn=turn,
        queue=queue,
        waiting=tuple([key for key in to_act if key in seen and key not in claimed]),
        round_s=moment.round_s,
        difficulty=moment.difficulty,
        progress=moment.tracks.get("progress"),
        peril=moment.tracks.get("peril"),
        suggestion=reading.suggestion,
        outcome=reading.outcome,
        against_wards=reading.against_wards,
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


OVERLAY = Overlay(cards, _own_fields)
