"""A summoned creature joins its summoner's side, is played by them, and may fade."""

from collections.abc import Container, Iterator

from untold_protocol import limits
from untold_protocol.base import Square
from untold_server.rules.effects.areas import footprint
from untold_server.rules.effects.state import ongoing, put, with_ongoing
from untold_server.rules.effects.unseen import is_unseen, knows_of
from untold_server.rules.table.characters import CharacterAdded, CharacterRemoved
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.item import Item
from untold_server.rules.table.maps.atlas import is_fogged
from untold_server.rules.table.maps.ranges import squares_within
from untold_server.rules.table.maps.squares import position
from untold_server.rules.table.names import automatic_name
from untold_server.rules.table.ruling import AnyRuling
from untold_server.rules.table.sight import on_stage
from untold_server.rules.table.state import AnyState, Character
from untold_server.rules.table.telling import form, tell

ARRIVES_WITHIN_FT = 15


class SummonsBound(TableEvent, frozen=True, tag="summons_bound"):
    character: str
    by: str
    rounds: int | None = None

    def evolve(self, state: AnyState) -> AnyState:
        now = ongoing(state)
        return with_ongoing(
            state,
            summons=now.summons | {self.character: self.by},
            fading=put(now.fading, self.character, self.rounds),
        )


class SummonsFailed(TableEvent, frozen=True, tag="summons_failed"):
    by: str
    why: str

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        yield tell(form(f"Nothing answers {after.known_as(self.by)}'s call: {self.why}.", self.by))


class Faded(TableEvent, frozen=True, tag="faded"):
    character: str

    def evolve(self, state: AnyState) -> AnyState:
        return CharacterRemoved(self.character).evolve(state)

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        yield tell(form(f"{before.known_as(self.character)} fades away.", self.character))


def summon(
    ruling: AnyRuling, by: str, template: str, rounds: int | None, fallen: Container[str]
) -> str | None:
    """The new character, if there is room for one. A summons that has fallen takes none."""
    state, summoner = ruling.state, ruling.state.play.characters[by]
    if why := _no_room(state, by, fallen):
        ruling.emit(SummonsFailed(by, why))
        return None
    secret, at = is_unseen(state, summoner), _beside(state, summoner)
    creature = Character(
        id=ruling.chance.new_id(f"summons of {by}"),
        name=automatic_name(ruling, state.setup.pack.templates[template], secret),
        template=template,
        side=summoner.side,
        hidden=secret and summoner.hidden,
        scene=summoner.scene,
        map=summoner.map if at else None,
        at=at,
    )
    owner = state.setup.loans.get(by) or state.setup.owners.get(by)
    seated = owner in state.setup.seats and not state.setup.seats[owner].removed
    ruling.emit(CharacterAdded(creature, owner if seated else None))
    ruling.game.enter(ruling, creature.id)
    ruling.emit(SummonsBound(creature.id, by, rounds))
    return creature.id


def wane(ruling: AnyRuling) -> None:
    """A Round has ended."""
    now = ongoing(ruling.state)
    for creature, rounds in now.fading.items():
        if rounds > 1:
            ruling.emit(SummonsBound(creature, now.summons[creature], rounds - 1))
        else:
            _fade(ruling, creature)


def fade_all(ruling: AnyRuling) -> None:
    for creature in ongoing(ruling.state).fading:
        _fade(ruling, creature)


def _fade(ruling: AnyRuling, creature: str) -> None:
    ruling.game.leave(ruling, creature)
    ruling.emit(Faded(creature))


def _no_room(state: AnyState, by: str, fallen: Container[str]) -> str | None:
    summons = ongoing(state).summons
    if by in summons:
        return "one who was summoned cannot summon"
    if sum(caller == by and key not in fallen for key, caller in summons.items()) >= limits.SUMMONS:
        return f"nobody can have more than {limits.SUMMONS} summoned at once"
    return "the table is full" if len(state.play.characters) >= limits.CHARACTERS else None


def _beside(state: AnyState, summoner: Character) -> Square | None:
    """On the summoner's side of the fog. Stepping round the unseen would draw their outline."""
    here = position(state, summoner)
    if here is None:
        return None
    known = [other for other in on_stage(state).values() if knows_of(state, summoner, other)]
    taken = {square for other in known for square in footprint(state, other)}

    def fogged(at: Square) -> bool:
        return is_fogged(state.setup.atlas, "", summoner.map, at)

    near = squares_within(state, here, ARRIVES_WITHIN_FT)
    free = [at for at in near if at not in taken and fogged(at) == fogged(here)]
    return min(free, key=lambda at: (at[0] - here[0]) ** 2 + (at[1] - here[1]) ** 2, default=here)
