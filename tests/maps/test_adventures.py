"""An adventure out of one table and into another, over real sockets."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from msgspec import json, to_builtins

from tests.archive.files import exported, imported
from tests.maps.files import noise, saved, tiles_in, universal_vtt, upload
from tests.support.files import transfer
from tests.support.server import fetch, open_server
from untold_server.live.adventures.starter import starter_file


@pytest.fixture
async def server(tmp_path):
    async with open_server(tmp_path) as running:
        yield running


async def load(server, table, file, key="gm", **fields):
    return (await upload(server, table, key, file, "load_adventure", **fields))[-1]


async def download(server, table, key="gm"):
    request = {"type": "export_adventure", "table": table["table"], "key": table["keys"][key]}
    frames, file = await transfer(server, request)
    return file or frames[-1]


async def picture(server, table, key):
    return (await fetch(f"{server.url}pictures/{table['table']}/{key}")).body


async def test_what_was_prepared_is_passed_on_and_what_was_played_is_not(server):
    first, second = await server.create(), await server.create()
    gm = await server.join(first)
    await server.join(first, "player", "Anastasia")
    cellar = universal_vtt(
        saved(noise(700, 300)), 7, 3, lights=[{"position": {"x": 1, "y": 2}, "range": 3}]
    )
    key = (await upload(server, first, "gm", cellar, vision=True))[-1]["created"]
    art = (await upload(server, first, "gm", saved(noise(90, 60)), "load_art"))[-1]["created"]
    bandit = gm.view["pack"]["templates"]["bandit"] | {"picture": art, "text": "Ours."}
    await gm.do("save_content", content={"templates": {"bandit": bandit}})
    await gm.do("add_wall", map=key, to=[4, 2], kind="secret_door", **{"from": [4, 1]})
    await gm.do("paint_fog", map=key, squares=[[6, 2]], on=True)
    await gm.do("add_sketch", map=key, ink="#ff0000", points=[[50, 50]])
    thief = await gm.do("add_character", template="bandit", name="Thief", offstage=True)
    await gm.do("place", character=thief, map=key, at=[5, 1])
    letter = await gm.do("save_note", title="A letter", text=f"![A seal](picture:{art})")
    await gm.do("save_note", title="Anastasia is late again")
    below = await gm.do("save_scene", name="Below", map=key, notes=[letter])
    await gm.do("save_scene", name="Above", characters=[thief], backdrop=art)
    prepared = json.decode(json.encode(gm.view["atlas"]["maps"][key]))
    await gm.do("set_scene", scene=below)
    await gm.do("paint_fog", map=key, squares=[[6, 2]], on=False)
    await gm.do("deal_damage", character=thief, amount=2)

    file = await download(server, first)
    assert b"Anastasia" not in ZipFile(BytesIO(file)).read("adventure.json")
    watcher = await server.join(second, "spectator")
    assert (await load(server, second, file))["code"] == "pack_clash"
    for _ in range(2):
        assert (await load(server, second, file, clashes="replace"))["scenes"] == 2
    assert (await server.join(second, "spectator")).view == watcher.view

    store = server.manager.store
    copy = to_builtins(await imported(store, await exported(store, second["table"])))
    heir = await server.join(copy)
    [(_, chart)], [note] = heir.view["atlas"]["maps"].items(), heir.view["notes"].values()
    assert chart["fog"] == prepared["fog"]
    for things in ("walls", "lights", "sketches"):
        assert list(chart[things].values()) == list(prepared[things].values())
    assert await tiles_in(heir.view, key, server, copy) == await tiles_in(
        gm.view, key, server, first
    )
    backdrop = heir.view["scenes"][1]["backdrop"]
    assert (backdrop != art, backdrop in note["text"]) == (True, True)
    assert await picture(server, copy, backdrop) == await picture(server, first, art)
    face = heir.view["pack"]["templates"]["bandit"]["picture"]
    assert (await picture(server, copy, face)).startswith(b"RIFF")

    await heir.do("set_scene", scene=below)
    [again] = heir.view["characters"].values()
    assert (again["name"], again["at"]) == ("Thief", [5, 1])
    assert again["vigor"] == gm.view["characters"][thief]["vigor"] + 2


@pytest.mark.parametrize("game", ["epoch", "untold"])
async def test_the_starter_adventure_plays_from_scene_to_scene(server, game):
    table = await server.create(game)
    assert (await load(server, table, b"", starter=True))["scenes"] == 3
    gm, ana = await server.join(table), await server.join(table, "player", "Ana")
    await ana.do("add_character", template=next(iter(ana.view["templates"])))
    met = []
    for scene in gm.view["scenes"]:
        await gm.do("set_scene", scene=scene["id"])
        met += [key for key, each in gm.view["characters"].items() if not each.get("offstage")]
        view = (await server.join(table, "spectator")).view
        if shown := view["atlas"]["shown"]:
            assert await tiles_in(view, shown, server, table)
        else:
            assert (await picture(server, table, view["backdrop"])).startswith(b"RIFF")
    assert len(view["characters"]) == 1, "the last scene's cast is behind its walls"
    told = " ".join(item["text"] for item in (await server.join(table, "spectator")).feed)
    assert [name for name in ("Wyrm", "Newt", "Singer", "Warden", "Ghoul") if name in told] == []
    assert sorted(map(met.count, set(met)))[-2:] == [2, 3]


def repacked(edit=None, folder="", **members):
    source, file = ZipFile(BytesIO(starter_file("epoch"))), BytesIO()
    adventure = json.decode(source.read("adventure.json"))
    if edit:
        edit(adventure)
    held = {name: source.read(name) for name in source.namelist()}
    tile = max(name for name in held if name.startswith("pictures/"))
    held["adventure.json"] = members.get("text", json.encode(adventure))
    held[tile] = members.get("tile", held[tile])
    with ZipFile(
        file, "w", ZIP_DEFLATED, compresslevel=0 if not members.get("text") else 1
    ) as archive:
        for name, data in held.items():
            if data is not None:
                archive.writestr(folder + name, data)
    return file.getvalue()


async def test_a_bad_file_is_refused_with_its_cause_and_leaves_nothing(server):
    table, whole = await server.create(), starter_file("epoch")
    flipped = whole[:-9000] + bytes([whole[-9000] ^ 1]) + whole[-8999:]
    last = "cold-kiln-works"
    for file, cause in [
        (b"", "not an adventure"),
        (await exported(server.manager.store, table["table"]), "not an adventure"),
        (whole[: len(whole) // 2], "cut short"),
        (flipped, "damaged"),
        (starter_file("untold"), "for the game untold"),
        (repacked(text=b" " * (9 << 20)), "over its limit of 8 MB"),
        (repacked(tile=None), "lacks part"),
        (repacked(tile=b"<script>"), "not a picture"),
        (repacked(lambda a: a.update(format=2)), "newer server"),
        (repacked(lambda a: a.update(format="1")), "`format` must be a whole number"),
        (repacked(text=b'{\n"format": 1,\n}'), "not JSON in UTF-8, at line 3"),
        (repacked(lambda a: a["maps"][last].update(rows=0)), "`maps.rows` must be at least 1"),
        (repacked(lambda a: a["maps"][last].update(fog=["1"])), "do not agree"),
        (repacked(lambda a: a["scenes"][last].update(starts=[[99, 0]])), "does not fit its map"),
    ]:
        assert cause in (await load(server, table, file))["message"]
    assert (await load(server, table, b"", size_bytes=2**40))["code"] == "too_large"
    assert (await load(server, table, whole, "spectator"))["code"] == "forbidden"
    assert (await download(server, table, "spectator"))["code"] == "forbidden"
    assert await server.manager.store.blob_sizes(table["table"]) == {}
    assert (await server.manager.store.head(table["table"])).position == 1

    keys_sorted = repacked(lambda a: a.update(scenes=dict(sorted(a["scenes"].items()))), "Kiln/")
    assert (await load(server, table, keys_sorted))["scenes"] == 3
    assert (await server.join(table)).view["scenes"][0]["id"] == "cold-kiln-toll"
