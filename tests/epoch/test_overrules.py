import pytest

from tests.epoch.scene import HIT, MISS, told


def test_the_gm_sets_any_number_and_the_feed_marks_it(fight):
    fight.wren.overrule("edit_sheet", max_vigor=10, ward=9, ap=5, skills={"arms": 4})
    assert [fight.wren[number] for number in ("vigor", "ward", "ap")] == [10, 9, 5]
    assert fight.wren.goes().offers("attack")[0]["bonus"] == 7
    assert any(item.get("overrule") and "Ward 9" in item["text"] for item in fight.ana.feed)
    assert not fight.ben.knows("Ward 9")


def test_damage_and_healing_take_a_number_or_dice(den):
    den.wren.overrule("deal_damage", amount="2d6", dice=[6, 5])
    den.wren.overrule("give_healing", amount=2)
    assert den.wren["vigor"] == 5
    for amount in ("lots", "3d6 drop lowest", "2#1d6"):
        assert den.gm.tries("deal_damage", character=den.wren.id, amount=amount) == "bad_dice"


@pytest.mark.parametrize("condition", ["covered", "exposed", "hidden", "down", "surprised"])
def test_the_gm_gives_and_lifts_any_condition(fight, condition):
    fight.wren.overrule("set_condition", condition=condition, on=True)
    assert fight.wren["conditions"] == [condition]
    fight.wren.overrule("set_condition", condition=condition, on=False)
    assert (fight.wren["conditions"], fight.wren["ap"]) == ([], 3)


def test_the_gm_sets_who_has_detected_whom(road):
    lurker = road.add("bandit", hidden=True)
    for on in (True, False):
        lurker.overrule("set_detection", by=road.hadrik.id, on=on)
        assert lurker.is_seen_by(road.ben) == on


def test_the_gm_sets_the_tracks(den):
    den.begin("social")
    den.gm.do("edit_moment", progress=3, peril=9, peril_goal=12, difficulty=16)
    assert (den.tracks, den.moment["difficulty"]) == ((3, 9), 16)


def test_the_gm_waives_a_cost_or_a_refusal(fight):
    act = {"character": fight.wren.goes().id, "target": fight.chief.id, "dice": [MISS]}
    fight.gm.do("act", **act, action="heavy-attack", free=True)
    assert fight.wren["ap"] == 3
    fight.gm.do("act", **act, action="appeal", waive=True)
    fight.gm.do("act", **act, action="heavy-attack", waive=True)
    assert (fight.wren["ap"], fight.last_roll["overrule"]) == (0, True)


def test_a_turn_ended_too_soon_reopens_where_it_was(fight):
    fight.hadrik.overrule("pass_turn")
    fight.wren.goes().uses("move").ends()
    fight.wren.overrule("reopen_turn")
    assert (fight.moment["phase"], fight.moment["turn"]) == ("gm", fight.wren.id)
    assert (fight.wren["ap"], fight.wren.offers("move")[0]["ap"]) == (2, 2)


def test_an_improvised_action_spends_ap(fight):
    fight.wren.goes().overrule("improvise", text="Cuts the rope", ap=2)
    assert fight.wren["ap"] == 1
    assert (
        fight.gm.tries("improvise", character=fight.wren.id, text="Again", ap=2) == "not_enough_ap"
    )


def test_a_called_trial_is_rolled_once_and_undone_with_its_call(road):
    road.gm.do("call_trial", characters=[road.wren.id], skill="stealth", attribute="grace")
    answer = road.wren.option("roll_trial") | {"dice": [7]}
    road.ana.send(answer)
    assert "Wren rolls Stealth (Grace): 12, a success. (dice entered)" in told(road.ben)
    assert road.ana.tries("roll_trial", **answer) == "stale"
    road.gm.do("undo")
    assert road.wren.asks("roll_trial") == "no_trial"


def test_only_the_gm_takes_back_a_called_trial(road):
    road.gm.do("call_trial", characters=[road.wren.id], skill="stealth", attribute="grace")
    assert road.wren.asks("cancel_trial") == "forbidden"
    road.wren.overrule("cancel_trial")
    assert "Wren need not roll after all." in told(road.ana)
    assert road.wren.asks("roll_trial") == "no_trial"


def test_a_homebrew_action_is_secret_until_it_is_awarded(fight):
    hex_ = {"name": "Hex", "target": "enemy", "effects": [{"type": "damage", "dice": "3"}]}
    fight.gm.do("save_content", content={"actions": {"hex": hex_}})
    assert fight.wren.goes().tries("hex", fight.chief) == "not_found"
    fight.wren.overrule("award", kind="actions", id="hex")
    fight.wren.uses("hex", fight.chief)
    assert fight.chief["vigor"] == 15


def test_an_edited_action_applies_at_once_and_a_template_only_to_later_characters(fight):
    pack = fight.gm.view["pack"]
    edits = {
        "actions": {"attack": pack["actions"]["attack"] | {"ap": 2}},
        "templates": {"bandit": pack["templates"]["bandit"] | {"vigor": 30}},
        "skills": {"arms": {"name": "Arms", "dice": "3d6"}},
    }
    fight.gm.do("save_content", content=edits)
    fight.wren.goes().uses("attack", fight.chief, 1, 2, 3)
    assert (fight.wren["ap"], fight.last_roll["total"]) == (1, 10)
    assert (fight.bandit["vigor"], fight.add("bandit")["vigor"]) == (8, 30)


def test_a_retired_action_is_offered_no_more(fight):
    fight.gm.do("retire_content", kind="actions", id="shove")
    assert fight.wren.goes().offers("shove") == []
    assert fight.wren.tries("shove", fight.chief, HIT) == "not_found"


@pytest.mark.parametrize(
    ("action", "place"),
    [
        ({"trial": {"skill": "arms", "against": "ward"}}, "target"),
        ({"effects": [{"type": "clue", "when": "success"}]}, "effects[0].when"),
        ({"effects": [{"type": "push", "feet": 5}]}, "effects[0]"),
        ({"modes": [{"name": "One"}, {"name": "one"}]}, "modes"),
        ({"moments": []}, "moments"),
    ],
)
def test_an_action_that_could_never_work_is_refused_with_its_place(road, action, place):
    refused = road.gm.refusal(
        "save_content", content={"actions": {"odd": {"name": "Odd"} | action}}
    )
    assert refused.message.startswith(f"actions.odd.{place}: ")
