"""Automatic names. "Bandit 3" would say that there are two more, so creatures get epithets."""

from untold_protocol.pack import Template
from untold_server.rules.table.ruling import AnyRuling
from untold_server.rules.table.sight import sights

EPITHETS = (
    *("Ashen", "Bold", "Crooked", "Dour", "Eager", "Gaunt", "Grim", "Grizzled", "Hoarse"),
    *("Hulking", "Lanky", "Lean", "Limping", "Muddy", "Nimble", "Pale", "Quiet", "Ragged"),
    *("Restless", "Scarred", "Sly", "Stocky", "Stooped", "Sullen", "Tall", "Wary", "Wiry"),
)


def automatic_name(ruling: AnyRuling, template: Template, secret: bool) -> str:
    """A name that depends on no secret: a hidden creature is named alike, alone or in a crowd."""
    cast, public = ruling.state.play.characters, sights(ruling.state).public.seen
    taken = {c.known_as for c in cast.values() if secret or c.id in public}
    plain = template.unique or template.playable
    if (plain and secret) or (not secret and template.name not in taken):
        return template.name
    names = [f"{epithet} {template.name}" for epithet in EPITHETS]
    free = [name for name in names if name not in taken] or names
    return free[ruling.chance.roll(len(free), "secret name" if secret else "name") - 1]
