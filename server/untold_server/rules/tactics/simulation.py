"""A fight played out by the tactician on both sides, on a copy of the state."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from untold_protocol import limits
from untold_protocol.commands import Command
from untold_protocol.feed import Outcome
from untold_protocol.scenes import SetScene
from untold_protocol.tactics import Faller, Length, Simulation
from untold_protocol.walls import SetDoor
from untold_server.rules.effects.state import ongoing
from untold_server.rules.table.chance import Chance
from untold_server.rules.table.game import AnyGame
from untold_server.rules.table.maps.finding import changed_map
from untold_server.rules.table.referee import Referee
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.sight import on_stage
from untold_server.rules.table.state import HOST, AnyState, History
from untold_server.rules.table.tactician import Tactician
from untold_server.rules.tactics.group_turns import STEPS_A_TURN
from untold_server.rules.tactics.playing import (
    FREE_HAND,
    PASSING,
    QuietRuling,
    awaited,
    decided,
    tactician_of,
    take_step,
)


class Fight(Struct, frozen=True):
    outcome: Outcome
    rounds: int
    fell: tuple[str, ...]


def prepared(referee: Referee, state: AnyState, scene: str | None, chance: Chance) -> AnyState:
    """As a GM would have it once blows are struck: no fog, and no door shut that is not locked."""
    tactician = tactician_of(referee.game)

    def after(command: Command) -> AnyState:
        return referee.rule(state, HOST, command, chance, 0).state

    if scene:
        state = after(SetScene(scene))
    if shown := state.setup.atlas.shown:
        chart = state.setup.atlas.maps[shown]
        state = changed_map(state, shown, fog=(0,) * chart.rows)
        for key, wall in chart.walls.items():
            if wall.kind == "door" and state.play.vision.doors.get(key, "closed") == "closed":
                state = after(SetDoor(shown, key, open=True))
    sides = {c.side for key, c in on_stage(state).items() if key not in tactician.fallen(state)}
    if "party" not in sides:
        raise Refused("no_fight", "None of the party is on stage and standing.")
    if "foe" not in sides:
        raise Refused("no_fight", "There is no foe standing to fight.")
    for command in tactician.begin(state):
        state = after(command)
    return replace(state, history=History())


def fight(game: AnyGame, state: AnyState, chance: Chance) -> Fight:
    """From a `prepared` state, until one side has fallen or the Rounds run out."""
    tactician = tactician_of(game)
    first = now = tactician.round(state) or 1
    already, fell = set(tactician.fallen(state)), set[str]()
    taken = Counter[str]()
    while (outcome := outcome_of(tactician, state)) is None:
        if (tactician.round(state) or now) != now:
            if now + 1 - first >= limits.SIMULATED_ROUNDS:
                break
            now, taken = now + 1, Counter()
        new_ruling = partial(QuietRuling, game, state, HOST, chance=chance, now_ms=0)
        if who := next_to_act(tactician, state):
            taken[who] += 1
            if taken[who] > STEPS_A_TURN * limits.CHARACTERS:
                break
            tired = taken[who] > STEPS_A_TURN and who not in awaited(tactician, state)
            _, ruling = take_step(
                tactician, state, who, PASSING if tired else FREE_HAND, new_ruling
            )
        elif tactician.go_on:
            ruling = decided(new_ruling(tactician.go_on), tactician.go_on)
        else:
            break
        state = ruling.state
        fell.update(tactician.fallen(state))
    return Fight(outcome or "drawn", now + 1 - first, tuple(sorted(fell - already)))


def next_to_act(tactician: Tactician, state: AnyState) -> str | None:
    if prompts := ongoing(state).prompts:
        return prompts[0].firing.bearer
    return next(iter(tactician.prompted(state) or tactician.ready(state)), None)


def outcome_of(tactician: Tactician, state: AnyState) -> Outcome | None:
    """The unseen count, and allies fight on for a party that has fallen."""
    if not (fallen := tactician.fallen(state)):
        return None
    standing = {c.side == "foe" for key, c in on_stage(state).items() if key not in fallen}
    return None if len(standing) == 2 else "won" if standing == {False} else "lost"


def summary(state: AnyState, fights: Sequence[Fight], seed: int | str) -> Simulation:
    outcomes = Counter(each.outcome for each in fights)
    lengths = Counter(each.rounds for each in fights)
    both = Counter((each.rounds, each.outcome) for each in fights)
    falls = Counter(who for each in fights for who in each.fell)
    return Simulation(
        runs=len(fights),
        party_wins=outcomes["won"],
        party_losses=outcomes["lost"],
        rounds=fmean([each.rounds for each in fights] or [0]),
        lengths=tuple(
            Length(rounds, runs, both[rounds, "won"], both[rounds, "lost"])
            for rounds, runs in sorted(lengths.items())
        ),
        fallers=tuple(Faller(c.name, c.side, falls[key]) for key, c in on_stage(state).items()),
        seed=seed,
    )
