"""A note on every screen, journals, speaking as a character, and an entry's picture."""

import pytest

from tests.support.table import MemoryTable
from untold_protocol import limits

PICTURE = "c0ffee" * 5 + "00"


class Room:
    def __init__(self, game="epoch"):
        self.table = MemoryTable(game)
        self.gm, self.spectator = self.table.gm, self.table.spectator
        self.ana, self.ben = self.table.join("Ana"), self.table.join("Ben")


@pytest.fixture
def room():
    made = Room()
    yield made
    made.table.check_replay()


def test_a_note_goes_up_on_every_screen_and_stays_with_the_players(room):
    text = "# Tonight\n> **Come alone**, _with_ 2 * 3 * 4 of old_sea_salt."
    text += f"\n![The seal](picture:{PICTURE})"
    letter = room.gm.do("save_note", title="A letter", text=text)
    assert not room.ana.knows(PICTURE)
    room.gm.do("present_note", note=letter)
    first = room.spectator.view["presented"]
    assert (first["title"], first["text"]) == ("A letter", text)
    words = "Tonight\nCome alone, with 2 * 3 * 4 of old_sea_salt.\n[The seal]"
    assert room.ana.feed[-1]["text"] == f"A letter: {words}"
    assert room.ana.feed[-1]["markdown"] == text

    room.gm.do("present_note", note=letter)
    assert room.ana.view["presented"]["id"] != first["id"]
    assert room.ana.tries("present_note") == "forbidden"
    room.gm.do("present_note")
    assert "presented" not in room.spectator.view
    assert (list(room.ben.view["notes"]), room.spectator.view["notes"]) == ([letter], {})


def test_deleting_a_note_takes_it_down(room):
    letter = room.gm.do("save_note", title="A letter")
    room.gm.do("present_note", note=letter)
    room.gm.do("retire_note", note=letter)
    assert "presented" not in room.ana.view


def test_a_private_page_is_for_its_author_and_the_gm(room):
    heard = len(room.ben.frames), len(room.spectator.frames)
    page = room.ana.do("save_page", title="Doubts", text="Ben lies.")
    assert room.gm.view["journal"] == room.ana.view["journal"] != {}
    assert (len(room.ben.frames), len(room.spectator.frames)) == heard
    assert room.ben.tries("save_page", page=page, title="Mine") == "not_found"
    assert room.ben.tries("retire_page", page=page) == "not_found"
    assert room.gm.tries("save_page", page=page, title="Mine") == "forbidden"
    room.ana.do("retire_page", page=page)
    assert not room.gm.view.get("journal")


def test_any_player_writes_a_shared_page_and_no_words_are_lost(room):
    page = room.ana.do("save_page", title="Loot", text="A ring.", shared=True)
    room.ben.do("save_page", page=page, title="Loot", text="Two rings.", revision=0)
    assert room.ana.tries("save_page", page=page, title="Loot", revision=0) == "edited"
    assert room.ana.view["journal"][page]["text"] == "Two rings."
    assert room.ben.tries("save_page", page=page, title="Loot", shared=False) == "forbidden"
    assert room.ben.tries("retire_page", page=page) == "forbidden"
    assert not room.spectator.knows("Loot")
    room.ana.do("save_page", page=page, title="Loot", shared=False)
    assert not room.ben.view.get("journal")


def test_a_full_journal_is_one_seats_own_and_undo_leaves_it_alone(room, monkeypatch):
    monkeypatch.setattr(limits, "JOURNAL_PAGES", 1)
    room.ana.do("add_character", template="wren")
    page = room.ana.do("save_page", title="One")
    assert room.ana.tries("save_page", title="Two") == "too_many"
    assert room.ben.tries("save_page", title="One") is None
    room.gm.do("undo")
    assert list(room.ana.view["journal"]) == [page]


def test_the_gm_speaks_as_anyone_and_a_player_as_their_own(room):
    chief = room.gm.do("add_character", template="bandit-chief")
    wren = room.ana.do("add_character", template="wren")
    room.gm.do("say", text="Halt.", character=chief)
    room.ana.do("say", text="No.", character=wren)
    assert [item["text"] for item in room.spectator.feed[-2:]] == [
        "Bandit chief: Halt.",
        "Wren: No.",
    ]
    assert room.ana.tries("say", text="I yield.", character=chief) == "forbidden"
    room.gm.do("say", text="Psst.", character=chief, to=room.ana.seat)
    assert room.ana.feed[-1]["text"] == "Bandit chief to Ana: Psst."
    assert not room.ben.knows("Psst")


def test_an_unseen_speaker_is_a_voice_and_a_disguised_one_its_alias(room):
    chief = room.gm.do("add_character", template="bandit-chief", hidden=True)
    room.gm.do("say", text="Turn back.", character=chief)
    assert room.ana.feed[-1]["text"] == "A voice: Turn back."
    assert not room.ana.knows(chief)
    assert room.ana.tries("say", text="Hi.", character=chief) == "not_found"
    room.gm.do("disguise_character", character=chief, alias="A pedlar")
    room.gm.do("hide_character", character=chief, hidden=False)
    room.gm.do("say", text="Buttons?", character=chief)
    assert room.ana.feed[-1]["text"] == "A pedlar: Buttons?"
    assert not room.ana.knows("Bandit chief")


def test_a_creatures_picture_shows_when_it_does_and_never_through_a_disguise(room):
    room.gm.do("set_picture", kind="templates", id="bandit", picture=PICTURE)
    bandit = room.gm.do("add_character", template="bandit", hidden=True)
    room.gm.do("disguise_character", character=bandit, alias="A pedlar")
    room.gm.do("hide_character", character=bandit, hidden=False)
    assert not room.ana.knows(PICTURE)
    room.gm.do("disguise_character", character=bandit)
    assert [each["portrait"] for each in room.ana.view["characters"].values()] == [PICTURE]
    assert room.gm.tries("set_picture", kind="skills", id="arms", picture=PICTURE) == "bad_picture"


def test_a_cards_picture_is_as_secret_as_the_card():
    room = Room("untold")
    room.gm.do("change_settings", settings={"open_sheets": False})
    room.gm.do("save_content", content={"cards": {"dart": {"name": "Dart", "up": 1}}})
    room.gm.do("set_picture", kind="cards", id="dart", picture=PICTURE)
    toa = room.ana.do("add_character", template="toa")
    assert not room.ana.knows(PICTURE)
    room.gm.do("award", character=toa, cards=["dart"])
    assert room.ana.view["cards"]["dart"]["picture"] == PICTURE
    assert not room.ben.knows(PICTURE)
