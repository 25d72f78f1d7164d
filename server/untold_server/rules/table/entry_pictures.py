"""The pictures of cards and templates. One is a field of its entry, so it is just as secret."""

from msgspec.structs import replace

from untold_protocol import handouts
from untold_protocol.pack import Content
from untold_server.rules.table.content import kinds_in
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.refusal import Refused, not_found
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.state import AnyState


class PictureSet(TableEvent, frozen=True, tag="picture_set"):
    kind: str
    id: str
    picture: str

    def evolve(self, state: AnyState) -> AnyState:
        pack = state.setup.pack
        entries = getattr(pack, self.kind)
        pictured = {self.id: replace(entries[self.id], picture=self.picture)}
        return state.with_setup(pack=replace(pack, **{self.kind: entries | pictured}))


def check_takes_picture(state: AnyState, kind: str, key: str) -> None:
    entry: Content | None = kinds_in(state.setup.pack).get(kind, {}).get(key)
    if entry is None:
        raise not_found("pack entry")
    if not hasattr(entry, "picture"):
        raise Refused("bad_picture", "Only cards, characters and creatures take a picture.")


def set_picture(ruling: AnyRuling, command: handouts.SetPicture) -> None:
    check_takes_picture(ruling.state, command.kind, command.id)
    ruling.emit(PictureSet(command.kind, command.id, command.picture))


DECIDES: Deciders = {handouts.SetPicture: set_picture}
