"""The smallest game, for docs/adding-a-game.md: each pull drags the rope towards your side."""

from msgspec.structs import replace

from untold_protocol.base import Faces, Id, Record
from untold_protocol.commands import Move
from untold_protocol.feed import Sum
from untold_protocol.pack import Pack, Scene, Template
from untold_protocol.views import Option, Refusal, TableView
from untold_server.rules.table.event import Event
from untold_server.rules.table.game import Game
from untold_server.rules.table.guard import guard
from untold_server.rules.table.sight import on_stage
from untold_server.rules.table.telling import form, tell
from untold_server.rules.table.view import extend

# In protocol/: the pack, the commands and the view


class TugPack(Pack, frozen=True, kw_only=True):
    templates: dict[str, Template] = {}
    scenes: dict[str, Scene] = {}


class Pull(Move, frozen=True, tag="pull"):
    character: Id
    dice: Faces = ()


class TugView(TableView, frozen=True, kw_only=True):
    rope_ft: int


# In rules/: the state, the events, the checks and the game


class Rope(Record, frozen=True):
    feet: int = 0
    last_puller: str | None = None


class TugEvent(Event, frozen=True):
    pass


class Pulled(TugEvent, frozen=True, tag="pulled"):
    character: str
    rolled: Sum
    feet: int

    def evolve(self, state):
        return state.with_game(replace(state.play.game, feet=self.feet, last_puller=self.character))

    def narrate(self, before, after):
        text = f"{after.known_as(self.character)} pulls {self.rolled.total} ft."
        yield tell(form(text, self.character, sums=(self.rolled,)))


def winded(state, character):
    if state.play.game.last_puller == character:
        return Refusal("winded", "Nobody pulls twice running.")
    return None


def pull(ruling, command):
    puller, rope = ruling.controlled(command.character), ruling.state.play.game
    ruling.fresh(str(rope.feet))
    ruling.require(winded(ruling.state, puller.id))
    rolled = ruling.dice.roll("Pull", "d6", by=puller.id)
    towards = -1 if puller.side == "foe" else 1
    ruling.emit(Pulled(puller.id, rolled, rope.feet + towards * rolled.total))


def view(state, sight, table):
    feet = state.play.game.feet
    fresh = guard(state, sight.viewer, str(feet))
    options = tuple(
        Option(label="Pull", command=Pull(each, guard=fresh), refusal=winded(state, each))
        for each in on_stage(state)
        if each in sight.controlled
    )
    return extend(table, TugView, rope_ft=feet, options=options)


def nothing(*_):
    return ()


TUG_OF_WAR = Game(
    id="tug",
    name="Tug of War",
    pack=TugPack,
    check_pack=nothing,
    house_rules=Record(),
    start=Rope(),
    decides={Pull: pull},
    events=TugEvent,
    view=view,
    enter=nothing,
    leave=nothing,
    pass_time=nothing,
    settle=nothing,
)
