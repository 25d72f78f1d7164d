"""A drag and its button are one command: each token has one marked option, at its stated price."""

from collections import Counter

from tests.support.random_play import RandomPlay
from tests.support.table import MemoryTable

PLAIN_MOVES = {"epoch": ("act", "move"), "untold": ("move", None)}


def test_a_drag_is_the_plain_move_and_nothing_else(game, seed):
    play, drags = RandomPlay(game, 2 * seed + 1), 0
    for _ in range(80):
        play.step()
        for sitter in (play.gm, *play.players):
            options = sitter.view["options"]
            marked = [o["command"] for o in options if o.get("drag")]
            plain = [
                o["command"]
                for o in options
                if "reach_ft" in o
                and (o["command"]["type"], o["command"].get("action")) == PLAIN_MOVES[game]
            ]
            assert marked == plain
            assert set(Counter(command["character"] for command in marked).values()) <= {1}
            drags += len(marked)
    assert drags > 10


def test_a_drag_plays_no_card_and_names_the_action_that_it_spends():
    gm = MemoryTable("untold").gm
    nalu = gm.do("add_character", template="nalu", side="party")
    gm.do("show_map", map=gm.do("add_map", name="Cove", columns=9, rows=5), bring_party=True)
    gm.do("change_settings", settings={"second_move": True})
    gm.do("begin_combat")
    gm.do("set_initiative", character=nalu, total=9)
    sheet = gm.view["characters"][nalu]["sheet"]
    for column, cost, left in ((1, "Move", ["standard"]), (2, "Standard Action", [])):
        (drag,) = (option for option in gm.view["options"] if option.get("drag"))
        gm.send(drag["command"] | {"to": [column, 1]})
        assert (drag["cost"], gm.view["combat"].get("actions", [])) == (cost, left)
    assert gm.view["characters"][nalu]["sheet"] == sheet
