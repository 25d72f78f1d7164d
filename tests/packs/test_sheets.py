"""A collection in a spreadsheet, as people really save one."""

import csv
import io
import zipfile

import pytest
from openpyxl import Workbook

from untold_protocol.sheets import Correction
from untold_protocol.untold.pack import Card, Damage, Heal, OpposedRoll
from untold_server.cli import app
from untold_server.cli.check_pack import read
from untold_server.live.packs.reading import read_sheets
from untold_server.packs import starter_pack
from untold_server.rules.pack_file import BadPack
from untold_server.rules.pack_file.sheets.columns import layouts_of
from untold_server.rules.pack_file.sheets.grid import read_csv, write_csv
from untold_server.rules.pack_file.sheets.writing import rows_of
from untold_server.rules.registry import REFEREES

HEADER = ["Name", "Power Type", "UP", "Action", "Range", "Hot Swap", "MAG", "Attack", "Defence"]
ROWS = [
    [*HEADER, "Text"],
    ["Névé", "Damaging", 3, "Standard", "Near", "no", 6, "Mind", "Body", 'Cold; "dry",\nwhite.'],
    ["Heron’s Tea", "Healing", 2, "Full", "Touch", "yes", 4, "", "", ""],
]
CARDS = {
    "névé": Card(
        name="Névé",
        text='Cold; "dry",\nwhite.',
        power="damaging",
        up=3,
        action="standard",
        range="near",
        roll=OpposedRoll("mind", "body"),
        effects=(Damage(mag=6),),
    ),
    "herons-tea": Card(
        name="Heron’s Tea",
        power="healing",
        up=2,
        action="full",
        range="touch",
        hot=True,
        effects=(Heal(mag=4),),
    ),
}


def as_csv(rows, separator=",", encoding="utf-8"):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    return file.getvalue().encode(encoding)


def as_xlsx(**worksheets):
    book, file = Workbook(), io.BytesIO()
    for name, rows in worksheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def as_ods(rows):
    def cell(value):
        if isinstance(value, int):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        lines = "".join(f"<text:p>{line}</text:p>" for line in value.split("\n"))
        return f'<table:table-cell office:value-type="string">{lines}</table:table-cell>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        package.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        package.writestr(
            "content.xml",
            f'<office:spreadsheet><table:table table:name="Mine">{body}</table:table>'
            "</office:spreadsheet>",
        )
    return file.getvalue()


def edited(row, column, value):
    rows = [list(each) for each in ROWS]
    rows[row - 1][ROWS[0].index(column)] = value
    return as_csv(rows)


def faults_in(data, game="untold"):
    with pytest.raises(BadPack) as raised:
        read(data, game)
    return [str(fault) for fault in raised.value.faults]


SAVED_AS = {
    "commas": lambda: as_csv(ROWS),
    "semicolons in Windows-1252": lambda: as_csv(ROWS, ";", "cp1252"),
    "tabs in UTF-16": lambda: as_csv(ROWS, "\t", "utf-16"),
    "Excel's hint": lambda: b"sep=;\r\n" + as_csv(ROWS, ";"),
    "a title, with commas": lambda: as_csv([["Cards, mine, all"], [], *ROWS], ";"),
    "empty rows": lambda: as_csv([[], ROWS[0], [""] * 10, ROWS[1], [], ROWS[2], [" "]]),
    "a repeated header": lambda: as_csv([*ROWS[:2], ROWS[0], ROWS[2]]),
    "columns reversed": lambda: as_csv([row[::-1] for row in ROWS]),
    "shouted": lambda: as_csv([[f" {h.upper().replace(' ', '_')} " for h in ROWS[0]], *ROWS[1:]]),
    "a decimal comma": lambda: edited(3, "MAG", "4,0"),
    "a fenced table": lambda: as_csv([["```"], ROWS[0], [":---"] * 10, *ROWS[1:], ["```"]], "|"),
    "a total": lambda: as_csv([*ROWS, ["Total", "", 5]]),
    "an exponent": lambda: edited(2, "UP", "3.00E+00"),
    "a unit": lambda: edited(2, "UP", "3 UP"),
    "a tick": lambda: edited(3, "Hot Swap", "x"),
    "a dash for nothing": lambda: edited(3, "Attack", "—"),
    "American spelling": lambda: edited(1, "Defence", "Defense"),
    "a pack's own key": lambda: edited(1, "Attack", "roll.attack"),
    "xlsx": lambda: as_xlsx(Notes=[["Bought in May"]], Mine=[["My cards"], [], *ROWS]),
    "ods": lambda: as_ods(ROWS),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_a_sheet_gives_the_same_cards_however_it_was_saved(save):
    assert read(save()).pack.cards == CARDS


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (edited(2, "Range", "Naer"), 'Row 2, column E (Range): Unknown choice "Naer". The nearest'),
        (edited(3, "MAG", "lots"), 'Row 3, column G (MAG): Expected a whole number, not "lots"'),
        (edited(3, "MAG", "1.000"), 'Row 3, column G (MAG): "1.000" could be 1000'),
        (edited(3, "UP", ""), "Row 3, column C (UP): A card costs at least 1 UP."),
        (edited(2, "Defence", ""), "Row 2, column I (Defence): This is missing."),
        (edited(3, "Name", "névé"), "Row 3, column A (Name): Row 2 has the same name."),
        (edited(3, "Name", ""), "Row 3, column A (Name): This is missing."),
        (edited(1, "Name", "Nom"), "Row 1: No column is headed Name. The header seems to be: Nom,"),
        (b"Name,UP,UP\nA,1,2", "Column C (UP): An earlier column holds the same."),
        (b"Name,UP,Text\nA,1,Hot, then cold", "Row 2: It has more cells than the header."),
        (b'Name,UP\nA,1\n"B,2\nC,3', "Row 3: A cell opens with a quotation mark"),
        (b"Name,UP\nA\0B,12", "This is not a text file"),
        (b"Name,UP\n", "Row 1: There are no rows under the header."),
        (b"Name,UP\n" + b"A,1\n" * 10_000, "A sheet may fill 10,000 rows"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_fault_is_named_by_its_row_and_column(data, fault):
    assert faults_in(data)[0].startswith(fault)


def test_a_workbook_that_is_cut_short_or_endless_is_refused():
    assert "cut short" in faults_in(as_xlsx(Mine=ROWS)[:-200])[0]
    book, file = Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = "Name"
    book.save(file)
    assert "10,000 rows and 200 columns" in faults_in(file.getvalue())[0]


def test_nothing_is_left_out_in_silence():
    rows = "Name\tType\tUP\tMAG\tCopies\t\nMask\tDominion\t2\t5\t3\tlent to Ana"
    assert read(rows.encode()).remarks == (
        "Column E (Copies) is not understood, and is left out.",
        "Column F is not understood, and is left out.",
        "Row 2, column D (MAG): It is left out. Only a Damaging or Healing row's MAG makes an "
        "effect.",
    )


def test_pasted_text_keeps_its_own_quotation_marks():
    rows = 'Name\tUP\tText\nHush\t1\t"Run," she said.'
    assert read(rows.encode()).pack.cards["hush"].text == '"Run," she said.'


def test_creatures_have_a_column_for_each_attribute_and_a_list_of_gear():
    rows = 'Creature,Vigor,Ward,Brawn,Stealth,Gear\nEel,6,11,-1,+3,"Knife, Salve x2"'
    eel = read(rows.encode()).pack.templates["eel"]
    assert (eel.vigor, eel.attributes, eel.skills) == (6, {"brawn": -1}, {"stealth": 3})
    assert eel.items == {"knife": 1, "salve": 2}


def test_an_actions_damage_waits_on_its_trial_and_a_weapons_range_is_its_own():
    rows = "Name;AP;Target;Skill;Against;Damage\nJab;1;enemy;Arms;Ward;1d4"
    [damage] = read(rows.encode()).pack.actions["jab"].effects
    assert (damage.dice, damage.when) == ("1d4", "success")
    rows = "Item;Attribute;Ranged;Range\nDart;Grace;yes;30 ft"
    assert read(rows.encode()).pack.items["dart"].weapon.range_ft == 30


def test_the_kind_follows_a_worksheets_everyday_name_or_else_what_its_rows_can_be():
    weapons = [["Name", "Damage", "Attribute", "Cost"], ["Boat hook", "1d8", "Brawn", 2]]
    book = as_xlsx(Sheet1=weapons, Loot=[["Name"], ["Pearl"]], NPCs=[["Name"], ["Ferryman"]])
    pack = read(book, "epoch").pack
    assert (list(pack.items), list(pack.templates)) == (["boat-hook", "pearl"], ["ferryman"])


def test_the_gm_corrects_columns_and_cells_and_skips_rows():
    grid = read_csv("Nom,Prix,Notes\nA,1,a\nB,free,b\nTotal,,", ",")
    correction = Correction(
        columns={"A": "name", "B": "up", "C": ""},
        cells={3: {"B": "2"}},
        skip=(4,),
        fill={"open": "yes"},
    )
    game, ours = REFEREES["untold"].game, starter_pack("untold")
    reading = read_sheets([grid], game, ours, "refuse", {"": correction}).insist()
    assert reading.pack.cards == {
        "a": Card(name="A", up=1, open=True),
        "b": Card(name="B", up=2, open=True),
    }
    assert not any("Column" in remark for remark in reading.remarks)


@pytest.mark.parametrize("game", REFEREES)
def test_every_kind_of_starter_entry_reads_back_from_its_own_sheet(game):
    pack = starter_pack(game)
    for kind, layout in layouts_of(pack, {}).items():
        grid = read_csv(write_csv(rows_of(pack, layout)).lstrip("\ufeff"), ",")
        if getattr(pack, kind):
            reading = read_sheets([grid], REFEREES[game].game, pack, "keep", {"": Correction(kind)})
            assert (getattr(reading.insist().pack, kind), reading.remarks) == (
                getattr(pack, kind),
                (),
            )


def test_the_command_line_tells_the_game_from_the_header_or_asks(tmp_path, capsys):
    def check(data, *flags):
        (tmp_path / "sheet").write_bytes(data)
        with pytest.raises(SystemExit) as ended:
            app(["check-pack", str(tmp_path / "sheet"), *flags])
        return ended.value.code, capsys.readouterr().out

    code, said = check(as_csv(ROWS))
    assert (code, said.endswith("is a good sheet for untold.\n  cards: 2\n")) == (0, True)
    assert "--game epoch or --game untold" in check(b"Name,Text\nWave,Hello")[1]
    assert "actions: 1" in check(b"Name,Text\nWave,Hello", "--game", "Epoch")[1]
    assert "read as a sheet for untold" in check(edited(2, "UP", "lots"))[1]
