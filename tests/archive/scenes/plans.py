from tests.epoch.scene import Scene

ONLY_TOLD = {"plan_stopped"}


def play_plans_that_are_arranged_stopped_and_cleared():
    scene = Scene()
    scene.begin()
    for hero in (scene.wren, scene.hadrik):
        hero.do("plan", steps=[{"type": "act", "character": hero.id, "action": "observe"}] * 3)
    scene.ana.do("order_plans", characters=[scene.hadrik.id, scene.wren.id])
    scene.set(spent_turns_end=False)
    scene.hadrik.do("run_plan")
    scene.wren.do("plan", steps=[])
    return scene.table
