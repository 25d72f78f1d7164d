"""Epoch's part of a view."""

from msgspec import Struct
from msgspec.structs import replace

from untold_protocol.epoch.effects import MomentKind
from untold_protocol.epoch.heroes import BuilderView
from untold_protocol.epoch.pack import EpochPack, EpochScene
from untold_protocol.epoch.views import (
    Described,
    EpochCharacterView,
    EpochView,
    MomentView,
    Proposal,
)
from untold_protocol.feed import Outcome
from untold_protocol.views import TableView
from untold_server.rules.effects.views import reacting
from untold_server.rules.epoch.character_views import reads, shown
from untold_server.rules.epoch.circumstances import circumstances
from untold_server.rules.epoch.hero_prices import builder_view
from untold_server.rules.epoch.moment import FIRST_ROUND_S, likely_outcome, propose, suggestion
from untold_server.rules.epoch.options import movers
from untold_server.rules.epoch.parley import meets_only_wards
from untold_server.rules.epoch.plans.pricing import plans_view
from untold_server.rules.epoch.state import EpochState, moment_of
from untold_server.rules.epoch.surprise import surprise_check
from untold_server.rules.epoch.trial import staged_scene
from untold_server.rules.epoch.words import says
from untold_server.rules.table.layers import Fields
from untold_server.rules.table.reuse import reuse, reuse_while
from untold_server.rules.table.sight import Sight
from untold_server.rules.table.view import extend
from untold_server.rules.table.view_parts import ViewParts


class Reading(Struct, frozen=True, gc=False):
    """What the referee makes of the situation. It changes far less often than the Turn."""

    actions: dict[str, Described]
    builder: BuilderView
    against_wards: bool

    # For the GM.
    surprise: tuple[str, ...] = ()
    proposals: dict[MomentKind, Proposal] | None = None
    suggestion: str | None = None
    outcome: Outcome | None = None


def _table(state: EpochState, sight: Sight, table: TableView) -> EpochView:
    reading = _reading(state, sight.gm)
    return replace(
        _with_reading(table, reading),
        plans=plans_view(state, sight),
        moment=_moment(state, sight, reading),
        reacting=reacting(state, sight),
    )


@reuse
def _with_reading(table: TableView, reading: Reading) -> EpochView:
    return extend(
        table,
        EpochView,
        actions=reading.actions,
        builder=reading.builder,
        surprise=reading.surprise,
        proposals=reading.proposals,
        moment=None,
    )


def _own_fields(state: EpochState, sight: Sight) -> Fields:
    own: Fields = {"plans": plans_view(state, sight)} if state.setup.plans else {}
    moment = state.play.game.moment
    if sight.sees_more or (moment and moment.queue):
        own["moment"] = _moment(state, sight, _reading(state, False))
        own["reacting"] = reacting(state, sight)
    return own


@reuse_while(circumstances)
def _reading(state: EpochState, gm: bool) -> Reading:
    game, setup = state.play.game, state.setup
    builder = builder_view(setup.pack, setup.retired, setup.house_rules)
    public = Reading(_common_actions(setup.pack, setup.retired), builder, meets_only_wards(state))
    if not gm:
        return public
    return replace(
        public,
        surprise=surprise_check(state),
        proposals=_proposals(staged_scene(state), game.last_round_s),
        suggestion=suggestion(state) if game.moment else None,
        outcome=likely_outcome(state) if game.moment else None,
    )


def _moment(state: EpochState, sight: Sight, reading: Reading) -> MomentView | None:
    moment, seen = state.play.game.moment, sight.seen
    if moment is None:
        return None
    # A queue behind nobody would give away that someone unseen is up.
    in_queue = seen if moment.up in seen or not moment.queue else sight.controlled
    view = _moment_as_seen(state, seen, in_queue, reading.against_wards)
    if reading.outcome:
        return replace(view, suggestion=reading.suggestion, outcome=reading.outcome)
    return view


@reuse
def _moment_as_seen(
    state: EpochState, seen: frozenset[str], in_queue: frozenset[str], against_wards: bool
) -> MomentView:
    moment = moment_of(state)
    turn = moment.up if moment.up in seen else None
    queue = moment.queue and tuple(filter(in_queue.__contains__, moment.queue))
    return MomentView(
        kind=moment.kind,
        round=moment.round,
        phase=moment.phase,
        turn=turn,
        queue=queue,
        waiting=tuple(filter(seen.difference((turn, *queue)).__contains__, movers(state))),
        round_s=moment.round_s,
        difficulty=moment.difficulty,
        progress=moment.tracks.get("progress"),
        peril=moment.tracks.get("peril"),
        against_wards=against_wards,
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


VIEW_PARTS = ViewParts(
    table=_table,
    own_fields=_own_fields,
    character_type=EpochCharacterView,
    character=shown,
    reads=reads,
)
