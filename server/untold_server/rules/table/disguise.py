"""Going in disguise. One who changes guise out of sight comes back, to players, as someone new."""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_protocol import commands
from untold_server.rules.table.characters import CharacterAdded
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.item import GM_ONLY, Item
from untold_server.rules.table.refusal import tidy_name
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.sight import controllers, sights
from untold_server.rules.table.state import AnyState, Character, Guise
from untold_server.rules.table.telling import form, tell


class Disguised(TableEvent, frozen=True, tag="disguised"):
    character: str
    alias: str | None
    mask: str | None = None
    veiled: tuple[str, ...] = ()
    left: Guise | None = None
    """What players knew of it under the name that it gives up."""

    def evolve(self, state: AnyState) -> AnyState:
        cast = dict(state.play.characters)
        was = cast[self.character]
        if self.mask != was.mask:
            del cast[was.id]  # a newcomer is last in every list
        guises = was.guises | {was.alias or "": self.left} if self.left else was.guises
        cast[was.id] = replace(
            was, alias=self.alias, mask=self.mask, veiled=self.veiled, guises=guises
        )
        return state.with_play(characters=cast)

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        was = before.play.characters[self.character]
        if self.alias:
            text = f"{was.name} is disguised as {self.alias}."
            yield tell(form(text, was.id, to=controllers(after, was.id)))
        else:
            yield tell(form(f"{was.alias} turns out to be {was.name}.", was.id), reveals=True)


class SightingsNoted(TableEvent, frozen=True, tag="sightings_noted"):
    """It is setup, because no undo makes players forget whom they have seen."""

    unmet: tuple[str, ...] = ()
    met: tuple[str, ...] = ()

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_setup(unmet=state.setup.unmet.union(self.unmet).difference(self.met))


def disguise_character(ruling: AnyRuling, command: commands.DisguiseCharacter) -> None:
    character = ruling.seen(command.character)
    alias = tidy_name(command.alias) if command.alias else None
    if alias == character.alias:
        return
    ruling.overrule = True
    if character.id in ruling.state.setup.unmet:
        ruling.emit(Disguised(character.id, alias))
    else:
        _change_guise(ruling, character, alias)


def _change_guise(ruling: AnyRuling, character: Character, alias: str | None) -> None:
    """Under a name that players have met, it is whom they met. If they look on, it stays itself."""
    state, key = ruling.state, character.id
    watched = key in sights(state).public.seen or bool(controllers(state, key))
    left = Guise(character.mask, _known_by(ruling, character))
    taken = character.guises.get(alias or "") or Guise(
        character.mask if watched else ruling.chance.new_id("mask")
    )
    recalled = {*taken.known_by, *(left.known_by if watched else ())}
    signs = {sign for guise in (left, *character.guises.values()) for sign in guise.known_by}
    ruling.emit(Disguised(key, alias, taken.mask, tuple(sorted(signs - recalled)), left))
    if not watched:
        ruling.game.come_anew(ruling, key)


def _known_by(ruling: AnyRuling, character: Character) -> tuple[str, ...]:
    face = ruling.state.setup.atlas.token(character.id).disguise if character.alias else None
    signs = (*ruling.game.known_by(ruling.state, character.id), face)
    return tuple(sign for sign in signs if sign and sign not in character.veiled)


def note_sightings(ruling: AnyRuling) -> None:
    """One whom no player has met needs no mask, and so has one id for everyone."""
    added = {event.character.id for event in ruling.events if type(event) is CharacterAdded}
    unmet = ruling.state.setup.unmet
    if not (added or unmet):
        return
    known, strangers = sights(ruling.state), unmet | added if added else unmet
    told = [f.item.about for item in ruling.items for f in item.forms if f.to != GM_ONLY]
    seen = {known.public.seen, *(sight.seen for sight in known.players.values()), *told}
    met = set().union(*map(strangers.intersection, seen))
    if added - met or met - added:
        ruling.emit(SightingsNoted(tuple(sorted(added - met)), tuple(sorted(met - added))))


DECIDES: Deciders = {commands.DisguiseCharacter: disguise_character}
