from tests.support.table import MemoryTable


def play_a_hero_who_grows():
    table = MemoryTable("epoch")
    gm, ana = table.gm, table.join("Ana")
    hero = ana.do("build_hero", name="Mira", attributes={"grace": 3}, items={"bow": 1})
    ana.do("tell_story", character=hero, story="Raised by herons.")
    gm.do("award_advances", characters=[hero], advances=2)
    ana.do("spend_advances", character=hero, skills={"arms": 1}, vigor=2)
    gm.do("judge_advances", character=hero, approved=True)
    return table
