"""The commands that every table takes, whatever its game."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta

from untold_protocol.base import Faces, Id, Name, Side, Tagged, Text

SeatRole = Literal["gm", "player"]


class Command(Tagged, frozen=True):
    gm_only: ClassVar[bool] = False


class Move(Command, frozen=True, kw_only=True):
    """A command that changes play, and so can be undone."""

    guard: Id | None = None
    """Copied from an option. The move is `stale` if what it was meant for has passed."""
    waive: bool = False
    """The GM's yes: the move stands though a rule or a cost is against it."""


class GmCommand(Command, frozen=True):
    gm_only: ClassVar[bool] = True


class GmMove(Move, frozen=True):
    gm_only: ClassVar[bool] = True


# Talk


class Say(Command, frozen=True, tag="say"):
    text: Text
    to: Id | None = None
    character: Id | None = None
    """To speak as, from among those that the seat controls."""


class Roll(Command, frozen=True, tag="roll"):
    expression: str
    dice: Faces = ()
    secrecy: Literal["gm", "blind"] | None = None
    """`gm` shows the result to the roller and the GM; `blind` to the GM alone."""


# Characters


class AddCharacter(Move, frozen=True, tag="add_character"):
    template: Id
    name: Name | None = None
    owner: Id | None = None
    side: Side | None = None
    hidden: bool = False
    offstage: bool = False
    first: bool = False
    """Refuse it if someone already plays one from this template."""


class RemoveCharacter(GmMove, frozen=True, tag="remove_character"):
    character: Id


class RenameCharacter(Move, frozen=True, tag="rename_character"):
    character: Id
    name: Name


class StageCharacter(GmMove, frozen=True, tag="stage_character"):
    """Brings a character on stage, or benches it."""

    character: Id
    on: bool


class HideCharacter(GmMove, frozen=True, tag="hide_character"):
    character: Id
    hidden: bool


class DisguiseCharacter(GmMove, frozen=True, tag="disguise_character"):
    character: Id
    alias: Name | None = None


class ChangeSide(GmMove, frozen=True, tag="change_side"):
    character: Id
    side: Side


class ClaimCharacter(Command, frozen=True, tag="claim_character"):
    character: Id


class AssignCharacter(GmCommand, frozen=True, tag="assign_character"):
    character: Id
    owner: Id | None = None


class LendCharacter(GmCommand, frozen=True, tag="lend_character"):
    """Lets a second seat play a character. Without `to`, the loan ends."""

    character: Id
    to: Id | None = None


class AddScene(GmMove, frozen=True, tag="add_scene"):
    scene: Id
    offstage: bool = False


class StageScene(GmMove, frozen=True, tag="stage_scene"):
    """Brings a prepared scene's whole cast on stage, or takes it off."""

    scene: Id
    on: bool


class HandOver(Move, frozen=True, tag="hand_over"):
    """Gives one of a character's items, or cards, to another character."""

    character: Id
    target: Id
    id: Id


# Reactions


class React(Move, frozen=True, tag="react"):
    """Says yes to a trigger that asks first."""

    character: Id
    prompt: Id
    dice: Faces = ()


class Decline(Move, frozen=True, tag="decline"):
    character: Id
    prompt: Id


# Time and Turns


class EndTurn(Move, frozen=True, tag="end_turn"):
    character: Id
    dice: Faces = ()


class AdvanceTime(GmMove, frozen=True, tag="advance_time"):
    hours: Annotated[float, Meta(gt=0, le=24 * 366)]
    dice: Faces = ()


class Undo(GmMove, frozen=True, tag="undo"):
    pass


class Redo(GmMove, frozen=True, tag="redo"):
    pass


class AskUndo(Command, frozen=True, tag="ask_undo"):
    pass


class AskToAllow(Command, frozen=True, tag="ask_to_allow"):
    """Asks the GM to waive the refusal of one of this player's options."""

    command: dict[str, Any]


class AnswerRequest(GmCommand, frozen=True, tag="answer_request"):
    request: Id
    allow: bool
    later: int | None = None
    """Copied from the request. If more steps would now be undone, this is `stale`."""


# Seats


class AddSeat(GmCommand, frozen=True, tag="add_seat"):
    name: Name
    role: SeatRole = "player"


class RenameSeat(Command, frozen=True, tag="rename_seat"):
    seat: Id
    name: Name


class RemoveSeat(GmCommand, frozen=True, tag="remove_seat"):
    seat: Id
    with_characters: bool = False
    """Without it, the seat's characters go to the GM."""


class ReissueSeat(GmCommand, frozen=True, tag="reissue_seat"):
    """Ends a seat's key and makes a new one."""

    seat: Id


class SetRole(GmCommand, frozen=True, tag="set_role"):
    seat: Id
    role: SeatRole


class RenewInvitation(GmCommand, frozen=True, tag="renew_invitation"):
    role: Literal["player", "spectator"]


# Preparation


class RenameTable(GmCommand, frozen=True, tag="rename_table"):
    name: Name


class ChangeSettings(GmCommand, frozen=True, tag="change_settings"):
    settings: dict[str, Any]


class SaveNote(GmCommand, frozen=True, tag="save_note"):
    """Writes a new note, or rewrites the one named by `note`."""

    title: Name
    text: Text = ""
    note: Id | None = None
    scene: Id | None = None
    character: Id | None = None
    revision: int | None = None
    """The note's, when the editing began. If it has been saved since, this is `edited`."""


class ShowNote(GmCommand, frozen=True, tag="show_note"):
    note: Id
    seats: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=1000)]


class RetireNote(GmCommand, frozen=True, tag="retire_note"):
    note: Id


class DismissClues(GmCommand, frozen=True, tag="dismiss_clues"):
    pass


class SaveContent(GmCommand, frozen=True, tag="save_content"):
    """Merges a pack, or a part of one, into the table's."""

    content: dict[str, Any]
    was: dict[str, dict[str, Any]] = {}
    """Entries as the editing found them, or null for none. If one differs now, this is `edited`."""
    keep_retired: bool = False
    """Without it, saving a retired entry restores it."""


class RetireContent(GmCommand, frozen=True, tag="retire_content"):
    kind: Id
    id: Id
