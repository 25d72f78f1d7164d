"""Preparing is unseen, and a prepared scene can be set, and undone, at any point in play."""

from tests.properties.test_secrets import Twins
from tests.support.random_play import RandomPlay, square
from tests.support.table import as_json
from untold_server.rules.table.scenes.adventures import adventure_of

PICTURE = "ab" * 16


def prepare_a_scene(gm, random, send):
    """On an unshown map or with none, for the party and some creatures who are off stage."""
    unshown = [key for key in gm.view["atlas"]["maps"] if key != gm.view["atlas"]["shown"]]
    chart = random.choice([None, *unshown])
    foes = [key for key, each in gm.view["templates"].items() if not each["playable"]]
    creature = send({"type": "add_character", "template": random.choice(foes), "offstage": True})
    party = [
        key
        for key, each in gm.view["characters"].items()
        if each["side"] == "party" and not each.get("offstage")
    ]
    if chart:
        for hero in party:
            send({"type": "place", "character": hero, "map": chart, "at": square(random)})
    note = send({"type": "save_note", "title": "A handout", "text": f"![](picture:{PICTURE})"})
    scene = {"name": "A trap", "map": chart, "characters": [creature], "notes": [note]}
    return send({"type": "save_scene", **scene, "backdrop": PICTURE})


def test_preparation_changes_no_byte_for_players_or_spectators(game, seed):
    twins = Twins(game, seed)
    gm, random, elsewhere = twins.gm, twins.random, RandomPlay(game, 2 * seed + 101)
    prepare_a_scene(elsewhere.gm, random, elsewhere.gm.send)
    adventure = as_json(adventure_of(elsewhere.table.state))
    # Replacing an entry that is in play is a change that players may see.
    adventure["content"] = {"scenes": adventure["content"]["scenes"]}
    twins.quietly({"type": "add_adventure", "adventure": adventure, "seal": "5ea1" * 8})
    for move in range(50):
        if move % 5:
            twins.public()
        else:
            scene = prepare_a_scene(gm, random, twins.quietly)
            twins.quietly({"type": "move_scene", "scene": scene})
            scene = random.choice(gm.view["scenes"])["id"]
            twins.quietly({"type": "lay_out_scene", "scene": scene})
        twins.compare()
    assert sum(scene["id"].startswith("a-trap") for scene in gm.view["scenes"]) == 11


def test_a_scene_is_set_whole_and_undone_whole(game, seed):
    play = RandomPlay(game, 2 * seed + 1)
    table, gm, random = play.table, play.gm, play.random
    for _ in range(6):
        prepare_a_scene(gm, random, gm.send)
        gm.do("save_scene", name="As it stands", map=gm.view["atlas"]["shown"])
        gm.tries("lay_out_scene", scene=random.choice(gm.view["scenes"])["id"])
        play.play(8)
        scene, before = random.choice(gm.view["scenes"]), table.state
        gm.do("set_scene", scene=scene["id"])
        assert gm.view["atlas"]["shown"] == scene.get("map")
        for each in gm.view["characters"].values():
            if each["side"] != "party" and "owner" not in each and not each.get("offstage"):
                assert each["scene"] == scene["id"]
        after = table.state.play
        gm.do("undo")
        assert (table.state.play, table.state.setup.atlas.shown) == (
            before.play,
            before.setup.atlas.shown,
        )
        gm.do("redo")
        assert table.state.play == after
    table.check_replay()
