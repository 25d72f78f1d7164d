"""Cards and UP that the GM, an effect or another character gives."""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_protocol.untold import commands
from untold_protocol.untold.pack import UntoldPack
from untold_server.rules.table.item import Item
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.sight import controllers
from untold_server.rules.table.telling import form, tell
from untold_server.rules.untold.cards import is_mark, is_race, kin_among, names_of, with_lower_ranks
from untold_server.rules.untold.secrecy import check_known
from untold_server.rules.untold.state import Ruling, Sheet, SheetEvent, State, sheet_of


class Awarded(SheetEvent, frozen=True, tag="awarded"):
    up: int
    cards: tuple[str, ...]
    owned: tuple[str, ...]

    def change(self, sheet: Sheet) -> Sheet:
        if sheet.proposal:
            sheet = replace(sheet, awarded=sheet.awarded + self.cards)
        return replace(owning(sheet, self.owned, self.cards), total_up=sheet.total_up + self.up)

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        gifts = [f"{self.up} UP" if self.up else "", names_of(after.setup.pack, self.cards)]
        text = f"{after.known_as(self.character)} is awarded {' and '.join(filter(None, gifts))}."
        text = " ".join((text, *self._what_for(before)))
        yield tell(form(text, self.character, to=controllers(after, self.character)))

    def _what_for(self, before: State) -> Iterator[str]:
        """Some cards change nothing in play, and the player should not be left to wonder."""
        pack = before.setup.pack
        had = with_lower_ranks(pack, sheet_of(before, self.character).owned)
        for key in self.cards:
            if key in had:
                yield f"{pack.cards[key].name} is in the deck already, so nothing changes."
            elif is_race(pack.cards[key]):
                yield f"{pack.cards[key].name} can be taken up by reworking the deck."


def award(ruling: Ruling, command: commands.Award) -> None:
    """A Hot Swap joins the hand. Another card waits to be put into play, as UP allows."""
    character = ruling.seen(command.character).id
    check_known(ruling, command.cards)
    if not command.up and not command.cards:
        raise Refused("bad_message", "An award needs some UP or a card.")
    pack, owned = ruling.state.setup.pack, sheet_of(ruling.state, character).owned
    for card in command.cards:
        if is_mark(pack.cards[card]):
            raise Refused("illegal_deck", f"{pack.cards[card].name} is a Bane or an Aid.")
    ruling.emit(
        Awarded(character, command.up, command.cards, with_awards(pack, owned, command.cards))
    )


def give_card(ruling: Ruling, character: str, card: str) -> None:
    pack, owned = ruling.state.setup.pack, sheet_of(ruling.state, character).owned
    if card not in with_lower_ranks(pack, owned):
        ruling.emit(Awarded(character, 0, (card,), with_awards(pack, owned, (card,))))


def with_awards(
    pack: UntoldPack, owned: tuple[str, ...], awards: tuple[str, ...]
) -> tuple[str, ...]:
    """A higher rank replaces a lower. A second Race Card goes only into the collection."""
    for card in awards:
        if not is_race(pack.cards[card]) and card not in with_lower_ranks(pack, owned):
            outranked = kin_among(pack, card, owned)
            owned = (*(held for held in owned if held != outranked), card)
    return owned


def owning(sheet: Sheet, owned: tuple[str, ...], gained: tuple[str, ...]) -> Sheet:
    return replace(sheet, owned=owned, collection=tuple(dict.fromkeys(sheet.collection + gained)))


DECIDES: Deciders = {commands.Award: award}
