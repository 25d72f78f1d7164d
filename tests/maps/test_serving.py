"""Pictures over real sockets: in on `/files`, and out under `/pictures/`."""

import pytest
from msgspec import to_builtins

from tests.archive.files import exported, imported
from tests.maps.files import (
    RED,
    fetch_tile,
    noise,
    opened,
    plain,
    saved,
    tiles_in,
    universal_vtt,
    upload,
)
from tests.support.server import FAST, fetch, open_server
from untold_protocol.limits import Limits
from untold_server.live.pictures.encoding import BACKDROP

CELLAR = universal_vtt(saved(plain(700, 300, RED)), 7, 3)


@pytest.fixture
def limits():
    return {}


@pytest.fixture
async def server(tmp_path, limits):
    async with open_server(tmp_path, limits=Limits(commands_per_s=FAST, **limits)) as running:
        yield running


@pytest.fixture
async def table(server):
    return await server.create()


async def lay_out(server, table, file, corner, opposite):
    """Uploads a map and shows it with a rectangle of fog. Gives its id."""
    key = (await upload(server, table, "gm", file))[-1]["created"]
    gm = await server.join(table)
    await gm.do("fog", map=key, to=opposite, on=True, **{"from": corner})
    await gm.do("show_map", map=key)
    return key


async def seen_by(role, key, server, table):
    client = await server.join(table, role, "Ana")
    return await tiles_in(client.view, key, server, table)


@pytest.mark.parametrize("columns", [7, 90], ids=["as it came", "scaled down"])
async def test_images_that_differ_only_under_fog_give_a_player_the_same_bytes(server, columns):
    gm_tiles, player_tiles = [], []
    for seed in (1, 2):
        image = plain(100 * columns, 300)
        image.paste(noise(700, 300))
        image.paste(noise(200, 100, seed), (400, 100))
        table = await server.create()
        key = await lay_out(server, table, universal_vtt(saved(image), columns, 3), [4, 1], [5, 1])
        gm_tiles.append(await seen_by("gm", key, server, table))
        player_tiles.append(await seen_by("player", key, server, table))
    assert gm_tiles[0] != gm_tiles[1]
    assert player_tiles[0] == player_tiles[1]


async def test_fog_is_blacked_out_and_no_edit_of_a_name_lifts_it(server, table):
    key = await lay_out(server, table, CELLAR, [1, 1], [1, 1])
    picture = (await server.join(table, "player", "Ana")).view["atlas"]["maps"][key]["picture"]
    name = picture["tiles"][0]
    tile = opened((await fetch_tile(server, table, picture, name)).body)
    assert tile.getpixel((150, 150)) == pytest.approx(BACKDROP, abs=4)
    assert tile.getpixel((50, 50)) == pytest.approx(RED, abs=4)

    *words, signature = name.split("~")
    clear = [*words[:4], *["0"] * len(words[4:])]
    edits = ["0", f"0~{signature}", "~".join([*clear, signature]), "0" + picture["tiles"][1][1:]]
    for edit in [*edits, "~", ""]:
        assert (await fetch_tile(server, table, picture, edit)).status == 404
    other = await server.create()
    assert (await fetch_tile(server, other, picture, name)).status == 404


async def test_a_delayed_spectator_is_told_of_no_tile_yet(server, table):
    gm = await server.join(table)
    await gm.do("change_settings", settings={"spectator_delay_s": 600})
    await lay_out(server, table, CELLAR, [1, 1], [1, 1])
    assert (await server.join(table, "spectator")).view["atlas"]["maps"] == {}


async def test_tiles_outlive_the_server(tmp_path):
    async with open_server(tmp_path) as server:
        table = await server.create()
        key = await lay_out(server, table, CELLAR, [1, 1], [1, 1])
        view = (await server.join(table, "spectator")).view
        before = await tiles_in(view, key, server, table)
    async with open_server(tmp_path) as server:
        assert await tiles_in(view, key, server, table) == before


async def test_a_deleted_table_serves_no_tile(server, table):
    key = await lay_out(server, table, CELLAR, [1, 1], [1, 1])
    picture = (await server.join(table)).view["atlas"]["maps"][key]["picture"]
    assert (await fetch_tile(server, table, picture, picture["tiles"][0])).status == 200
    await server.manager.delete(table["table"])
    assert (await fetch_tile(server, table, picture, picture["tiles"][0])).status == 404


async def test_an_imported_table_has_the_same_tiles(server, table):
    key = await lay_out(server, table, CELLAR, [1, 1], [1, 1])
    store = server.manager.store
    copy = to_builtins(await imported(store, await exported(store, table["table"])))
    assert await seen_by("player", key, server, copy) == await seen_by("player", key, server, table)


async def test_an_upload_reports_progress_and_a_resend_adds_nothing(server, table):
    file = saved(noise(300, 300))
    first, again = [await upload(server, table, "gm", file, id="once") for _ in range(2)]
    sent = [frame["done"] for frame in first if frame.get("stage") == "sending"]
    assert (len(sent) > 1, sent[-1]) == (True, len(file))
    assert again[-1] == first[-1]
    assert len((await server.join(table)).view["atlas"]["maps"]) == 1


async def test_what_can_be_refused_early_is_refused_before_the_file(server, table):
    ana = await server.join(table, "player", "Ana")
    gm = await server.join(table)
    seen, hidden = [
        await gm.do("add_character", template="bandit", hidden=h) for h in (False, True)
    ]
    for key, fields, code in [
        ("gm", {"size_bytes": 51 * 2**20}, "too_large"),
        (ana.key, {}, "forbidden"),
        ("spectator", {}, "forbidden"),
        ("no such key", {}, "not_found"),
        (ana.key, {"kind": "load_portrait", "character": seen}, "forbidden"),
        (ana.key, {"kind": "load_portrait", "character": hidden}, "not_found"),
    ]:
        [answer] = await upload(server, table, key, CELLAR, **fields)
        assert answer["code"] == code


@pytest.mark.parametrize(
    ("file", "limits", "cause"),
    [
        (CELLAR[:-99], {}, "damaged"),
        (universal_vtt(saved(plain(2010, 10)), 201, 1), {}, "201 by 1 squares"),
        (CELLAR, {"picture_pixels": 100_000}, "700 by 300 pixels"),
        (CELLAR, {"table_picture_bytes": 100}, "stored its limit"),
        (CELLAR, {"picture_timeout_s": 0}, "took too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_refused_upload_names_the_cause_and_stores_nothing(server, table, file, cause):
    assert cause in (await upload(server, table, "gm", file))[-1]["message"]
    assert await server.manager.store.blob_sizes(table["table"]) == {}


async def test_a_player_gives_their_own_character_a_portrait(server, table):
    ana = await server.join(table, "player", "Ana")
    wren = await ana.do("add_character", template="wren")
    await upload(server, table, ana.key, saved(plain(300, 500)), "load_portrait", character=wren)
    portrait = (await server.join(table, "spectator")).view["characters"][wren]["portrait"]
    answer = await fetch(f"{server.url}pictures/{table['table']}/{portrait}")
    assert (answer.headers["Content-Type"], opened(answer.body).size) == ("image/webp", (256, 256))


async def test_a_stored_tile_that_is_no_image_is_not_served(server, table):
    key = await lay_out(server, table, CELLAR, [1, 1], [1, 1])
    picture = (await server.join(table)).view["atlas"]["maps"][key]["picture"]
    await server.manager.store.put_blob(table["table"], f"pictures/{picture['id']}/0", b"<html>")
    assert (await fetch_tile(server, table, picture, picture["tiles"][0])).status == 404
