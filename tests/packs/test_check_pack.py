"""`untold-table check-pack`, and the starter packs that it builds on."""

import pytest

from untold_server.cli import app
from untold_server.packs import starter_pack
from untold_server.rules.pack_file import write_pack
from untold_server.rules.registry import REFEREES


@pytest.fixture
def check(tmp_path, capsys):
    def run(text, encoding="utf-8"):
        file = tmp_path / "pack.toml"
        file.write_text(text, encoding=encoding)
        with pytest.raises(SystemExit) as ended:
            app(["check-pack", str(file)])
        return ended.value.code, capsys.readouterr().out

    return run


@pytest.mark.parametrize("language", ["toml", "json"])
@pytest.mark.parametrize("game", REFEREES)
def test_a_downloaded_starter_pack_is_good_and_reads_back_the_same(check, game, language):
    pack = starter_pack(game)
    text = write_pack(pack, language)
    assert REFEREES[game].read_pack(text.encode()) == pack
    code, said = check(text, "utf-16")
    assert code == 0
    assert f"templates: {len(pack.templates)}" in said


def test_a_pack_may_lean_on_the_starter_content(check):
    code, said = check('game = "untold"\n[scenes.pit]\nname = "Pit"\ncast = [{template = "Ghoul"}]')
    assert (code, said.splitlines()[1:]) == (0, ["  scenes: 1"])


def test_a_fault_is_given_with_its_place_and_the_nearest_name(check):
    code, said = check('game = "untold"\n[scenes.pit]\nname = "Pit"\ncast = [{template = "goul"}]')
    assert code == 1
    assert 'scenes.pit.cast[0].template (line 4): Unknown template "goul"' in said
    assert 'The nearest is "ghoul"' in said


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('game = "epock"', 'The nearest is "epoch"'),
        ('gmae = "epoch"', 'The nearest is "game"'),
        ('name = "Mine"', "game: This is missing"),
    ],
)
def test_a_pack_must_name_its_game(check, text, cause):
    code, said = check(text)
    assert code == 1
    assert cause in said


def test_a_file_that_cannot_be_opened_is_named(tmp_path):
    with pytest.raises(SystemExit, match=r"Cannot read .*gone\.toml"):
        app(["check-pack", str(tmp_path / "gone.toml")])
