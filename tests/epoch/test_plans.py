"""Drafting a Turn, pricing it after the others, and playing it."""

import pytest

from tests.epoch.scene import HIT, MISS, told
from tests.support.table import as_json
from tests.walls.keep import Keep
from untold_protocol import limits
from untold_server.rules.epoch import EPOCH
from untold_server.rules.table.sight import sight_of


def step(figure, action, target=None, **fields):
    command = {"type": "act", "character": getattr(figure, "id", figure), "action": action}
    return command | ({"target": target.id} if target else {}) | fields


def plans(figure, *steps):
    """Each step is an action, or an action with its target and then any other fields."""
    listed = [(each,) if isinstance(each, str) else each for each in steps]
    figure.do("plan", steps=[step(figure, *each[:2], **dict(*each[2:])) for each in listed])


def goes(*square):
    return "move", None, {"to": square}


def priced(sitter, figure):
    steps = sitter.view["plans"].get(getattr(figure, "id", figure), {}).get("steps", [])
    return [(each["ap"], each.get("refusal", {}).get("code")) for each in steps]


def order(sitter):
    shown = sitter.view["plans"]
    return [
        sitter.view["characters"][c]["name"] for c in sorted(shown, key=lambda c: shown[c]["place"])
    ]


@pytest.fixture
def field(fight):
    fight.lay_out(
        {fight.wren: [0, 5], fight.hadrik: [4, 5], fight.bandit: [8, 5], fight.chief: [18, 18]}
    )
    return fight


def test_a_plan_is_priced_with_its_repeats_for_all_to_see_and_plays_nothing(fight):
    before = fight.table.state.play
    plans(fight.wren, *[("attack", fight.bandit)] * 4)
    too_dear = [(3, "not_enough_ap"), (4, "not_enough_ap")]
    for sitter in fight.table.sitters:
        assert priced(sitter, fight.wren) == [(1, None), (2, None), *too_dear]
    assert fight.ben.view["plans"][fight.wren.id]["ap"] == 10
    assert fight.table.state.play is before
    fight.wren.goes()
    assert (fight.wren["ap"], fight.bandit["vigor"]) == (3, 8)
    plans(fight.wren)
    assert fight.ben.view["plans"] == {}


def test_shove_first_shows_in_the_archers_odds(field):
    def chance():
        state = field.table.state
        odds = as_json(EPOCH.plan_odds(state, sight_of(state, field.ana.viewer)))
        return odds["plans"][field.wren.id][0]["odds"].get(field.bandit.id)

    field.bandit.overrule("set_condition", condition="covered", on=True)
    plans(field.wren, ("attack", field.bandit, {"choice": "bow"}))
    plans(field.hadrik, goes(7, 5), ("shove", field.bandit))
    assert chance() is None
    field.set(open_numbers=True)
    assert chance() == 0.55  # 1d20+4 against 12, and 2 for cover

    field.ana.do("order_plans", characters=[field.hadrik.id, field.wren.id])
    assert order(field.ben) == ["Hadrik", "Wren"]
    assert chance() == 0.75
    walk, shove = field.ana.view["plans"][field.hadrik.id]["steps"]
    assert walk["moves"] == [{"character": field.hadrik.id, "path": [[4, 5], [7, 5]]}]
    assert shove["moves"] == [{"character": field.bandit.id, "path": [[8, 5], [10, 5]]}]
    (shot,) = field.ana.view["plans"][field.wren.id]["steps"]
    assert (shot["aim"], shot["counts_on"]) == ([10, 5], ["No longer Covered", "Exposed"])

    plans(field.hadrik, goes(7, 5), ("shove", field.bandit), ("attack", field.bandit))
    assert order(field.ben) == ["Hadrik", "Wren"]
    assert priced(field.ana, field.hadrik)[-1] == (1, "out_of_range")


def test_an_area_is_priced_on_those_whom_each_viewer_sees(field):
    gust = {"area": {"shape": "cone", "feet": 30}, "effects": [{"type": "push", "feet": 5}]}
    field.gm.do("save_content", content={"actions": {"gust": {"name": "Gust"} | gust}})
    field.hadrik.overrule("award", kind="actions", id="gust")
    lurker = field.add("bandit", hidden=True)
    lurker.overrule("place", map=field.map, at=[6, 5])
    plans(field.hadrik, ("gust", None, {"to": [9, 5]}))

    def pushed(sitter):
        (blown,) = sitter.view["plans"][field.hadrik.id]["steps"]
        assert blown["aim"] == [9, 5]
        return {move["character"]: move["path"][-1] for move in blown["moves"]}

    assert pushed(field.ben) == {field.bandit.id: [9, 5]}
    assert pushed(field.gm) == {field.bandit.id: [9, 5], lurker.id: [7, 5]}
    field.hadrik.do("run_plan")
    assert (field.bandit["at"], lurker["at"]) == ([9, 5], [7, 5])


def test_a_step_counts_on_cover_items_and_healing_before_it(fight):
    ismay = fight.add("ismay", fight.ben)
    fight.wren.overrule("set_condition", condition="down", on=True)
    plans(fight.wren, "take-cover", "hide")
    assert priced(fight.ana, fight.wren) == [(1, "not_your_turn")] * 2
    ismay.overrule("award", kind="items", id="salve", count=-1)
    plans(ismay, *[("use-item", fight.wren, {"choice": "salve"})] * 2)
    fight.gm.do("order_plans", characters=[ismay.id, fight.wren.id])
    assert priced(fight.ana, ismay) == [(1, None), (2, "no_item")]
    assert priced(fight.ana, fight.wren) == [(1, None), (1, None)]


def test_one_command_plays_the_turn_and_one_undo_brings_the_plan_back(field):
    plans(field.hadrik, goes(7, 5), ("attack", field.bandit))
    before, option = field.table.state.play, field.hadrik.option("run_plan")
    field.ben.send(option | {"dice": [HIT, 2]})
    assert (field.hadrik["at"], field.bandit["vigor"], field.hadrik["acted"]) == ([7, 5], 3, True)
    assert field.ben.view["plans"] == {}
    assert field.ben.tries("run_plan", **option) == "stale"

    field.gm.do("undo")
    assert field.table.state.play == before
    assert priced(field.ana, field.hadrik) == [(1, None), (1, None)]
    plans(field.wren, "take-cover")
    field.gm.do("redo")
    assert (field.bandit["vigor"], order(field.ana)) == (3, ["Wren"])


def test_without_end_turn_the_spare_ap_stay(fight):
    plans(fight.wren, "take-cover")
    fight.wren.do("run_plan")
    assert (fight.moment["turn"], fight.wren["ap"]) == (fight.wren.id, 2)
    assert fight.wren.asks("run_plan") == "no_plan"


def test_it_stops_at_a_step_that_has_become_illegal_and_keeps_the_rest(field):
    plans(field.hadrik, goes(7, 5), ("shove", field.bandit), ("attack", field.bandit))
    field.hadrik.do("run_plan", end_turn=True, dice=[HIT])
    assert (field.moment["turn"], field.hadrik["ap"]) == (field.hadrik.id, 1)
    assert told(field.ben)[-1].startswith("Hadrik's plan stops. Bandit")
    assert priced(field.ben, field.hadrik) == [(1, "out_of_range")]

    steps = len(field.table.state.history.undo)
    field.hadrik.do("run_plan")
    assert len(field.table.state.history.undo) == steps
    field.bandit.overrule("place", map=field.map, at=[8, 5])
    field.hadrik.do("run_plan", dice=[MISS])
    assert field.hadrik["acted"]


def test_the_gm_can_waive_what_stops_it_and_wrong_dice_play_nothing(field):
    plans(field.hadrik, "take-cover", ("attack", field.bandit))
    assert field.hadrik.asks("run_plan", waive=True) == "forbidden"
    assert (
        field.gm.tries("run_plan", character=field.hadrik.id, waive=True, dice=[21]) == "bad_dice"
    )
    field.hadrik.overrule("run_plan", waive=True, dice=[HIT, 1])
    assert (field.bandit["vigor"], field.gm.feed[-1].get("overrule")) == (4, True)


def test_it_stops_when_a_look_finds_someone(fight):
    fight.add("bandit", hidden=True)
    plans(fight.wren, "observe", ("attack", fight.bandit))
    fight.wren.do("run_plan", end_turn=True, dice=[HIT])
    assert told(fight.ana)[-1] == "Wren's plan stops. Something new has come into sight."
    assert not fight.ben.knows("plan stops")
    assert (fight.wren["ap"], priced(fight.ana, fight.wren)) == (2, [(1, None)])


def test_it_stops_for_a_reaction(fight):
    shield = {"on": "ally_attacked", "asks": True, "effects": [{"type": "shield", "amount": 3}]}
    fight.gm.do(
        "save_content", content={"features": {"guard": {"name": "G", "triggers": [shield]}}}
    )
    fight.chief.overrule("award", kind="features", id="guard")
    plans(fight.wren, ("attack", fight.bandit))
    fight.wren.do("run_plan", end_turn=True)
    assert (fight.moment["turn"], fight.gm.view["reacting"]) == (fight.wren.id, [fight.chief.id])


def test_behind_another_turn_it_queues_and_waits_to_be_asked_again(fight):
    plans(fight.wren, "take-cover")
    fight.hadrik.goes()
    assert not [o for o in fight.ana.view["options"] if o["command"]["type"] == "run_plan"]
    fight.wren.do("run_plan")
    assert fight.wren.asks("run_plan") == "already_claimed"
    fight.hadrik.ends()
    assert (fight.moment["turn"], fight.wren["ap"]) == (fight.wren.id, 3)
    fight.ana.send(fight.wren.option("run_plan"))
    assert fight.moment["phase"] == "gm"


def test_a_plan_goes_with_a_spent_turn_or_the_moment_and_outlasts_a_pass(fight):
    plans(fight.wren, "take-cover")
    plans(fight.hadrik, "take-cover")
    fight.wren.goes().uses("observe").ends()
    fight.hadrik.do("pass_turn")
    assert order(fight.ana) == ["Hadrik"]

    plans(fight.wren, "observe", "observe")
    assert priced(fight.ana, fight.wren) == [(1, None), (2, None)]
    assert fight.ana.view["plans"][fight.wren.id]["round"] == 2
    assert fight.wren.asks("run_plan") == "not_your_turn"
    fight.next_round()
    assert (order(fight.ana), fight.wren["ap"]) == (["Hadrik", "Wren"], 3)
    fight.hadrik.overrule("remove_character")
    assert order(fight.ana) == ["Wren"]
    fight.begin("social")
    assert order(fight.ana) == []


def test_what_cannot_be_planned(den):
    wren, lurker = den.wren, den.add("bandit", hidden=True)

    def refusal(*steps, by=den.ana):
        return by.tries("plan", character=wren.id, steps=steps)

    assert refusal(step(wren, "observe")) == "no_moment"
    den.begin(surprised=[])
    den.set(player_dice=False)
    assert refusal(step(wren, "observe"), by=den.ben) == "forbidden"
    assert refusal(step(wren, "observe"), by=den.spectator) == "forbidden"
    assert refusal(step(den.hadrik, "observe")) == "bad_message"
    assert refusal({"type": "end_turn", "character": wren.id}) == "bad_message"
    assert refusal(*[step(wren, "observe")] * (limits.PLAN_STEPS + 1)) == "bad_message"
    for gift in ({"waive": True}, {"free": True}, {"dice": [20]}):
        assert refusal(step(wren, "observe", **gift)) == "forbidden"
    assert refusal(step(wren, "fly")) == "not_found"
    assert refusal(step(wren, "attack", den.bandit, choice="halberd")) == "bad_choice"
    assert refusal(step(wren, "attack", lurker)) == "not_found"
    assert refusal(step(wren, "attack", lurker), by=den.gm) == "not_found"
    for _ in range(limits.PLANNED_STEPS // 6):
        plans(den.add("corvin", side="party"), *["observe"] * 6)
    assert refusal(step(wren, "observe")) == "too_many"


def test_a_step_at_one_whom_only_its_planner_sees_is_no_part_of_the_others_copies(fight):
    lurker = fight.add("bandit", hidden=True)
    lurker.overrule("set_detection", by=fight.wren.id, on=True)
    sent = len(fight.ben.frames)
    plans(fight.wren, ("attack", lurker))
    plans(fight.chief, ("attack", fight.hadrik))
    assert len(fight.ben.frames) == sent
    assert order(fight.gm) == ["Wren", "Bandit chief"]

    plans(fight.hadrik, "observe")
    point = ("assist", fight.hadrik, {"choice": f"point-out:{lurker.id}"})
    plans(fight.wren, ("attack", lurker), ("attack", fight.bandit), point)
    assert priced(fight.ana, fight.wren) == [(1, None), (2, None), (1, "not_enough_ap")]
    for other in (fight.ben, fight.spectator):
        assert (priced(other, fight.wren), order(other)) == ([(1, None)], ["Hadrik", "Wren"])
        assert not other.knows(lurker.id)


def test_a_target_that_comes_back_disguised_is_someone_else(fight):
    plans(fight.wren, ("attack", fight.chief))
    fight.chief.overrule("stage_character", on=False)
    gone = fight.ana.view["plans"]
    assert priced(fight.ana, fight.wren) == [(1, "not_found")]
    fight.chief.overrule("disguise_character", alias="Old beggar")
    fight.chief.overrule("stage_character", on=True)
    assert (fight.ana.view["plans"], fight.ben.view["plans"]) == (gone, {})
    fight.wren.do("run_plan")
    assert told(fight.ana)[-1] == "Wren's plan stops. Its target is no longer in sight."

    (mask,) = (c for c, each in fight.ana.view["characters"].items() if "beggar" in each["name"])
    fight.wren.do("plan", steps=[step(fight.wren, "attack") | {"target": mask}])
    assert fight.ben.view["plans"][fight.wren.id]["steps"][0]["command"]["target"] == mask


def test_a_plan_goes_by_the_walls_that_the_party_knows_and_stops_at_the_rest():
    def planned(wall_beyond):
        keep = Keep("epoch")
        keep.gm.do("remove_character", character=keep.foe)
        keep.place(keep.hero, 5, 0)
        keep.open()
        if wall_beyond:
            keep.wall([8, 0], [8, 3])
            keep.wall([8, 3], [12, 3])
        keep.gm.do("begin_moment", kind="combat")
        steps = [step(keep.hero, "headlong", to=[9, 1]), step(keep.hero, "take-cover")]
        keep.ana.do("plan", character=keep.hero, steps=steps)
        return keep

    keep = planned(wall_beyond=True)
    assert keep.ana.view["plans"] == planned(wall_beyond=False).ana.view["plans"]
    assert priced(keep.ana, keep.hero) == [(2, None), (1, None)]
    foe = keep.gm.do("add_character", template="bandit", hidden=True)
    keep.place(foe, 7, 1)
    keep.gm.do("plan", character=foe, steps=[step(foe, "move", to=[9, 1])])
    assert priced(keep.gm, foe) == [(1, "blocked")]
    keep.ana.do("run_plan", character=keep.hero)
    assert told(keep.ana)[-1] == "Wren's plan stops. The way was blocked."


def test_it_stops_when_a_walk_brings_a_foe_into_sight():
    keep = Keep("epoch")
    keep.place(keep.hero, 5, 0)
    keep.open()
    keep.gm.do("begin_moment", kind="combat", surprised=[])
    keep.ana.do("plan", character=keep.hero, steps=[step(keep.hero, "move", to=[5, 3])])
    assert not keep.sees(keep.foe)
    keep.ana.do("run_plan", character=keep.hero, end_turn=True)
    assert keep.sees(keep.foe)
    assert keep.gm.view["moment"]["turn"] == keep.hero
