"""Setting triggers off. They wait on the ruling until the deed that set them off is done."""

from collections.abc import Iterable
from itertools import islice

from msgspec.structs import replace

from untold_protocol.effects import AnyTrigger, On
from untold_protocol.pack import Pack
from untold_server.rules.effects.bearers import Bearers
from untold_server.rules.effects.entries import entry_at, is_aimed, trigger_of
from untold_server.rules.effects.state import Firing, Source
from untold_server.rules.effects.unseen import is_unseen, knows_of
from untold_server.rules.effects.uses import uses_left
from untold_server.rules.table.maps.ranges import reaches
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.ruling import AnyRuling
from untold_server.rules.table.sight import on_stage
from untold_server.rules.table.state import AnyState, Character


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


def aim_of_use(state: AnyState, firing: Firing, hostile: bool) -> Character | None:
    """An attack goes to the opponent. Help goes to the ally, or else stays with the bearer."""
    stage, guarding = on_stage(state), firing.on == "ally_attacked"
    if not hostile:
        return stage.get(firing.other or "") if guarding else stage.get(firing.bearer)
    opponent = stage.get((firing.attacker if guarding else firing.other) or "")
    bearer = state.play.characters[firing.bearer]
    return opponent if opponent and knows_of(state, bearer, opponent) else None


def alert_allies(
    ruling: AnyRuling, attacker: str, targets: Iterable[str], bearers: Bearers
) -> None:
    """Each trigger answers an attack once, for the first ally that it can.

    The unseen neither protect nor are protected, since a pause would give them away.
    """
    state = ruling.state
    if not (bearers and (watching := _watching(bearers, state.setup.pack))):
        return
    stage = on_stage(state)
    attacked = [stage[key] for key in targets if key != attacker and key in stage]
    attacked = [target for target in attacked if not is_unseen(state, target)]
    for watch in watching:
        bearer = stage.get(watch.bearer)
        if bearer and bearer.id != attacker and not is_unseen(state, bearer):
            allies = (c.id for c in attacked if c.id != bearer.id and not c.opposes(bearer))
            firings = (replace(watch, other=ally, attacker=attacker) for ally in allies)
            ruling.set_off.extend(islice((f for f in firings if ready_trigger(state, f)), 1))


@reuse
def _watching(bearers: Bearers, pack: Pack) -> list[Firing]:
    return [
        Firing(bearer, source, index, trigger.on)
        for bearer, own in bearers.items()
        for source in own.sources
        for index, trigger in enumerate(entry_at(pack, source).triggers)
        if trigger.on == "ally_attacked"
    ]
