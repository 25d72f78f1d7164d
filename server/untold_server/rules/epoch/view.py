"""Epoch's part of a view."""

from untold_protocol.epoch.effects import MomentKind
from untold_protocol.epoch.pack import EpochPack, EpochScene
from untold_protocol.epoch.views import Described, EpochView, MomentView, Proposal
from untold_protocol.views import TableView
from untold_server.rules.epoch.character_views import cards, standings
from untold_server.rules.epoch.moment import FIRST_ROUND_S, propose, suggestion
from untold_server.rules.epoch.options import Offers
from untold_server.rules.epoch.state import EpochState, Moment
from untold_server.rules.epoch.surprise import surprise_check
from untold_server.rules.epoch.trial import staged_scene
from untold_server.rules.epoch.turn import still_to_act
from untold_server.rules.table.reuse import per_state, reuse
from untold_server.rules.table.sight import Sight
from untold_server.rules.table.view import extend


class Survey:
    """What is the same whoever is looking, worked out once for a state."""

    def __init__(self, state: EpochState) -> None:
        self.state = state
        to_act = still_to_act(state) if state.play.game.moment else []
        self.to_act = [character.id for character in to_act]
        self.standings = standings(state)
        self.offers = Offers(state, to_act)
        self._moments: dict[tuple[frozenset[str], tuple[str, ...], bool], MomentView] = {}

    def moment(self, moment: Moment, sight: Sight) -> MomentView:
        # A queue behind nobody would give away that someone unseen is up.
        shown = sight.seen if moment.up in sight.seen else sight.controlled
        known = (sight.seen, tuple(filter(shown.__contains__, moment.queue)), sight.gm)
        if known not in self._moments:
            self._moments[known] = _moment(self, moment, *known)
        return self._moments[known]


@per_state
def _survey(state: EpochState) -> Survey:
    return Survey(state)


def view(state: EpochState, sight: Sight, table: TableView) -> EpochView:
    game, survey = state.play.game, _survey(state)
    return extend(
        table,
        EpochView,
        characters=cards(table.characters, survey.standings),
        moment=survey.moment(game.moment, sight) if game.moment else None,
        options=survey.offers.to(sight),
        actions=_common_actions(state.setup.pack, state.setup.retired),
        surprise=surprise_check(state) if sight.gm else (),
        proposals=_proposals(staged_scene(state), game.last_round_s) if sight.gm else None,
    )


def _moment(
    survey: Survey, moment: Moment, seen: frozenset[str], queue: tuple[str, ...], gm: bool
) -> MomentView:
    turn = moment.up if moment.up in seen else None
    claimed = (turn, *queue)
    return MomentView(
        kind=moment.kind,
        round=moment.round,
        phase=moment.phase,
        turn=turn,
        queue=queue,
        waiting=tuple([key for key in survey.to_act if key in seen and key not in claimed]),
        round_s=moment.round_s,
        difficulty=moment.difficulty,
        progress=moment.tracks.get("progress"),
        peril=moment.tracks.get("peril"),
        suggestion=suggestion(survey.state) if gm else None,
    )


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
