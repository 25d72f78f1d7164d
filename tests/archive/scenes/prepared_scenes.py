from tests.table.test_scenes import Evening


def play_two_prepared_scenes():
    table = Evening("epoch")
    table.gm.do("move_scene", scene=table.road)
    table.gm.do("set_scene", scene=table.road)
    table.gm.do("set_scene", scene=table.parley)
    return table
