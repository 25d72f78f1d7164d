"""What a player does next, from nothing but their own view."""

from msgspec.structs import replace

from tests.support.random_play import completed, meddling, open_options
from untold_server.rules.pack_file.references import references_in

CAST = 5
TIMERS = ("spectator_delay_s", "countdown_s")
NAMED = {
    "epoch": [("features", "relentless"), ("items", "bow")],
    "untold": [("cards", c) for c in ("rattled", "stiffened", "heartened", "tide-step", "club")],
}
"""The entries of each starter pack that `meddling` names."""


def some_of(pack, random):
    """A scene, a cast's worth of templates, and all that they name: a short game meets no more."""
    kept = {kind: {} for kind in ("templates", "scenes", "cards", "items", "features")}
    wanted = [("templates", key) for key in random.sample(list(pack.templates), CAST)]
    wanted += [("scenes", random.choice(list(pack.scenes))), *NAMED[pack.game]]
    met = set()
    while wanted:
        kind, key = each = wanted.pop()
        if each not in met:
            met.add(each)
            entry = kept.get(kind, {})[key] = getattr(pack, kind)[key]
            wanted += references_in(entry)
    return replace(pack, **{kind: kept[kind] for kind in kept if hasattr(pack, kind)})


def choose(client, random):
    view, options = client.view, open_options(client)
    if client.role == "gm" and random.random() < 0.4:
        return _meddle(view, random)
    if options and random.random() < 0.8:
        # Left to pure chance, the GM would end each fight as soon as it began.
        moves = [each for each in options if "character" in each["command"]]
        option = random.choice(moves if moves and random.random() < 0.9 else options)
        return completed(option, view, random)
    return random.choice(
        [
            {"type": "roll", "expression": "2d6"},
            {"type": "say", "text": "Onward."},
            {"type": "say", "text": "Between us.", "to": random.choice(list(view["seats"]))},
        ]
    )


def _meddle(view, random):
    if len(view["characters"]) < CAST and random.random() < 0.8:
        template, owner = random.choice(list(view["templates"])), random.choice([*view["seats"]])
        return {
            "type": "add_character",
            "template": template,
            "owner": random.choice([owner, None]),
        }
    if random.random() < 0.3:
        # A spectators' delay or a countdown sets every node's timers racing.
        timers = [each["id"] for each in view["settings"] if each["id"] in TIMERS]
        return {
            "type": "change_settings",
            "settings": {t: random.choice([0, 1, 3]) for t in timers},
        }
    return random.choice([each for each in meddling(view, random) if "template" not in each])
