"""Replaying a log that is not trusted, to find its first bad entry."""

from collections.abc import Set
from typing import NamedTuple

import msgspec

from untold_protocol.files import Progress
from untold_server.live.archive.walk import Report, pages, unreported
from untold_server.live.pictures.blobs import portrait_blob, tile_blobs
from untold_server.live.session.keys import Keyring
from untold_server.live.snapshots.checking import SnapshotCheck
from untold_server.log.store import NoTable, Store
from untold_server.rules.registry import referee_of
from untold_server.rules.table.entry import CorruptLog, Entry, TooNew
from untold_server.rules.table.maps.atlas import Atlas
from untold_server.rules.table.referee import Referee
from untold_server.rules.table.state import PUBLIC, AnyState, viewer_at

_END_OF_TIME_MS = 2**44
"""In the year 2527, which every system's calendar still reaches."""


class BadEntry(Exception):
    def __init__(self, position: int, cause: Exception | str) -> None:
        self.too_new = isinstance(cause, TooNew)
        super().__init__(f"Entry {position} is {'too new' if self.too_new else 'bad'}. {cause}")


class Audit:
    """Give it a log's entries in order, then `finish`. Either raises `BadEntry`."""

    def __init__(self) -> None:
        self.position = 0
        self._referee: Referee
        self.before: AnyState
        self.state: AnyState

    def fold(self, data: bytes) -> Entry:
        self.position += 1
        try:
            if self.position == 1:
                self._referee = referee_of(data)
                self.state = self._referee.blank
            entry = self._referee.decode(data)
            self.before, self.state = self.state, self._referee.apply(self.state, entry)
        except (CorruptLog, TooNew) as fault:
            raise BadEntry(self.position, fault) from fault
        except Exception as fault:
            raise BadEntry(self.position, f"It does not fit the table ({fault!r}).") from fault
        if not all(item.forms for item in entry.feed):
            raise BadEntry(self.position, "It has a feed item with no words.")
        if not 0 <= entry.at_ms < _END_OF_TIME_MS:
            raise BadEntry(self.position, "Its time is not on the calendar.")
        return entry

    def finish(self) -> AnyState:
        """The last state, once it is known that everyone could sit down to it."""
        if not self.position:
            raise BadEntry(1, "It is missing.")
        state = self.state
        try:
            Keyring(b"").first_keys(state)
            for viewer in (PUBLIC, *(viewer_at(state, seat) for seat in state.setup.seats)):
                msgspec.json.encode(self._referee.view(state, viewer))
        except Exception as fault:
            cause = f"The table that it leaves cannot be shown ({fault!r})."
            raise BadEntry(self.position, cause) from fault
        return state


class Verified(NamedTuple):
    entries: int
    lost_pictures: int
    """Maps and portraits that the log names, and the store does not hold whole."""
    unusable_snapshots: int
    wrong_snapshots: int


async def verify_table(store: Store, table: str, report: Report = unreported) -> Verified:
    """Raises `BadEntry` unless the log is sound."""
    audit, snapshots = Audit(), SnapshotCheck(store, table)
    try:
        last = await store.head(table)
    except NoTable:
        # Redis may have evicted the log of a table that it still lists.
        if table in await store.tables():
            raise BadEntry(1, "It is missing.") from None
        raise
    async for page in pages(store, table, last):
        for stored in page:
            if stored.position != audit.position + 1:
                raise BadEntry(audit.position + 1, "It is missing.")
            entry = audit.fold(stored.data)
            await snapshots.note(stored.head, entry, audit.before, audit.state)
        await report(Progress("checking", audit.position, last.position))
    atlas = audit.finish().setup.atlas
    held = (await store.blob_sizes(table)).keys()
    lost_pictures = sum(not parts <= held for parts in _pictures_in(atlas))
    return Verified(audit.position, lost_pictures, snapshots.unusable, snapshots.wrong)


def _pictures_in(atlas: Atlas) -> list[Set[str]]:
    """The blobs that make up each."""
    maps = {chart.picture.id: chart.picture for chart in atlas.maps.values() if chart.picture}
    faces = {face for token in atlas.tokens.values() for face in (token.portrait, token.disguise)}
    return [
        *(set(tile_blobs(picture)) for picture in maps.values()),
        *({portrait_blob(face)} for face in faces if face),
    ]
