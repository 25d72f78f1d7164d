"""Playing a card, from the deck or from the hand."""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_protocol.untold import commands
from untold_protocol.untold.pack import Card, Teleport, UntoldPack
from untold_protocol.views import Refusal
from untold_server.rules.effects.unseen import knows_of
from untold_server.rules.effects.uses import count_use, no_uses
from untold_server.rules.table.checks import Checks, enforce, first_refusal
from untold_server.rules.table.item import Item
from untold_server.rules.table.refusal import Refused, insist
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.sight import on_stage
from untold_server.rules.table.state import Character
from untold_server.rules.table.telling import form, tell
from untold_server.rules.untold import attack
from untold_server.rules.untold.actions import action_checks, lacks_action, spend
from untold_server.rules.untold.aiming import caught
from untold_server.rules.untold.cards import effects_of, is_attack, kin_among, power_name, uses_key
from untold_server.rules.untold.damage import WorkBroken
from untold_server.rules.untold.durations import end_of
from untold_server.rules.untold.guards import action_basis
from untold_server.rules.untold.movement import chosen_route
from untold_server.rules.untold.numbers import numbers_of
from untold_server.rules.untold.powers import CardPlayed, Power, land, land_on_user, show
from untold_server.rules.untold.readiness import must_answer, unfit
from untold_server.rules.untold.secrecy import holder
from untold_server.rules.untold.state import (
    Active,
    Ruling,
    Sheet,
    SheetEvent,
    State,
    Use,
    Work,
    sheet_of,
)
from untold_server.rules.untold.swaps import CardCommitted, hand_of, no_room, still_in_play
from untold_server.rules.untold.targets import survey, target_checks


class Worked(SheetEvent, frozen=True, tag="worked"):
    """A Full turn has gone into an Extended action. With no `work` left, it is finished."""

    work: Work | None = None

    def change(self, sheet: Sheet) -> Sheet:
        return replace(sheet, work=self.work)

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        if self.work:
            name, left = after.known_as(self.character), self.work.turns_left
            text = f"{name} works on an Extended action, with {left} more to go."
            yield tell(form(text, self.character))


@reuse
def usable(sheet: Sheet, pack: UntoldPack) -> tuple[str, ...]:
    """The cards of the deck and the hand that take an action, with the Free ones last."""
    cards = dict.fromkeys((*reversed(sheet.deck), *hand_of(sheet.owned, pack)))
    playable = (card for card in cards if pack.cards[card].action)
    return tuple(sorted(playable, key=lambda card: pack.cards[card].action == "free"))


def card_checks(state: State, character: str, key: str) -> Checks:
    pack, sheet = state.setup.pack, sheet_of(state, character)
    card = pack.cards[key]
    yield _used_up(state, character, key), True
    yield from _timing_checks(state, character, card)
    hindrances = _hindrances(sheet, pack)
    if key not in hindrances:
        message = f"{card.name} is not a card that {state.known_as(character)} can play."
        yield Refusal("not_playable", message), False
    for refusal in hindrances.get(key, ()):
        yield refusal, True


def card_refusals(state: State, character: str, keys: tuple[str, ...]) -> list[Refusal | None]:
    """The first refusal of `card_checks` for each usable card. Like cards share their timing."""
    pack, refusals = state.setup.pack, []
    hindrances = _hindrances(sheet_of(state, character), pack)
    timing: dict[object, Refusal | None] = {}
    for key in keys:
        card = pack.cards[key]
        kind = (card.action, state.play.game.attack is not None and is_attack(pack, card))
        if kind not in timing:
            timing[kind] = first_refusal(_timing_checks(state, character, card))
        used_up = _used_up(state, character, key) if card.limit else None
        refusals.append(used_up or timing[kind] or next(iter(hindrances[key]), None))
    return refusals


def _used_up(state: State, character: str, key: str) -> Refusal | None:
    card = state.setup.pack.cards[key]
    return no_uses(state, character, uses_key(state.setup.pack, key), card.limit, card.name)


def _timing_checks(state: State, character: str, card: Card) -> Checks:
    if not (card.action == "free" and must_answer(state, character)):
        yield from action_checks(state, character, card.action or "standard")
    elif is_attack(state.setup.pack, card):
        yield Refusal("prompt_open", "An attack cannot be answered with another."), False
    else:
        yield unfit(state, character), False


@reuse
def _hindrances(sheet: Sheet, pack: UntoldPack) -> dict[str, list[Refusal]]:
    """For each usable card, what the sheet itself has against playing it."""
    found = {}
    for key in usable(sheet, pack):
        too_dear = no_room(sheet, pack, key) if pack.cards[key].hot else None
        found[key] = [refusal for refusal in (still_in_play(sheet, pack, key), too_dear) if refusal]
    return found


def play_card(ruling: Ruling, command: commands.PlayCard) -> None:
    ruling.seen(command.character)
    target = ruling.seen(command.target) if command.target else None
    user, state = holder(ruling, command.character, [command.card]), ruling.state
    ruling.fresh(action_basis(state, user.id))
    enforce(ruling, card_checks(state, user.id, command.card))
    card, answering = state.setup.pack.cards[command.card], must_answer(state, user.id)
    _check_boost(ruling, user.id, card, command.boost)
    if card.area:
        targets = caught(ruling, user, card.area, command)
        known = sum(knows_of(state, user, state.play.characters[key]) for key in targets)
    else:
        targets = _targets(ruling, user, command.card, target)
        known = len(targets)
    leaps = effects_of(card, Teleport)
    leap = chosen_route(ruling, user, command.to, leaps[0].feet, leaps=True) if leaps else None
    use = Use(
        by=user.id,
        card=command.card,
        targets=targets,
        boost=command.boost,
        to=leap.to if leap else None,
        mend=command.mend,
        faces=attack.entered_faces(ruling, known) if card.roll else (),
    )
    _commit(ruling, use, card)
    if card.action == "extended" and state.play.game.combat and (card.turns or 1) > 1:
        ruling.emit(Worked(user.id, Work(use, (card.turns or 1) - 1)))
    else:
        _take_effect(ruling, use)
    if answering:
        attack.answer(ruling, user.id, passed=False)


def carry_on(ruling: Ruling, character: str) -> None:
    """An Extended action takes each of its user's turns, and happens on the last."""
    state, work = ruling.state, sheet_of(ruling.state, character).work
    if work is None or lacks_action(state, character, "extended"):
        return
    user, key, stage = state.play.characters[character], work.use.card, on_stage(state)
    present = [stage[target] for target in work.use.targets if target in stage]
    left = tuple(t.id for t in present if not first_refusal(target_checks(state, user, key, t)))
    if not left or work.use.card not in sheet_of(state, character).in_play:
        ruling.emit(WorkBroken(character))
        return
    spend(ruling, character, "extended")
    if work.turns_left > 1:
        ruling.emit(Worked(character, replace(work, turns_left=work.turns_left - 1)))
    else:
        ruling.emit(Worked(character))
        ruling.emit(
            commitment(ruling.state, replace(work.use, boost=0), state.setup.pack.cards[key])
        )
        _take_effect(ruling, replace(work.use, targets=left))


def _check_boost(ruling: Ruling, character: str, card: Card, boost: int) -> None:
    if boost and card.boost is None:
        raise Refused("no_boost", f"{card.name} cannot be Boosted.")
    if card.boost and boost > (left := numbers_of(ruling.state, character).boost[card.boost]):
        message = f"That takes {boost} {card.boost.title()} Boost, and {left} is left."
        ruling.require(Refusal("not_enough_boost", message))


def _targets(ruling: Ruling, user: Character, key: str, named: Character | None) -> tuple[str, ...]:
    card, target = ruling.state.setup.pack.cards[key], named or user
    if card.range == "self" and target is not user:
        raise Refused("out_of_range", f"{card.name} works only on its user.")
    if card.range != "self" and card.target == "every_foe":
        foes, why_none = survey(ruling.state, ruling.sight.seen, user, key)
        insist(why_none)
        return foes
    if named is None and card.range != "self":
        raise Refused("no_target", f"Choose a target for {power_name(card)}.")
    enforce(ruling, target_checks(ruling.state, user, key, target))
    return (target.id,)


def _commit(ruling: Ruling, use: Use, card: Card) -> None:
    """The action, the Buffer and the Boost are paid before any roll, and lost on a miss."""
    committed = commitment(ruling.state, use, card)
    if committed.held or committed.replaces or committed.boost:
        ruling.emit(committed)
    spend(ruling, use.by, card.action or "standard")
    key, in_rounds = uses_key(ruling.state.setup.pack, use.card), ruling.state.play.game.combat
    count_use(ruling, use.by, key, card.limit, in_rounds is not None)


def commitment(state: State, use: Use, card: Card) -> CardCommitted:
    stays = card.hot or card.action == "free"
    playing = [held.card for held in sheet_of(state, use.by).active]
    return CardCommitted(
        character=use.by,
        held=Active(use.card, end_of(state, use.by, card)) if stays else None,
        replaces=kin_among(state.setup.pack, use.card, playing),
        aspect=card.boost,
        boost=use.boost,
    )


def _take_effect(ruling: Ruling, use: Use) -> None:
    pack = ruling.state.setup.pack
    if is_attack(pack, pack.cards[use.card]):
        attack.declare(ruling, use)
    else:
        play_openly(ruling, use)


def play_openly(ruling: Ruling, use: Use) -> None:
    """A card that is no attack simply takes effect."""
    card = ruling.state.setup.pack.cards[use.card]
    for target in (use.by,) if card.area else use.targets:
        ruling.emit(CardPlayed(use.by, use.card, target, use.boost))
    show(ruling, use)
    power = Power(use, card.effects)
    land_on_user(ruling, power, {target: land(ruling, power, target) for target in use.targets})


DECIDES: Deciders = {commands.PlayCard: play_card}
