import pytest

from tests.history.asking import QUERIES, every_answer, refusal, texts


async def test_secrets_move_no_step_evening_or_page(nodes, clock):
    here, there = nodes
    table = await here.create()
    gm, ana = await here.join(table), await there.join(table, "player", "Ana")
    await gm.do("say", text="Good evening.")
    before = await every_answer(ana)

    await gm.do("add_character", template="bandit", hidden=True)
    await gm.do("undo")
    clock.skip(hours=7)
    await gm.do("roll", expression="d20", secrecy="gm")

    assert await every_answer(ana) == before
    assert len((await gm.ask("evenings"))["evenings"]) == 2


async def test_preparing_in_the_night_does_not_join_two_evenings_for_a_player(server, clock):
    table = await server.create()
    gm, ana = await server.join(table), await server.join(table, "player", "Ana")
    clock.skip(hours=4)
    await gm.do("add_character", template="bandit", hidden=True)
    clock.skip(hours=2)
    await gm.do("say", text="Welcome back.")
    clock.skip(hours=5, minutes=55)
    await gm.do("say", text="Still here.")

    evenings = (await ana.ask("evenings"))["evenings"]
    assert [(each["first_step"], each["last_step"]) for each in evenings] == [(1, 2), (3, 4)]
    assert len((await gm.ask("evenings"))["evenings"]) == 1
    assert (await ana.ask("replay", step=1))["next_chapter"] == 3
    assert (await ana.ask("replay", step=4))["previous_chapter"] == 3
    assert (await ana.ask("replay", by_ms=evenings[1]["from_ms"] - 1))["step"] == 2


async def test_an_unseen_item_is_as_missing_as_one_that_never_was(nodes):
    here, there = nodes
    table = await here.create()
    gm, ana = await here.join(table), await there.join(table, "player", "Ana")
    await gm.do("roll", expression="d20", secrecy="gm")
    secret = gm.feed[-1]["id"]

    assert (await gm.ask("replay", at=secret))["feed"][-1]["id"] == secret
    missing = await refusal(ana, "replay", at="0" * len(secret))
    assert missing[0] == "not_found"
    assert await refusal(ana, "replay", at=secret) == missing


async def test_a_seat_looks_back_with_the_role_that_it_had_then(server):
    table = await server.create()
    gm = await server.join(table)
    bandit = await gm.do("add_character", template="bandit", hidden=True)
    ana = await server.join(table, "player", "Ana")
    await gm.do("set_role", seat=ana.seat, role="gm")
    await gm.do("set_role", seat=ana.seat, role="player")
    await gm.do("roll", expression="d20", secrecy="gm")

    steps = [await ana.ask("replay", step=step) for step in (1, 2, 3, 4)]
    assert [step["role"] for step in steps] == ["spectator", "player", "gm", "player"]
    assert [bandit in step["view"]["characters"] for step in steps] == [False, False, True, False]
    assert steps[-1]["steps"] == 4
    assert "Bandit" not in str(texts(steps[2]))


async def test_the_gm_looks_back_as_any_seat_and_nobody_else_does(server):
    table = await server.create()
    gm, ana = await server.join(table), await server.join(table, "player", "Ana")
    ben, watcher = await server.join(table, "player", "Ben"), await server.join(table, "spectator")
    await ben.do("say", text="I pocket the gem.", to=gm.seat)

    for query in QUERIES:
        assert await gm.ask(query, seat=ben.seat) == await ben.ask(query)
        assert await gm.ask(query, public=True) == await watcher.ask(query)
        for nosy in (ana, watcher):
            assert (await refusal(nosy, query, seat=ben.seat))[0] == "forbidden"
            assert (await refusal(nosy, query, seat="nobody"))[0] == "forbidden"


@pytest.mark.parametrize(
    ("query", "fields", "code"),
    [
        ("replay", {"step": 0}, "bad_message"),
        ("replay", {"step": 10**12}, "bad_message"),
        ("replay", {"step": 2}, "not_found"),
        ("replay", {"seat": "nobody"}, "not_found"),
        ("replay", {"seat": "nobody", "public": True}, "bad_message"),
        ("recap", {"evening": 2}, "not_found"),
        ("recap_text", {"utc_offset_minutes": 24 * 60}, "bad_message"),
    ],
)
async def test_a_bad_question_is_told_why(server, query, fields, code):
    gm = await server.join(await server.create())
    assert (await refusal(gm, query, **fields))[0] == code


async def test_chapters_come_in_pages_and_leave_out_what_was_undone(start):
    server = await start(chapters_page=2)
    gm = await server.join(await server.create())
    await gm.do("add_character", template="wren", side="party")
    for kind in ("social", "combat", "exploration"):
        await gm.do("begin_moment", kind=kind)
        await gm.do("undo" if kind == "combat" else "end_moment")

    first = await gm.ask("chapters")
    second = await gm.ask("chapters", start=first["next"])
    chapters = first["chapters"] + second["chapters"]
    assert [chapter["kind"] for chapter in chapters] == ["encounter", "round"] * 2
    assert "next" not in second
    assert "combat" not in str(chapters).lower()

    opening = await gm.ask("replay", step=chapters[0]["step"])
    assert opening["within"] == [chapter["title"] for chapter in chapters[:2]]
    assert opening["next_chapter"] == chapters[2]["step"]
    assert (await gm.ask("replay"))["within"] == []
