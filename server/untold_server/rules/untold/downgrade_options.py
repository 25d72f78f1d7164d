"""A Downgrade's choices, each with what it would do to the character's numbers."""

from msgspec.structs import replace

from untold_protocol.untold import commands
from untold_protocol.untold.pack import Card, UntoldPack
from untold_protocol.untold.views import UntoldOption
from untold_server.rules.table.guard import guard
from untold_server.rules.table.offered import Offered
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.sight import Sight
from untold_server.rules.untold.cards import is_attack, power_name, ranks_to
from untold_server.rules.untold.downgrade import Step, exchanged, in_words, steps
from untold_server.rules.untold.guards import downgrade_basis
from untold_server.rules.untold.numbers import BONUSES, NAMES, Numbers, numbers
from untold_server.rules.untold.state import Sheet, State, sheet_of
from untold_server.rules.untold.ways_out import Way, ways_out


def single_steps(state: State, sight: Sight, character: str) -> Offered:
    offered = _single_steps(sheet_of(state, character), state.setup.pack, _id(state, character))
    return Offered(offered, guard(state, sight.viewer, downgrade_basis(state, character)))


def whole_ways(state: State, sight: Sight, character: str) -> Offered:
    offered = _whole_ways(sheet_of(state, character), state.setup.pack, _id(state, character))
    return Offered(offered, guard(state, sight.viewer, downgrade_basis(state, character)))


def _id(state: State, character: str) -> str:
    """Always the same object, which is what `reuse` goes by."""
    return state.play.characters[character].id


@reuse
def _single_steps(sheet: Sheet, pack: UntoldPack, character: str) -> tuple[UntoldOption, ...]:
    return tuple([_option(sheet, pack, character, (step,)) for step in steps(sheet, pack)])


@reuse
def _whole_ways(sheet: Sheet, pack: UntoldPack, character: str) -> tuple[UntoldOption, ...]:
    def disarms(way: Way) -> bool:
        return any(not card.hot and is_attack(pack, card) for card in _removed(pack, way))

    ways = sorted(ways_out(sheet, pack), key=disarms)
    options = [_option(sheet, pack, character, way) for way in ways]
    return tuple([each for each in options if len(each.command.further) <= commands.MOST_STEPS])


def _removed(pack: UntoldPack, way: Way) -> list[Card]:
    return [pack.cards[step.card] for step in way if step.to is None]


def _option(sheet: Sheet, pack: UntoldPack, character: str, way: Way) -> UntoldOption:
    after = sheet
    for step in way:
        after = exchanged(after, character, step.card, step.to)
    boons = tuple(b for b in after.boons if b.by != character or b.card in after.in_play)
    first, *further = (taken for step in way for taken in _rank_by_rank(pack, step))
    frees = sum(step.frees for step in way)
    return UntoldOption(
        label=" + ".join(in_words(pack, step.card, step.to) for step in way),
        command=commands.Downgrade(character, first.card, first.lower, tuple(further)),
        cost=f"{frees} UP",
        frees=frees,
        changes=_changes(numbers(sheet, pack), numbers(replace(after, boons=boons), pack)),
        loses=tuple(use for card in _removed(pack, way) if (use := _use_of(pack, card))),
    )


def _use_of(pack: UntoldPack, card: Card) -> str | None:
    """What a card gives besides its numbers. A Hot Swap only goes back to the hand."""
    if card.hot:
        return None
    if card.action:
        return f"the {power_name(card)} {'attack' if is_attack(pack, card) else 'Power'}"
    return f"the {card.talent.kind.title()} {card.name}" if card.talent else None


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
