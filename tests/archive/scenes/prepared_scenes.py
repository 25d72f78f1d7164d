from tests.support.table import MemoryTable, as_json
from tests.table.test_scenes import Evening
from untold_server.rules.table.scenes.adventures import adventure_of


def play_two_prepared_scenes():
    table = Evening("epoch")
    table.gm.do("move_scene", scene=table.road)
    table.gm.do("set_scene", scene=table.road)
    table.gm.do("set_scene", scene=table.parley)
    return table


def play_an_adventure_passed_on():
    prepared = Evening("untold")
    prepared.gm.do("paint_fog", map=prepared.map, squares=[[9, 1]], on=True)
    table = MemoryTable("untold")
    table.gm.do("add_adventure", adventure=as_json(adventure_of(prepared.state)), seal="5ea1" * 8)
    return table
