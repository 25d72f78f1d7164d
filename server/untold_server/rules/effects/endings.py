"""What ends with a turn, a Round or an encounter, or with a character's removal."""

from untold_server.rules.effects.defences import drop_shields
from untold_server.rules.effects.prompts import close_prompts
from untold_server.rules.effects.state import ongoing, put, with_ongoing
from untold_server.rules.effects.summons import fade_all, wane
from untold_server.rules.effects.timers import set_timer, timed
from untold_server.rules.effects.uses import renew
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.ruling import AnyRuling
from untold_server.rules.table.state import AnyState

BY_CHARACTER = ("uses", "shields", "timers", "summons", "fading")


class EffectsDropped(TableEvent, frozen=True, tag="effects_dropped"):
    character: str

    def evolve(self, state: AnyState) -> AnyState:
        now = ongoing(state)
        rest = {field: put(getattr(now, field), self.character, None) for field in BY_CHARACTER}
        return with_ongoing(state, **rest)


def turn_ends(ruling: AnyRuling, character: str) -> None:
    """A prompt that play did not wait for lapses with its bearer's turn."""
    close_prompts(ruling, lambda prompt: prompt.firing.bearer == character and not prompt.holds)


def attack_is_rolled(ruling: AnyRuling) -> None:
    close_prompts(ruling, lambda prompt: prompt.firing.on == "ally_attacked")


def round_ends(ruling: AnyRuling) -> None:
    renew(ruling, "round")
    wane(ruling)


def encounter_begins(ruling: AnyRuling) -> None:
    renew(ruling, "encounter")


def encounter_ends(ruling: AnyRuling) -> None:
    close_prompts(ruling)
    renew(ruling, "round", "encounter")
    drop_shields(ruling)
    fade_all(ruling)


def time_passes(ruling: AnyRuling) -> None:
    """Between encounters, moving the clock ends all that is counted in turns or Rounds."""
    encounter_ends(ruling)
    for character, key, _ in timed(ruling.state):
        set_timer(ruling, character, key, 0)


def character_leaves(ruling: AnyRuling, character: str) -> None:
    close_prompts(ruling, lambda prompt: prompt.firing.bearer == character)
    if any(character in getattr(ongoing(ruling.state), field) for field in BY_CHARACTER):
        ruling.emit(EffectsDropped(character))
