"""What a player does next, from nothing but their own view."""

CAST = 5
TIMERS = ("spectator_delay_s", "countdown_s")


def choose(client, random):
    view = client.view
    if client.role == "gm" and len(view["characters"]) < CAST and random.random() < 0.5:
        return {
            "type": "add_character",
            "template": random.choice(list(view["pack"]["templates"])),
            "owner": random.choice([None, *view["seats"]]),
            "hidden": random.random() < 0.2,
        }
    if client.role == "gm" and random.random() < 0.05:
        # A spectators' delay or a countdown sets every node's timers racing.
        timers = [each["id"] for each in view["settings"] if each["id"] in TIMERS]
        settings = {timer: random.choice([0, 1, 3]) for timer in timers}
        return {"type": "change_settings", "settings": settings}
    options = [each for each in view.get("options", ()) if "refusal" not in each]
    if options and random.random() < 0.7:
        # Left to pure chance, the GM would end each fight as soon as it began.
        moves = [each for each in options if "character" in each["command"]]
        option = random.choice(moves if moves and random.random() < 0.9 else options)
        targets = option.get("targets")
        return option["command"] | ({"target": random.choice(targets)} if targets else {})
    return random.choice(
        [
            {"type": "roll", "expression": "2d6"},
            {"type": "say", "text": "Onward."},
            {"type": "say", "text": "Between us.", "to": random.choice(list(view["seats"]))},
        ]
    )
