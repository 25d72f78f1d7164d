"""Automatic names. "Bandit 3" would say that there are two more, so creatures get epithets."""

from untold_protocol.pack import Template
from untold_server.rules.table.ruling import AnyRuling
from untold_server.rules.table.sight import sights

# Two lists, so that a name chosen in the open cannot be one that a hidden creature has.
# Each has its own initial, which is what a token shows.
OPEN = ("Ashen", "Crooked", "Eager", "Grim", "Idle", "Keen", "Muddy", "Old", "Ragged", "Tall")
SECRET = ("Bold", "Dour", "Fierce", "Hoarse", "Lean", "Nimble", "Pale", "Quiet", "Sly", "Wary")
BUILDS = ("Little", "Big", "Lanky", "Stout", "Young")


def automatic_name(ruling: AnyRuling, template: Template, secret: bool) -> str:
    """A name that depends on no secret: a hidden creature is named alike, alone or in a crowd."""
    cast, public = ruling.state.play.characters, sights(ruling.state).public.seen
    taken = {c.known_as for c in cast.values() if secret or c.id in public}
    plain = template.unique or template.playable
    if (plain and secret) or (not secret and template.name not in taken):
        return template.name
    short = [f"{epithet} {template.name}" for epithet in (SECRET if secret else OPEN)]
    long = [f"{build} {name}" for build in BUILDS for name in short]
    free = [n for n in short if n not in taken] or [n for n in long if n not in taken] or long
    return free[ruling.chance.roll(len(free), "secret name" if secret else "name") - 1]
