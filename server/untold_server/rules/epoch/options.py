"""The moves that a viewer is offered, from the same checks that decide them."""

from collections.abc import Iterator

from untold_protocol.commands import EndTurn
from untold_protocol.epoch import commands
from untold_protocol.epoch.pack import Reach
from untold_protocol.epoch.views import ActOption
from untold_protocol.views import Option, Refusal
from untold_server.rules.epoch.action import ambush_bonus, cannot_act, price
from untold_server.rules.epoch.action_points import ap_left
from untold_server.rules.epoch.detection import cannot_look
from untold_server.rules.epoch.guards import call_basis, character_basis, phase_basis
from untold_server.rules.epoch.moment import FIRST_ROUND_S, moment_name
from untold_server.rules.epoch.state import EpochState, Moment
from untold_server.rules.epoch.targets import in_range, in_sight, nobody_to_aim_at, suits
from untold_server.rules.epoch.trial import staged_scene, trial_name
from untold_server.rules.epoch.turn import cannot_stir, has_begun
from untold_server.rules.epoch.ways import Way, open_ways
from untold_server.rules.table.guard import guard
from untold_server.rules.table.maps.squares import position
from untold_server.rules.table.sight import Sight, on_stage
from untold_server.rules.table.state import Character


def options(state: EpochState, sight: Sight, to_act: list[Character]) -> tuple[Option, ...]:
    """`to_act` is who has a Turn open or to come in this Phase."""
    if not sight.controlled and not sight.gm:
        return ()
    moment = state.play.game.moment
    found = list(_called_trials(state, sight))
    for character in to_act if moment else on_stage(state).values():
        if character.id in sight.controlled:
            key = guard(state, sight.viewer, character_basis(state, character.id))
            if moment:
                found += _in_moment(state, moment, character, key)
            elif not cannot_stir(state, character):
                found += _outside(state, character, key)
    if sight.gm:
        found += _for_the_gm(state, guard(state, sight.viewer, phase_basis(state)), bool(to_act))
    return tuple(found)


def _called_trials(state: EpochState, sight: Sight) -> Iterator[Option]:
    for character, sheet in state.play.game.sheets.items():
        if (call := sheet.call) and character in sight.controlled:
            key = guard(state, sight.viewer, call_basis(state, character))
            trial = trial_name(state.setup.pack, call.skill, call.attribute)
            label = f"Roll {trial} against {call.difficulty}"
            yield Option(
                label=label, command=commands.RollTrial(character, guard=key), primary=True
            )
            if sight.gm:
                yield Option(label="Cancel", command=commands.CancelTrial(character, guard=key))


def _outside(state: EpochState, character: Character, key: str) -> list[Option]:
    look = commands.Look(character.id, guard=key)
    pack = state.setup.pack
    return [
        Option(label="Look around", command=look, refusal=cannot_look(state, character)),
        *(
            option
            for option in _actions(state, character, key)
            if not (
                option.refusal or cannot_act(state, character, pack.actions[option.command.action])
            )
        ),
    ]


def _in_moment(state: EpochState, moment: Moment, character: Character, key: str) -> list[Option]:
    who = character.id
    if who == moment.up:
        ending: list[Option] = [Option(label="End Turn", command=EndTurn(who, guard=key))]
        if not has_begun(state, character):
            ending.append(Option(label="Go later", command=commands.HoldTurn(who, guard=key)))
        return [*_actions(state, character, key), *ending]
    if who in moment.queue:
        return [Option(label="Leave the queue", command=commands.HoldTurn(who, guard=key))]
    name = character.known_as
    return [
        Option(label=f"{name} goes", command=commands.TakeTurn(who, guard=key), primary=True),
        Option(label=f"{name} passes", command=commands.PassTurn(who, guard=key)),
    ]


def _actions(state: EpochState, actor: Character, key: str) -> Iterator[Option]:
    left, seen, placed = ap_left(state, actor), in_sight(state, actor), position(state, actor)
    suitable: dict[Reach, list[Character]] = {}

    def aim(way: Way, reach: Reach) -> tuple[tuple[str, ...], Refusal | None]:
        if reach not in suitable:
            suitable[reach] = [other for other in seen if suits(state, actor, reach, other)]
        near = [c.id for c in suitable[reach] if not placed or in_range(state, actor, way, c)]
        return tuple(near), None if near else nobody_to_aim_at(way, reach, bool(suitable[reach]))

    for way in open_ways(state, actor):
        if way.shares and way.lack and len(way.action.modes) > 1:
            continue  # Its other modes already stand for the action.
        cost, too_dear = price(state, actor, way.action_id, way.action, left)
        targets, aimless = aim(way, way.target) if way.target else (None, None)
        yield ActOption(
            label=way.label,
            command=commands.Act(actor.id, way.action_id, choice=way.choice, guard=key),
            targets=targets,
            reach_ft=way.travel_ft if placed else None,
            refusal=too_dear or way.lack or aimless,
            cost=f"{cost} AP" if state.play.game.moment else None,
            ap=cost,
            nature=way.nature,
            way=", ".join(way.names) or None,
            bonus=None if way.bonus is None else way.bonus + ambush_bonus(state, actor, way),
        )


def _for_the_gm(state: EpochState, key: str, some_to_act: bool) -> Iterator[Option]:
    moment = state.play.game.moment
    if moment is None:
        scene = staged_scene(state)
        for kind in FIRST_ROUND_S:
            yield Option(
                label=f"Begin the {moment_name(kind)}",
                command=commands.BeginMoment(kind, guard=key),
                primary=kind == (scene.moment if scene else "combat"),
            )
        return
    if moment.phase == "player":
        label = "End the Player Phase"
    else:
        label = "Pass the rest and end the Round" if some_to_act else "End the Round"
    yield Option(label=label, command=commands.EndPhase(guard=key), primary=not some_to_act)
    yield Option(label="End the Moment", command=commands.EndMoment(guard=key))
