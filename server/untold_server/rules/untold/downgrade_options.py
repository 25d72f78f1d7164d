"""A Downgrade's choices, each with what it would do to the character's numbers."""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_protocol.untold import commands
from untold_protocol.untold.pack import UntoldPack
from untold_protocol.untold.views import UntoldOption
from untold_server.rules.table.guard import guard
from untold_server.rules.table.sight import Sight
from untold_server.rules.untold.cards import ranks_to
from untold_server.rules.untold.downgrade import Step, exchanged, in_words, steps, ways_out
from untold_server.rules.untold.guards import downgrade_basis
from untold_server.rules.untold.numbers import BONUSES, NAMES, Numbers, numbers
from untold_server.rules.untold.state import State, sheet_of


def single_steps(state: State, sight: Sight, character: str) -> Iterator[UntoldOption]:
    for step in steps(sheet_of(state, character), state.setup.pack):
        yield _option(state, sight, character, (step,))


def whole_ways(state: State, sight: Sight, character: str) -> Iterator[UntoldOption]:
    for way in ways_out(sheet_of(state, character), state.setup.pack):
        yield _option(state, sight, character, way)


def _option(state: State, sight: Sight, character: str, way: tuple[Step, ...]) -> UntoldOption:
    pack, sheet = state.setup.pack, sheet_of(state, character)
    after = sheet
    for step in way:
        after = exchanged(after, character, step.card, step.to)
    boons = tuple(b for b in after.boons if b.by != character or b.card in after.in_play)
    first, *further = (taken for step in way for taken in _rank_by_rank(pack, step))
    mark = guard(state, sight.viewer, downgrade_basis(state, character))
    frees = sum(step.frees for step in way)
    return UntoldOption(
        label=" + ".join(in_words(pack, step.card, step.to) for step in way),
        command=commands.Downgrade(character, first.card, first.lower, tuple(further), guard=mark),
        cost=f"{frees} UP",
        frees=frees,
        changes=_changes(numbers(sheet, pack), numbers(replace(after, boons=boons), pack)),
    )


def _rank_by_rank(pack: UntoldPack, step: Step) -> list[commands.DowngradeStep]:
    if step.to is None:
        return [commands.DowngradeStep(step.card)]
    ranks = ranks_to(pack, step.card)
    above = ranks[ranks.index(step.to) + 1 :]
    return [commands.DowngradeStep(rank, lower=True) for rank in reversed(above)]


def _changes(before: Numbers, after: Numbers) -> tuple[str, ...]:
    rows = [
        *((NAMES[bonus], before.bonuses[bonus], after.bonuses[bonus]) for bonus in BONUSES),
        ("Buffer", before.buffer, after.buffer),
        ("Movement", before.speed_ft, after.speed_ft),
        ("Daily healing", before.heals_up, after.heals_up),
    ]
    return tuple(f"{name} {was} to {now}" for name, was, now in rows if was != now)
