"""Odds as a viewer is given them, and as the referee gives them over every fall of the dice."""

import json
from collections import Counter
from contextlib import suppress

import pytest

from tests.support.table import as_json
from untold_server.rules.table.refusal import Refused


def odds_of(sitter, command):
    referee = sitter.table.referee
    parsed = referee.parse(json.dumps(command).encode())
    return as_json(referee.odds(sitter.table.state, sitter.viewer, parsed))


def odds_or_refusal(sitter, command):
    try:
        return odds_of(sitter, command)
    except Refused as refused:
        return refused.code, refused.message


class Odometer:
    """Dice that fall in each possible way in turn."""

    def __init__(self):
        self.dice, self.rolled = [], 0

    def roll(self, sides, who=""):
        if self.rolled == len(self.dice):
            self.dice.append([1, sides])
        self.rolled += 1
        return self.dice[self.rolled - 1][0]

    def new_id(self, purpose=""):
        return "0" * 12

    def falls(self, play):
        """What `play` gives for each fall, with that fall's chance."""
        while True:
            self.rolled, chance = 0, 1.0
            result = play(self)
            for _, sides in self.dice:
                chance /= sides
            yield result, chance
            while self.dice and self.dice[-1][0] == self.dice[-1][1]:
                self.dice.pop()
            if not self.dice:
                return
            self.dice[-1][0] += 1


def counted(sitter, command, most):
    """By target: `odds`, `damage` and `fells`. None if a trigger or a prompt comes into it, or
    the dice can fall in more than `most` ways."""
    table, found = sitter.table, {name: Counter() for name in ("odds", "damage", "fells")}
    parsed = table.referee.parse(json.dumps(command).encode())
    before = table.state.play.game.sheets

    def play(dice):
        return table.referee.rule(table.state, sitter.viewer, parsed, dice, table.now_ms)

    for (entry, state), chance in Odometer().falls(play):
        events = as_json(entry.events)
        kinds = {event["type"] for event in events}
        waits = "attack_declared" in kinds and "attack_closed" not in kinds
        if waits or chance * most < 1 or kinds & {"trigger_fired", "prompt_opened", "attack_begun"}:
            return None
        for event in events:
            with suppress(KeyError):
                hit = event["hit"] if "hit" in event else event["outcome"].get("success", False)
                found["odds"][event.get("target", "")] += chance * hit
            if event["type"] == "damaged":
                found["damage"][event["character"]] += chance * event["amount"]
        for key, sheet in before.items():
            found["fells"][key] += chance * (
                _is_down(state.play.game.sheets[key]) > _is_down(sheet)
            )
    return found


def assert_agree(given, count):
    assert len(given["odds"]) == len(count["odds"])
    for target, chance in given["odds"].items():
        # An area that meets no Ward has one roll for all.
        assert chance == pytest.approx(count["odds"].get(target, count["odds"][""]))
        for name in ("damage", "fells") if target else ():
            assert given.get(name, {}).get(target, 0) == pytest.approx(count[name][target]), name


def _is_down(sheet):
    return sheet.down if hasattr(sheet, "vigor") else bool(sheet.fate)
