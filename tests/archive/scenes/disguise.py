from tests.support.table import MemoryTable


def play_a_disguised_return():
    table = MemoryTable("epoch")
    chief = table.gm.do("add_character", template="bandit-chief", offstage=True)
    for alias in ("Old beggar", None):
        table.gm.do("stage_character", character=chief, on=True)
        table.gm.do("stage_character", character=chief, on=False)
        table.gm.do("disguise_character", character=chief, alias=alias)
    return table
