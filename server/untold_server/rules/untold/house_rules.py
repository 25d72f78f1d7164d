"""The house defaults that groups argue about, as table settings."""

from typing import Annotated, Literal

from msgspec import Meta

from untold_protocol.base import Record


class HouseRules(Record, frozen=True):
    budget_up: Annotated[
        int,
        Meta(title="UP for a new deck", description="The deck builder's budget.", ge=1, le=1000),
    ] = 50
    free_rework: Annotated[
        bool,
        Meta(title="Rework decks freely", description="Or else the GM approves each new deck."),
    ] = False
    countdown_s: Annotated[
        int,
        Meta(
            title="Seconds to answer an attack",
            description="Then the target passes. With 0 the table waits.",
            ge=0,
            le=600,
        ),
    ] = 0
    knock_out: Annotated[
        bool,
        Meta(
            title="Knock out instead of kill", description="Healing then brings a character back."
        ),
    ] = False
    attacker_wins_ties: Annotated[
        bool, Meta(title="The attacker wins ties", description="On To Hit Rolls and Contests.")
    ] = False
    naturals: Annotated[
        bool, Meta(title="A natural 20 hits and a 1 misses", description="Whatever the totals.")
    ] = False
    second_move: Annotated[
        bool, Meta(title="Allow a second Move", description="It costs the Standard Action.")
    ] = False
    boost_each_round: Annotated[
        bool, Meta(title="Boost refills every Round", description="Or else only after the combat.")
    ] = True
    one_healing_a_day: Annotated[
        bool,
        Meta(title="A Healing card works once a day", description="Or else once for each target."),
    ] = False
    open_damage: Annotated[
        bool,
        Meta(title="Show damage dealt to creatures", description="Players can then work out VIT."),
    ] = False
    door_action: Annotated[
        Literal["free", "move", "standard"],
        Meta(title="Action to open or close a door", description="In combat, on one's own turn."),
    ] = "free"

    always_pass: frozenset[str] = frozenset()
    """The characters who never answer an attack. It is kept here so that undo leaves it alone."""


UNRECORDED = {
    "budget_up": 50,
    "free_rework": False,
    "countdown_s": 0,
    "knock_out": False,
    "attacker_wins_ties": False,
    "naturals": False,
    "second_move": False,
    "boost_each_round": True,
    "one_healing_a_day": False,
    "open_damage": False,
}
"""What a table has whose log is silent on them, whatever the defaults above become."""
