"""What a game tells the table so that its characters can be played for it. All of it is pure."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from untold_protocol.commands import Command
from untold_protocol.tactics import Order


@dataclass(frozen=True, kw_only=True)
class Tactician:
    """Each function takes the state first."""

    choose: Callable[[Any, str, Order], Command]
    """The next command of one who is `prompted` or `ready`, from what that character knows."""
    prompted: Callable[[Any], Sequence[str]]
    """Whose answer play is waiting for, reactions aside."""
    ready: Callable[[Any], Sequence[str]]
    """Who can act, or claim a Turn, once no answer is awaited."""
    up: Callable[[Any], str | None]
    round: Callable[[Any], int | None]
    fallen: Callable[[Any], Collection[str]]

    says: Callable[[Any, Any], str]
    """A command that it has chosen, in a few words. Mere turn-taking has none."""
    powers: Callable[[Any, str], dict[str, str]]
    """What a character can be ordered to use, with the name of each."""

    begin: Callable[[Any], Iterable[Command]]
    """The GM's commands that get a fight under way, if it is not."""
    go_on: Command | None
    """The GM's command for when nobody is ready."""
    give_turn: Callable[[str], Command]
