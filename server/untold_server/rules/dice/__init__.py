"""Dice notation, such as `4d6kh3 + 2`. All that can go wrong does so in `parse`, before a roll."""

from untold_server.rules.dice.expression import Expression
from untold_server.rules.dice.parser import parse, parse_typed
from untold_server.rules.dice.scanner import BadDice

__all__ = ["BadDice", "Expression", "parse", "parse_typed"]
