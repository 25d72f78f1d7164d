"""Labels that were meant as notation, and would leave a wrong total if they were let through."""

import re

from untold_server.rules.dice.scanner import BadDice

_DICE = re.compile(r"(?<![^\W\d])\d*d(?:\d|%|f\b)")
_EDGE = r"(?P<worse>dis(?:adv(?:antage)?)?)|adv(?:antage)?"
_ADVANTAGE = re.compile(
    rf"(?:(?P<plainly>^|\b(?:with|at) +|\bw/ *)|(?<!the )(?<!an ))\b(?:{_EDGE})\b"
    r"(?(plainly)(?! +of\b)|\W*$)"
)
_SELECTION = re.compile(
    r"\b(?P<verb>keep|take|drop)(?:ing|ping)? +(?:the +)?(?P<before>\d+ +)?"
    r"(?P<end>highest|lowest|best|worst|(?:high|low)(?:er)?(?= *(?:\d|$)))\b *(?P<after>\d+)?"
)
_HINTS = {
    r"ie\d*\b|explod(?:e|es|ing)(?: +on)? *(?:\d|$)": "To explode dice, say {pool}!.",
    r"ir\d|re-?roll(?:ing)? +(?:\d|ones\b)": "To reroll a 1, say {pool}ro1 or {pool}rr1.",
    r"(?:keep|drop) +\d": "To keep or drop dice, say {pool}kh1 or {pool}dl1.",
    r"[tf]\d+\b": "Success counting is not supported: roll the dice and read them off.",
}
_POOL = re.compile(r"(\d*)d(\d+|%|f)")


def check_label(plain: str, start: int) -> None:
    """`plain` is a whole roll, whose label, or the # before it, begins at `start`."""
    notation, label = plain[:start].replace(" ", ""), plain[start:].rstrip()
    pool = _POOL.search(notation)
    if pool is None:
        if dice := _DICE.search(label):
            message = "The only dice are in the label. Put them first, and roll once at a time."
            raise BadDice(message, start + dice.start())
    elif not label.startswith("#") and (hint := _hint(label, pool)):
        raise BadDice(f"{hint} Or put a # before a label.", start)


def _hint(label: str, pool: re.Match[str]) -> str | None:
    def instead(dice: str) -> str:
        return f"{pool.string[: pool.start()]}{dice}{pool.string[pool.end() :]}"

    if found := _ADVANTAGE.search(label):
        wish, keep = ("disadvantage", "kl1") if found["worse"] else ("advantage", "kh1")
        return f"For {wish}, say {instead(f'2d{pool[2]}{keep}')}."
    if found := _SELECTION.search(label):
        verb = "drop" if found["verb"] == "drop" else "keep"
        end = "h" if found["end"].startswith(("high", "best")) else "l"
        count = int(found["before"] or found["after"] or 1)
        return f"To {verb} dice, say {instead(f'{pool[0]}{verb[0]}{end}{count}')}."
    hints = (hint for words, hint in _HINTS.items() if re.match(words, label))
    return next((hint.format(pool=pool[0]) for hint in hints), None)
