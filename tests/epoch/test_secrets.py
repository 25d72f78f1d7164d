"""Each story is told at two tables, with a secret and without. Players get the same bytes."""

import pytest

from tests.epoch.scene import HIT, MISS, Scene, told


def a_failed_look(scene, secret):
    if secret:
        scene.add("bandit", hidden=True)
    scene.wren.looks(MISS)


def hiding_near_an_unseen_chief(scene, secret):
    if secret:
        scene.add("bandit-chief", hidden=True)
    scene.begin("exploration", surprised=[])
    scene.wren.goes().uses("hide", None, 7).uses("observe", None, MISS)


def a_hidden_creatures_turn(scene, secret):
    bandit = scene.add("bandit")
    lurker = secret and scene.add("bandit-chief", hidden=True)
    scene.begin(surprised=[])
    scene.end_phase()
    if lurker:
        lurker.goes().uses("take-cover").uses("assist", bandit).uses("hide", None, HIT).ends()
        lurker.overrule("deal_damage", amount=3)
    scene.end_phase()


def an_unseen_turn_cut_short_and_undone(scene, secret):
    lurker = secret and scene.add("bandit", hidden=True)
    scene.begin(surprised=[])
    scene.end_phase()
    if lurker:
        lurker.goes().uses("move")
        scene.gm.do("undo")
    scene.end_phase()


def the_last_foe_in_sight_falling(scene, secret):
    bandit = scene.add("bandit")
    if secret:
        scene.add("bandit", hidden=True)
    scene.begin(surprised=[])
    scene.hadrik.goes().uses("heavy-attack", bandit, HIT, 6, 6)


def a_scene_prepared_off_stage(scene, secret):
    if secret:
        scene.gm.do("add_scene", scene="terms", offstage=True)
        scene.gm.do("save_content", content={"actions": {"hex": {"name": "Hex"}}})
    scene.wren.looks(HIT)
    scene.begin("social")
    scene.wren.goes()


def a_foes_numbers(scene, secret):
    scene.set(foes_look_hurt=False)
    chief = scene.add("bandit-chief")
    if secret:
        chief.overrule("edit_sheet", ward=17, vigor=12)
        chief.overrule("award", kind="items", id="salve")
    scene.begin()
    scene.wren.goes().uses("attack", chief, HIT, 2)


@pytest.mark.parametrize(
    "story",
    [
        a_failed_look,
        hiding_near_an_unseen_chief,
        a_hidden_creatures_turn,
        an_unseen_turn_cut_short_and_undone,
        the_last_foe_in_sight_falling,
        a_scene_prepared_off_stage,
        a_foes_numbers,
    ],
)
def test_a_secret_changes_no_byte(story):
    plain, secret = Scene(), Scene()
    story(plain, False)
    story(secret, True)
    assert plain.gm.frames != secret.gm.frames
    for viewer in ("ana", "ben", "spectator"):
        assert getattr(plain, viewer).frames == getattr(secret, viewer).frames


def test_the_others_cannot_tell_a_good_look_from_an_empty_room():
    empty, ambush = Scene(), Scene()
    ambush.add("bandit", hidden=True)
    for scene in (empty, ambush):
        scene.wren.looks(HIT)
    assert empty.ana.frames != ambush.ana.frames
    assert empty.ben.frames == ambush.ben.frames


def test_a_hidden_target_is_refused_like_a_missing_one(fight):
    lurker = fight.add("bandit", hidden=True)
    refusals = [
        fight.ana.refusal("act", character=fight.hadrik.id, action="attack", target=target)
        for target in (lurker.id, "nobody")
    ]
    assert len({(refused.code, refused.message) for refused in refusals}) == 1
    assert refusals[0].code == "not_found"


def test_nobody_is_seen_to_queue_behind_an_unseen_creature(fight):
    lurker = fight.add("bandit", hidden=True)
    fight.end_phase()
    heard = len(fight.ana.frames)
    lurker.goes()
    fight.chief.goes()
    assert fight.moment["queue"] == [fight.chief.id]
    assert len(fight.ana.frames) == heard


def test_an_attack_on_a_hidden_creature_does_not_name_it_to_the_rest(road):
    lurker = road.add("bandit", hidden=True, name="Lurker")
    road.wren.looks(HIT)
    road.begin()
    road.wren.goes().uses("attack", lurker, HIT, 6)
    assert "Lurker is Down." in told(road.ana)
    assert not road.ben.knows("Lurker")
    assert not road.ben.knows(lurker.id)


def test_a_disguise_holds_through_a_fight(road):
    spy = road.add("bandit-chief", offstage=True)
    spy.overrule("disguise_character", alias="A Pedlar")
    spy.overrule("stage_character", on=True)
    road.begin()
    road.wren.goes().uses("attack", spy, HIT, 1)
    road.end_phase()
    spy.goes().uses("heavy-attack", road.wren, HIT, 1, 1)
    assert road.ana.knows("A Pedlar")
    assert not road.ana.knows("chief")
