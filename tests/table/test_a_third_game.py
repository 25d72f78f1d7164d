from tests.support.table import MemoryTable
from tests.table.tug_of_war import TUG_OF_WAR
from untold_server.rules.table.referee import Referee

PACK = b'game = "tug"\n[templates.ox]\nname = "Ox"\nplayable = true\n'


def test_a_new_game_gets_seats_dice_waivers_undo_and_replay_from_the_table():
    referee = Referee(TUG_OF_WAR)
    table = MemoryTable("tug", pack=referee.read_pack(PACK), referee=referee)
    ana = table.join("Ana")
    ox = ana.do("add_character", template="ox")
    table.gm.do("pull", character=ox, dice=[4])
    assert ana.view["options"][0]["refusal"]["code"] == ana.tries("pull", character=ox) == "winded"
    table.gm.do("pull", character=ox, dice=[2], waive=True)
    assert (table.spectator.view["rope_ft"], ana.feed[-1]["overrule"]) == (6, True)
    table.gm.do("undo")
    assert table.spectator.view["rope_ft"] == 4
    table.check_replay()
