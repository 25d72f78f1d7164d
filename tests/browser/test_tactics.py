import re

import pytest
from playwright.async_api import expect

from tests.support.browser import actions, assert_accessible, button, choose, feed


async def test_a_gm_phase_of_eight_foes_takes_three_clicks_and_each_change_two(director, gm):
    for hero in ("wren", "hadrik"):
        who = await director.do("add_character", template=hero, side="party")
        await director.do("edit_sheet", character=who, max_vigor=500, vigor=500)
    foes = [
        await director.do("add_character", template="bandit", name=f"Foe {n}") for n in range(8)
    ]
    yard = await director.do("add_map", name="Yard", columns=20, rows=12)
    await director.do("show_map", map=yard)
    await director.do(
        "place_group", characters=list(director.view["characters"]), map=yard, at=[4, 5]
    )
    await director.do("place_group", characters=foes, map=yard, at=[15, 5])
    await director.do("begin_moment", kind="combat")
    await director.do("end_phase")
    await gm.evaluate("window.clicks = 0; addEventListener('click', () => clicks++, true)")

    await button(actions(gm), "Run the foes (8)").click()
    dialog = gm.get_by_role("dialog", name="Run the foes")
    await expect(dialog.get_by_role("listitem", name="Foe 7")).to_contain_text("Attack (Bow) on")
    await button(dialog, "Play 8 turns").click()
    await button(actions(gm), "End the Round").click()
    await director.until(lambda: director.view["moment"]["round"] == 2)
    assert await gm.evaluate("clicks") == 3
    assert sum("uses Attack" in item["text"] for item in director.feed) >= 8

    await director.do("end_phase")
    await button(actions(gm), "Run the foes (8)").click()
    await dialog.get_by_label("They attack").select_option(label="Hadrik")
    await dialog.get_by_label("Foe 1 attacks").select_option(label="Wren")
    await dialog.get_by_label("Foe 2 uses").select_option(label="Nothing")
    await dialog.get_by_role("checkbox", name="Foe 3").uncheck()
    for foe, words in enumerate(("on Hadrik", "on Wren", "Ends its turn", "Left to you")):
        await expect(dialog.get_by_role("listitem", name=f"Foe {foe}")).to_contain_text(words)
    await assert_accessible(gm)
    await button(dialog, "Play 7 turns").click()
    await director.until(lambda: director.view["moment"]["waiting"] == [foes[3]])
    await expect(feed(gm)).to_contain_text("Foe 2 passes.")
    await expect(actions(gm).get_by_role("group", name="Tactician")).to_contain_text("Foe 3: ")


@pytest.mark.parametrize("game", ["untold"])
async def test_creatures_go_on_after_each_answer_and_answer_together(server, table, director, gm):
    ana = await server.join(table, "player", "Ana")
    keahi = await ana.do("add_character", template="keahi")
    await director.do("award", character=keahi, up=200)
    dogs = [await director.do("add_character", template="dune-dog") for _ in range(3)]
    await director.do("begin_combat")
    for place, who in enumerate((*dogs, keahi)):
        await director.do("roll_initiative", character=who, aspect="mind", dice=[20 - place])

    await button(actions(gm), "Run the foes (3)").click()
    await button(gm, "Play 3 turns").click()
    for dog in dogs:
        await ana.until(lambda dog=dog: [w.get("attacker") for w in ana.view["waiting"]] == [dog])
        await expect(actions(gm)).to_contain_text("on after the answer")
        await ana.do("pass", character=keahi)
    await ana.until(lambda: ana.view["combat"]["turn"] == keahi)

    await ana.do("play_card", character=keahi, card="lava-bloom", targets=dogs)
    await expect(actions(gm)).to_contain_text("Each: Pass")
    await expect(button(actions(gm), "Answer for all 3")).to_be_enabled()
    await gm.keyboard.press("r")
    await ana.until(lambda: not ana.view["waiting"])


async def test_a_gm_on_a_phone_tries_a_scene_and_cancels(server, table, director, pages):
    gm = await pages.join(server.link(table), phone=True)
    for hero in ("wren", "hadrik", "ismay", "corvin"):
        await director.do("add_character", template=hero, side="party")
    await choose(gm, "Table menu", "Try a fight")
    dialog = gm.get_by_role("dialog", name="Try this fight")
    await expect(dialog).to_contain_text("Both sides are played by the tactician")
    await button(dialog, "Run 200 fights").click()
    await expect(dialog).to_contain_text("There is no foe standing to fight.")

    await dialog.get_by_label("The party against").select_option(label="The Den")
    await dialog.get_by_label("Fights").select_option("1000")
    await button(dialog, "Run 1000 fights").click()
    await expect(dialog.get_by_role("progressbar")).to_have_attribute("value", re.compile(r"\d\d"))
    await button(dialog, "Cancel").click()
    await expect(dialog).to_contain_text(re.compile(r"The party wins \d+%.* of \d\d\d? fights"))
    await expect(dialog.get_by_role("table", name="Who falls")).to_contain_text("Bandit chief")
    await expect(dialog.get_by_role("table", name="How long it takes")).to_contain_text("Rounds")
    await assert_accessible(gm)
