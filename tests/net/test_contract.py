"""What the protocol promises to a bot, tried with nothing but its public names."""

import subprocess
import sys
from types import SimpleNamespace

import pytest

from untold_protocol.client import Refused

CASTS = {"epoch": ("wren", "hadrik", "bandit"), "untold": ("toa", "nalu", "ghoul")}


async def sit_down(server, game):
    """Ana plays the hero and Ben the friend. The foe is in plain sight."""
    created = await server.create(game)
    gm = await server.join(created)
    ana, ben = [await server.join(created, "player", name) for name in ("Ana", "Ben")]
    hero, friend, foe = [
        await gm.do("add_character", template=template, owner=owner)
        for template, owner in zip(CASTS[game], (ana.seat, ben.seat, None), strict=True)
    ]
    return SimpleNamespace(gm=gm, ana=ana, ben=ben, hero=hero, friend=friend, foe=foe)


@pytest.fixture
async def den(server):
    return await sit_down(server, "epoch")


@pytest.fixture
async def cove(server):
    return await sit_down(server, "untold")


async def code(client, command):
    try:
        return (await client.send(command))["type"]
    except Refused as refusal:
        return refusal.code


async def view(client):
    """An answer comes after all that was stored before it."""
    await code(client, {"type": "end_turn", "character": "nobody"})
    return client.view


async def option(client, kind, **fields):
    wanted = {"type": kind, **fields}.items()
    offered = (each["command"] for each in (await view(client))["options"])
    return next(command for command in offered if wanted <= command.items())


async def double_click(client, kind, target=None, **fields):
    command = await option(client, kind, **fields) | {"target": target}
    assert [await code(client, command) for _ in range(2)] == ["done", "stale"], kind


async def test_null_leaves_a_field_out_and_a_whole_float_is_a_number(server, table):
    gm = await server.socket(table, protocol=1.0, name=None, id=None)
    plain = {"type": "add_character", "template": "wren"}
    nulls = dict.fromkeys(["name", "owner", "side", "hidden", "offstage", "guard"])
    added = await gm.command(plain | nulls, "once")
    assert (await gm.command(plain, "once"))["created"] == added["created"]

    roll = {"type": "roll", "expression": "d20"}
    assert (await gm.command(roll | {"dice": [7.0]}))["feed"][0]["total"] == 7
    assert (await gm.command(roll | {"dice": None}))["type"] == "done"
    for wrong in ({"dice": [7.5]}, {"dice": ["7"]}, {"dice": [1e300]}, {"expression": None}):
        assert (await gm.command(roll | wrong))["code"] == "bad_message"


@pytest.mark.parametrize(
    ("text", "halved"),
    [(rb"\ud83c", True), (rb"\udfb2 x", True), (rb"\ud83c\udfb2 \u00e9 \\ud83c \q", False)],
)
async def test_half_an_emoji_is_named_as_the_cause(server, table, text, halved):
    frame = b'{"type":"command","id":"a","command":{"type":"say","text":"%s"}}' % text
    answer = await (await server.socket(table)).request(frame)
    assert ("half of an emoji" in answer["message"]) == halved


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [("2d6!+1d4*10", [6, 2, 5, 3, 99], 43), ("4dF", [1, 1, 1, 1], 4), ("2dF+d3", [-1, 0, 3], 2)],
)
async def test_entered_dice_are_the_faces_as_they_fell(den, expression, faces, total):
    await den.gm.do("roll", expression=expression, dice=faces)
    assert den.gm.feed[-1]["total"] == total
    assert "entered" in den.gm.feed[-1]["text"]
    assert await code(den.gm, {"type": "roll", "expression": expression, "dice": [7]}) == "bad_dice"


async def test_of_several_faults_the_first_code_is_given(den):
    await den.gm.do("begin_moment", kind="combat")
    unseen = await den.gm.do("add_character", template="bandit", hidden=True)
    command = {"type": "act", "action": 7, "waive": True, "target": unseen}
    command |= {"character": den.friend, "guard": "old"}
    for expected, mended in [
        ("bad_message", {"action": "appeal"}),
        ("forbidden", {"waive": False}),
        ("not_found", {"target": den.foe}),
        ("forbidden", {"character": den.hero}),
        ("stale", {"guard": None}),
        ("not_your_turn", {}),
    ]:
        assert await code(den.ana, command) == expected
        command |= mended
    await den.ana.do("take_turn", character=den.hero)
    assert await code(den.ana, command) == "wrong_moment"


@pytest.mark.parametrize("kind", ["play_card", "downgrade"])
async def test_a_creature_is_forbidden_to_a_player_whatever_card_they_name(cove, kind):
    for card in ("piercing-claws-2", "club", "nothing"):
        command = {"type": kind, "character": cove.foe, "card": card}
        assert await code(cove.ana, command) == "forbidden"
    assert await code(cove.ana, command | {"character": cove.friend}) == "not_found"


async def test_a_double_click_is_stale_through_a_round_of_epoch(den):
    await double_click(den.gm, "begin_moment")
    claim = await option(den.ben, "take_turn")
    await double_click(den.ana, "take_turn")
    assert await code(den.ben, claim) == "done"
    await double_click(den.ana, "act", den.foe, action="attack")
    await double_click(den.ana, "end_turn")

    late = await option(den.ben, "end_turn")
    await den.gm.do("undo")
    await den.gm.do("redo")
    assert await code(den.ben, late) == "stale"
    for kind in ("end_phase", "end_phase", "end_moment"):
        await double_click(den.gm, kind)


async def test_a_double_click_is_stale_through_a_turn_of_untold(cove):
    await double_click(cove.gm, "begin_combat")
    await double_click(cove.ben, "roll_initiative")
    await double_click(cove.gm, "roll_for_creatures")
    await cove.gm.do("roll_initiative", character=cove.hero, aspect="mind")
    while (turn := cove.gm.view["combat"]["turn"]) != cove.hero:
        await double_click(cove.gm, "end_turn", character=turn)
    await double_click(cove.ana, "play_card", cove.foe, card="club")
    await double_click(cove.gm, "pass")
    await double_click(cove.ana, "end_turn")
    await double_click(cove.gm, "end_combat")


async def test_an_epoch_view_shows_numbers_only_to_whoever_plays_them(den):
    await den.gm.do("change_settings", settings={"open_sheets": False})
    assert (den.gm.view["moment"], den.gm.view["clock_s"]) == (None, 0)
    await den.gm.do("begin_moment", kind="combat")
    await den.gm.do("take_turn", character=den.hero)
    await den.gm.do("act", character=den.hero, action="take-cover")
    await den.gm.do("end_turn", character=den.hero)

    mine, theirs = [(await view(seat))["characters"][den.hero] for seat in (den.ana, den.ben)]
    assert mine.items() >= {"name": "Wren", "vigor": 14, "conditions": ["covered"], "ap": 0}.items()
    assert not theirs.keys() & {"vigor", "ap"}
    assert den.ben.view["characters"][den.friend]["ap"] == 3
    moment = {"kind": "combat", "round": 1, "phase": "player", "turn": None}
    assert den.ben.view["moment"].items() >= moment.items()


async def test_an_untold_view_follows_an_attack_and_its_undo(cove):
    def numbers():
        return [cove.gm.view["characters"][cove.hero][name] for name in ("up", "buffer", "vit")]

    assert cove.gm.view["combat"] is None
    await cove.gm.do("begin_combat")
    for character in (cove.hero, cove.friend, cove.foe):
        assert cove.gm.view["combat"].items() >= {"round": 1, "turn": None}.items()
        await cove.gm.do("roll_initiative", character=character, aspect="mind", dice=[9])

    told = len(cove.gm.feed)
    claws = {"card": "piercing-claws-2", "target": cove.hero, "boost": 3, "dice": [11, 20]}
    await cove.gm.do("play_card", character=cove.foe, **claws)
    await cove.gm.do("play_card", character=cove.hero, card="shrug-it-off-2", dice=[10])
    await cove.gm.do("downgrade", character=cove.hero, card="body-3", lower=True)
    assert numbers() == [43, 16, 11]

    step = [item["id"] for item in cove.gm.feed[told:]]
    await cove.gm.do("undo")
    assert (numbers(), cove.gm.feed[-1]["undoes"]) == ([50, 16, 6], step)
    await cove.gm.do("redo")
    assert (numbers(), cove.gm.feed[-1]["redoes"]) == ([43, 16, 11], step)


async def test_a_placed_character_is_seen_once_its_map_is_shown_and_its_square_clear(den):
    cave = await den.gm.do("add_map", name="Cave", columns=9, rows=9)
    await den.gm.do("place", character=den.foe, map=cave, at=[4, 2])
    assert den.foe not in (await view(den.ana))["characters"]
    await den.gm.do("show_map", map=cave)
    assert (await view(den.ana))["characters"][den.foe]["at"] == [4, 2]
    await den.gm.do("fog", map=cave, on=True, to=[0, 0], **{"from": [4, 2]})
    assert den.foe not in (await view(den.ana))["characters"]


def test_a_mistyped_command_line_exits_with_one():
    command = [sys.executable, "-m", "untold_server", "export"]
    ran = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    assert (ran.returncode, "TABLE" in ran.stderr) == (1, True)
