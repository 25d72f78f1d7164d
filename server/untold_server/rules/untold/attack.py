"""An attack: declared face down, answered by each target, and only then rolled."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from untold_protocol.commands import Command
from untold_protocol.feed import Sum
from untold_protocol.untold import commands
from untold_protocol.untold.pack import OpposedRoll
from untold_server.rules.effects.endings import attack_is_rolled
from untold_server.rules.effects.prompts import awaits_reaction
from untold_server.rules.effects.unseen import dice_aside, knows_of
from untold_server.rules.table.concealment import Revealed
from untold_server.rules.table.dice import Dice
from untold_server.rules.table.item import Item
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.sight import controllers, on_stage
from untold_server.rules.table.telling import form, tell
from untold_server.rules.untold.actions import note_choice
from untold_server.rules.untold.cards import power_name
from untold_server.rules.untold.cues import cue, cue_attack
from untold_server.rules.untold.guards import action_basis
from untold_server.rules.untold.hitting import attack_roll, defence_roll, hits, rules_of_hitting
from untold_server.rules.untold.powers import CardPlayed, Power, land, land_on_user, show
from untold_server.rules.untold.readiness import is_combatant, must_answer, unfit
from untold_server.rules.untold.secrecy import is_creature, lurks, roll_forms
from untold_server.rules.untold.state import (
    Attack,
    Ruling,
    State,
    UntoldEvent,
    Use,
    sheet_of,
    with_untold,
)


class AttackDeclared(UntoldEvent, frozen=True, tag="attack_declared"):
    use: Use
    at_ms: int
    prompts: bool

    def evolve(self, state: State) -> State:
        beat = state.play.game.beat + self.prompts
        return with_untold(state, attack=Attack(self.use, self.at_ms), beat=beat)

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        by = self.use.by
        for target in (target for target in self.use.targets if target != by):
            name = after.known_as(target)
            yield tell(
                form(f"{after.known_as(by)} attacks {name}.", by, target),
                *([] if lurks(after, target) else [form(f"Something attacks {name}.", target)]),
            )


class Answered(UntoldEvent, frozen=True, tag="answered"):
    character: str
    face: int | None = None
    passed: bool = False

    def evolve(self, state: State) -> State:
        attack = _attack(state)
        answers = attack.answers | {self.character: self.face}
        return with_untold(state, attack=replace(attack, answers=answers))

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        if self.passed:
            yield tell(form(f"{after.known_as(self.character)} passes.", self.character))


class CountdownRestarted(UntoldEvent, frozen=True, tag="countdown_restarted"):
    at_ms: int

    def evolve(self, state: State) -> State:
        return with_untold(state, attack=replace(_attack(state), at_ms=self.at_ms))


class AttackClosed(UntoldEvent, frozen=True, tag="attack_closed"):
    called_off: bool = False

    def evolve(self, state: State) -> State:
        return with_untold(state, attack=None)

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        if self.called_off:
            yield tell(form("The attack comes to nothing."))


class AttackRolled(UntoldEvent, frozen=True, tag="attack_rolled"):
    by: str
    card: str
    target: str
    boost: int
    hit: bool
    sums: tuple[Sum, ...] = ()

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        card, name = after.setup.pack.cards[self.card], after.known_as(self.target)
        does = "hits" if self.hit else "misses"
        if card.roll and card.roll.kind == "contest":
            does = "wins a Contest against" if self.hit else "loses a Contest against"
        power = power_name(card) + (f" and {self.boost} Boost" if self.boost else "")
        score = f": {self.sums[0].total} against {self.sums[1].total}" if self.sums else ""
        text = f"{after.known_as(self.by)} {does} {name} with {power}{score}."
        hit = self.hit if self.sums else None
        forms = roll_forms(after, text, self.by, self.target, sums=self.sums, hit=hit)
        if not lurks(after, self.target):
            unseen = f"Something {does} {name}{score}."
            forms += roll_forms(after, unseen, self.target, sums=self.sums[1:])[-1:]
        news = is_creature(after, self.by) and self.card not in sheet_of(after, self.by).shown
        yield tell(*forms, reveals=news and not lurks(after, self.target))


class AlwaysPassSet(UntoldEvent, frozen=True, tag="always_pass_set"):
    character: str
    on: bool

    def evolve(self, state: State) -> State:
        rules = state.setup.house_rules
        others = rules.always_pass - {self.character}
        passing = others | {self.character} if self.on else others
        return state.with_setup(house_rules=replace(rules, always_pass=passing))

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        will = "always pass" if self.on else "be asked"
        text = f"{after.known_as(self.character)} will {will} when attacked."
        yield tell(form(text, self.character, to=controllers(after, self.character), kind="table"))


def entered_faces(ruling: Ruling, targets: int) -> tuple[int, ...]:
    """The GM may enter the defenders' dice too. A player enters only their own."""
    if ruling.sight.gm:
        return ruling.dice.set_aside(2 * targets, 20)
    return tuple(face for own in ruling.dice.set_aside(targets, 20) for face in (own, 0))


def declare(ruling: Ruling, use: Use) -> None:
    """Attacking anyone whom the table can see gives a hidden attacker away."""
    prompts = not all(lurks(ruling.state, target) for target in use.targets)
    if not prompts and ruling.state.setup.pack.cards[use.card].area:
        resolve(ruling, Attack(use, ruling.now_ms), use.targets)
        return
    ruling.emit(AttackDeclared(use, ruling.now_ms, prompts))
    if prompts and ruling.state.play.characters[use.by].hidden:
        ruling.emit(Revealed(use.by))
    cue_attack(ruling, use.by, use.targets)


def answer(ruling: Ruling, character: str, passed: bool) -> None:
    ruling.joins_step = True
    faces = ruling.dice.set_aside(1, 20)
    ruling.emit(Answered(character, faces[0] if faces else None, passed))


def pass_up(ruling: Ruling, command: commands.Pass) -> None:
    character = ruling.controlled(command.character)
    ruling.fresh(action_basis(ruling.state, character.id))
    if not must_answer(ruling.state, character.id):
        raise Refused("not_your_turn", f"No attack is waiting for {character.known_as}'s answer.")
    answer(ruling, character.id, passed=True)
    note_choice(ruling, character.id)


def always_pass(ruling: Ruling, command: commands.AlwaysPass) -> None:
    ruling.emit(AlwaysPassSet(ruling.controlled(command.character).id, command.on))


def restart_countdown(ruling: Ruling, command: commands.RestartCountdown) -> None:
    if due(ruling.state):
        ruling.joins_step = True
        ruling.emit(CountdownRestarted(ruling.now_ms))


def answer_by_ms(state: State) -> int | None:
    attack, countdown_s = state.play.game.attack, state.setup.house_rules.countdown_s
    return attack.at_ms + 1000 * countdown_s if attack and countdown_s else None


def due(state: State) -> tuple[int, Command] | None:
    at_ms = answer_by_ms(state)
    waiting = _attack(state).waiting if at_ms is not None else ()
    return (at_ms, commands.Pass(waiting[0])) if at_ms is not None and waiting else None


def settle_attack(ruling: Ruling) -> None:
    """The dice wait for the last answer, so that no target sees the card before choosing."""
    state, attack = ruling.state, ruling.state.play.game.attack
    if attack is None:
        return
    present = [t for t in attack.use.targets if t in on_stage(state) and _alive(state, t)]
    area = state.setup.pack.cards[attack.use.card].area
    if not (present or area) or attack.use.by not in on_stage(state) or unfit(state, attack.use.by):
        ruling.emit(AttackClosed(called_off=True))
        attack_is_rolled(ruling)
        return
    for target in attack.waiting:
        unasked = target == attack.use.by or (area and lurks(state, target))
        if unasked or target not in present or not is_combatant(state, target):
            ruling.emit(Answered(target))
        elif target in state.setup.house_rules.always_pass:
            ruling.emit(Answered(target, passed=True))
    attack = _attack(ruling.state)
    if not attack.waiting and not awaits_reaction(ruling.state):
        attack_is_rolled(ruling)
        resolve(ruling, attack, present)
        ruling.emit(AttackClosed())


def resolve(ruling: Ruling, attack: Attack, targets: Sequence[str]) -> None:
    """Each target is rolled against and dealt with in turn, and the card's user last."""
    use, card = attack.use, ruling.state.setup.pack.cards[attack.use.card]
    power, dealt = Power(use, card.effects), dict[str, int | None]()
    if card.area:
        ruling.emit(CardPlayed(use.by, use.card, use.by, use.boost))
    for target in targets:
        had = sheet_of(ruling.state, target)
        sums = _roll(ruling, attack, target, card.roll) if card.roll else ()
        hit = _hits(ruling.state, card.roll, *sums) if card.roll else True
        ruling.emit(AttackRolled(use.by, use.card, target, use.boost, hit, sums))
        if hit:
            dealt[target] = land(ruling, power, target)
        if target != use.by:
            damage = dealt.get(target) or 0
            cue(ruling, "hit" if hit else "missed", target, use.by, damage, had)
            if hit:
                cue(ruling, "hits", use.by, target, damage)
    cast = ruling.state.play.characters
    known = (not card.area or knows_of(ruling.state, cast[use.by], cast[t]) for t in dealt)
    if card.roll is None or any(known):
        land_on_user(ruling, power, dealt)
    show(ruling, use)


def _roll(ruling: Ruling, attack: Attack, target: str, roll: OpposedRoll) -> tuple[Sum, ...]:
    """Entered faces come in pairs, a pair for each target: the attacker's, then the defender's."""
    use, state, answered = attack.use, ruling.state, attack.answers.get(target)
    pair = use.faces[2 * use.targets.index(target) :][:2]
    defenders_dice = Dice(ruling.chance, [answered] if answered else filter(None, pair[1:]))
    attackers_dice, cast = Dice(ruling.chance, pair[:1]), state.play.characters
    if state.setup.pack.cards[use.card].area and not knows_of(state, cast[use.by], cast[target]):
        attackers_dice = dice_aside(ruling.chance, target)
    return (
        attack_roll(state, use.by, roll).rolled(attackers_dice),
        defence_roll(state, target, roll).rolled(defenders_dice),
    )


def _hits(state: State, roll: OpposedRoll, offence: Sum, defence: Sum) -> bool:
    lead = offence.total - defence.total
    return hits(offence.parts[0].value, lead, *rules_of_hitting(state, roll))


def _alive(state: State, character: str) -> bool:
    return sheet_of(state, character).fate != "dead"


def _attack(state: State) -> Attack:
    attack = state.play.game.attack
    assert attack is not None
    return attack


DECIDES: Deciders = {
    commands.Pass: pass_up,
    commands.AlwaysPass: always_pass,
    commands.RestartCountdown: restart_countdown,
}
