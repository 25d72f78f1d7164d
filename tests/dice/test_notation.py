"""What each piece of notation comes to, given the faces."""

import pytest

from untold_server.rules.dice import parse
from untold_server.rules.dice.limits import MAX_EXTRA_DICE


def roll(text, *faces):
    waiting = list(faces)
    result = parse(text).roll(lambda sides: waiting.pop(0))
    assert not waiting
    return result


def shown(result):
    dice = [die for part in result.parts for die in part.dice]
    return " ".join(f"~{die.face}" if die.dropped else str(die.face) for die in dice)


@pytest.mark.parametrize(
    ("text", "faces", "total", "dice"),
    [
        ("12", [], 12, ""),
        ("d12", [9], 9, "9"),
        ("3d8+2-1d4", [1, 2, 8, 3], 10, "1 2 8 3"),
        ("-1d4+1", [3], -2, "3"),
        ("1d8+-2", [3], 1, "3"),
        ("d%", [100], 100, "100"),
        ("3dF", [1, 2, 3], 0, "-1 0 1"),
        ("2+1d4*3", [2], 8, "2"),
        ("(2+1d4)*3", [2], 12, "2"),
        ("10-(1d4+1)", [2], 7, "2"),
        ("12/2/3", [], 2, ""),
        ("1d10/4", [7], 1, "7"),
        ("(1d4-6)/2", [1], -3, "1"),
        ("3d10kh", [4, 9, 2], 9, "~4 9 ~2"),
        ("3d10k2", [4, 9, 2], 13, "4 9 ~2"),
        ("3d10kl2", [4, 9, 2], 6, "4 ~9 2"),
        ("3d10d1", [4, 4, 9], 13, "~4 4 9"),
        ("3d10ph1", [4, 9, 2], 6, "4 ~9 2"),
        ("3d10kh2kl1", [4, 9, 2], 4, "4 ~9 ~2"),
        ("2d8min3", [1, 5], 8, "~1 3 5"),
        ("2d8ma4", [1, 5], 5, "1 ~5 4"),
        ("2d8ro<3", [2, 3, 1], 4, "~2 1 3"),
        ("2d8rr<=2", [2, 3, 1, 7], 10, "~2 ~1 7 3"),
        ("2d4!", [4, 1, 4, 2], 11, "4 4 2 1"),
        ("1d10e>=9", [9, 10, 1], 20, "9 10 1"),
        ("2d4!kh1", [4, 1, 2], 4, "4 ~2 ~1"),
        ("2d4xkh1", [4, 1, 2], 4, "4 ~2 ~1"),
        ("1d4!+1d6", [4, 1, 6], 11, "4 1 6"),
    ],
)
def test_a_roll_shows_every_die_and_adds_those_that_count(text, faces, total, dice):
    result = roll(text, *faces)
    assert (result.total, shown(result)) == (total, dice)


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("  4 D 6 K H 3  ", "4d6kh3"),
        ("2df", "2dF"),
        ("1d20\u00a0\u2212\u202f2", "1d20-2"),
        ("1d20 \u2013 2", "1d20-2"),
        ("(1d4 + 1) \u00d7 2 \u00f7 3", "(1d4+1)*2/3"),
        ("(1d4+1) x 2", "(1d4+1)*2"),
        ("2x1d8", "2*1d8"),
        ("2d6 ro \u2264 2", "2d6ro<=2"),
        ("\uff12\uff24\uff16\uff0b\uff11", "2d6+1"),
        ("\u0662d\u0666", "2d6"),
        ("\ufeff2d6\u200b+1\r\n", "2d6+1"),
        ("5d8e8", "5d8!"),
        ("1d6 [ Fire ] + 2 [Rage]", "1d6[Fire]+2[Rage]"),
    ],
)
def test_case_spacing_and_typography_do_not_matter(typed, tidy):
    assert (parse(typed).text, parse(typed).label) == (tidy, "")


@pytest.mark.parametrize(
    "label",
    ["Dex", "damage", "knowledge", "extra push", "max damage", "to hit AC 15", "(Sneak)", "隠密"],
)
@pytest.mark.parametrize("notation", ["1d20", "1d20+3"])
def test_words_after_a_roll_are_its_label(notation, label):
    expression = parse(f"{notation} {label}")
    assert (expression.text, expression.label) == (notation, label)


def test_anything_after_a_hash_is_a_label():
    assert roll("1d6#2nd try, +1d4 <b>", 3).label == "2nd try, +1d4 <b>"


def test_each_addend_is_a_part_of_the_sum():
    result = roll("1d6[fire] - 2d4 + 3", 5, 1, 2)
    assert [(part.label, part.value) for part in result.parts] == [
        ("1d6[fire]", 5),
        ("2d4", -3),
        ("Modifier", 3),
    ]


def test_explosions_stop_at_the_cap_however_lucky_the_dice():
    assert parse("1d6!+1d6!").roll(lambda sides: sides).total == 6 * (2 + MAX_EXTRA_DICE)


def test_a_reroll_that_reaches_the_cap_still_ends_on_a_face_that_may_stand():
    assert parse("1d20rr<20").roll(lambda sides: 1).total == 20


def test_the_limits_themselves_are_allowed():
    assert parse("100d1000").bounds == (100, 100_000)
    assert parse("(" * 10 + "1" + ")" * 10).bounds == (1, 1)
    assert parse("1+" * 99 + "10").bounds == (109, 109)
