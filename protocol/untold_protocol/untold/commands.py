"""Untold's commands."""

from typing import Annotated, Literal

from msgspec import Meta

from untold_protocol.base import Amount, Faces, Id, Modifier, Name, Record, Side, Spot
from untold_protocol.commands import Command, GmCommand, GmMove, Move
from untold_protocol.effects import DamageKind
from untold_protocol.feed import Outcome
from untold_protocol.untold.pack import Aspect, Bonus

CardIds = Annotated[tuple[Id, ...], Meta(max_length=60)]
MOST_STEPS = 1000

# Combat


class BeginCombat(GmMove, frozen=True, tag="begin_combat"):
    pass


class EndCombat(GmMove, frozen=True, tag="end_combat"):
    """With no `outcome`, it ends as the view proposes."""

    outcome: Outcome | None = None
    summary: Annotated[str, Meta(max_length=500)] | None = None


class RollInitiative(Move, frozen=True, tag="roll_initiative"):
    character: Id
    aspect: Aspect
    dice: Faces = ()


class RollForCreatures(GmMove, frozen=True, tag="roll_for_creatures"):
    """Rolls Initiative for every creature that has none."""

    dice: Faces = ()


class PlayCard(Move, frozen=True, tag="play_card"):
    character: Id
    card: Id
    target: Id | None = None
    boost: Amount = 0
    to: Spot | None = None
    dice: Faces = ()
    mend: Bonus | None = None
    """The drained bonus that a Healing card restores in place of UP."""
    targets: Annotated[tuple[Id, ...], Meta(max_length=300)] = ()
    """Whom an area catches, when there is no map."""


class Pass(Move, frozen=True, tag="pass"):
    character: Id
    dice: Faces = ()


class AlwaysPass(Command, frozen=True, tag="always_pass"):
    character: Id
    on: bool


class RestartCountdown(GmCommand, frozen=True, tag="restart_countdown"):
    """Gives those who must answer an attack their whole time again."""


class Walk(Move, frozen=True, tag="move"):
    character: Id
    to: Spot | None = None


class Improvise(Move, frozen=True, tag="improvise"):
    """Spends an action on something that no card covers."""

    character: Id
    text: Annotated[str, Meta(min_length=1, max_length=200)]
    action: Literal["standard", "move", "free", "full"] = "standard"


# Decks


class DowngradeStep(Record, frozen=True):
    card: Id
    lower: bool = False


class Downgrade(Move, frozen=True, tag="downgrade"):
    character: Id
    card: Id
    lower: bool = False
    further: Annotated[tuple[DowngradeStep, ...], Meta(max_length=MOST_STEPS)] = ()
    """More steps, taken in the same breath until the cards fit."""


class Restore(Move, frozen=True, tag="restore"):
    character: Id
    card: Id


class BuildCharacter(Move, frozen=True, tag="build_character"):
    name: Name
    cards: CardIds

    # The GM's alone.
    up: Annotated[int, Meta(ge=1, le=1000)] | None = None
    owner: Id | None = None
    side: Side | None = None
    hidden: bool = False
    offstage: bool = False


class ReworkDeck(Move, frozen=True, tag="rework_deck"):
    character: Id
    cards: CardIds


class JudgeDeck(GmMove, frozen=True, tag="judge_deck"):
    """Answers a player's request to rework a deck."""

    character: Id
    approved: bool


class Award(GmMove, frozen=True, tag="award"):
    character: Id
    up: Amount = 0
    cards: CardIds = ()


# Rolls that the GM calls for


class Entrant(Record, frozen=True):
    character: Id
    bonus: Bonus | None = None
    cards: CardIds = ()
    """The Traits and Skills that the GM accepts."""


class CallCheck(GmMove, frozen=True, tag="call_check"):
    entrant: Entrant
    purpose: Name | None = None
    difficulty: Modifier | None = None
    dice: Faces = ()


class CallContest(GmMove, frozen=True, tag="call_contest"):
    entrant: Entrant
    resister: Entrant
    purpose: Name | None = None
    dice: Faces = ()


# Overrules


class SetNumber(GmMove, frozen=True, tag="set_number"):
    character: Id
    number: Bonus | Literal["up", "total_up", "speed_ft"]
    value: Modifier


class DealDamage(GmMove, frozen=True, tag="deal_damage"):
    character: Id
    amount: Amount
    kind: DamageKind = None


class GiveHealing(GmMove, frozen=True, tag="give_healing"):
    character: Id
    amount: Amount
    mend: Bonus | None = None


class RefillBoost(GmMove, frozen=True, tag="refill_boost"):
    character: Id


class SetMark(GmMove, frozen=True, tag="set_mark"):
    """Gives a Bane or an Aid Card, or takes it away."""

    character: Id
    card: Id
    on: bool


class SetInitiative(GmMove, frozen=True, tag="set_initiative"):
    character: Id
    total: Modifier


class Reorder(GmMove, frozen=True, tag="reorder"):
    """Moves a combatant to just before another, or else to the end."""

    character: Id
    before: Id | None = None


class SkipTurn(GmMove, frozen=True, tag="skip_turn"):
    character: Id


class ReopenTurn(GmMove, frozen=True, tag="reopen_turn"):
    """Hands the turn to a combatant, who takes it up where they left it this Round."""

    character: Id


class Rearrange(GmMove, frozen=True, tag="rearrange"):
    """Names the cards that are in play, in place of an automatic Downgrade."""

    character: Id
    cards: CardIds
