"""Each viewer's copy of the plans, priced from the steps that they see."""

from collections.abc import Iterator, Mapping
from itertools import islice

from untold_protocol.epoch.plans import PlanView, RunPlan
from untold_protocol.planning import PlanOdds
from untold_protocol.views import Option
from untold_server.rules.effects.odds import asked_of
from untold_server.rules.epoch.circumstances import circumstances
from untold_server.rules.epoch.guards import character_basis
from untold_server.rules.epoch.odds import act_odds
from untold_server.rules.epoch.plans.state import Step, next_round_of, steps_shown, steps_to_play
from untold_server.rules.epoch.plans.supposing import Priced, Supposition
from untold_server.rules.epoch.state import EpochState, moment_of, phase_of
from untold_server.rules.epoch.turn import has_no_turn
from untold_server.rules.table.guard import guard
from untold_server.rules.table.offered import Offered
from untold_server.rules.table.openness import knows_numbers
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.reuse import Cache, reuse, reuse_while, using
from untold_server.rules.table.sight import Sight

BYSTANDERS = 30
NO_PLANS: Mapping[str, PlanView] = {}
Copy = dict[str, tuple[Step, ...]]


def plans_view(state: EpochState, sight: Sight) -> Mapping[str, PlanView]:
    """Viewers who see the same share the work, which is nearly always all of them."""
    if not (state.setup.plans and (copy := _copy(state, sight))):
        return NO_PLANS
    done = _done(state, state.setup.plans, state.play.game.moment)
    involved = _involved(state, sight, copy)
    key = involved, _by_all_walls(state, sight, copy), *((c, len(copy[c])) for c in copy)
    if key not in done:
        cast = {c: each for c, each in state.play.characters.items() if c in involved}
        few = state.with_play(characters=cast).with_setup(seats={})
        priced = _played(few, sight, _in_order(state, sight, copy))[1]
        done[key] = {
            who: PlanView(
                steps=tuple([step.view for step in steps]),
                ap=sum([step.view.ap for step in steps]),
                place=place,
                round=next_round_of(state, cast[who]),
            )
            for place, (who, steps) in enumerate(priced.items(), 1)
        }
    return done[key]


def plan_options(state: EpochState, sight: Sight) -> Iterator[Offered]:
    """While someone else is seen to be up, the most that anyone can do is to queue."""
    for who in filter(sight.controlled.__contains__, steps_to_play(state)):
        moment, character = moment_of(state), state.play.characters[who]
        waits = who in moment.queue or (moment.up != who and moment.up in sight.seen)
        if not (waits or has_no_turn(state, character)):
            key = guard(state, sight.viewer, character_basis(state, who))
            label = f"Play {character.known_as}'s plan"
            yield Offered((Option(label=label, command=RunPlan(who, end_turn=True)),), key)


def plan_odds(state: EpochState, sight: Sight) -> PlanOdds:
    """A roll's bonus is on its sheet, so there are none for one whose sheet is closed."""
    if not (copy := _copy(state, sight)):
        return PlanOdds({})
    cast, priced = state.play.characters, _played(state, sight, _in_order(state, sight, copy))[1]
    with using(_apart()):
        return PlanOdds(
            {
                who: tuple(
                    [None if v.refusal else act_odds(then, sight, v.command) for v, then in steps]
                )
                for who, steps in priced.items()
                if knows_numbers(state, sight, cast[who])
            }
        )


def as_planned(state: EpochState, sight: Sight, character: str) -> EpochState:
    """The table on which the character would take one more step."""
    asked_of(state, sight, character)
    if state.play.game.moment is None:
        raise Refused("no_moment", "No Moment is under way.")
    copy = _copy(state, sight)
    copy.setdefault(character, ())
    order = list(_in_order(state, sight, copy))
    turns = order[: order.index(character) + 1]
    return _played(state, sight, {who: copy[who] for who in turns})[0]


def _copy(state: EpochState, sight: Sight) -> Copy:
    left = steps_to_play(state).items()
    return {who: shown for who, steps in left if (shown := steps_shown(state, sight, who, steps))}


def _in_order(state: EpochState, sight: Sight, copy: Copy) -> Copy:
    """By Round and Phase. Whoever is up comes first, then the queue, then the rest as arranged."""
    moment, cast = moment_of(state), state.play.characters
    # A queue behind nobody would give away that someone unseen is up.
    claimed = [moment.up, *moment.queue] if moment.up in sight.seen else []

    def when(who: str) -> tuple[int, int, bool]:
        place = claimed.index(who) if who in claimed else len(claimed)
        return next_round_of(state, cast[who]), place, phase_of(cast[who]) == "gm"

    return {who: copy[who] for who in sorted(copy, key=when)}


def _involved(state: EpochState, sight: Sight, copy: Copy) -> frozenset[str]:
    """Each supposed move costs more for everyone in the cast, so most bystanders are left out."""
    actions, steps = state.setup.pack.actions, [step for each in copy.values() for step in each]
    involved = {*copy, *(key for step in steps for key in step.named)}
    if state.play.game.occasion == "social" or any(actions[step.action].area for step in steps):
        involved.update(islice(filter(sight.seen.__contains__, state.play.characters), BYSTANDERS))
    return sight.seen & involved


def _played(
    state: EpochState, sight: Sight, turns: Copy
) -> tuple[EpochState, dict[str, list[Priced]]]:
    priced = {}
    with using(_apart()) as cache:
        cache.age()
        supposed = Supposition(state, sight.seen, _by_all_walls(state, sight, turns))
        for who, steps in turns.items():
            supposed.open_turn(who, next_round_of(state, state.play.characters[who]))
            priced[who] = [supposed.take(who, step) for step in steps]
    return supposed.state, priced


def _by_all_walls(state: EpochState, sight: Sight, copy: Copy) -> bool:
    """Until the GM plans for someone else, they see the party's plans as the party does."""
    return sight.gm and any(state.play.characters[who].side != "party" for who in copy)


@reuse_while(circumstances)
def _done(state: EpochState, plans: object, moment: object) -> dict[object, dict[str, PlanView]]:
    return {}


@reuse
def _apart() -> Cache:
    """Supposed states would push what follows from the real one out of the table's cache."""
    return Cache()
