"""A map as it is written down, a letter to a square.

.  grass     ,  trodden earth   ~  water     _  flagstones   =  planks   #  wall
T  tree      r  boulder         A  tent      f  fire         o  barrel   x  crate
I  pillar    S  tomb            +  door      (space) bare rock
"""

from typing import NamedTuple


class Drawing(NamedTuple):
    name: str
    plan: tuple[str, ...]
    gloom: float
    """How dark it is away from the fires, from 0 to 1."""
