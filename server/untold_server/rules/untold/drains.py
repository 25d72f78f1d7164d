"""Drains lower a bonus as far as 0, whatever the VIT, and wear off a point at a time."""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_protocol.untold.pack import Bonus
from untold_server.rules.table.item import Item
from untold_server.rules.untold.numbers import NAMES, numbers_of
from untold_server.rules.untold.secrecy import off_the_sheet
from untold_server.rules.untold.state import Drained, Ruling, Sheet, SheetEvent, State, sheet_of


class DrainsChanged(SheetEvent, frozen=True, tag="drains_changed"):
    drains: tuple[Drained, ...]
    bonus: Bonus
    points: int
    recovered: bool = False

    def change(self, sheet: Sheet) -> Sheet:
        return replace(sheet, drains=self.drains)

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        name, bonus = after.known_as(self.character), NAMES[self.bonus]
        if self.recovered:
            yield off_the_sheet(after, self.character, f"{name} recovers {self.points} {bonus}.")
        else:
            text = f"{name} is drained of {self.points} {bonus}."
            yield off_the_sheet(after, self.character, text, f"{name}'s {bonus} is drained.")


def drain(ruling: Ruling, target: str, bonus: Bonus, mag: int, period_s: int) -> None:
    """Drains of one bonus with one period add up, and return as one."""
    points = min(mag, max(0, numbers_of(ruling.state, target).drainable[bonus]))
    drains = sheet_of(ruling.state, target).drains
    fresh = Drained(bonus, 0, period_s, ruling.state.play.clock_s)
    same = next((d for d in drains if (d.bonus, d.period_s) == (bonus, period_s)), fresh)
    deeper = (*(d for d in drains if d is not same), replace(same, points=same.points + points))
    ruling.emit(DrainsChanged(target, _open(deeper), bonus, points))


def mend(ruling: Ruling, target: str, bonus: Bonus, points: int) -> None:
    drains, left = [], points
    for held in sheet_of(ruling.state, target).drains:
        mended = min(left, held.points) if held.bonus == bonus else 0
        drains.append(replace(held, points=held.points - mended))
        left -= mended
    ruling.emit(DrainsChanged(target, _open(tuple(drains)), bonus, points - left, recovered=True))


def wear_off(ruling: Ruling, character: str) -> None:
    for held in sheet_of(ruling.state, character).drains:
        if points := min(held.points, (ruling.state.play.clock_s - held.since_s) // held.period_s):
            since_s = held.since_s + points * held.period_s
            eased = replace(held, points=held.points - points, since_s=since_s)
            drains = tuple(
                eased if d == held else d for d in sheet_of(ruling.state, character).drains
            )
            ruling.emit(DrainsChanged(character, _open(drains), held.bonus, points, recovered=True))


def _open(drains: tuple[Drained, ...]) -> tuple[Drained, ...]:
    return tuple(held for held in drains if held.points)
