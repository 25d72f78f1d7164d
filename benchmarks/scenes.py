"""Legal play that can go on for ever: four heroes against eight foes, none of whom can fall.

The server rolls the dice. A seat is 0 for the GM, or 1 to 4 for a player.
"""

from collections.abc import Awaitable, Callable
from typing import Any

Do = Callable[..., Awaitable[str]]
"""Sends a command from a seat, and gives what it created."""
Round = list[tuple[int, dict[str, Any]]]
FOES = 8
STURDY = 1_000_000


async def _cast(do: Do, heroes: tuple[str, ...], foe: str) -> list[tuple[int, str, int, str]]:
    """Each character with its seat, and whom it attacks with theirs."""
    party = [await do(n, "add_character", template=each) for n, each in enumerate(heroes, 1)]
    foes = [await do(0, "add_character", template=foe) for _ in range(FOES)]
    return [
        *((n + 1, hero, 0, foes[n]) for n, hero in enumerate(party)),
        *((0, each, n % 4 + 1, party[n % 4]) for n, each in enumerate(foes)),
    ]


async def epoch(do: Do) -> Round:
    cast = await _cast(do, ("wren", "hadrik", "ismay", "corvin"), "bandit")
    moves: Round = []
    for seat, character, _, target in cast:
        await do(0, "edit_sheet", character=character, max_vigor=STURDY, vigor=STURDY)
        attack = {"type": "act", "character": character, "action": "attack", "target": target}
        moves += [(seat, {"type": "take_turn", "character": character}), *[(seat, attack)] * 2]
    await do(0, "begin_moment", kind="combat")
    return [*moves, (0, {"type": "end_phase"})]


async def untold(do: Do) -> Round:
    cast = await _cast(do, ("toa", "nalu", "toa", "nalu"), "ghoul")
    moves: Round = []
    await do(0, "begin_combat")
    for place, (seat, character, defender, target) in enumerate(cast):
        await do(0, "award", character=character, up=STURDY // 2)
        face = 20 - 2 * place if seat else 12 - place  # so the order is that of the cast
        await do(0, "roll_initiative", character=character, aspect="mind", dice=[face])
        card = "ghoul" if not seat else "club" if seat % 2 else "spirit-lash"
        moves += [
            (seat, {"type": "play_card", "character": character, "card": card, "target": target}),
            (defender, {"type": "pass", "character": target}),
            (seat, {"type": "end_turn", "character": character}),
        ]
    return moves


SCENES = {"epoch": epoch, "untold": untold}
