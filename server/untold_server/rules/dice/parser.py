"""Reads notation by recursive descent.

expression = sum [label]
sum        = product {("+" | "-") product}
product    = factor {("*" | "/") factor}
factor     = ["+" | "-"] (number | pool | "(" sum ")") ["[" tag "]"]
pool       = [number] "d" (number | "%" | "F") {modifier}
"""

import re
from functools import lru_cache

from untold_server.rules.dice import limits
from untold_server.rules.dice.expression import (
    Expression,
    Number,
    Operation,
    Term,
    Wrapped,
)
from untold_server.rules.dice.labels import check_label
from untold_server.rules.dice.modifiers import MODIFIER, read_modifiers
from untold_server.rules.dice.pool import FATE_FACES, Pool
from untold_server.rules.dice.scanner import BadDice, Scanner

_D = r"d(?![^\W\df])(?!f[^\W\dkdrmex])"
"""The d of `2d6` and `4dF`, but not of "2 damage"."""
_TIMES = r"[*/]|x(?= *[-\d(]| *d[\d%f ])"
_NOT_A_LABEL = rf"[\d)\[\]<>=≤≥%^.,]|\((?![^\W\d])|{MODIFIER}"
_MORE_NOTATION = re.compile(r"[-+*/] *\d|(?<![^\W\d])d[\d%]")


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    """Raises `BadDice` for what is malformed, ambiguous, endless or too large."""
    if len(text) > limits.MAX_CHARACTERS:
        message = f"That is too long: the limit is {limits.MAX_CHARACTERS} characters."
        raise BadDice(message, limits.MAX_CHARACTERS)
    return _Parser(text).expression()


def parse_typed(text: str) -> Expression:
    """As `parse`, and a label must not read as notation. Stored packs are not held to that."""
    expression, parser = parse(text), _Parser(text)
    parser.sum()
    check_label(parser.plain, parser.at)
    return expression


class _Parser(Scanner):
    dice = 0
    brackets = 0

    def expression(self) -> Expression:
        if not self.rest:
            raise BadDice("The roll is empty: say what to roll, such as 1d20+5.", 0)
        return Expression(self.sum(), self.label())

    def sum(self) -> Term:
        term = self.product()
        while symbol := self.take(r"[-+]"):
            term = self.operation(term, symbol, self.at, self.product())
        return term

    def product(self) -> Term:
        term = self.factor()
        while symbol := self.take(_TIMES):
            term = self.operation(term, symbol.replace("x", "*"), self.at, self.factor())
        return term

    def operation(self, left: Term, symbol: str, right_at: int, right: Term) -> Operation:
        low, high = right.bounds
        if symbol == "/" and low == high == 0:
            raise BadDice("That would divide by zero.", right_at)
        if symbol == "/" and low <= 0 <= high:
            raise BadDice("This divisor may be zero, and nothing divides by zero.", right_at)
        operation = Operation(left, symbol, right)
        if max(map(abs, operation.bounds)) > limits.MAX_TOTAL:
            raise BadDice(f"The total may be too large: over {limits.MAX_TOTAL:,}.", right_at)
        return operation

    def factor(self) -> Term:
        negative = self.take(r"[-+]") == "-"
        term = self.bracket() if self.sees(r"\(") else self.number_or_pool()
        if self.sees(r"\["):
            term = Wrapped(term, after=f"[{self.tag()}]")
        return Wrapped(term, before="-") if negative else term

    def bracket(self) -> Term:
        start = self.at
        self.brackets += 1
        if self.brackets > limits.MAX_BRACKETS:
            raise self.fault(f"Brackets go at most {limits.MAX_BRACKETS} deep.")
        self.take(r"\(")
        inner = self.sum()
        if not self.take(r"\)"):
            raise self.stray() if self.rest else BadDice("This bracket is never closed.", start)
        self.brackets -= 1
        return Wrapped(inner, "(", ")")

    def tag(self) -> str:
        start, end = self.at, self.plain.find("]", self.at)
        if end < 0:
            raise self.fault("This square bracket is never closed.")
        self.take(r"[^\]]*\]")
        return " ".join(self.typed[start + 1 : end].split())

    def number_or_pool(self) -> Term:
        start = self.at
        number = self.number()
        if self.take(_D):
            return self.pool(1 if number is None else number, start)
        if number is None:
            unfinished = "The roll is unfinished: a number or dice should follow."
            raise self.fault("A number or dice, such as 2d6, go here." if self.rest else unfinished)
        if number > limits.MAX_NUMBER:
            raise BadDice(f"That number is too large: the limit is {limits.MAX_NUMBER:,}.", start)
        return Number(number)

    def pool(self, count: int, start: int) -> Pool:
        self.dice += count
        if count == 0:
            raise BadDice("That rolls no dice.", start)
        if self.dice > limits.MAX_DICE:
            raise BadDice(f"That is too many dice: the limit is {limits.MAX_DICE}.", start)
        return read_modifiers(self, Pool(count, self.faces()))

    def faces(self) -> range:
        start = self.at
        if self.take("f"):
            return FATE_FACES
        if self.sees(r"- *\d"):
            raise self.fault("A die cannot have negative sides.")
        sides = 100 if self.take("%") else self.number()
        if sides is None:
            raise self.fault("The number of sides is missing, as in 2d6.")
        if sides == 0:
            raise BadDice("A die with no sides cannot be rolled.", start)
        if sides > limits.MAX_SIDES:
            raise BadDice(f"That is too many sides: the limit is {limits.MAX_SIDES:,}.", start)
        return range(1, sides + 1)

    def label(self) -> str:
        """Words after the notation. Without a #, they must not look like more of it."""
        if self.rest and not self.take("#"):
            if not self.after_space or self.sees(_NOT_A_LABEL):
                raise self.stray()
            if more := _MORE_NOTATION.search(self.rest):
                message = "This would not be rolled. Put words in [brackets], or last, after a #."
                raise BadDice(message, self.at + more.start())
            if self.sees(r"(adv|dis|(dis)?advantage) *$"):
                raise self.fault("For advantage say 2d20kh1, and for disadvantage 2d20kl1.")
        return " ".join(self.typed[self.at :].split())

    def stray(self) -> BadDice:
        if self.sees(r"[<>=≤≥]|c[sf][\d<>=]"):
            return self.fault("Success counting is not supported: roll the dice and read them off.")
        if self.sees(r"\)"):
            return self.fault("This bracket was never opened.")
        if self.sees(r"[\d(]"):
            return self.fault("A sign such as + or * is missing here. Or put a # before a label.")
        if self.sees(MODIFIER):
            return self.fault("A modifier goes straight after its dice, as in 2d20kh1+5.")
        return self.fault("This is not dice notation. Put a # before a label.")
