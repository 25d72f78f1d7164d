import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.history.clock import Clock
from tests.support.browser import assert_accessible, button, choose, feed, open_tab


@pytest.fixture
async def ambush(director, player):
    """Two bandits lie hidden and have Turns of their own, until one shoots at Wren."""
    gm = director
    await gm.until(lambda: len(gm.view["seats"]) == 2)
    wren = await gm.do("add_character", template="wren", owner=list(gm.view["seats"])[1])
    lurker = await gm.do("add_character", template="bandit", hidden=True)
    shooter = await gm.do("add_character", template="bandit", hidden=True)
    await gm.do("say", text="The <b>cave</b> is *quiet*.")
    await gm.do("look", character=wren, dice=[1])
    await gm.do("begin_moment", kind="combat")
    await gm.do("take_turn", character=lurker)
    await gm.do("end_turn", character=lurker)
    await gm.do("take_turn", character=shooter)
    await gm.do("act", character=shooter, action="attack", target=wren, dice=[19, 2])
    await gm.do("end_turn", character=shooter)
    await gm.do("end_phase")
    await expect(bandits(player)).to_be_visible()


def bandits(page):
    return page.get_by_role("article", name="Bandit")


def slider(page):
    return page.get_by_role("slider", name="Step")


async def at_step(page, step):
    await expect(slider(page)).to_have_attribute("aria-valuetext", re.compile(f"^{step} of "))


async def start_replay(page):
    await choose(page, "Table menu", "History")
    await button(page, "Replay this evening").click()
    await at_step(page, 1)


@pytest.mark.usefixtures("ambush")
async def test_a_player_scrubs_back_through_the_ambush_and_finds_no_bandit(player):
    await start_replay(player)
    await expect(slider(player)).to_be_focused()
    last = int(await slider(player).get_attribute("max"))
    await player.keyboard.press("End")
    await at_step(player, last)
    await assert_accessible(player)

    traces = {}
    for step in range(last, 0, -1):
        await at_step(player, step)
        shot = await feed(player).get_by_role("img", name="d20: 19").count()
        drawn = await player.locator(".screen").inner_html()
        traces[step] = ("bandit" in drawn.lower(), bool(shot))
        await player.keyboard.press("ArrowLeft")

    assert set(traces.values()) == {(True, True), (False, False)}
    assert traces[4] == (False, False)
    await button(player, "Back to live").click()
    await expect(bandits(player)).to_be_visible()


@pytest.mark.usefixtures("ambush")
async def test_the_gm_jumps_to_a_round_changes_eyes_and_plays_back(gm):
    await choose(gm, "Table menu", "History")
    await open_tab(gm, "Chapters")
    await expect(button(gm, "Round 2")).to_be_visible()
    await assert_accessible(gm)
    await button(gm, "Round 1").click()
    bar = gm.get_by_role("region", name="Replay")
    await expect(bar).to_contain_text("Round 1")
    await expect(bandits(gm)).to_have_count(2)

    await bar.get_by_label("Seen by").select_option(label="Ana")
    await expect(bandits(gm)).to_have_count(0)
    for _ in range(3):
        await bar.get_by_role("button", name="Speed").click()
    await button(bar, "Play back").click()
    await expect(bar).to_contain_text("Round 2")
    await expect(bandits(gm)).to_have_count(1)
    await expect(button(bar, "Play back")).to_be_visible()


@pytest.mark.usefixtures("ambush")
async def test_someone_who_missed_it_reads_the_recap_on_a_phone(phone):
    await choose(phone, "Table menu", "History")
    account = phone.get_by_role("region", name="What happened")
    await expect(account.get_by_role("heading", name="Round 2")).to_be_visible()
    await expect(account).to_contain_text("The <b>cave</b> is *quiet*.")
    rolls = phone.get_by_role("table", name="d20 rolls").get_by_role("row", name="Bandit")
    await expect(rolls.get_by_role("img")).to_have_accessible_name("19 once")
    await assert_accessible(phone)

    async with phone.expect_download() as saving:
        await button(phone, "Markdown").click()
    saved = await saving.value
    assert saved.suggested_filename == "The Den, evening 1.md"
    text = await asyncio.to_thread((await saved.path()).read_text, "utf-8")
    assert r"The \<b\>cave\</b\> is \*quiet\*." in text

    await button(account, "Replay from Round 1").click()
    await expect(phone.get_by_role("region", name="Replay")).to_contain_text("before you joined")
    await assert_accessible(phone)


async def test_an_evening_keeps_its_date_for_other_eyes_and_its_replay_stops(
    server, table, director, pages, monkeypatch
):
    clock, ana = Clock(monkeypatch), await server.join(table, "player", "Ana")
    for weekday in ("Monday", "Friday"):
        clock.skip(hours=48)
        await director.do("say", text="A plot", to=director.seat)
        clock.skip(hours=48)
        await director.do("add_character", template="wren", side="party", name=weekday)
        await director.do("begin_moment", kind="combat")
        await director.do("end_moment")
    clock.skip(hours=48)
    await ana.do("rename_seat", seat=ana.seat, name="Anna")
    gm = await pages.join(server.link(table))
    await choose(gm, "Table menu", "History")
    dialog, evening = gm.get_by_role("dialog"), gm.get_by_role("combobox", name="Evening")
    await expect(dialog).to_contain_text("Friday enters")
    await evening.select_option("3")
    await expect(dialog).to_contain_text("Monday enters")
    await gm.get_by_label("Seen by").select_option(label="Anna")
    await expect(evening).to_have_value("2")
    await expect(dialog).to_contain_text("Monday enters")

    await button(gm, "Replay this evening").click()
    for _ in range(3):
        await gm.get_by_role("button", name="Speed").click()
    await button(gm, "Play back").click()
    await expect(feed(gm)).to_contain_text("Moment ends")
    await expect(button(gm, "Play back")).to_be_visible()
    await expect(feed(gm)).not_to_contain_text("Friday")
