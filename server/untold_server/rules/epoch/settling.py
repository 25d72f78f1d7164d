"""What follows by itself after any command, whoever is or is not connected."""

from untold_server.rules.effects.endings import character_leaves, time_passes
from untold_server.rules.effects.prompts import awaits_reaction
from untold_server.rules.epoch.action_points import ap_left
from untold_server.rules.epoch.phase import begin_gm_phase
from untold_server.rules.epoch.sheet import SheetDropped
from untold_server.rules.epoch.state import (
    EpochRuling,
    EpochState,
    moment_of,
    phase_of,
    sheet_of,
)
from untold_server.rules.epoch.triggers import see_to_effects
from untold_server.rules.epoch.turn import (
    TurnEnded,
    TurnHeld,
    close_turn,
    open_turn,
    still_to_act,
)
from untold_server.rules.epoch.vigor import rest
from untold_server.rules.table.sight import on_stage


def settle(ruling: EpochRuling) -> None:
    see_to_effects(ruling)
    while ruling.state.play.game.moment and not awaits_reaction(ruling.state):
        if not _take_one_step(ruling):
            break
        see_to_effects(ruling)


def pass_time(ruling: EpochRuling, seconds: int) -> None:
    if ruling.state.play.game.moment is None:
        time_passes(ruling)
    rest(ruling, seconds)


def _take_one_step(ruling: EpochRuling) -> bool:
    state, moment = ruling.state, moment_of(ruling.state)
    able = still_to_act(state)
    if surprised := _surprised_with_a_turn(state):
        close_turn(ruling, surprised, "surprised")
    elif moment.up and (moment.up not in able or _is_spent(state, moment.up)):
        close_turn(ruling, moment.up)
    elif unable := [character for character in moment.queue if character not in able]:
        ruling.emit(TurnHeld(unable[0]))
    elif moment.queue and not moment.up:
        open_turn(ruling, moment.queue[0])
    elif moment.phase == "player" and not able:
        begin_gm_phase(ruling)
    else:
        return False
    return True


def _surprised_with_a_turn(state: EpochState) -> str | None:
    """A Surprised character's Turn still happens: it is logged, and ends at once."""
    moment, stage = moment_of(state), on_stage(state)
    for key in moment.surprised:
        if key in stage and phase_of(stage[key]) == moment.phase and not moment.turn_of(key).over:
            return key
    return None


def _is_spent(state: EpochState, character: str) -> bool:
    """At 0 AP, with no Trial waiting to be rolled."""
    return (
        state.setup.house_rules.spent_turns_end
        and ap_left(state, state.play.characters[character]) == 0
        and sheet_of(state, character).call is None
    )


def see_out(ruling: EpochRuling, character: str) -> None:
    """A character is being removed. If it was up, its Turn ends first."""
    moment = ruling.state.play.game.moment
    if moment and moment.up == character:
        ruling.emit(TurnEnded(character))
    character_leaves(ruling, character)
    ruling.emit(SheetDropped(character))
