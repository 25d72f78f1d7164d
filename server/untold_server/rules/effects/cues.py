"""Setting triggers off. They wait on the ruling until the deed that set them off is done."""

from collections.abc import Callable, Iterable
from itertools import islice

from untold_protocol.effects import AnyTrigger, On
from untold_server.rules.effects.entries import entry_at, is_aimed, trigger_of
from untold_server.rules.effects.state import Firing, Source
from untold_server.rules.effects.unseen import is_unseen, knows_of
from untold_server.rules.effects.uses import uses_left
from untold_server.rules.table.maps.ranges import reaches
from untold_server.rules.table.ruling import AnyRuling
from untold_server.rules.table.sight import on_stage
from untold_server.rules.table.state import AnyState


def set_off(
    ruling: AnyRuling,
    sources: Iterable[Source],
    on: On,
    bearer: str,
    other: str | None = None,
    damage: int = 0,
) -> None:
    """Each of the bearer's `sources` in turn, and each one's triggers as they are listed."""
    for source in sources:
        for index, trigger in enumerate(entry_at(ruling.state.setup.pack, source).triggers):
            if trigger.on == on:
                firing = Firing(bearer, source, index, on, other, damage)
                if ready_trigger(ruling.state, firing):
                    ruling.set_off.append(firing)


def ready_trigger(state: AnyState, firing: Firing) -> AnyTrigger | None:
    """The trigger, if it has a use left and its parties are still in place."""
    stage, trigger = on_stage(state), trigger_of(state.setup.pack, firing)
    if trigger is None or firing.bearer not in stage:
        return None
    if trigger.limit and not uses_left(state, firing.bearer, firing.key, trigger.limit):
        return None
    if firing.other is None:
        return trigger
    bearer, other = stage[firing.bearer], stage.get(firing.other)
    if other is None or not knows_of(state, bearer, other):
        # A blow is felt whoever dealt it, but answering it would point at the unseen.
        inward = firing.on == "hit" and trigger.range_ft is None and not is_aimed(trigger)
        return trigger if inward else None
    near = trigger.range_ft is None or reaches(state, bearer, other, trigger.range_ft)
    return trigger if near else None


def alert_allies(
    ruling: AnyRuling, attacker: str, targets: Iterable[str], sources: Callable[[str], list[Source]]
) -> None:
    """Each trigger answers an attack once, for the first ally that it can.

    The unseen neither protect nor are protected, since a pause would give them away.
    """
    state, stage = ruling.state, on_stage(ruling.state)
    attacked = [stage[key] for key in targets if key != attacker and key in stage]
    attacked = [target for target in attacked if not is_unseen(state, target)]
    for bearer in stage.values():
        for source in sources(bearer.id) if bearer.id != attacker else ():
            for index, trigger in enumerate(entry_at(state.setup.pack, source).triggers):
                if trigger.on != "ally_attacked" or is_unseen(state, bearer):
                    continue
                allies = (c.id for c in attacked if c.id != bearer.id and not c.opposes(bearer))
                firings = (Firing(bearer.id, source, index, trigger.on, ally) for ally in allies)
                ruling.set_off.extend(islice((f for f in firings if ready_trigger(state, f)), 1))
