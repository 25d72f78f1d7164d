"""Reads what may follow a pool of dice: `kh3`, `dl1`, `ro<=2`, `rr1`, `!`, `min2`."""

from dataclasses import replace

from untold_server.rules.dice.pool import (
    Clamp,
    Drop,
    Explode,
    Keep,
    Modifier,
    Pool,
    Reroll,
)
from untold_server.rules.dice.scanner import BadDice, Scanner

_WORD = r"(?:[kdp](?: *[hl])?|r(?: *[or])?|(?:min?|max?)(?! +[^\W\d])|[ex])"
MODIFIER = rf"!|{_WORD}(?![^\W\d])"
"""A modifier that stands alone, and so is not the start of a label such as "dex"."""
_RUN_ON = rf"{_WORD}(?={_WORD}+(?![^\W\d]))"
_COMPARISON = r"[<>] *=|[<>=≤≥]"
_SPELLINGS = {"≤": "<=", "≥": ">=", "=": ""}


def read_modifiers(scanner: Scanner, pool: Pool) -> Pool:
    while True:
        start = scanner.at
        word = scanner.take(MODIFIER) or ("" if scanner.after_space else scanner.take(_RUN_ON))
        if not word:
            return pool
        modifier = _modifier(scanner, word, pool, start)
        if any(_kind(earlier) == _kind(modifier) for earlier in pool.modifiers):
            raise BadDice("These dice already have a modifier of that kind.", start)
        pool = replace(pool, modifiers=(*pool.modifiers, modifier))


def _kind(modifier: Modifier) -> str:
    """Its letters: `kh` and `kl` may be combined, but neither may be repeated."""
    return modifier.text.rstrip("<>=0123456789")


def _modifier(scanner: Scanner, word: str, pool: Pool, start: int) -> Modifier:
    match word[0]:
        case "k" | "d" | "p":
            return _selection(scanner, word, pool, start)
        case "r":
            return _reroll(scanner, word, pool.faces, start)
        case "m":
            return _clamp(scanner, word, pool.faces)
        case _:
            return _explosion(scanner, word, pool.faces, start)


def _selection(scanner: Scanner, word: str, pool: Pool, start: int) -> Keep | Drop:
    count = scanner.number()
    if count is None and word in ("d", "p"):
        raise scanner.fault("Say how many dice to drop, as in dl1.")
    count = 1 if count is None else count
    rolled = pool.reach.fewest
    if word[0] != "k":
        if count >= rolled:
            raise BadDice(f"That drops {count} of {rolled} dice, which leaves none.", start)
        return Drop(f"{'dh' if word[-1] == 'h' else 'dl'}{count}", count, word[-1] == "h")
    if count == 0:
        raise BadDice("That keeps no dice.", start)
    if count > rolled:
        raise BadDice(f"That keeps more dice than are rolled: {count} of {rolled}.", start)
    return Keep(f"{'kl' if word == 'kl' else 'kh'}{count}", count, word != "kl")


def _reroll(scanner: Scanner, word: str, faces: range, start: int) -> Reroll:
    text, on = _condition(scanner, faces)
    if word == "r":
        which = text or "1"
        raise BadDice(
            f"Rerolling is ambiguous: say ro{which} to reroll once, or rr{which} to keep on.", start
        )
    if not text:
        raise scanner.fault(f"Say which faces to reroll, as in {word}1 or {word}<=2.")
    if word == "rr" and on == faces:
        raise BadDice("Every face would be rerolled, so the roll never ends.", start)
    return Reroll(word + text, on, once=word == "ro")


def _explosion(scanner: Scanner, word: str, faces: range, start: int) -> Explode:
    if word == "x" and scanner.sees(r"[\d(]"):
        raise BadDice("This x is ambiguous: say * to multiply, or ! to explode.", start)
    text, on = _condition(scanner, faces)
    on = on or faces[-1:]
    if on == faces:
        raise BadDice("Every face would explode, so the roll never ends.", start)
    return Explode("!" if on == faces[-1:] else f"!{text}", on)


def _clamp(scanner: Scanner, word: str, faces: range) -> Clamp:
    start = scanner.at
    face = scanner.number()
    if face is None or face not in faces:
        raise BadDice(f"Follow {word} with a face of the die, at most {faces[-1]}.", start)
    if word.startswith("mi"):
        return Clamp(f"min{face}", face, faces[-1])
    return Clamp(f"max{face}", faces[0], face)


def _condition(scanner: Scanner, faces: range) -> tuple[str, range]:
    """Reads `1` or `<=2`, if there is one, as its tidy text and the faces that meet it."""
    start = scanner.at
    typed = scanner.take(_COMPARISON)
    number = scanner.number()
    if number is None:
        if typed:
            raise scanner.fault(f"A number is missing after {typed}.")
        return "", range(0)
    comparison = _SPELLINGS.get(typed, typed)
    first, last = {
        "": (number, number),
        "<": (faces[0], number - 1),
        "<=": (faces[0], number),
        ">": (number + 1, faces[-1]),
        ">=": (number, faces[-1]),
    }[comparison]
    meeting = range(max(first, faces[0]), min(last, faces[-1]) + 1)
    if not meeting:
        raise BadDice(f"No face of this die is {comparison}{number}.", start)
    return f"{comparison}{number}", meeting
