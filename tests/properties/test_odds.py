"""Odds are what the referee does over every fall of the dice, and use no secret number."""

from contextlib import suppress

from tests.support.odds import assert_agree, counted, odds_of, odds_or_refusal
from tests.support.random_play import RandomPlay, completed
from untold_server.rules.table.refusal import Refused

ROLLED = ("act", "play_card")
CASES = {"epoch": 4, "untold": 2}
MOST_WAYS = 800


def without_triggers(pack):
    kinds = ("cards", "conditions", "features", "items")
    return {
        kind: {key: e | {"triggers": []} for key, e in pack[kind].items() if "triggers" in e}
        for kind in kinds
        if kind in pack
    }


def any_attack(gm, random):
    """By anyone on anyone, whoever's turn it is."""
    cast = {key: each for key, each in gm.view["characters"].items() if not each.get("offstage")}
    actor, target = random.sample(list(cast), 2)
    sheet, aim = cast[actor]["sheet"], {"character": actor, "target": target, "waive": True}
    if "deck" in sheet:
        cards = [c for c in sheet["deck"] + sheet["hand"] if "roll" in gm.view["cards"][c]]
        card = random.choice(cards or ["none"])
        boost = random.randrange(3) * ("boost" in gm.view["cards"].get(card, ()))
        return {"type": "play_card", "card": card, "boost": boost, **aim}
    actions = ["attack", "shove", *(each["id"] for each in sheet["actions"])]
    return {"type": "act", "action": random.choice(actions), "free": True, **aim}


def test_odds_equal_a_count_of_every_way_that_the_dice_can_fall(game, seed):
    play, checked = RandomPlay(game, seed), 0
    gm = play.gm
    gm.do("save_content", content=without_triggers(gm.view["pack"]))
    play.play(30)
    for key in gm.view["characters"] if game == "untold" else ():
        gm.do("always_pass", character=key, on=True)
    for _ in range(60):
        command = any_attack(gm, play.random)
        with suppress(Refused):
            given = odds_of(gm, command)
            count = "roll" in given and given["odds"] and counted(gm, command, MOST_WAYS)
            if count:
                assert_agree(given, count)
                checked += 1
                gm.send(command)
        if checked == CASES[game]:
            return
    raise AssertionError(f"Only {checked} could be counted.")


def with_other_numbers(foe, random):
    """Each game refuses the other's."""
    amount = random.randint(1, 9)
    return [
        {"type": "edit_sheet", "character": foe, "ward": 5 + amount, "max_vigor": 60 + amount},
        {"type": "edit_sheet", "character": foe, "vigor": 60 + amount},
        *(
            {"type": "set_number", "character": foe, "number": number, "value": amount}
            for number in ("vit", "body_def", "mind_def", "soul_def")
        ),
    ]


def moves(player, random):
    """Each option, unaimed and aimed, and an attack that may be out of turn."""
    for option in player.view["options"]:
        if option["command"]["type"] in ROLLED:
            yield from (option["command"], completed(option, player.view, random))
    for key, each in player.view["characters"].items():
        if each.get("mine") and "vigor" in each:
            yield {"type": "act", "character": key, "action": "attack"}
        elif each.get("mine"):
            for card in each["sheet"]["deck"]:
                yield {"type": "play_card", "character": key, "card": card}


def test_changing_a_secret_number_changes_no_players_odds(game, seed):
    play, hidden_from_them, changed = RandomPlay(game, seed), 0, 0
    gm = play.gm
    for _ in range(5):
        play.play(10)
        asked = [(each, command) for each in play.players for command in moves(each, play.random)]

        def answers(asked=asked, sitter=None):
            return [odds_or_refusal(sitter or player, command) for player, command in asked]

        before, known = answers(), answers(sitter=gm)
        for key, each in list(gm.view["characters"].items()):
            played = each.get("owner") or each.get("lent_to")
            if each["side"] != "party" and not played and each.get("vigor") != 0:
                for command in with_other_numbers(key, play.random):
                    with suppress(Refused):
                        gm.send(command)
        assert answers() == before
        hidden_from_them += any("unknown" in each for each in before)
        changed += answers(sitter=gm) != known
    assert hidden_from_them
    assert changed
