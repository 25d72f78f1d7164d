"""What a player does next, from nothing but their own view."""

from tests.support.random_play import completed, meddling, open_options

CAST = 5
TIMERS = ("spectator_delay_s", "countdown_s")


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
