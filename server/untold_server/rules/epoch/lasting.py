"""What is on a character, and for how long. Anyone who sees it can tell."""

from untold_protocol.epoch.pack import Condition, EpochPack
from untold_protocol.views import Lasting
from untold_server.rules.effects.state import Ongoing
from untold_server.rules.effects.views import IN_AN_AURA, shield_and_summons, turns_left
from untold_server.rules.epoch.state import Until
from untold_server.rules.epoch.words import says

LASTS: dict[Until, str] = {
    "player": "until the next Player Phase",
    "gm": "until the next GM Phase",
    "moment": "until the Moment ends",
    "removed": "until it is removed",
    "aura": IN_AN_AURA,
}


def lasting(
    pack: EpochPack, character: str, conditions: dict[str, Until], now: Ongoing, secret: bool
) -> tuple[Lasting, ...]:
    """The size of a shield is `secret` where it would give a disguise away."""
    timers = now.timers.get(character, {})
    held = [
        _held(pack, pack.conditions[key], until, timers.get(key))
        for key, until in conditions.items()
    ]
    return (*held, *shield_and_summons(now, character, shield_shows=not secret))


def _held(pack: EpochPack, condition: Condition, until: Until, turns: int | None) -> Lasting:
    lasts = LASTS[until] if turns is None else turns_left(turns)
    return Lasting(condition.name, lasts, says(pack, condition) or condition.text, turns)
