"""Handing a card to another character, between fights."""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_protocol.commands import HandOver
from untold_protocol.views import Refusal
from untold_server.rules.table.item import Item
from untold_server.rules.table.refusal import Refused, insist
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.sight import notices
from untold_server.rules.table.telling import form, tell
from untold_server.rules.untold.actions import note_choice
from untold_server.rules.untold.awards import give_card
from untold_server.rules.untold.cards import family_of, is_race, with_lower_ranks
from untold_server.rules.untold.guards import action_basis
from untold_server.rules.untold.readiness import held_up, unfit
from untold_server.rules.untold.secrecy import holder, is_creature
from untold_server.rules.untold.state import Ruling, Sheet, SheetEvent, State, sheet_of


class HandedOver(SheetEvent, frozen=True, tag="handed_over"):
    target: str
    card: str
    ranks: tuple[str, ...]
    """Every rank of the card goes with it."""

    def change(self, sheet: Sheet) -> Sheet:
        def rest(cards: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(card for card in cards if card not in self.ranks)

        return replace(
            sheet,
            owned=rest(sheet.owned),
            deck=rest(sheet.deck),
            collection=rest(sheet.collection),
            active=tuple(held for held in sheet.active if held.card not in self.ranks),
            dropped=tuple(held for held in sheet.dropped if held.card not in self.ranks),
            proposal=sheet.proposal and rest(sheet.proposal),
            awarded=rest(sheet.awarded),
        )

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        secret = is_creature(after, self.character) and is_creature(after, self.target)
        card = "a card" if secret else after.setup.pack.cards[self.card].name
        text = f"{after.known_as(self.character)} hands {card} to {after.known_as(self.target)}."
        yield tell(form(text, self.character, self.target))


def hand_over(ruling: Ruling, command: HandOver) -> None:
    target = ruling.seen(command.target)
    giver, state = holder(ruling, command.character, [command.id]), ruling.state
    ruling.fresh(action_basis(state, giver.id))
    pack, card = state.setup.pack, state.setup.pack.cards[command.id]
    if command.id not in sheet_of(state, giver.id).owned:
        raise Refused("not_playable", f"{card.name} is not in {giver.known_as}'s deck.")
    if is_race(card) or card.kind == "aspect":
        raise Refused("illegal_deck", f"{card.name} is part of who they are. Only a Power can go.")
    has_it = command.id in with_lower_ranks(pack, sheet_of(state, target.id).owned)
    if has_it and (target.id in ruling.sight.controlled or not is_creature(state, target.id)):
        raise Refused("bad_target", f"{target.known_as} has {card.name} already.")
    insist(held_up(state, giver.id))
    ruling.require(unfit(state, giver.id))
    if state.play.game.combat:
        ruling.require(Refusal("in_combat", "A card is handed over between fights."))
    if not notices(state, giver, target):
        ruling.require(Refusal("bad_target", f"{giver.known_as} cannot see {target.known_as}."))
    family = family_of(pack, command.id)
    ranks = tuple(key for key in pack.cards if family_of(pack, key) == family)
    ruling.emit(HandedOver(giver.id, target.id, command.id, ranks))
    give_card(ruling, target.id, command.id)
    note_choice(ruling, giver.id)


DECIDES: Deciders = {HandOver: hand_over}
