"""The tactician: Turns that it plays for the GM, and fights that it tries out."""

from typing import Annotated, Any

from msgspec import Meta

from untold_protocol import limits
from untold_protocol.base import Faces, Id, Record, Side, Tagged
from untold_protocol.commands import GmMove

Group = Annotated[tuple[Id, ...], Meta(min_length=1, max_length=limits.CHARACTERS)]


class Order(Record, frozen=True):
    """What one character is told. The tactician chooses the rest."""

    target: Id | None = None
    """Whom it goes for, while it can pick them out and they stand."""
    use: Id | None = None
    """The one action or card that it attacks or helps with."""
    passes: bool = False


Orders = Annotated[dict[Id, Order], Meta(max_length=limits.CHARACTERS)]


class AutoTurn(GmMove, frozen=True, tag="auto_turn"):
    """Plays each one's Turn or answer by the tactician, as far as the next prompt for a player."""

    characters: Group
    target: Id | None = None
    orders: Orders = {}
    dice: Faces = ()


class ProposeTurns(Tagged, frozen=True, tag="propose_turns"):
    """For a GM: what `auto_turn` would do on middling dice. Gives `ProposedTurns`."""

    characters: Group | None = None
    """Or else all the GM's own who have joined the fight."""
    target: Id | None = None
    orders: Orders = {}


class ProposedStep(Record, frozen=True):
    command: Any
    says: str


class ProposedTurn(Record, frozen=True):
    character: str
    steps: tuple[ProposedStep, ...]
    powers: dict[str, str]
    """What an order can `use`, with the name of each."""


class ProposedTurns(Record, frozen=True):
    turns: tuple[ProposedTurn, ...]
    idle: tuple[str, ...]
    """The GM's others that could act now."""
    command: AutoTurn | None = None
    """Plays it, with each held to the target that is shown."""
    answers: bool = False
    """It only answers prompts."""


class Simulate(Tagged, frozen=True, tag="simulate"):
    """For a GM: the tactician plays both sides to the end, many times. Gives a `Simulation`."""

    runs: Annotated[int, Meta(ge=1, le=limits.SIMULATED_RUNS)]
    seed: int | Id | None = None
    scene: Id | None = None
    """Set first, in place of what is on stage."""


class StopSimulating(Tagged, frozen=True, tag="stop_simulating"):
    """This connection's `simulate` is answered at once, with the fights that it has finished."""


class Faller(Record, frozen=True):
    name: str
    side: Side
    falls: int
    """In how many fights it fell, even if it got up again."""


class Length(Record, frozen=True):
    """The fights that took this many Rounds."""

    rounds: int
    runs: int
    party_wins: int
    party_losses: int


class Simulation(Record, frozen=True):
    runs: int
    party_wins: int
    party_losses: int
    """The rest were undecided when the Rounds ran out."""
    rounds: float
    lengths: tuple[Length, ...]
    fallers: tuple[Faller, ...]
    seed: int | str
