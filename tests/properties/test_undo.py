"""Any action then undo gives the earlier play, and redo gives the later."""

from contextlib import suppress

from msgspec.structs import replace

from tests.support.random_play import RandomPlay
from untold_server.rules.table.refusal import Refused


def test_undo_and_redo_restore_play_and_leave_setup(game, seed):
    play, steps = RandomPlay(game, seed), 0
    table = play.table
    for _ in range(120):
        before = table.state
        entry = play.step()
        after = table.state
        if entry and entry.step:
            play.gm.do("undo")
            atlas = table.state.setup.atlas
            assert (table.state.play, atlas.shown) == (before.play, before.setup.atlas.shown)
            assert replace(table.state.setup, atlas=after.setup.atlas) == after.setup
            play.gm.do("redo")
            assert (table.state.play, table.state.setup) == (after.play, after.setup)
            steps += 1
    table.check_replay()
    assert steps > 40


def test_undo_never_leaves_the_party_off_the_shown_map(game, seed):
    play = RandomPlay(game, 2 * seed + 1)
    gm, random, rewinds = play.gm, play.random, 0
    for _ in range(60):
        maps = list(gm.view["atlas"]["maps"]) or [gm.do("add_map", name="More", columns=8, rows=6)]
        hero = random.choice(
            [key for key, each in gm.view["characters"].items() if "owner" in each]
        )
        command = random.choice(
            [
                *[{"type": "undo"}] * 4,
                *[{"type": "redo"}] * 2,
                {"type": "show_map", "map": None},
                {"type": "show_map", "map": random.choice(maps), "bring_party": True},
                {"type": "place", "character": hero, "map": random.choice(maps), "at": [1, 2]},
                {"type": "retire_map", "map": random.choice(maps)},
            ]
        )
        if command["type"] == "undo" and len(play.table.state.history.undo) <= 3:
            continue  # Those added the cast.
        with suppress(Refused):
            gm.send(command)
            rewinds += command["type"] in ("undo", "redo")
        cast = gm.view["characters"].values()
        assert not any(each.get("offstage") for each in cast if each["side"] == "party")
        assert {each["map"] for each in cast if "map" in each} <= set(gm.view["atlas"]["maps"])
    assert rewinds > 5
