"""Plans for random play. The options then offer to run them."""

AIMED = ("attack", "attack", "shove", "heavy-attack", "appeal", "assist", "rally")
UNAIMED = ("move", "move", "headlong", "take-cover", "hide", "observe", "use-item")


def random_plan(view, random):
    """A command about plans from one who has this view. It may be refused."""
    cast = view["characters"]
    if len(view["plans"]) > 1 and random.random() < 0.25:
        return {"type": "order_plans", "characters": random.sample(sorted(view["plans"]), 2)}
    who = random.choice([key for key, each in cast.items() if each.get("mine")] or ["nobody"])
    special = [each["id"] for each in cast.get(who, {}).get("sheet", {}).get("actions", ())]

    def step():
        action = random.choice([*AIMED, *UNAIMED, *special, *special])
        command = {"type": "act", "character": who, "action": action}
        if action not in UNAIMED:
            command["target"] = random.choice(sorted(cast) or ["nobody"])
        if action not in AIMED and (at := cast.get(who, {}).get("at")):
            command["to"] = [each + random.randint(-2, 2) for each in at]
        return command

    return {"type": "plan", "character": who, "steps": [step() for _ in range(random.randrange(4))]}
