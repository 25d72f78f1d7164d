"""The two rolls of an attack, and which of them wins."""

from untold_protocol.untold.pack import OpposedRoll
from untold_server.rules.table.rolls import Roll
from untold_server.rules.untold.checks import prevails
from untold_server.rules.untold.numbers import ATK, DEF, bonus_part
from untold_server.rules.untold.state import State


def attack_roll(state: State, user: str, roll: OpposedRoll) -> Roll:
    label = "To Hit" if roll.kind == "to_hit" else "Contest"
    return Roll(label, "d20", (bonus_part(state, user, ATK[roll.attack]),), user)


def defence_roll(state: State, target: str, roll: OpposedRoll) -> Roll:
    return Roll("Defence", "d20", (bonus_part(state, target, DEF[roll.defence]),), target)


def hits(face: int, lead: int, wins_ties: bool, naturals: bool) -> bool:
    """The attacker's die shows `face`, and their total is `lead` more than the defender's."""
    if naturals and face in (1, 20):
        return face == 20
    return prevails(lead, wins_ties)


def rules_of_hitting(state: State, roll: OpposedRoll) -> tuple[bool, bool]:
    """Whether the attacker wins ties, and whether a natural 1 or 20 decides."""
    rules = state.setup.house_rules
    return rules.attacker_wins_ties, rules.naturals and roll.kind == "to_hit"
