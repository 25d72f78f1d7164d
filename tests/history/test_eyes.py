"""What looking back gives each viewer, where their knowledge differs."""

from tests.history.asking import refusal, texts


async def test_only_the_gms_recap_says_that_it_is_secret(server):
    table = await server.create()
    gm = await server.join(table)
    own, public = await gm.ask("recap_text"), await gm.ask("recap_text", public=True)
    assert "secret" in own["file_name"]
    assert "secret" in own["text"].splitlines()[0]
    assert "secret" not in public["file_name"] + public["text"]


async def test_a_gm_pages_back_through_a_players_feed(server):
    table = await server.create()
    gm, ana = await server.join(table), await server.join(table, "player", "Ana")
    await gm.do("say", text="For Ana", to=ana.seat)
    await gm.do("say", text="To myself", to=gm.seat)
    await gm.do("say", text="Last")
    before = gm.feed[-1]["id"]
    assert await gm.ask("older_feed", before=before, seat=ana.seat) == await ana.ask(
        "older_feed", before=before
    )
    assert (
        texts(await gm.ask("older_feed", before=before, public=True))[-1] == "Ana joins the table."
    )
    assert (await refusal(ana, "older_feed", before=before, seat=gm.seat))[0] == "forbidden"


async def test_lifting_fog_is_a_step_but_only_on_the_shown_map(server):
    table = await server.create()
    gm, ana = await server.join(table), await server.join(table, "player", "Ana")
    here, there = [await gm.do("add_map", name=name, columns=4, rows=1) for name in "AB"]
    whole = {"from": [0, 0], "to": [3, 0]}
    await gm.do("fog", map=here, on=True, **whole)
    await gm.do("show_map", map=here)
    steps = (await ana.ask("replay"))["steps"]
    await gm.do("fog", map=there, on=True, **whole)
    await gm.do("fog", map=here, on=False, **whole)
    lifted, before = await ana.ask("replay"), await ana.ask("replay", step=steps)
    assert lifted["steps"] == steps + 1
    assert [each["view"]["atlas"]["maps"][here]["fog"] for each in (before, lifted)] == [
        ["f"],
        ["0"],
    ]


async def test_an_evening_says_whether_it_was_played_and_where_it_ends(clock, server):
    table = await server.create()
    gm = await server.join(table)
    await gm.do("add_character", template="bandit")
    clock.skip(hours=24)
    await gm.do("say", text="Same time next week?")
    first, second = (await gm.ask("evenings"))["evenings"]
    assert (first.get("played"), second.get("played")) == (True, None)
    assert (await gm.ask("replay", step=1))["evening_ends"] == first["last_step"]


async def test_damage_that_a_player_was_not_told_is_unknown_and_not_nought(server):
    table = await server.create("untold")
    gm, ana = await server.join(table), await server.join(table, "player", "Ana")
    toa = await ana.do("add_character", template="toa")
    ghoul = await gm.do("add_character", template="ghoul")
    await gm.do("always_pass", character=ghoul, on=True)
    await gm.do("play_card", character=toa, card="club", target=ghoul, dice=[19, 2])
    told = {tally["character"]: tally for tally in (await ana.ask("recap_totals"))["tallies"]}
    assert told[toa]["dealt_unknown"]
    assert told[ghoul]["taken_unknown"]
    assert "| Toa | – | 0 |" in (await ana.ask("recap_text"))["text"]
    assert "unknown" not in str(await gm.ask("recap_totals"))
