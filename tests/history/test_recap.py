import pytest

from tests.history.asking import pages, texts


@pytest.fixture
async def fight(nodes):
    """Wren's Turn against a bandit, run on one node and read on the other."""
    here, there = nodes
    table = await here.create()
    gm, ana = await here.join(table), await there.join(table, "player", "Ana")
    wren = await gm.do("add_character", template="wren", owner=ana.seat)
    chief = await gm.do("add_character", template="bandit-chief", hidden=True)
    await gm.do("disguise_character", character=chief, alias="Hooded Stranger")
    await gm.do("hide_character", character=chief, hidden=False)
    await gm.do("begin_moment", kind="combat")
    await gm.do("take_turn", character=wren)

    async def attack(*dice):
        heard = len(gm.feed)
        await gm.do("act", character=wren, action="attack", target=chief, dice=dice)
        return gm.feed[heard:]

    return gm, ana, chief, attack


async def tallies(client):
    return {tally["name"]: tally for tally in (await client.ask("recap_totals"))["tallies"]}


def ids(items):
    return {item["id"] for item in items}


async def test_an_undone_attack_leaves_the_recap_and_a_redo_brings_it_back(fight):
    gm, ana, _, attack = fight
    before = await ana.ask("recap")
    blow = await attack(17, 3)
    after, totals = await ana.ask("recap"), await tallies(ana)
    assert ids(after["feed"]) - ids(before["feed"]) == ids(blow)

    await gm.do("undo")
    assert (await ana.ask("recap"), await tallies(ana)) == (before, {})

    await gm.do("redo")
    assert (await ana.ask("recap"), await tallies(ana)) == (after, totals)


async def test_totals_count_the_damage_and_the_faces(fight):
    gm, ana, chief, attack = fight
    vigor = gm.view["characters"][chief]["vigor"]
    await attack(17, 3)
    await attack(2)
    await ana.do("roll", expression="d20")
    lost = vigor - gm.view["characters"][chief]["vigor"]

    found = await tallies(ana)
    wren, stranger = found["Wren"], found["Hooded Stranger"]
    assert lost > 0
    assert (wren["dealt"], wren["taken"], stranger["dealt"], stranger["taken"]) == (
        lost,
        0,
        0,
        lost,
    )
    assert {face: times for face, times in enumerate(wren["d20s"], 1) if times} == {2: 1, 17: 1}
    assert f"| Wren | {lost} | 0 | 2 | 9.5 | 0 | 0 |" in (await ana.ask("recap_text"))["text"]


async def test_a_character_keeps_the_name_that_the_reader_last_heard(fight):
    gm, ana, chief, attack = fight
    await attack(17, 3)
    await gm.do("hide_character", character=chief, hidden=True)
    await gm.do("disguise_character", character=chief, alias="Queen Maud")

    assert set(await tallies(ana)) == {"Wren", "Hooded Stranger"}
    text = (await ana.ask("recap_text"))["text"]
    assert "Maud" not in text
    assert "chief" not in text.lower()


async def test_a_disguised_return_has_totals_of_its_own(fight):
    gm, ana, chief, _ = fight
    await gm.do("deal_damage", character=chief, amount=5)
    await gm.do("stage_character", character=chief, on=False)
    await gm.do("disguise_character", character=chief, alias="Old beggar")
    await gm.do("stage_character", character=chief, on=True)
    await gm.do("deal_damage", character=chief, amount=1)
    await gm.do("end_moment", outcome="lost")

    totals = await tallies(ana)
    assert (totals["Hooded Stranger"]["taken"], totals["Old beggar"]["taken"]) == (5, 1)
    replayed = await ana.ask("replay")
    assert totals["Old beggar"]["character"] in replayed["view"]["characters"]
    assert chief not in str(replayed["view"])
    assert "The party is beaten." in (await ana.ask("recap_text"))["text"]


async def test_each_evening_has_its_own_recap_with_or_without_talk(fight, clock):
    gm, ana, _, attack = fight
    await attack(17, 3)
    clock.skip(hours=24)
    await gm.do("say", text="Where were we?")

    assert texts(await ana.ask("recap")) == ["GM: Where were we?"]
    assert texts(await ana.ask("recap", talk=False)) == []
    assert await tallies(ana) == {}
    first = (await ana.ask("recap_text", evening=1))["text"]
    assert first.startswith("# The Den: evening 1\n")
    assert "\n#### Round 1\n" in first
    assert "Where were we" not in first


async def test_a_long_evening_comes_in_pages_that_lose_nothing(start):
    server = await start(recap_page_bytes=500)
    gm = await server.join(await server.create())
    lines = [f"Line {number}" for number in range(12)]
    for line in lines:
        await gm.do("say", text=line)

    found = await pages(gm, "recap")
    assert len(found) > 2
    assert [item["said"] for page in found for item in page["feed"]] == lines
    document = "".join(page["text"] for page in await pages(gm, "recap_text"))
    assert document.endswith("## What happened\n\n" + "".join(f"> GM: {x}\n\n" for x in lines))
    assert document.count("evening 1") == 1


async def test_preparing_a_scene_and_setting_out_tokens_are_no_part_of_the_story(fight):
    gm, _, chief, _ = fight
    before = await gm.ask("recap")
    await gm.do("add_scene", scene="terms", offstage=True)
    field = await gm.do("add_map", name="Field", columns=8, rows=8)
    await gm.do("save_scene", name="An ambush", map=field)
    assert (await gm.ask("recap"))["feed"] == before["feed"]
    await gm.do("show_map", map=field)
    for column in (1, 2):
        await gm.do("place", character=chief, map=field, at=[column, 1])
    *earlier, shown = (await gm.ask("recap"))["feed"]
    assert (earlier, shown["text"]) == (before["feed"], "A map is laid out: Field.")
