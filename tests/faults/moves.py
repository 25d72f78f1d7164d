"""What a player does next, from nothing but their own view."""

CAST = 5


def choose(client, random):
    view = client.view
    if client.role == "gm" and len(view["characters"]) < CAST and random.random() < 0.5:
        return {
            "type": "add_character",
            "template": random.choice(list(view["pack"]["templates"])),
            "owner": random.choice([None, *view["seats"]]),
            "hidden": random.random() < 0.2,
        }
    if client.role == "gm" and random.random() < 0.03:
        settings = {"spectator_delay_s": random.choice([0, 3])}
        return {"type": "change_settings", "settings": settings}
    options = [each for each in view.get("options", ()) if "refusal" not in each]
    if options and random.random() < 0.7:
        option = random.choice(options)
        targets = option.get("targets")
        return option["command"] | ({"target": random.choice(targets)} if targets else {})
    return random.choice(
        [
            {"type": "roll", "expression": "2d6"},
            {"type": "say", "text": "Onward."},
            {"type": "say", "text": "Between us.", "to": random.choice(list(view["seats"]))},
        ]
    )
