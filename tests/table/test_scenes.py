"""Saving scenes, and going from one to the next."""

import pytest

from tests.support.table import MemoryTable, as_json

BACKDROP = "bacd" * 8
FIGHTS = {"epoch": {"type": "begin_moment", "kind": "combat"}, "untold": {"type": "begin_combat"}}


class Evening(MemoryTable):
    """Prepared unseen: a road with a chief and a guard, and a parley with the chief alone."""

    def __init__(self, game):
        super().__init__(game)
        gm, templates = self.gm, self.gm.view["templates"]
        hero, foe = (
            next(key for key, each in templates.items() if each["playable"] == playable)
            for playable in (True, False)
        )
        self.ana = self.join("Ana")
        self.hero, self.foe = self.ana.do("add_character", template=hero), foe
        self.heard = len(self.ana.frames)
        self.map = gm.do("add_map", name="Road", columns=12, rows=8)
        self.chief, self.guard = (
            gm.do("add_character", template=foe, name=name, offstage=True, hidden=name == "Guard")
            for name in ("Chief", "Guard")
        )
        for character, at in ((self.chief, [9, 1]), (self.guard, [9, 5]), (self.hero, [2, 2])):
            gm.do("place", character=character, map=self.map, at=at)
        self.letter = gm.do("save_note", title="A letter")
        self.road = gm.do("save_scene", name="Holdup", map=self.map, notes=[self.letter])
        self.parley = gm.do("save_scene", name="Parley", characters=[self.chief], backdrop=BACKDROP)

    def on_stage(self):
        cast = self.gm.view["characters"].values()
        return {each["name"]: each.get("at") for each in cast if not each.get("offstage")}

    def names_seen(self):
        return {
            each["name"] for each in self.ana.view["characters"].values() if "owner" not in each
        }


@pytest.fixture(params=FIGHTS)
def evening(request):
    table = Evening(request.param)
    yield table
    table.check_replay()


def test_preparing_tells_players_nothing_and_one_command_sets_the_scene(evening):
    assert len(evening.ana.frames) == evening.heard
    assert evening.gm.view["notes"][evening.letter]["scene"] == evening.road
    evening.gm.do("set_scene", scene=evening.road)
    assert list(evening.on_stage().values()) == [[2, 2], [9, 1], [9, 5]]
    assert (evening.ana.view["atlas"]["shown"], evening.names_seen()) == (evening.map, {"Chief"})
    for secret in ("Holdup", "holdup", "Guard", "Parley", BACKDROP):
        assert not evening.ana.knows(secret)


def test_the_next_scene_clears_the_last_and_one_undo_takes_it_back(evening):
    gm = evening.gm
    gm.do("set_scene", scene=evening.road)
    gm.send(FIGHTS[gm.view["game"]])
    before = evening.state.play, as_json(evening.spectator.view)
    gm.do("set_scene", scene=evening.parley)
    assert "Guard" not in evening.on_stage()
    assert (gm.view.get("moment"), gm.view.get("combat")) == (None, None)
    assert evening.spectator.view["backdrop"] == BACKDROP
    assert gm.view["undo"]["label"] == "The scene changes: Parley."
    gm.do("undo")
    assert (evening.state.play, evening.spectator.view) == before


def test_someone_in_two_scenes_is_one_person_with_their_wounds(evening):
    gm = evening.gm
    gm.do("remove_character", character=evening.chief)
    gm.do("set_scene", scene=evening.road)
    [chief] = [key for key, each in gm.view["characters"].items() if each["name"] == "Chief"]
    whole = as_json(gm.view["characters"][chief])
    gm.do("deal_damage", character=chief, amount=3)
    gm.do("set_scene", scene=evening.parley)
    wounded = gm.view["characters"][chief]
    assert (len(gm.view["characters"]), wounded.get("offstage")) == (3, None)
    assert [whole.get(key) for key in ("vigor", "up")] != [wounded.get(k) for k in ("vigor", "up")]


def test_someone_who_returns_in_disguise_is_new_to_the_players(evening):
    gm = evening.gm
    gm.do("disguise_character", character=evening.chief, alias="A beggar")
    gate = gm.do("save_scene", name="The gate", characters=[evening.chief])
    gm.do("set_scene", scene=evening.road)
    met = set(evening.ana.view["characters"])
    assert not evening.ana.knows("beggar")
    gm.do("set_scene", scene=gate)
    assert evening.names_seen() == {"A beggar"}
    assert met & set(evening.ana.view["characters"]) == {evening.hero}


def test_a_cast_edited_in_the_pack_keeps_the_squares_of_those_who_remain(evening):
    cast = [{"template": evening.foe, "name": "Guard"}, {"template": evening.foe, "name": "Chief"}]
    cast.append({"template": evening.foe, "name": "Scout"})
    edit = {"scenes": {evening.road: {"name": "Holdup", "cast": cast}}}
    evening.gm.do("save_content", content=edit)
    for _ in range(2):
        evening.gm.do("set_scene", scene=evening.road)
    assert list(evening.on_stage().values()) == [[2, 2], [9, 1], [9, 5], None]
    assert evening.names_seen() == {"Chief", "Guard", "Scout"}


def test_a_scene_whose_map_is_gone_leaves_the_fogged_off_stage(evening):
    evening.gm.do("paint_fog", map=evening.map, squares=[[9, 1]], on=True)
    evening.gm.do("retire_map", map=evening.map)
    evening.gm.do("set_scene", scene=evening.road)
    assert "Guard" in evening.on_stage()
    assert not evening.ana.knows("Chief")


def test_scenes_have_a_running_order_and_can_be_retired(evening):
    gm = evening.gm
    again = gm.do("save_scene", name="Holdup")
    gm.do("move_scene", scene=again, before=evening.road)
    gm.do("retire_content", kind="scenes", id=evening.parley)
    assert [each["id"] for each in gm.view["scenes"]] == ["holdup-2", "holdup"]
    assert gm.tries("set_scene", scene=evening.parley) == "not_found"
    assert evening.ana.tries("set_scene", scene=evening.road) == "forbidden"


def test_a_scene_is_renamed_and_given_a_start_with_its_cast_away(evening):
    gm = evening.gm
    gm.do("remove_character", character=evening.guard)
    edit = {"scene": evening.road, "name": "Ambush", "keep_cast": True}
    assert gm.tries("save_scene", **edit, start=[12, 0]) == "out_of_range"
    gm.do("save_scene", **edit, start=[1, 6])
    gm.do("set_scene", scene=evening.road)
    assert list(evening.on_stage().values()) == [[1, 6], [9, 1], [9, 5]]
    assert gm.view["undo"]["label"] == "The scene changes: Ambush."


def test_a_scene_is_laid_out_unseen_and_changed_while_another_is_played(evening):
    gm = evening.gm
    gm.do("remove_character", character=evening.guard)
    gm.do("set_scene", scene=evening.parley)
    heard, before = len(evening.ana.frames), evening.state.play
    gm.do("lay_out_scene", scene=evening.road)
    gm.do("undo")
    assert evening.state.play == before
    for _ in range(2):
        gm.do("lay_out_scene", scene=evening.road)
    [guard] = gm.view["characters"].keys() - {evening.hero, evening.chief}
    assert gm.view["characters"][guard]["at"] == [9, 5]
    gm.do("place", character=guard, map=evening.map, at=[4, 4])
    cast = [evening.chief, guard]
    gm.do("save_scene", scene=evening.road, name="Holdup", map=evening.map, characters=cast)
    assert len(evening.ana.frames) == heard
    gm.do("set_scene", scene=evening.road)
    assert list(evening.on_stage().values()) == [[2, 2], [9, 1], [4, 4]]
    assert evening.names_seen() == {"Chief"}
    assert gm.tries("lay_out_scene", scene=evening.road) == "in_play"
