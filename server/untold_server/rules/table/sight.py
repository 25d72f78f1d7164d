"""Who sees whom. Views, targets, refusals and the feed all ask here."""

from collections import defaultdict
from typing import Any

from msgspec import Struct

from untold_server.rules.table.item import EVERYONE, Audience
from untold_server.rules.table.maps.atlas import Atlas, is_fogged
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.state import HOST, PUBLIC, AnyState, Character, Seat, Setup, Viewer


class Sight(Struct, frozen=True):
    """All that one viewer sees and controls. Every GM shares one."""

    viewer: Viewer
    seen: frozenset[str]
    controlled: frozenset[str]
    gm: bool = False
    sees_more: bool = False
    """A player who sees someone that the public does not."""
    focus: frozenset[str] | None = None
    """If set, options outside a Turn are wanted for these characters alone."""

    def wants_options_of(self, character: str) -> bool:
        return self.focus is None or character in self.focus


class Staging(Struct, frozen=True):
    """Who is on stage and in view, whoever plays them."""

    atlas: Atlas
    stage: dict[str, Character]
    concealed: list[Character]
    gm: Sight
    public: Sight
    masks: bool


class Sights(Struct, frozen=True):
    gm: Sight
    public: Sight
    players: dict[str, Sight]
    stage: dict[str, Character]
    concealed: list[Character]
    """On stage, and out of the public's sight."""
    masks: bool
    """Whether anyone goes by a second id."""

    def of(self, viewer: Viewer) -> Sight:
        return self.gm if viewer.role == "gm" else self.players.get(viewer.seat or "", self.public)


@reuse
def sights(state: AnyState) -> Sights:
    return sights_among(state.play.characters, state.setup)


def sight_of(state: AnyState, viewer: Viewer) -> Sight:
    return sights(state).of(viewer)


@reuse
def on_stage(state: AnyState) -> dict[str, Character]:
    """Only these take part in Turns, Surprise, looks and targets."""
    return sights(state).stage


def notices(state: AnyState, observer: Character, other: Character) -> bool:
    """Whether one character can pick out another, whoever is playing it."""
    return other.id in on_stage(state) and _notices(state.setup.atlas, observer, other)


def unnoticed(state: AnyState, observer: Character) -> frozenset[str]:
    """All on stage whom a character cannot pick out."""
    atlas, concealed = state.setup.atlas, sights(state).concealed
    return frozenset([c.id for c in concealed if not _notices(atlas, observer, c)])


def controllers(state: AnyState, *characters: str) -> Audience:
    """The seats that control any of these characters."""
    players = sights(state).players
    return tuple(s for s, sight in players.items() if not sight.controlled.isdisjoint(characters))


def witnesses(before: AnyState, after: AnyState, characters: tuple[str, ...]) -> Audience:
    """Those who see each of these characters, on one side of an event or the other."""
    now = sights(after)
    if now.public.seen.issuperset(characters):
        return EVERYONE
    then = sights(before)

    def sees_all(earlier: Sight, later: Sight) -> bool:
        return all(c in later.seen or c in earlier.seen for c in characters)

    if sees_all(then.public, now.public):
        return EVERYONE
    return tuple(
        seat
        for seat, sight in now.players.items()
        if sees_all(then.players.get(seat, sight), sight)
    )


@reuse
def sights_among(characters: dict[str, Character], setup: Setup[Any, Any]) -> Sights:
    now = _staging(characters, setup.atlas)
    players = _players(now, setup.seats, setup.owners, setup.loans)
    return Sights(now.gm, now.public, players, now.stage, now.concealed, now.masks)


@reuse
def _staging(characters: dict[str, Character], atlas: Atlas) -> Staging:
    stage = {
        c.id: c for c in characters.values() if not c.offstage and c.map in (None, atlas.shown)
    }
    public = frozenset(c.id for c in stage.values() if not c.hidden and not screened(atlas, c))
    everyone = public if len(public) == len(characters) else frozenset(characters)
    return Staging(
        atlas,
        stage,
        [c for c in stage.values() if c.id not in public],
        Sight(HOST, everyone, everyone, gm=True),
        Sight(PUBLIC, public, frozenset()),
        any(c.mask for c in characters.values()),
    )


@reuse
def _players(
    now: Staging, seats: dict[str, Seat], owners: dict[str, str], loans: dict[str, str]
) -> dict[str, Sight]:
    public, concealed = now.public.seen, now.concealed
    played: defaultdict[str, set[str]] = defaultdict(set)
    for character, seat in (*owners.items(), *loans.items()):
        if character in now.gm.seen:
            played[seat].add(character)

    def player(seat: str) -> Sight:
        own = frozenset(played[seat])
        eyes = [now.stage[c] for c in own if c in now.stage]
        noticed = {c.id for c in concealed if any(_notices(now.atlas, eye, c) for eye in eyes)}
        # Most players see just what the public does, and one object lets them share its work.
        seen = public if own <= public and not noticed else public | own | noticed
        return Sight(Viewer(seat, "player"), seen, own, sees_more=seen is not public)

    return {
        seat: player(seat)
        for seat, sitter in seats.items()
        if sitter.role == "player" and not sitter.removed
    }


def _notices(atlas: Atlas, observer: Character, other: Character) -> bool:
    if not observer.opposes(other):
        # Fog is the GM's screen, so it also covers the GM's allies from the party.
        return observer.side != "party" or other.side == "party" or not screened(atlas, other)
    if screened(atlas, other) and other.side != "party":
        return False
    return not other.hidden or observer.id in other.detected_by


def screened(atlas: Atlas, character: Character) -> bool:
    """Its map keeps it from view: it is in fog, or out of the party's sight."""
    if (
        character.out_of_sight
        and character.map
        and atlas.maps[character.map].vision
        and character.side != "party"
    ):
        return True
    return is_fogged(atlas, character.id, character.map, character.at)
