"""The players' journals: a private one each, and one that they share. A GM reads them all."""

from msgspec.structs import replace

from untold_protocol import handouts, limits
from untold_protocol.handouts import PageView
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.refusal import Refused, not_found, tidy_name
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.state import AnyState, Page, Viewer


class PageSaved(TableEvent, frozen=True, tag="page_saved"):
    id: str
    page: Page

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_setup(journal=state.setup.journal | {self.id: self.page})


class PageRetired(TableEvent, frozen=True, tag="page_retired"):
    id: str

    def evolve(self, state: AnyState) -> AnyState:
        """Nothing in play names a page, so it can really go."""
        pages = state.setup.journal.items()
        return state.with_setup(journal={key: page for key, page in pages if key != self.id})


def save_page(ruling: AnyRuling, command: handouts.SavePage) -> None:
    title = tidy_name(command.title, "title")
    if command.page is None:
        _check_room(ruling)
        page = Page(title, command.text, ruling.actor.seat or "", bool(command.shared))
    else:
        earlier = _find_page(ruling, command.page)
        shared = earlier.shared if command.shared is None else command.shared
        if earlier.author != ruling.actor.seat and not (earlier.shared and shared):
            raise Refused("forbidden", "Only its author writes a private page, or makes one so.")
        if command.revision not in (None, earlier.revision):
            raise Refused("edited", "Someone else has saved this page since you began.")
        page = replace(
            earlier, title=title, text=command.text, shared=shared, revision=earlier.revision + 1
        )
    ruling.created = command.page or ruling.chance.new_id("page")
    ruling.emit(PageSaved(ruling.created, page))


def retire_page(ruling: AnyRuling, command: handouts.RetirePage) -> None:
    page = _find_page(ruling, command.page)
    if ruling.actor.role != "gm" and page.author != ruling.actor.seat:
        raise Refused("forbidden", "Only its author or the GM can delete a page.")
    ruling.emit(PageRetired(command.page))


def _check_room(ruling: AnyRuling) -> None:
    """Each seat has a count of its own, since the table's would count what others keep private."""
    pages = ruling.state.setup.journal.values()
    if sum(page.author == ruling.actor.seat for page in pages) >= limits.JOURNAL_PAGES:
        raise Refused("too_many", f"You can keep {limits.JOURNAL_PAGES} pages. Delete one first.")


def _find_page(ruling: AnyRuling, page_id: str) -> Page:
    page = ruling.state.setup.journal.get(page_id)
    if page is None or not _may_read(ruling.actor, page):
        raise not_found("page")
    return page


def _may_read(viewer: Viewer, page: Page) -> bool:
    if viewer.role == "player":
        return page.shared or page.author == viewer.seat
    return viewer.role == "gm"


@reuse
def journal_view(journal: dict[str, Page], viewer: Viewer) -> dict[str, PageView]:
    return {key: _page_view(page) for key, page in journal.items() if _may_read(viewer, page)}


@reuse
def _page_view(page: Page) -> PageView:
    return PageView(page.title, page.text, page.author, page.shared, page.revision)


DECIDES: Deciders = {handouts.SavePage: save_page, handouts.RetirePage: retire_page}
