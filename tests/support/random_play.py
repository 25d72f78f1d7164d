"""Seeded random play: mostly the options on offer, with the GM meddling in between."""

from contextlib import suppress
from random import Random

from tests.support.random_pack import random_pack
from tests.support.random_plans import random_plan
from tests.support.table import MemoryTable
from untold_server.rules.table.maps.squares import SQUARE_FT
from untold_server.rules.table.refusal import Refused

REQUESTS = 0.06
PLANS = 0.12
COLUMNS, ROWS = 8, 6
ART = "cd" * 16
GRID = {"square_px": 100, "left_px": 0, "top_px": 0}
PICTURE = {"picture": "0" * 32, "seal": "1" * 32, "width_px": 800, "height_px": 600, "grid": GRID}


def open_options(sitter):
    return [option for option in sitter.view["options"] if "refusal" not in option]


def completed(option, view, random):
    """The option's command, with a target and a square chosen as the protocol allows."""
    command = dict(option["command"])
    if option.get("targets"):
        command["target"] = random.choice(option["targets"])
    at = view["characters"].get(command.get("character"), {}).get("at")
    if "reach_ft" in option and at:
        reach, shown = (
            option["reach_ft"] // SQUARE_FT,
            view["atlas"]["maps"][view["atlas"]["shown"]],
        )
        command["to"] = [
            random.randint(max(0, here - reach), min(extent - 1, here + reach))
            for here, extent in zip(at, (shown["columns"], shown["rows"]), strict=True)
        ]
    return command


def square(random):
    return [random.randrange(COLUMNS), random.randrange(ROWS)]


def table_meddling(view, random):
    """Commands that a GM might send at any table. Some will be refused."""
    who, on = random.choice(list(view["characters"]) or ["nobody"]), random.random() < 0.5
    seat, scene = random.choice(list(view["seats"])), random.choice(list(view["pack"]["scenes"]))
    note = random.choice(list(view["notes"]) or ["none"])
    rule = random.choice([each for each in view["settings"] if each["house_rule"]])
    value = random.choice(rule.get("choices") or [on if isinstance(rule["value"], bool) else 30])
    arrival = {"template": random.choice(list(view["templates"])), "hidden": on}
    return [
        *[{"type": "undo"}] * 3,
        *[{"type": "redo"}] * 2,
        {"type": "say", "text": "A word.", "to": seat},
        {"type": "roll", "expression": "2d6", "secrecy": random.choice([None, "gm", "blind"])},
        {"type": "add_character", **arrival, "side": random.choice(["party", "ally", "foe"])},
        {"type": "add_character", **arrival, "owner": seat},
        {"type": "add_character", **arrival, "owner": seat, "first": True},
        {"type": "rename_table", "name": f"Table {random.randrange(9)}"},
        {"type": "remove_character", "character": who},
        {"type": "rename_character", "character": who, "name": f"Name {random.randrange(99)}"},
        {"type": "stage_character", "character": who, "on": random.random() < 0.7},
        {"type": "hide_character", "character": who, "hidden": on},
        {"type": "disguise_character", "character": who, "alias": "A Shape" if on else None},
        {"type": "change_side", "character": who, "side": "party" if on else "foe"},
        {"type": "assign_character", "character": who, "owner": seat if on else None},
        {"type": "lend_character", "character": who, "to": seat if on else None},
        {"type": "stage_scene", "scene": scene, "on": random.random() < 0.7},
        {"type": "set_scene", "scene": scene},
        {"type": "advance_time", "hours": random.choice([1, 8, 24])},
        {"type": "change_settings", "settings": {rule["id"]: value}},
        {"type": "save_note", "title": "A note", "character": who},
        {"type": "show_note", "note": note, "seats": [seat]},
        {"type": "retire_note", "note": note},
        {"type": "present_note", "note": note if on else None},
        {"type": "save_page", "title": "A page", "shared": on},
        {"type": "retire_page", "page": min(view.get("journal") or ["none"])},
        {"type": "say", "text": "A line.", "character": who},
        {"type": "set_picture", "kind": "templates", "id": arrival["template"], "picture": ART},
    ]


def map_meddling(view, random):
    maps, cast = list(view["atlas"]["maps"]), list(view["characters"])
    if not (maps and cast):
        return []
    who, on, where = random.choice(cast), random.random() < 0.5, random.choice(maps)
    return [
        *[{"type": "place", "character": who, "map": where, "at": square(random)}] * 2,
        {"type": "fog", "map": where, "from": square(random), "to": square(random), "on": on},
        {"type": "paint_fog", "map": where, "squares": [square(random)], "on": on},
        {"type": "show_map", "map": random.choice([None, maps[0], *maps]), "bring_party": on},
        {"type": "place_group", "characters": cast[:3], "map": where, "at": square(random)},
        {"type": "set_portrait", "character": who, "portrait": "ab" * 16, "disguise": on},
        {"type": "align_map", "map": where, "grid": GRID | {"left_px": random.choice([0, 30])}},
        {"type": "lift", "character": who, "map": where if on else None},
        {"type": "save_scene", "name": "A scene", "map": where},
        {"type": "size_token", "character": who, "size": random.choice([1, 2])},
        {"type": "add_sketch", "map": where, "ink": "#aa3311", "points": [[50, 50], [650, 420]]},
    ]


def epoch_overrules(view, who, other, random):
    on, amount = random.random() < 0.5, random.randrange(12)
    condition = random.choice(["surprised", "down", *view["pack"]["conditions"]])
    return [
        {"type": "deal_damage", "character": who, "amount": amount},
        {"type": "give_healing", "character": who, "amount": "1d6"},
        {"type": "edit_sheet", "character": who, "ap": amount % 5, "ward": 5 + amount},
        {"type": "edit_moment", "peril": amount},
        {"type": "set_condition", "character": who, "condition": condition, "on": on},
        {"type": "set_detection", "character": who, "by": other, "on": on},
        {"type": "hand_turn", "character": who},
        {"type": "reopen_turn", "character": who},
        {"type": "improvise", "character": who, "text": "kicks the door"},
        {"type": "call_trial", "characters": [who], "skill": "arms", "attribute": "brawn"},
        {"type": "award", "character": who, "kind": "features", "id": "relentless"},
        {"type": "reset_looks"},
        {"type": "build_hero", "name": "Mira", "skills": {"arms": amount}, "items": {"bow": 1}},
        {"type": "award_advances", "characters": [who, other], "advances": amount},
        {"type": "spend_advances", "character": who, "vigor": 2, "ward": 1, "waive": on},
        {"type": "propose", "character": who, "text": "swings from the lamp"},
        {"type": "drop_proposal", "character": who},
        {"type": "hand_over", "character": who, "target": other, "id": "bow"},
    ]


def untold_overrules(view, who, other, random):
    on, amount = random.random() < 0.5, random.randrange(25)
    mark = random.choice(["rattled", "stiffened", "heartened"])
    return [
        *[{"type": "deal_damage", "character": who, "amount": amount}] * 2,
        {"type": "give_healing", "character": who, "amount": amount},
        {"type": "set_number", "character": who, "number": "vit", "value": amount % 8},
        {"type": "set_number", "character": who, "number": "up", "value": 2 * amount},
        {"type": "set_mark", "character": who, "card": mark, "on": on},
        {"type": "set_initiative", "character": who, "total": amount},
        {"type": "reorder", "character": who, "before": other},
        {"type": "skip_turn", "character": who},
        {"type": "reopen_turn", "character": who},
        {"type": "always_pass", "character": who, "on": on},
        {"type": "restart_countdown"},
        {"type": "call_check", "entrant": {"character": who}},
        {"type": "award", "character": who, "up": 2, "cards": ["tide-step"]},
        {"type": "hand_over", "character": who, "target": other, "id": "club", "waive": on},
    ]


OVERRULES = {"epoch": epoch_overrules, "untold": untold_overrules}


def group_turns(cast, random):
    some, target = random.sample(cast, (len(cast) + 1) // 2), random.choice(cast)
    return [
        *[{"type": "auto_turn", "characters": cast}] * 2,
        {"type": "auto_turn", "characters": some, "target": target},
        {"type": "auto_turn", "characters": some[:2], "waive": True},
    ]


def meddling(view, random):
    cast = list(view["characters"]) or ["nobody"]
    overrules = OVERRULES[view["game"]](view, random.choice(cast), random.choice(cast), random)
    others = [*table_meddling(view, random), *map_meddling(view, random), *overrules]
    return [*others, *group_turns(cast, random)]


class RandomPlay:
    """The demo's scene, two players with a character each, and on odd seeds two maps.

    On half of the seeds, characters made from a random pack join both sides.
    """

    def __init__(self, game, seed, meddles=0.25):
        self.table, self.random, self.meddles = MemoryTable(game, seed), Random(seed), meddles
        self.requests = Random(f"requests {seed}")
        self.plans = Random(f"plans {seed}")
        self.gm = gm = self.table.gm
        self.players = [self.table.join("Ana"), self.table.join("Ben")]
        playable = [key for key, each in gm.view["templates"].items() if each["playable"]]
        for player, template in zip(self.players, playable, strict=False):
            player.do("add_character", template=template)
        scenes = gm.view["pack"]["scenes"]
        gm.do("add_scene", scene=next(key for key in scenes if scenes[key].get("demo")))
        if seed % 4 >= 2:
            gm.do("save_content", content=random_pack(game, seed))
            for number, owner in enumerate([*self.players, None, None]):
                gm.do("add_character", template=f"brew-{number}", owner=owner and owner.seat)
        if seed % 2:
            shown = gm.do("add_picture_map", name="Here", **PICTURE)
            gm.do("add_map", name="There", columns=COLUMNS, rows=ROWS)
            gm.do("show_map", map=shown)
            gm.do("place_group", characters=list(gm.view["characters"]), map=shown, at=[3, 3])

    def choose(self):
        """Who sends what next, and whether it came from their options."""
        if self.random.random() < self.meddles:
            return self.gm, self.random.choice(meddling(self.gm.view, self.random)), False
        if self.requests.random() < REQUESTS:
            return *self._request_or_answer(), False
        if self.gm.view.get("moment") and self.plans.random() < PLANS:
            sitter = self.plans.choice([self.gm, *self.players * 2])
            return sitter, random_plan(sitter.view, self.plans), False
        sitter = self.random.choice([self.gm, *self.players])
        if not open_options(sitter):
            sitter = self.gm
        options = open_options(sitter)
        # Fights would be short if ending one were as likely as any other move.
        ends = ("end_moment", "end_combat")
        weights = [0.05 if each["command"]["type"] in ends else 1 for each in options]
        option = self.random.choices(options, weights)[0]
        return sitter, completed(option, sitter.view, self.random), True

    def _request_or_answer(self):
        random = self.requests
        if waiting := list(self.gm.view.get("requests", ())):
            answer = {"request": random.choice(waiting), "allow": random.random() < 0.7}
            return self.gm, {"type": "answer_request", **answer}
        player = random.choice(self.players)
        refused = [option for option in player.view["options"] if "refusal" in option]
        if refused and random.random() < 0.7:
            move = completed(random.choice(refused), player.view, random)
            return player, {"type": "ask_to_allow", "command": move}
        return player, {"type": "ask_undo"}

    def step(self):
        """Plays one command, and returns its entry unless it was meddling that was refused."""
        sitter, command, offered = self.choose()
        with suppress(*(() if offered else (Refused,))):
            return self.table.run(sitter.viewer, command)
        return None

    def play(self, commands):
        for _ in range(commands):
            self.step()
        return self.table
