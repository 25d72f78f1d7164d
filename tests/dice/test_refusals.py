"""Bad notation is refused before any roll. In each case, `|` marks the spot."""

import pytest

from untold_server.rules.dice import BadDice, parse, parse_typed


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        ("|  ", "empty"),
        ("|fireball", "number or dice"),
        ("3d|", "sides is missing"),
        ("1+|0d8", "no dice"),
        ("2d|0", "no sides"),
        ("2d|-4", "negative"),
        ("2d|1001", "limit is 1,000"),
        ("60d6+|41d4", "limit is 100"),
        ("|1000001", "too large"),
        ("999999*|999999", "too large"),
        ("1d6*|1.5", "whole number"),
        ("1d8 *|", "unfinished"),
        ("2*|(1d8+1", "never closed"),
        ("1d8|)", "never opened"),
        ("1d8|[cold", "never closed"),
        ("(" * 10 + "|(1" + ")" * 11, "10 deep"),
        ("1+" * 100 + "|1", "200 characters"),
        ("1d8/|0", "by zero"),
        ("1d8/|(1d4-2)", "may be zero"),
        ("1d8/|2dF", "may be zero"),
        ("1d8/|(1d4/2)", "may be zero"),
        ("2d8|r2", "ro2 to reroll once, or rr2"),
        ("2d8ro|", "which faces"),
        ("2d8ro|9", "No face"),
        ("2d8ro<|", "missing"),
        ("2d8|rr<=8", "never ends"),
        ("2d8|!>0", "never ends"),
        ("3d1|x", "never ends"),
        ("2d8 |x 2", "ambiguous"),
        ("2d8!|!", "already"),
        ("3d8|kl4", "more dice than are rolled"),
        ("3d8|k0", "keeps no dice"),
        ("3d8|dl3", "leaves none"),
        ("3d8min|9", "at most 8"),
        ("6d6|>4", "Success counting"),
        ("6d6 |\u2265 4", "Success counting"),
        ("1d8 |3", "sign"),
        ("2|(1d8)", "sign"),
        ("1d8|\u00b2", "not dice notation"),
        ("2d20+5 |kh1", "straight after its dice"),
        ("1d8 fire |+ 1d4 cold", "would not be rolled"),
        ("1d8 and 1|d4", "would not be rolled"),
        ("1d20 |adv", "2d20kh1"),
        ("3#|1d20+5", "only dice are in the label"),
        ("1d20+5 |with advantage", r"say 2d20kh1\+5"),
        ("d20 - 1 |stealth at disadvantage", "say 2d20kl1-1"),
        ("1d20+2 |Stealth (adv)", r"say 2d20kh1\+2"),
        ("2d20 |keep highest", "say 2d20kh1"),
        ("4d6 |drop the lowest for strength", "say 4d6dl1"),
        ("4d6+1 |keep best 3", r"say 4d6kh3\+1"),
        ("3d6 |ie6", "say 3d6!"),
        ("3d6 |exploding", "say 3d6!"),
        ("2d6 |reroll 1s", "2d6ro1"),
        ("6d10 |t7", "Success counting"),
    ],
)
def test_a_refusal_names_the_cause_and_points_at_the_spot(marked, cause):
    with pytest.raises(BadDice, match=cause) as refusal:
        parse_typed(marked.replace("|", ""))
    assert refusal.value.at == marked.index("|")


@pytest.mark.parametrize(
    "label",
    [
        "keep watch",
        "keep high ground",
        "drop the rope",
        "press the advantage",
        "take advantage of him",
        "disarm",
        "exploding barrel",
        "# with advantage",
    ],
)
def test_words_that_only_resemble_notation_are_a_label(label):
    assert parse_typed(f"1d20+4 {label}").label == label.removeprefix("# ")


def test_a_stored_pack_keeps_the_dice_that_it_was_saved_with():
    assert parse("2d6 keep highest").bounds == (2, 12)
