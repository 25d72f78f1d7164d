from tests.support.table import MemoryTable


def play_showing_and_telling():
    table = MemoryTable("untold")
    gm, ana = table.gm, table.join("Ana")
    gm.do("set_picture", kind="templates", id="ghoul", picture="ab" * 16)
    ghoul = gm.do("add_character", template="ghoul")
    gm.do("say", text="Hungry.", character=ghoul)
    gm.do("present_note", note=gm.do("save_note", title="A letter", text="**Come alone.**"))
    ana.do("save_page", title="Loot", shared=True)
    ana.do("retire_page", page=ana.do("save_page", title="Doubts"))
    return table
