from tests.history.asking import every_answer, refusal, texts
from untold_server.live.broadcast.delay import RecentStates
from untold_server.log.store import Head
from untold_server.rules.registry import REFEREES
from untold_server.rules.table.state import TableSettings

MINUTE_MS = 60_000


async def test_the_delay_holds_for_joining_paging_replay_and_recap(nodes, clock):
    here, there = nodes
    table = await here.create()
    gm = await here.join(table)
    await gm.do("add_character", template="wren", side="party")
    await gm.do("change_settings", settings={"spectator_delay_s": 600})
    clock.skip(minutes=11)
    watcher = await there.join(table, "spectator")
    before = await every_answer(watcher)

    await gm.do("begin_moment", kind="combat")
    await gm.do("say", text="The butler did it.")
    spoiler = gm.feed[-1]
    # The GM, looking back as the public, has that node index what is still held back.
    assert spoiler["text"] in texts(await (await there.join(table)).ask("replay", public=True))
    clock.skip(minutes=9)

    latecomer = await there.join(table, "spectator")
    assert (latecomer.view, latecomer.feed) == (watcher.view, watcher.feed)
    assert spoiler not in latecomer.feed
    assert await every_answer(latecomer) == before
    assert await latecomer.ask("replay", by_ms=spoiler["at_ms"]) == before["replay"]
    assert (await refusal(watcher, "replay", step=before["replay"]["steps"] + 1))[0] == "not_found"
    for query, cursor in (("replay", "at"), ("older_feed", "before")):
        missing = await refusal(watcher, query, **{cursor: "never-was"})
        assert await refusal(watcher, query, **{cursor: spoiler["id"]}) == missing

    clock.skip(minutes=1)
    assert spoiler["text"] in texts(await watcher.ask("recap"))
    await watcher.until(lambda: spoiler in watcher.feed)
    assert watcher.view["moment"]["kind"] == "combat"


async def test_an_undo_that_is_still_held_back_does_not_change_the_recap(server, clock):
    table = await server.create()
    gm = await server.join(table)
    await gm.do("change_settings", settings={"spectator_delay_s": 60})
    await gm.do("add_character", template="wren", side="party")
    await gm.do("begin_moment", kind="combat")
    clock.skip(minutes=2)
    watcher = await server.join(table, "spectator")
    before = await every_answer(watcher)

    await gm.do("undo")
    assert (await gm.ask("chapters", public=True))["chapters"] == []
    assert before["chapters"]["chapters"]
    assert await every_answer(watcher) == before


async def test_held_back_play_arrives_by_itself(nodes):
    here, there = nodes
    table = await here.create()
    gm = await here.join(table)
    await gm.do("change_settings", settings={"spectator_delay_s": 1})
    watcher = await there.join(table, "spectator")
    await gm.do("say", text="In a moment.")
    await watcher.until(lambda: watcher.feed[-1] == gm.feed[-1])
    assert watcher.latest["welcome"]["delay_s"] == 1


UNDELAYED = REFEREES["epoch"].blank
DELAYED = UNDELAYED.with_setup(settings=TableSettings(spectator_delay_s=1800))


def test_a_table_with_no_delay_keeps_no_old_states():
    recent_states = RecentStates()
    recent_states.note(Head(1, 0), DELAYED, 0)
    recent_states.note(Head(2, 0), UNDELAYED, 60 * MINUTE_MS)
    assert recent_states.by(60 * MINUTE_MS) is None


def test_the_trail_always_reaches_behind_the_longest_delay():
    recent_states = RecentStates()
    for minute in range(200):
        recent_states.note(Head(minute, 0), DELAYED, minute * MINUTE_MS)
        if minute >= 60:
            found = recent_states.by((minute - 30) * MINUTE_MS)
            assert minute - 60 < found.head.position <= minute - 30


def test_a_clock_that_is_set_back_releases_nothing_early():
    recent_states = RecentStates()
    recent_states.note(Head(1, 0), DELAYED, 60 * MINUTE_MS)
    recent_states.note(Head(2, 0), DELAYED, 10 * MINUTE_MS)
    assert recent_states.by(30 * MINUTE_MS) is None
