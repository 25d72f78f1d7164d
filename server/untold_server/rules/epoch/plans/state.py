"""A plan is setup, so no undo loses it. How much of it has been played is play, and is rewound."""

from collections.abc import Container

from untold_protocol.base import Record, Square
from untold_protocol.epoch.commands import Act
from untold_server.rules.epoch.action_points import turn_is_over
from untold_server.rules.epoch.state import EpochState, moment_of
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.sight import Sight
from untold_server.rules.table.state import Character


class Step(Record, frozen=True):
    action: str
    target: str | None = None
    choice: str | None = None
    to: Square | None = None
    targets: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()
    named: dict[str, str | None] = {}
    """Each character that it names, with the mask that it then wore."""

    def command(self, character: str) -> Act:
        return Act(character, self.action, self.target, self.choice, self.to, targets=self.targets)

    def is_within(self, state: EpochState, seen: Container[str]) -> bool:
        """One who is back in another guise is someone else."""
        cast = state.play.characters
        return all(key in seen and cast[key].mask == mask for key, mask in self.named.items())


class Draft(Record, frozen=True):
    id: str
    moment: str
    round: int
    """That of the first Turn that could play it. A Turn that is passed leaves it for the next."""
    steps: tuple[Step, ...]


@reuse
def steps_to_play(state: EpochState) -> dict[str, tuple[Step, ...]]:
    """What is left of each plan of this Moment, in the arranged order."""
    game, left = state.play.game, {}
    drafts: dict[str, Draft] = state.setup.plans
    for key, draft in drafts.items():
        if game.moment and draft.moment == game.moment.id and key in game.sheets:
            played, count = game.plans_played.get(key, ("", 0))
            if steps := draft.steps[count if played == draft.id else 0 :]:
                left[key] = steps
    return left


def next_round_of(state: EpochState, character: Character) -> int:
    """The Round of its next Turn, or of the one that is open."""
    moment = moment_of(state)
    return moment.round + (turn_is_over(state, character) or character.id in moment.surprised)


def steps_shown(
    state: EpochState, sight: Sight, character: str, steps: tuple[Step, ...]
) -> tuple[Step, ...]:
    """Its controllers see every step. Others see a hero's, but for those aimed out of sight."""
    if character in sight.controlled:
        return steps
    if character not in sight.seen or state.play.characters[character].side != "party":
        return ()
    return tuple([step for step in steps if step.is_within(state, sight.seen)])
