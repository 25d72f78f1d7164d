"""A creature's build is the GM's secret. The table gets its totals and the cards that it uses."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from untold_protocol.feed import Sum
from untold_protocol.untold.pack import Bestow, Card, Effect, Remind, UntoldPack
from untold_protocol.untold.views import Fate
from untold_server.rules.table.item import EVERYONE, GM_ONLY, Form, Item
from untold_server.rules.table.openness import has_open_sheet, wound_signs
from untold_server.rules.table.refusal import not_found
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.sight import Sight, sights
from untold_server.rules.table.state import Character
from untold_server.rules.table.telling import form, tell
from untold_server.rules.untold.cards import is_mark, with_lower_ranks
from untold_server.rules.untold.roster import casting
from untold_server.rules.untold.state import Active, Mark, Ruling, Sheet, State


class Showing(Struct, frozen=True, gc=False):
    """What anyone who sees a character knows of its sheet."""

    character: str
    marks: tuple[str, ...] = ()
    shown: tuple[str, ...] = ()
    fate: Fate | None = None


def is_creature(state: State, character: str) -> bool:
    return character in casting(state).creatures


def in_the_open(state: State, character: str) -> bool:
    return character in sights(state).public.seen


def lurks(state: State, character: str) -> bool:
    """An unseen creature never holds up play, because the pause would give it away."""
    return character in casting(state).lurking


def off_the_sheet(state: State, character: str, text: str, public: str | None = None) -> Item:
    """A fact from a sheet. Of a creature, players are told `public` or else nothing."""
    if not is_creature(state, character):
        return tell(form(text, character))
    veiled = [form(public, character)] if public else []
    return tell(form(text, character, to=GM_ONLY), *veiled)


def roll_forms(
    state: State, text: str, *about: str, sums: tuple[Sum, ...], hit: bool | None = None
) -> list[Form]:
    """A roll with its working, and the same with only the totals of creatures."""
    total = sums[0].total if len(sums) == 1 else None
    veiled = tuple(
        replace(rolled, parts=()) if rolled.by and is_creature(state, rolled.by) else rolled
        for rolled in sums
    )
    public = form(text, *about, to=EVERYONE, sums=veiled, total=total, hit=hit)
    if veiled == sums:
        return [public]
    return [form(text, *about, to=GM_ONLY, sums=sums, total=total, hit=hit), public]


def known_by(state: State, character: str) -> tuple[str, ...]:
    sheet = state.play.game.sheets[character]
    return (*(mark.card for mark in sheet.marks), *sheet.shown, *wound_signs(sheet.damage))


def outward_sheet(state: State, character: str) -> Sheet:
    """Without the marks and cards that it was known by in another guise."""
    return _outward(state.play.game.sheets[character], state.play.characters[character].veiled)


def face_down(state: State, character: str) -> Sheet:
    """An open sheet does not show the card or the Boost of an attack that is yet to be rolled."""
    sheet, attack = state.play.game.sheets[character], state.play.game.attack
    if attack is None or attack.use.by != character:
        return sheet
    use, spent = attack.use, dict(sheet.boost_spent)
    if (aspect := state.setup.pack.cards[use.card].boost) and aspect in spent:
        spent[aspect] = max(0, spent[aspect] - use.boost)
    active = tuple(held for held in sheet.active if held.card != use.card)
    hidden = replace(sheet, active=active, boost_spent=spent)
    return sheet if hidden == sheet else hidden


def _outward(sheet: Sheet, veiled: tuple[str, ...]) -> Sheet:
    if not veiled:
        return sheet
    marks = tuple(mark for mark in sheet.marks if mark.card not in veiled)
    return replace(sheet, marks=marks, shown=tuple(c for c in sheet.shown if c not in veiled))


def showing(character: str, sheet: Sheet, pack: UntoldPack, creature: bool) -> Showing:
    """Of a creature's marks, only the Banes show."""
    marks = [m.card for m in sheet.marks if not creature or pack.cards[m.card].kind == "bane"]
    return Showing(character, tuple(marks), sheet.shown, sheet.fate)


@reuse
def showings(state: State) -> tuple[Showing, ...]:
    """Of each character that has anything to show."""
    play = state.play
    return _showings(play.game.sheets, play.characters, state.setup.pack, casting(state).creatures)


def known_cards(state: State, sight: Sight) -> dict[str, Card]:
    """Those in the deck builder, those held or on an open sheet, and those seen on the table."""
    setup, sheets = state.setup, state.play.game.sheets
    if sight.gm:
        return setup.pack.cards
    cast = state.play.characters
    read = sight.controlled.union([key for key in sight.seen if has_open_sheet(state, cast[key])])
    held = [_held(sheets[character], setup.pack) for character in sorted(read)]
    return _cards(setup.pack, setup.retired, _on_the_table(showings(state), sight.seen), *held)


def check_known(ruling: Ruling, cards: Iterable[str]) -> None:
    """A card that the actor has never met is as missing as one that does not exist."""
    if not known_cards(ruling.state, ruling.sight).keys() >= set(cards):
        raise not_found("card")


def holder(ruling: Ruling, character: str, cards: Iterable[str]) -> Character:
    """The actor's own character. Another's creature is refused alike whatever cards are named."""
    ruling.seen(character)
    if character in ruling.sight.controlled or not is_creature(ruling.state, character):
        check_known(ruling, cards)
    return ruling.controlled(character)


@reuse
def buildable(pack: UntoldPack, retired: frozenset[str], gm: bool) -> tuple[str, ...]:
    offered = (key for key, card in pack.cards.items() if (gm or card.open) and not is_mark(card))
    return tuple(key for key in offered if f"cards/{key}" not in retired)


@reuse
def _cards(pack: UntoldPack, retired: frozenset[str], *met: frozenset[str]) -> dict[str, Card]:
    known = set(buildable(pack, retired, False)).union(*met)
    bestowed = {mark for key in known for mark in _marks_named(pack.cards[key])}
    return {key: _without_reminders(pack.cards[key]) for key in sorted(known | bestowed)}


def _marks_named(card: Card) -> Iterator[str]:
    effects = (*card.effects, *(effect for trigger in card.triggers for effect in trigger.effects))
    yield from (effect.card for effect in effects if isinstance(effect, Bestow))
    if card.aura:
        yield card.aura.card


@reuse
def _without_reminders(card: Card) -> Card:
    """They are for the GM alone."""

    def rest(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(effect for effect in effects if not isinstance(effect, Remind))

    triggers = (replace(t, effects=effects) for t in card.triggers if (effects := rest(t.effects)))
    return replace(card, effects=rest(card.effects), triggers=tuple(triggers))


@reuse
def _showings(
    sheets: dict[str, Sheet],
    cast: dict[str, Character],
    pack: UntoldPack,
    creatures: frozenset[str],
) -> tuple[Showing, ...]:
    found = [
        showing(key, _outward(sheet, cast[key].veiled), pack, key in creatures)
        for key, sheet in sheets.items()
        if sheet.marks or sheet.shown or sheet.fate
    ]
    return tuple(found)


@reuse
def _on_the_table(shows: tuple[Showing, ...], seen: frozenset[str]) -> frozenset[str]:
    return frozenset(c for each in shows if each.character in seen for c in each.marks + each.shown)


def _held(sheet: Sheet, pack: UntoldPack) -> frozenset[str]:
    return _holding(pack, sheet.collection, sheet.deck, sheet.active, sheet.marks)


@reuse
def _holding(
    pack: UntoldPack,
    collection: tuple[str, ...],
    deck: tuple[str, ...],
    *lasting: tuple[Active | Mark, ...],
) -> frozenset[str]:
    cards = (each.card for some in lasting for each in some)
    return frozenset((*with_lower_ranks(pack, collection), *deck, *cards))
