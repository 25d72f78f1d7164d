"""Showing and telling: a note on every screen, the players' journals, and an entry's picture.

Their text is Markdown, in which `![words](picture:ID)` is a picture sent with `load_art`.
"""

from untold_protocol.base import Id, Name, Record, Text
from untold_protocol.commands import Command, GmCommand
from untold_protocol.pack import PictureId


class PresentNote(GmCommand, frozen=True, tag="present_note"):
    """Puts a note on every screen, the spectators' too. Without `note`, takes it down."""

    note: Id | None = None


class PresentedView(Record, frozen=True):
    id: str
    """New each time, so that a note which someone has put away can be brought up again."""
    title: str
    text: str


class SavePage(Command, frozen=True, tag="save_page"):
    """Writes a new page of a journal, or rewrites the one named by `page`."""

    title: Name
    text: Text = ""
    shared: bool | None = None
    """Every player may read and write it. A new page is private, and an old one stays as it is."""
    page: Id | None = None
    revision: int | None = None
    """As it was when the writing began. If it has been saved since, the code is `edited`."""


class RetirePage(Command, frozen=True, tag="retire_page"):
    page: Id


class PageView(Record, frozen=True):
    title: str
    text: str
    author: str
    """The seat that began it."""
    shared: bool = False
    revision: int = 0


class SetPicture(GmCommand, frozen=True, tag="set_picture"):
    """Gives a card or a template its picture. Without `picture`, takes it away."""

    kind: Id
    id: Id
    picture: PictureId = ""
