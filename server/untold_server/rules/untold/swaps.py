"""Hot Swaps wait in the hand unpaid, and hold UP of the Buffer while they are in play."""

from msgspec.structs import replace

from untold_protocol.untold.pack import Aspect, UntoldPack
from untold_protocol.views import Refusal
from untold_server.rules.table.reuse import reuse
from untold_server.rules.untold.cards import cost_up, kin_among, ranks_to, with_lower_ranks
from untold_server.rules.untold.numbers import numbers
from untold_server.rules.untold.state import Active, Sheet, SheetEvent


class CardCommitted(SheetEvent, frozen=True, tag="card_committed"):
    """It says nothing: an attack's card stays secret until its dice are rolled."""

    held: Active | None = None
    replaces: str | None = None
    aspect: Aspect | None = None
    boost: int = 0

    def change(self, sheet: Sheet) -> Sheet:
        active = tuple(held for held in sheet.active if held.card != self.replaces)
        spent = sheet.boost_spent
        if self.aspect and self.boost:
            spent = spent | {self.aspect: spent.get(self.aspect, 0) + self.boost}
        return replace(
            sheet,
            active=(*active, self.held) if self.held else active,
            boost_spent=spent,
        )


@reuse
def hand_of(owned: tuple[str, ...], pack: UntoldPack) -> tuple[str, ...]:
    return tuple(card for card in with_lower_ranks(pack, owned) if pack.cards[card].hot)


def room_for(sheet: Sheet, pack: UntoldPack, card: str) -> int:
    """The free Buffer, and the UP of any rank that the card would replace."""
    replaced = kin_among(pack, card, sheet.in_play)
    return numbers(sheet, pack).free_up + cost_up(pack, [replaced] if replaced else [])


def no_room(sheet: Sheet, pack: UntoldPack, card: str) -> Refusal | None:
    face = pack.cards[card]
    if face.up <= numbers(sheet, pack).free_up:
        return None
    if face.up <= (room_up := room_for(sheet, pack, card)):
        return None
    return Refusal("not_enough_up", f"{face.name} needs {face.up} UP, and {room_up} are free.")


def still_in_play(sheet: Sheet, pack: UntoldPack, card: str) -> Refusal | None:
    """Only a higher rank may follow a card that has not yet left play."""
    playing = kin_among(pack, card, [held.card for held in sheet.active])
    if playing is None or playing in ranks_to(pack, card)[:-1]:
        return None
    return Refusal("already_in_play", f"{pack.cards[playing].name} is still in play.")
