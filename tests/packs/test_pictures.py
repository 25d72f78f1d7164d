"""Pictures for cards, creatures and notes, as they are sent, served and carried."""

from uuid import uuid4

import pytest

from tests.maps.files import opened, plain, saved, upload
from tests.support.files import in_chunks, transfer
from tests.support.server import HOST_KEY, fetch, open_server

PICTURE = saved(plain(2000, 1000))


@pytest.fixture
async def server(tmp_path):
    async with open_server(tmp_path) as running:
        yield running


async def send_art(server, table, key, **fields):
    request = {"type": "load_art", "table": table["table"], "key": table["keys"].get(key, key)}
    request |= {"id": uuid4().hex, "size_bytes": len(PICTURE)}
    return (await transfer(server, request | fields, in_chunks(PICTURE)))[0][-1]


async def test_pictures_and_journals_go_out_with_an_export_and_come_back(server):
    table = await server.create("untold")
    ana = await server.join(table, "player", "Ana")
    club = (await send_art(server, table, "gm", kind="cards", entry="club"))["created"]
    ghoul = (await send_art(server, table, "gm", kind="templates", entry="ghoul"))["created"]
    sketch = (await send_art(server, table, ana.key))["created"]
    await ana.do("save_page", title="Map", text=f"![](picture:{sketch})")

    export = {"type": "export", "table": table["table"], "key": table["keys"]["gm"]}
    _, file = await transfer(server, export)
    request = {"type": "import", "host_key": HOST_KEY, "size_bytes": len(file)}
    copy = (await transfer(server, request, in_chunks(file)))[0][-1]
    view = (await server.join(copy)).view
    assert view == (await server.join(table)).view
    assert view["pack"]["cards"]["club"]["picture"] == club
    for picture, size in {club: (640, 320), ghoul: (256, 256), sketch: (1600, 800)}.items():
        answer = await fetch(f"{server.url}pictures/{copy['table']}/{picture}")
        assert opened(answer.body).size == size


async def test_only_a_gm_gives_an_entry_a_picture_and_a_spectator_sends_none(server):
    table = await server.create("untold")
    ana = await server.join(table, "player", "Ana")
    for key, entry in [(ana.key, "ghoul"), (ana.key, "nothing"), ("spectator", "ghoul")]:
        answer = await send_art(server, table, key, kind="cards", entry=entry)
        assert answer["code"] == "forbidden"
    assert (await send_art(server, table, "spectator"))["code"] == "forbidden"
    assert (await send_art(server, table, "gm", kind="cards", entry="x"))["code"] == "not_found"
    assert await server.manager.store.blob_sizes(table["table"]) == {}


async def test_a_pack_file_neither_carries_a_picture_nor_takes_one_away(server):
    table = await server.create("untold")
    gm = await server.join(table)
    await gm.do("set_picture", kind="cards", id="club", picture="ab" * 16)
    for language in ("toml", "csv"):
        text = (await gm.ask("pack_text", format=language))["text"]
        assert "ab" * 16 not in text
        renamed = text.replace('"Club', f'"Club {language}').encode()
        await upload(server, table, "gm", renamed, "load_pack", clashes="replace")
        club = (await server.join(table)).view["pack"]["cards"]["club"]
        assert (language in club["name"], club["picture"]) == (True, "ab" * 16)
