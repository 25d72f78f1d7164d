"""A small game's pack, with each shape that a real one may use."""

from typing import Annotated, Literal

from msgspec import Meta

from untold_protocol.base import Tagged
from untold_protocol.pack import Content, DiceText, Pack, Scene, Template, refers


class Harm(Tagged, frozen=True, tag="harm"):
    dice: DiceText


class Chain(Tagged, frozen=True, tag="chain_to"):
    spell: Annotated[str, refers("spells")]
    then: "tuple[Harm | Chain, ...]" = ()


class Spell(Content, frozen=True, kw_only=True):
    aspect: Literal["body", "mind"] = "body"
    cost: Annotated[int, Meta(ge=0, le=9)] = 1
    range_ft: int | None = None
    loud: bool = False
    effects: tuple[Harm | Chain, ...] = ()


class Wizard(Template, frozen=True, kw_only=True):
    spells: dict[Annotated[str, refers("spells")], int] = {}


class ToyPack(Pack, frozen=True, kw_only=True):
    game: Literal["toy"] = "toy"
    spells: dict[str, Spell] = {}
    templates: dict[str, Wizard] = {}
    scenes: dict[str, Scene] = {}


CLEAN = '''\
game = "toy"

[spells."éclair"]
name = "Éclair"
text = """A bolt \u2013 bright,
and brief."""
aspect = "mind"
cost = 3
range_ft = 30
loud = true

[[spells."éclair".effects]]
type = "harm"
dice = "2d6"

[[spells."éclair".effects]]
type = "chain_to"
spell = "éclair"
then = [
  { type = "harm", dice = "1d4" },
  { type = "harm", dice = "1d8" },
]

[templates.old-mage]
name = "Old Mage"
spells = { "éclair" = 2 }

[scenes.tower]
name = "Tower"
cast = [{ template = "old-mage" }]
'''
