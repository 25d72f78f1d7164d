"""Finds the line of each place in a TOML or JSON file, which neither parser reports."""

import re
from collections import Counter
from dataclasses import dataclass

from untold_server.rules.pack_file.names import pack_id

MAX_DEPTH = 40
Path = tuple[str, ...]

_TOKEN = re.compile(
    r'''"""(?:\\.?|[^\\])*?(?:"{3,5}|\Z)|\'\'\'.*?(?:\'{3,5}|\Z)'''  # text over several lines
    r"""|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*'?|#[^\n]*"""  # text on one line, and comments
    r"|[\w-]+|[\[\]{},=:\n]",
    re.DOTALL,
)
_TOKEN_OR_SPACE = re.compile(_TOKEN.pattern + r"|(?P<space>[^\S \t]|\u200b)", re.DOTALL)


class TooDeep(ValueError):
    def __init__(self, line: int) -> None:
        self.line = line


@dataclass
class _Bracket:
    path: Path
    index: int | None
    """How many items of a list have gone by. None in an object."""


class _Outliner:
    def __init__(self) -> None:
        self.lines: dict[Path, int] = {}
        self.line = 1
        self.table: Path = ()
        self.repeats: Counter[Path] = Counter()
        self.brackets: list[_Bracket] = []
        self.words: list[str] = []
        self.key: Path | None = None
        self.header = ""

    def read(self, token: str) -> None:
        if token == "\n" and not self.brackets:
            self.words, self.key, self.header = [], None, ""
        elif token == "[" and not self.brackets and self.key is None:
            self.header += token
        elif token == "]" and self.header:
            self._enter_table()
        elif token in ("[", "{"):
            self.brackets.append(_Bracket(self._note(), 0 if token == "[" else None))
            self.words, self.key = [], None
        elif token in ("]", "}", ","):
            self._end_item(closes=token != ",")
        elif token in ("=", ":") and self.key is None:
            self.key = tuple(map(_step, self.words))
            self._note()
        elif token[0] not in "#\n" and self.key is None:
            self.words.append(token)
        if max(len(self.words), len(self.brackets)) > MAX_DEPTH:
            raise TooDeep(self.line)
        self.line += token.count("\n")

    def _note(self) -> Path:
        """Records that the value now being read starts on this line."""
        path = self.brackets[-1].path if self.brackets else self.table
        if self.brackets and self.brackets[-1].index is not None:
            path += (str(self.brackets[-1].index),)
        path += self.key or ()
        self.lines.setdefault(path, self.line)
        return path

    def _end_item(self, closes: bool) -> None:
        self.words, self.key = [], None
        if self.brackets and closes:
            self.brackets.pop()
        elif self.brackets and self.brackets[-1].index is not None:
            self.brackets[-1].index += 1

    def _enter_table(self) -> None:
        path: Path = ()
        for number, word in enumerate(self.words, 1):
            path += (_step(word),)
            self.lines.setdefault(path, self.line)
            if self.header == "[[" and number == len(self.words):
                self.repeats[path] += 1
            if self.repeats[path]:
                path += (str(self.repeats[path] - 1),)
        self.table, self.header = path, ""
        self._note()


def _step(key: str) -> str:
    return pack_id(key).replace("-", "")


def outline(text: str) -> dict[Path, int]:
    """Raises `TooDeep` for nesting that would cost a parser its stack or minutes of work."""
    outliner = _Outliner()
    for token in _TOKEN.finditer(text):
        outliner.read(token[0])
    return outliner.lines


def with_plain_spaces(text: str) -> str:
    """Text copied from a page has no-break spaces, which neither parser takes outside quotes."""
    return _TOKEN_OR_SPACE.sub(lambda found: " " if found["space"] else found[0], text)


def line_of(place: str, lines: dict[Path, int]) -> int | None:
    """The line of a place or, if it is missing from the file, of what should hold it."""
    path = tuple(_step(key) for key in re.split(r"[.\[]", place))
    return next((lines[path[:n]] for n in range(len(path), 0, -1) if path[:n] in lines), None)
