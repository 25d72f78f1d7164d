from tests.walls.keep import Keep

ONLY_TOLD = {"stopped", "memory_marked"}


def play_an_exploration():
    keep = Keep("epoch")
    keep.gm.do("lock_door", map=keep.map, wall=keep.door, locked=True)
    keep.ana.do("carry_light", character=keep.hero, feet=20)
    keep.gm.do("add_light", map=keep.map, at=[9, 3], feet=10)
    keep.wall([6, 1], [12, 1])
    keep.open()
    keep.walk(7, 0)
    keep.place(keep.hero, 5, 3)
    keep.gm.do("begin_moment", kind="combat", surprised=[])
    keep.ana.do("take_turn", character=keep.hero)
    keep.ana.do("set_door", map=keep.map, wall=keep.door, open=False)
    keep.edit("set_explored", [6, 0], [11, 7], on=False)
    return keep
