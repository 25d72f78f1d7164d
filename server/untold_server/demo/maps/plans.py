"""The demo's maps, and where everyone stands on them."""

from typing import NamedTuple

from untold_protocol.base import Square
from untold_server.painting.drawing import Drawing


class Painting(NamedTuple):
    drawing: Drawing
    front: Square
    """The party lines up through this square, and its foes one square to the right."""
    cover: tuple[Square, ...]
    """Where hidden creatures wait."""


DEN = Painting(
    Drawing(
        name="The camp by the ford",
        plan=(
            "T.T.~~~.T..T...T.T...T.T",
            ".T..~~~...r......#######",
            "T...~~..T....A...#xx==o#",
            "..T.~~~..........#====o#",
            "....~~~...,,,,...+=====#",
            ".r...~~..,,,,,,,,#=x===#",
            ".....~~.,,,,,,,,.#######",
            ",,,,====,,,,,f,,.o......",
            ",,,,====,,,,,,,,......T.",
            ".....~~~.,,,,,,,,.A.....",
            "T.r...~~...,,,,,.......T",
            "......~~~.T...x,,..r.T..",
            ".T..T..~~.....A.,,......",
            "T.T...~~~.T.T....,,.T..T",
        ),
        gloom=0.3,
    ),
    front=(10, 7),
    cover=((11, 11), (9, 3), (15, 11), (11, 2)),
)

CRYPT = Painting(
    Drawing(
        name="The sunken crypt",
        plan=(
            "                        ",
            "     #############      ",
            "     #f__S___S__f#      ",
            "     #___________###### ",
            "######_I___I___I_#o__f# ",
            "#f___#___________#____# ",
            "_____+___________+__S_# ",
            "_____+___________#____# ",
            "#x___#___________#x__f# ",
            "######_I___I_~~I_###### ",
            "     #______~~~~~#      ",
            "     #f__S__~~~~~#      ",
            "     #############      ",
            "                        ",
        ),
        gloom=0.5,
    ),
    front=(9, 6),
    cover=((14, 2), (12, 9), (16, 4), (10, 11)),
)
