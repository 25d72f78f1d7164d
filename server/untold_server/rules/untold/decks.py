"""Building a deck, and reworking it between fights."""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_protocol.untold import commands
from untold_protocol.views import Refusal
from untold_server.rules.table.characters import check_may_add, introduce
from untold_server.rules.table.item import Item
from untold_server.rules.table.refusal import Refused, insist, tidy_name
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.sight import controllers
from untold_server.rules.table.state import Character
from untold_server.rules.table.telling import form, tell
from untold_server.rules.untold.awards import owning, with_awards
from untold_server.rules.untold.cards import is_mark, names_of, with_lower_ranks
from untold_server.rules.untold.deck_rules import deck_faults, paid_for
from untold_server.rules.untold.readiness import held_up, unfit
from untold_server.rules.untold.secrecy import buildable, check_known, holder, off_the_sheet
from untold_server.rules.untold.sheets import SheetDealt
from untold_server.rules.untold.state import Ruling, Sheet, SheetEvent, State, sheet_of


class DeckProposed(SheetEvent, frozen=True, tag="deck_proposed"):
    cards: tuple[str, ...] | None
    """None when the GM turns it down."""

    def change(self, sheet: Sheet) -> Sheet:
        return replace(sheet, proposal=self.cards, awarded=sheet.awarded if self.cards else ())

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        does = "waits for the GM's approval" if self.cards else "is turned down"
        text = f"{after.known_as(self.character)}'s new deck {does}."
        yield tell(form(text, self.character, to=controllers(after, self.character)))


class DeckReworked(SheetEvent, frozen=True, tag="deck_reworked"):
    """Damage, drains and Banes all stay."""

    owned: tuple[str, ...]
    deck: tuple[str, ...]

    def change(self, sheet: Sheet) -> Sheet:
        sheet = owning(sheet, self.owned, self.owned)
        return replace(sheet, deck=self.deck, active=(), dropped=(), proposal=None, awarded=())

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        yield off_the_sheet(
            after, self.character, f"{after.known_as(self.character)} has a new deck."
        )


def build_character(ruling: Ruling, command: commands.BuildCharacter) -> None:
    owner = command.owner
    if not ruling.sight.gm:
        unseen = command.hidden or command.offstage
        if command.up or command.side or unseen or owner not in (None, ruling.actor.seat):
            raise Refused("forbidden", "A player's new character takes only a name and cards.")
        owner = ruling.actor.seat
    check_may_add(ruling)
    check_known(ruling, command.cards)
    budget_up = command.up or ruling.state.setup.house_rules.budget_up
    _check_deck(ruling, command.cards, budget_up, ())
    side = command.side or ("party" if owner else "foe")
    ruling.created = ruling.chance.new_id("character")
    name = tidy_name(command.name)
    built = Character(ruling.created, name, "", side, command.offstage, command.hidden)
    introduce(ruling, built, owner)
    deck = paid_for(ruling.state.setup.pack, command.cards)
    ruling.emit(SheetDealt(ruling.created, budget_up, command.cards, deck))


def rework_deck(ruling: Ruling, command: commands.ReworkDeck) -> None:
    character = holder(ruling, command.character, command.cards).id
    _check_rework(ruling, character, command.cards)
    if ruling.sight.gm or ruling.state.setup.house_rules.free_rework:
        _rework(ruling, character, command.cards)
    else:
        ruling.emit(DeckProposed(character, command.cards))


def judge_deck(ruling: Ruling, command: commands.JudgeDeck) -> None:
    character = ruling.seen(command.character)
    cards = sheet_of(ruling.state, character.id).proposal
    if cards is None:
        raise Refused("stale", f"{character.known_as} has no new deck waiting.")
    if command.approved:
        _check_rework(ruling, character.id, cards)
        _rework(ruling, character.id, cards)
    else:
        ruling.emit(DeckProposed(character.id, None))


def _check_rework(ruling: Ruling, character: str, cards: tuple[str, ...]) -> None:
    state, sheet = ruling.state, sheet_of(ruling.state, character)
    if state.play.game.combat:
        ruling.require(Refusal("in_combat", "A deck is reworked between fights."))
    insist(unfit(state, character) if sheet.fate else held_up(state, character))
    _check_deck(ruling, cards, sheet.total_up, with_lower_ranks(state.setup.pack, sheet.collection))


def _check_deck(
    ruling: Ruling, cards: tuple[str, ...], budget_up: int, own: tuple[str, ...]
) -> None:
    """The refusal gives every fault, one to a line."""
    setup = ruling.state.setup
    offered = {*buildable(setup.pack, setup.retired, ruling.sight.gm), *own}
    faults = list(deck_faults(setup.pack, cards, budget_up))
    if closed := [c for c in cards if c not in offered and not is_mark(setup.pack.cards[c])]:
        faults.append(f"The GM has not opened {names_of(setup.pack, closed)} to the deck builder.")
    if faults:
        raise Refused("illegal_deck", "\n".join(faults))


def _rework(ruling: Ruling, character: str, cards: tuple[str, ...]) -> None:
    """What was awarded while the new deck waited stays, as if it had come just after."""
    pack, awarded = ruling.state.setup.pack, sheet_of(ruling.state, character).awarded
    ruling.emit(DeckReworked(character, with_awards(pack, cards, awarded), paid_for(pack, cards)))


DECIDES: Deciders = {
    commands.BuildCharacter: build_character,
    commands.ReworkDeck: rework_deck,
    commands.JudgeDeck: judge_deck,
}
