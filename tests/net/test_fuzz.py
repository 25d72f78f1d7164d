"""Mangled frames, and well-formed commands with senseless values, through a real table."""

import random
from itertools import count

import pytest
from msgspec import json

from untold_server.rules.registry import REFEREES

VALUES = [None, True, -1, 0, 1, 2.5, 10**30, "", " ", "a", "\0", "🎲", "x" * 200, [], [0], {}]
VALUES += [[1, 1], [-5, 10**6], {"a": {}}, "wren", "bandit", "ghoul", "attack", "combat", "gm"]
SCRAPS = [b'"', b"\\", b"{", b"}", b"[", b"]", b",", b"\xff", b"\\ud800", b"-", b"1e999", b"null"]
SEEDS = [
    b'{"type":"command","id":"a","command":{"type":"roll","expression":"2d6","dice":[1,2]}}',
    b'{"type":"ask","id":"a","query":{"type":"older_feed","before":"a"}}',
    b'{"type":"join","protocol":1,"table":"a","key":"a","name":"a"}',
]


async def test_every_mangled_frame_is_answered_and_none_is_a_fault(server, table):
    chance, gm = random.Random(1), await server.socket(table)
    for _ in range(800):
        data = bytearray(chance.choice(SEEDS))
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(data))
            data[at : at + chance.randint(0, 4)] = chance.choice(SCRAPS)
        assert (await gm.request(bytes(data))).get("code") != "fault", data


@pytest.mark.parametrize("game", REFEREES)
async def test_no_command_faults_whatever_its_values(server, game):
    chance, ids = random.Random(2), count()
    gm = await server.join(await server.create(game))
    for template in list(gm.view["templates"])[:3]:
        await gm.do("add_character", template=template)
    socket = await server.socket({"table": gm.table, "keys": {"gm": gm.key}})
    values = VALUES + [*gm.view["characters"], gm.seat] * 4
    for kind in list(REFEREES[game].decides) * 25:
        fields = [name for name in kind.__struct_encode_fields__ if name != "guard"]
        command = {name: chance.choice(values) for name in fields if chance.random() < 0.6}
        command["type"] = kind.__struct_config__.tag
        answer = await socket.command(command, f"c{next(ids)}")
        assert answer.get("code") != "fault", json.encode(command)
