from tests.support.table import MemoryTable


def play_a_new_name_and_a_countdown_begun_again():
    table = MemoryTable("untold")
    gm = table.gm
    gm.do("rename_table", name="The Cove, again")
    gm.do("change_settings", settings={"countdown_s": 12})
    toa = gm.do("add_character", template="toa", side="party")
    ghoul = gm.do("add_character", template="ghoul")
    gm.do("play_card", character=ghoul, card="piercing-claws-2", target=toa)
    table.wait(5)
    gm.do("restart_countdown")
    return table
