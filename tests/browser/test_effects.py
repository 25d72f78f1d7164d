"""Homebrew made from recipes, and played: areas, reactions, what lasts, loot and improvising."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.test_homebrew import fill, group, open_homebrew, save
from tests.effects.test_starter import released_pack
from tests.maps.board import seat_of, token
from tests.support.browser import actions, assert_accessible, button, card, choose, feed, open_tab
from untold_server.live.node import tables

SHELVES = {"actions": "action", "conditions": "condition", "features": "feature", "items": "item"}


async def add(director, template, player=None, **fields):
    owner = player and await seat_of(director, player)
    return await director.do("add_character", template=template, owner=owner, **fields)


async def lay_out(director, squares):
    field = await director.do("add_map", name="Field", columns=12, rows=8)
    await director.do("show_map", map=field)
    for character, at in squares.items():
        await director.do("place", character=character, map=field, at=at)


def tile(page, name):
    return actions(page).get_by_role("button", name=re.compile(f"^{name}"))


@pytest.mark.parametrize("game", ["epoch", "untold"])
async def test_every_recipe_is_made_in_its_form(director, gm, game):
    recipes = (await director.ask("starter_content"))["recipes"]
    await open_homebrew(gm, "Creatures")
    for number, recipe in enumerate(recipes):
        noun = SHELVES.get(recipe["kind"], "card")
        await open_tab(gm, recipe["kind"].title())
        await button(gm, f"New {noun}").click()
        await choose(gm, "Start from a recipe", recipe["title"])
        await gm.get_by_label("Name", exact=True).fill(f"Ours {number}")
        if recipe["title"] == "A fireball":
            preview = gm.get_by_role("region", name="Preview")
            await expect(gm.get_by_role("group", name="Triggers")).to_have_count(0)
            await fill(group(gm, "Area"), {"Feet": "20"})
            await expect(preview).to_contain_text("Catches everyone in a 20 ft burst")
            await assert_accessible(gm)
            await fill(group(gm, "Area"), {"Feet": "10"})
        await save(gm, noun)
        made = f"ours-{number}"
        await director.until(lambda: made in director.view["pack"][recipe["kind"]])  # noqa: B023
        rules = {
            key: value for key, value in recipe["entry"].items() if key not in ("text", "open")
        }
        assert director.view["pack"][recipe["kind"]][made] == rules | {"name": f"Ours {number}"}


async def test_a_fight_in_epoch(director, gm, player, phone):
    wren, hadrik = await add(director, "wren", "Ana"), await add(director, "hadrik", "Ben")
    troll = await add(director, "bridge-troll")
    adder = await add(director, "spitting-adder")
    lurker = await add(director, "grey-wolf", hidden=True)
    await lay_out(
        director, {wren: [1, 3], hadrik: [2, 4], troll: [5, 3], adder: [6, 4], lurker: [6, 2]}
    )
    for who, feature in ((wren, "firecaller"), (hadrik, "shield-sworn")):
        await director.do("award", character=who, kind="features", id=feature)

    await choose(player, "Wren: menu", "Sheet")
    await choose(player, "Hand over Knife", "Give to Hadrik")
    await expect(feed(gm)).to_contain_text("Wren hands Knife to Hadrik.")
    await player.keyboard.press("Escape")

    await director.do("begin_moment", kind="combat", surprised=[])
    await director.do("take_turn", character=wren)
    await expect(tile(player, "Ember Burst")).to_contain_text("1 of 1 left this encounter")
    await tile(player, "Ember Burst").click()
    await token(player, "Bridge troll").hover()
    await expect(player.get_by_text("Catches Bridge troll, Spitting adder.")).to_be_visible()
    await expect(token(player, "Spitting adder")).to_have_accessible_name(re.compile("caught"))
    await assert_accessible(player)
    await token(player, "Bridge troll").click()
    await expect(feed(gm)).to_contain_text(re.compile(r"Against \w+ Grey wolf"))
    await expect(tile(player, "Ember Burst")).to_contain_text("No use left")
    assert "wolf" not in await player.content()

    await button(actions(player), "Improvise").click()
    await player.get_by_label("What they do").fill("Cuts the rope")
    await button(player, "Ask the GM").click()
    await button(actions(gm), "Price it").click()
    await fill(
        gm.get_by_role("dialog"), {"Trial": "Arms", "Attribute": "Grace", "Difficulty": "14"}
    )
    await button(gm, "Spend the AP").click()
    await tile(player, r"Roll Arms \(Grace\) against 14").click()

    await director.until(lambda: not director.view["moment"]["turn"])
    await director.do("end_phase")
    await director.do("give_healing", character=adder, amount=9)
    await director.do("take_turn", character=adder)
    spit = {"action": "venom-spit", "target": wren, "dice": [20], "waive": True}
    await director.do("act", character=adder, **spit)
    await expect(actions(player)).to_contain_text("Waiting for Hadrik to react.")
    await phone.reload()
    await expect(tile(phone, "React with Shield-sworn")).to_be_visible()
    await assert_accessible(phone)
    await tile(phone, "React with Shield-sworn").click()
    await expect(card(player, "Wren")).to_contain_text("Envenomed for 3 more turns")
    await expect(token(gm, "Wren")).to_have_accessible_name(re.compile("Screened until the next"))

    await director.do("deal_damage", character=troll, amount=99)
    reminder = actions(gm).get_by_text("Unless it is burned")
    await expect(reminder).to_be_visible()
    await director.do("undo")
    await expect(reminder).to_be_hidden()
    await director.do("redo")
    await expect(reminder).to_be_visible()
    for line in range(100):
        await director.do("say", text=f"Line {line}")
    await gm.reload()
    await button(actions(gm), "Done").click()
    await expect(reminder).to_be_hidden()


@pytest.mark.parametrize("game", ["untold"])
async def test_a_fight_in_untold(director, gm, phone):
    manu = await add(director, "manu", "Ben")
    crabs = [await add(director, "ghost-crab", name=name) for name in ("Left", "Right")]
    await button(actions(phone), "Play Deep Current").click()
    for name in ("Left", "Right"):
        await group(phone, "Who is caught?").get_by_label(name).check()
    await button(phone, "Use it on them").click()
    await expect(actions(gm).get_by_role("button", name="Pass")).to_have_count(2)
    await director.do("undo")

    await lay_out(director, {manu: [1, 3], crabs[0]: [3, 3], crabs[1]: [5, 3]})
    await expect(actions(phone)).to_contain_text("2 of 2 left today")
    await button(actions(phone), "Play Sky Spear").click()
    await token(phone, "Left").tap()
    await expect(phone.get_by_text("Catches Left, Right.")).to_be_visible()
    await token(phone, "Left").tap()
    for crab in crabs:
        await expect(feed(gm)).to_contain_text("Manu attacks Right")
        await director.do("pass", character=crab)

    await button(actions(phone), "Play Call the Pack").click()
    await expect(card(gm, "Dune dog")).to_contain_text("Summoned for 2 more Rounds")
    await expect(token(phone, "Dune dog")).to_be_visible()


async def test_an_older_table_takes_the_new_content_in_one_click(server, pages, monkeypatch):
    monkeypatch.setattr(tables, "starter_pack", released_pack)
    table = await server.create("epoch")
    gm = await pages.join(server.link(table))
    await open_homebrew(gm, "Creatures")
    await expect(button(gm, "Kiln wyrm")).to_have_count(0)
    await button(gm, "Add them").click()
    await expect(button(gm, "Kiln wyrm")).to_be_visible()
    await expect(button(gm, "Add them")).to_have_count(0)
