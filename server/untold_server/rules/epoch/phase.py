"""A Round is a Player Phase and then a GM Phase."""

from collections.abc import Iterator

from untold_protocol.epoch import commands
from untold_protocol.feed import Mark
from untold_server.rules.effects.endings import round_ends
from untold_server.rules.effects.prompts import awaits_reaction, close_prompts
from untold_server.rules.epoch.conditions import expire, run_out
from untold_server.rules.epoch.moment import require_moment, round_length_s
from untold_server.rules.epoch.state import (
    EpochEvent,
    EpochRuling,
    EpochState,
    moment_of,
    with_moment,
)
from untold_server.rules.epoch.tracks import move_track
from untold_server.rules.epoch.triggers import see_to_effects
from untold_server.rules.epoch.turn import (
    close_turn,
    finish,
    let_turn_go_by,
    still_to_act,
)
from untold_server.rules.table.item import Item
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.sight import on_stage
from untold_server.rules.table.telling import form, tell


class GmPhaseBegan(EpochEvent, frozen=True, tag="gm_phase_began"):
    def evolve(self, state: EpochState) -> EpochState:
        return with_moment(state, phase="gm", queue=())

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        yield tell(form("The GM Phase begins.", kind="turn", mark=Mark("phase", "GM Phase")))


class RoundBegan(EpochEvent, frozen=True, tag="round_began"):
    """The Round before it took `round_s`, and Surprise ends with it."""

    round: int
    round_s: int

    def evolve(self, state: EpochState) -> EpochState:
        state = state.with_play(clock_s=state.play.clock_s + self.round_s)
        return with_moment(
            state,
            round=self.round,
            round_s=self.round_s,
            phase="player",
            surprised=(),
            turns={},
            queue=(),
        )

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        title = f"Round {self.round}"
        yield tell(
            form(f"{title} begins with the Player Phase.", kind="turn", mark=Mark("round", title))
        )


def begin_gm_phase(ruling: EpochRuling) -> None:
    ruling.emit(GmPhaseBegan())
    expire(ruling, "gm")


def begin_next_round(ruling: EpochRuling, round_s: int) -> None:
    """The GM's creatures that have not acted, and anyone who is Down, have a Turn go by."""
    moment = moment_of(ruling.state)
    for character in on_stage(ruling.state):
        if not moment.turn_of(character).closed:
            let_turn_go_by(ruling, character)
    see_to_effects(ruling)
    run_out(ruling, round_over=True)
    round_ends(ruling)
    move_track(ruling, "peril", ruling.state.setup.house_rules.peril_per_round)
    ruling.emit(RoundBegan(moment_of(ruling.state).round + 1, round_s))
    expire(ruling, "player")


def end_phase(ruling: EpochRuling, command: commands.EndPhase) -> None:
    """The GM Phase ends only here. One that ended by itself would show that nothing is Hidden."""
    moment = require_moment(ruling)
    while awaits_reaction(ruling.state):
        close_prompts(ruling, lambda prompt: prompt.holds)
        see_to_effects(ruling)
    if moment.up:
        finish(ruling, moment.up)
    if moment.phase == "player":
        for who in still_to_act(ruling.state):
            if ruling.state.play.characters[who].side == "party":
                close_turn(ruling, who, "forfeited")
        see_to_effects(ruling)
        begin_gm_phase(ruling)
    else:
        begin_next_round(ruling, round_length_s(moment.kind, command.round_s, moment.round_s))


DECIDES: Deciders = {commands.EndPhase: end_phase}
