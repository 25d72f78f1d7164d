"""A pack file sent to a running table."""

import base64
import csv
import io
import re
import uuid

import pytest
from msgspec import json
from openpyxl import load_workbook

from tests.support.files import in_chunks, transfer
from tests.support.server import open_server
from untold_protocol.client import Refused

PIT = '[scenes.pit]\nname = "The Pit"\ntext = "Deep."\n'


class Den:
    def __init__(self, server, created, gm):
        self.server, self.created, self.gm = server, created, gm

    async def load(self, text, key=None, **more):
        data = text.encode() if isinstance(text, str) else text
        request = {
            "type": "load_pack",
            "table": self.created["table"],
            "key": key or self.created["keys"]["gm"],
            "id": str(uuid.uuid4()),
            "size_bytes": len(data),
        }
        frames, _ = await transfer(self.server, request | more, in_chunks(data))
        return frames[-1]

    async def scenes(self):
        return (await self.server.join(self.created)).view["pack"]["scenes"]


@pytest.fixture
async def den(tmp_path):
    async with open_server(tmp_path) as server:
        created = await server.create("untold")
        yield Den(server, created, await server.join(created))


async def test_a_pack_far_larger_than_a_frame_loads_and_stays_secret(den):
    player = await den.server.socket(den.created, "player", name="Ana")
    text = "".join(f'[scenes.s{n}]\nname = "S{n}"\ntext = "{"é" * 2000}"\n' for n in range(100))
    assert await den.load(text) == {"type": "pack_loaded", "entries": 100}
    assert (await den.scenes())["s99"]["text"] == "é" * 2000
    await den.gm.do("say", text="Ready?")
    update = await player.next("update")
    assert ([item["said"] for item in update["feed"]], update.get("patch")) == (["Ready?"], None)


async def test_loading_twice_changes_nothing_the_second_time(den):
    assert [(await den.load(PIT))["entries"] for _ in range(2)] == [1, 0]


async def test_one_fault_keeps_the_whole_file_out(den):
    before = await den.scenes()
    answer = await den.load(PIT + '[scenes.den]\nname = "Den"\ncast = [{template = "goul"}]')
    assert answer["code"] == "bad_pack"
    assert answer["message"].startswith("scenes.den.cast[0].template (line 6)")
    assert await den.scenes() == before


@pytest.mark.parametrize(("clashes", "text"), [("keep", "Deep."), ("replace", "Shallow.")])
async def test_an_entry_is_replaced_only_when_the_gm_says_so(den, clashes, text):
    await den.load(PIT)
    other = PIT.replace("Deep.", "Shallow.") + '[scenes.den]\nname = "Den"'
    answer = await den.load(other)
    assert (answer["code"], "The Pit" in answer["message"]) == ("pack_clash", True)
    assert "den" not in await den.scenes()
    await den.load(other, clashes=clashes)
    scenes = await den.scenes()
    assert (scenes["pit"]["text"], scenes["den"]["name"]) == (text, "Den")


async def test_a_retired_entry_that_a_file_replaces_stays_retired_and_the_gm_is_told(den):
    await den.load(PIT)
    await den.gm.do("retire_content", kind="scenes", id="pit")
    answer = await den.load(PIT.replace("Deep.", "Shallow."), clashes="replace")
    assert answer["remarks"] == ["Still retired, until you restore them: The Pit."]
    assert (await den.scenes())["pit"]["text"] == "Shallow."
    assert (await den.server.join(den.created)).view["retired"] == ["scenes/pit"]


async def test_new_dice_whose_words_would_change_the_total_are_refused_with_the_notation(den):
    def maul(dice):
        effects = [{"type": "damage", "dice": dice}]
        return {"actions": {"maul": {"name": "Maul", "target": "enemy", "effects": effects}}}

    created = await den.server.create("epoch")
    den = Den(den.server, created, await den.server.join(created))
    answer = await den.load(json.encode(maul("2d6 keep highest")))
    assert re.search(r"^actions.maul.effects\[0\].dice.*say 2d6kh1", answer["message"])
    with pytest.raises(Refused, match="say 2d6kh1"):
        await den.gm.do("save_content", content=maul("2d6 keep highest"))
    await den.gm.do("save_content", content=maul("2d6 crushing"))


async def test_only_a_gm_loads_a_pack_and_only_one_that_fits(den):
    ana = await den.server.join(den.created, "player", "Ana")
    assert (await den.load(PIT, ana.key))["code"] == "forbidden"
    assert (await den.load(PIT, den.created["keys"]["spectator"]))["code"] == "forbidden"
    assert (await den.load(PIT, size_bytes=10**9))["code"] == "too_large"
    assert (await den.load('game = "epoch"\n' + PIT))["code"] == "bad_pack"
    assert "pit" not in await den.scenes()


@pytest.mark.parametrize(("count", "text"), [(1000, ""), (70, "x" * 4000)], ids=["count", "bytes"])
async def test_files_that_each_fit_cannot_overfill_a_table(den, count, text):
    def scenes(prefix):
        return "".join(f'[scenes.{prefix}{n}]\nname="S"\ntext="{text}"\n' for n in range(count))

    assert (await den.load(scenes("a")))["entries"] == count
    answer = await den.load(scenes("b"))
    assert answer["message"].endswith("The limit is 2,000 entries and 512 KiB.")
    assert "b0" not in await den.scenes()


async def test_a_download_leaves_out_what_is_retired_unless_it_is_needed(den):
    await den.load(
        PIT + '[templates.rat]\nname = "Rat"\nup = 36\ncards = ["ghoul", "body-3"]\n'
        '[scenes.nest]\nname = "Nest"\ncast = [{template = "rat"}]'
    )
    for kind, key in [("scenes", "pit"), ("templates", "rat"), ("cards", "ghoul")]:
        await den.gm.do("retire_content", kind=kind, id=key)
    text = (await den.gm.ask("pack_text", format="json"))["text"]
    pack = json.decode(text)
    assert "pit" not in pack["scenes"]
    assert "rat" in pack["templates"]
    assert "ghoul" in pack["cards"]


async def test_a_form_is_given_its_choices_as_the_game_lists_them(den):
    schema = json.encode(await den.gm.ask("pack_schema"))
    assert b'["self","touch","near","far","sight"]' in schema
    assert b'["party","ally","foe"]' in schema


async def test_control_characters_are_dropped_and_a_name_stays_on_one_line(den):
    await den.load(
        "[scenes.pit]\n"
        'name = "\\u001bThe\\r\\nPit\\u202e 👩\u200d🚀\\u0000"\ntext = "Deep.\\u0007\\nDark."'
    )
    assert (await den.scenes())["pit"] == {"name": "The Pit 👩\u200d🚀", "text": "Deep.\nDark."}
    assert "cannot be empty" in (await den.load('[scenes.x]\nname = "\\u0007"'))["message"]


async def test_a_preview_shows_what_each_row_becomes_and_loads_nothing(den):
    before = (await den.server.join(den.created)).view["pack"]
    rows = "Name,UP,Copies\nDart,3,1\nClub,1,1\nDud,,1"
    answer = await den.load(rows, preview=True)
    [sheet] = answer["sheets"]
    assert [column.get("field") for column in sheet["columns"]] == ["name", "up", None]
    assert sheet["rows"][0]["entry"] == {"name": "Dart", "up": 3}
    assert [row["change"] for row in sheet["rows"][:2]] == ["new", "different"]
    assert [(fault["row"], fault["letter"]) for fault in sheet["faults"]] == [(4, "B")]
    assert (await den.load(PIT, preview=True))["entries"] == 1
    assert "Row 4, column B (UP)" in (await den.load(rows))["message"]
    assert (await den.server.join(den.created)).view["pack"] == before

    answer = await den.load(rows, clashes="keep", corrections={"": {"skip": [4]}})
    assert (answer["entries"], "Copies" in answer["remarks"][-1]) == (1, True)


async def test_a_thousand_rows_load(den):
    rows = "".join(f"Dart {n},Damaging,3,Standard,Near,6,Mind,Body\n" for n in range(1000))
    answer = await den.load("Name,Power Type,UP,Action,Range,MAG,Attack,Defence\n" + rows)
    assert answer["entries"] == 1000


async def test_in_a_downloaded_sheet_text_stays_text_and_reads_back_the_same(den):
    names = ["=1+1", "+A1", "-2", "@SUM(A1)", "'=quoted", "007"]
    cards = {f"c{n}": {"name": name, "up": 1} for n, name in enumerate(names)}
    await den.gm.do("save_content", content={"cards": cards})

    text = (await den.gm.ask("pack_text", format="csv"))["text"]
    assert not [c for row in csv.reader(io.StringIO(text)) for c in row if c[:1] in ("=", "+", "@")]
    workbook = base64.b64decode((await den.gm.ask("pack_text", format="xlsx"))["text"])
    column = load_workbook(io.BytesIO(workbook))["cards"]["A"][-len(names) :]
    assert [(cell.value, cell.data_type) for cell in column] == [(name, "s") for name in names]
    for file in (text, workbook):
        assert await den.load(file) == {"type": "pack_loaded", "entries": 0}


async def test_the_forms_word_for_a_kind_leads_to_the_files(den):
    assert 'The nearest is "templates"' in (await den.load('[creatures.eel]\nname="E"'))["message"]
