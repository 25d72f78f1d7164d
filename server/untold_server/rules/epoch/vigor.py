"""Vigor: damage, healing, being Down, and rest."""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_protocol.feed import Damage, Sum
from untold_server.rules.effects.defences import drops_below_half, soften
from untold_server.rules.effects.words import damage_of
from untold_server.rules.epoch.cues import cue
from untold_server.rules.epoch.sheet import traits
from untold_server.rules.epoch.state import (
    EpochEvent,
    EpochRuling,
    EpochState,
    sheet_of,
    with_sheet,
)
from untold_server.rules.table.clock import HOUR_S
from untold_server.rules.table.item import Item
from untold_server.rules.table.sight import controllers
from untold_server.rules.table.telling import form, tell


class VigorChanged(EpochEvent, frozen=True):
    character: str
    vigor: int

    def evolve(self, state: EpochState) -> EpochState:
        return with_sheet(state, self.character, vigor=self.vigor)


class Damaged(VigorChanged, frozen=True, tag="damaged"):
    amount: int
    sums: tuple[Sum, ...] = ()
    by: str | None = None
    kind: str | None = None

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        victim, amount = self.character, self.amount
        text = f"{after.known_as(victim)} takes {amount} {damage_of(self.kind)}."
        if self.by:
            blamed = Damage(victim, amount, self.by)
            yield tell(
                form(text, *dict.fromkeys((self.by, victim)), sums=self.sums, damage=blamed),
                form(text, victim, damage=Damage(victim, amount)),
            )
        else:
            yield tell(form(text, victim, sums=self.sums, damage=Damage(victim, amount)))
        yield from falling_or_rising(before, after, victim)


class Healed(VigorChanged, frozen=True, tag="healed"):
    amount: int
    """As rolled. What was really regained would give a creature's Vigor away."""
    sums: tuple[Sum, ...] = ()
    by: str | None = None

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        patient = self.character
        text = f"{after.known_as(patient)} is healed for {self.amount} Vigor."
        yield tell(
            form(text, *dict.fromkeys((self.by or patient, patient)), sums=self.sums),
            form(text, patient, to=controllers(after, patient)),
        )
        yield from falling_or_rising(before, after, patient)


class Rested(VigorChanged, frozen=True, tag="rested"):
    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        rested = after.play.characters[self.character]
        to = controllers(after, rested.id) if rested.side == "foe" else None
        yield tell(form(f"{rested.known_as} rests, and is back at full Vigor.", rested.id, to=to))
        yield from falling_or_rising(before, after, rested.id)


def falling_or_rising(before: EpochState, after: EpochState, character: str) -> Iterator[Item]:
    down = sheet_of(after, character).down
    if down != sheet_of(before, character).down:
        now = "Down" if down else "no longer Down"
        yield tell(form(f"{after.known_as(character)} is {now}.", character))


def harm(
    ruling: EpochRuling, character: str, rolled: Sum, by: str | None = None, kind: str | None = None
) -> int:
    """Gives the damage dealt. Vigor falls no lower than 0."""
    sheet = sheet_of(ruling.state, character)
    parts = soften(
        ruling, character, max(0, rolled.total), kind, traits(ruling.state.setup.pack, sheet)
    )
    total = rolled.total + sum(part.value for part in parts)
    amount = max(0, total)
    vigor = max(0, sheet.vigor - amount)
    taken = replace(rolled, total=total, parts=rolled.parts + parts)
    ruling.emit(Damaged(character, vigor, amount, (taken,), by, kind))
    if vigor and drops_below_half(sheet.vigor, vigor, sheet.max_vigor):
        cue(ruling, "below_half", character)
    elif sheet.vigor and not vigor:
        cue(ruling, "down", character)
    return amount


def heal(ruling: EpochRuling, character: str, rolled: Sum, by: str | None = None) -> None:
    sheet, amount = sheet_of(ruling.state, character), max(0, rolled.total)
    vigor = min(sheet.max_vigor, sheet.vigor + amount)
    ruling.emit(Healed(character, vigor, amount, (rolled,), by))


def rest(ruling: EpochRuling, seconds: int) -> None:
    """A long enough stretch outside a Moment restores everyone but a beaten foe."""
    game = ruling.state.play.game
    if game.moment is None and seconds >= ruling.state.setup.house_rules.rest_hours * HOUR_S:
        for character, sheet in game.sheets.items():
            beaten = sheet.down and ruling.state.play.characters[character].side == "foe"
            if sheet.vigor < sheet.max_vigor and not beaten:
                ruling.emit(Rested(character, sheet.max_vigor))
