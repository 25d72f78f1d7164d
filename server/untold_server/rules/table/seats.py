"""Seats and invitations. A key is made from a generation, so the log never holds one."""

from collections.abc import Iterator
from itertools import chain, count
from typing import Any
from unicodedata import category, normalize

from msgspec.structs import replace

from untold_protocol import commands, limits
from untold_protocol.commands import SeatRole
from untold_server.rules.table.characters import remove_character
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.item import GM_ONLY, Item
from untold_server.rules.table.ownership import CharacterLent
from untold_server.rules.table.refusal import Refused, tidy_name
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.state import AnyState, Seat
from untold_server.rules.table.telling import form, tell

NUMBERED_NAME_CHARS = 74
"""Leaves room for the number in a name's 80."""


class TableOpened(TableEvent, frozen=True, tag="table_opened"):
    game: str
    name: str

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_setup(name=self.name, invitations={"player": 0, "spectator": 0})


class TableRenamed(TableEvent, frozen=True, tag="table_renamed"):
    name: str

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_setup(name=self.name)

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        yield tell(form(f"The table is now called {self.name}.", kind="table"))


class SeatAdded(TableEvent, frozen=True, tag="seat_added"):
    seat: str
    name: str
    role: SeatRole

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_setup(seats=state.setup.seats | {self.seat: Seat(self.name, self.role)})

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        does = "joins the table" if before.setup.seats else "opens the table"
        yield tell(form(f"{self.name} {does}.", kind="table"))


class SeatRenamed(TableEvent, frozen=True, tag="seat_renamed"):
    seat: str
    name: str

    def evolve(self, state: AnyState) -> AnyState:
        return _with_seat(state, self.seat, name=self.name)

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        was = before.setup.seats[self.seat].name
        yield tell(form(f"{was} is now called {self.name}.", kind="table"))


class SeatRemoved(TableEvent, frozen=True, tag="seat_removed"):
    seat: str

    def evolve(self, state: AnyState) -> AnyState:
        return _with_seat(state, self.seat, removed=True).with_setup(
            owners={c: seat for c, seat in state.setup.owners.items() if seat != self.seat},
            loans={c: seat for c, seat in state.setup.loans.items() if seat != self.seat},
        )

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        yield tell(form(f"{after.setup.seats[self.seat].name} leaves the table.", kind="table"))


class SeatReissued(TableEvent, frozen=True, tag="seat_reissued"):
    seat: str
    generation: int

    def evolve(self, state: AnyState) -> AnyState:
        return _with_seat(state, self.seat, generation=self.generation)

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        text = f"{after.setup.seats[self.seat].name} has a new link. The old one no longer works."
        yield tell(form(text, to=GM_ONLY, kind="table"))


class RoleSet(TableEvent, frozen=True, tag="role_set"):
    seat: str
    role: SeatRole

    def evolve(self, state: AnyState) -> AnyState:
        return _with_seat(state, self.seat, role=self.role)

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        role = "a GM" if self.role == "gm" else "a player"
        yield tell(form(f"{after.setup.seats[self.seat].name} is now {role}.", kind="table"))


class InvitationRenewed(TableEvent, frozen=True, tag="invitation_renewed"):
    role: str
    generation: int

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_setup(invitations=state.setup.invitations | {self.role: self.generation})

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        text = f"There is a new {self.role} invitation. The old one no longer works."
        yield tell(form(text, to=GM_ONLY, kind="table"))


def _with_seat(state: AnyState, seat: str, **changes: Any) -> AnyState:
    seats = state.setup.seats
    return state.with_setup(seats=seats | {seat: replace(seats[seat], **changes)})


def add_seat(ruling: AnyRuling, command: commands.AddSeat) -> None:
    if sum(not seat.removed for seat in ruling.state.setup.seats.values()) >= limits.SEATS:
        raise Refused("table_full", f"A table has {limits.SEATS} seats, and all are taken.")
    ruling.created = ruling.chance.new_id("seat")
    ruling.emit(
        SeatAdded(ruling.created, _distinct(ruling, command.name, command.role), command.role)
    )


def rename_seat(ruling: AnyRuling, command: commands.RenameSeat) -> None:
    seat = ruling.seat(command.seat)
    name = _distinct(ruling, command.name, seat.role, but=command.seat)
    if ruling.actor.role != "gm" and command.seat != ruling.actor.seat:
        raise Refused("forbidden", "Only the GM can rename someone else.")
    if name != seat.name:
        ruling.emit(SeatRenamed(command.seat, name))


def remove_seat(ruling: AnyRuling, command: commands.RemoveSeat) -> None:
    _keep_a_gm(ruling, command.seat)
    owned = [c for c, owner in ruling.state.setup.owners.items() if owner == command.seat]
    for character in owned:
        if character in ruling.state.setup.loans:
            ruling.emit(CharacterLent(character, None))
        if command.with_characters and character in ruling.state.play.characters:
            remove_character(ruling, commands.RemoveCharacter(character))
    ruling.emit(SeatRemoved(command.seat))


def reissue_seat(ruling: AnyRuling, command: commands.ReissueSeat) -> None:
    if ruling.actor.seat not in (None, command.seat):
        _keep_a_gm(ruling, command.seat)
    ruling.emit(SeatReissued(command.seat, ruling.seat(command.seat).generation + 1))


def set_role(ruling: AnyRuling, command: commands.SetRole) -> None:
    if ruling.seat(command.seat).role != command.role:
        _keep_a_gm(ruling, command.seat)
        ruling.emit(RoleSet(command.seat, command.role))


def renew_invitation(ruling: AnyRuling, command: commands.RenewInvitation) -> None:
    generation = ruling.state.setup.invitations[command.role] + 1
    ruling.emit(InvitationRenewed(command.role, generation))


def _distinct(ruling: AnyRuling, wanted: str, role: SeatRole, but: str | None = None) -> str:
    """A second Ana is "Ana (2)", so that no line of the feed can be taken for another's."""
    name, seats = tidy_name(wanted), ruling.state.setup.seats
    taken = {_as_read(seat.name) for key, seat in seats.items() if key != but and not seat.removed}
    if role == "player" and _as_read(name) == "gm":
        name = f"{name} (player)"
    numbered = (f"{name[:NUMBERED_NAME_CHARS]} ({number})" for number in count(2))
    return next(each for each in chain([name], numbered) if _as_read(each) not in taken)


def _as_read(name: str) -> str:
    """Without the case, width and invisible characters that a reader would not notice."""
    shown = "".join(c for c in normalize("NFKC", name) if category(c) != "Cf")
    return " ".join(shown.casefold().split())


def rename_table(ruling: AnyRuling, command: commands.RenameTable) -> None:
    if (name := tidy_name(command.name)) != ruling.state.setup.name:
        ruling.emit(TableRenamed(name))


def _keep_a_gm(ruling: AnyRuling, seat: str) -> None:
    """The GM key of the table always returns to its first seat, so that seat stays a GM's."""
    name = ruling.seat(seat).name
    if seat == next(iter(ruling.state.setup.seats)):
        raise Refused("first_gm", f"{name} opened this table, and stays its GM.")


DECIDES: Deciders = {
    commands.RenameTable: rename_table,
    commands.AddSeat: add_seat,
    commands.RenameSeat: rename_seat,
    commands.RemoveSeat: remove_seat,
    commands.ReissueSeat: reissue_seat,
    commands.SetRole: set_role,
    commands.RenewInvitation: renew_invitation,
}
