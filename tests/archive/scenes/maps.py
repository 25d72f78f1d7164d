from tests.support.table import MemoryTable


def play_a_change_of_map():
    table = MemoryTable("epoch")
    gm = table.gm
    hero = gm.do("add_character", template="wren", side="party")
    road, den = (gm.do("add_map", name=name, columns=8, rows=6) for name in ("Road", "Den"))
    gm.do("show_map", map=road, bring_party=True)
    gm.do("place", character=hero, map=den, at=[1, 1])
    gm.do("show_map", map=den, bring_party=True)
    gm.do("undo")
    return table
