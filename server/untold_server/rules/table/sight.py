"""Who sees whom. Views, targets, refusals and the feed all ask here."""

from typing import Any

from msgspec import Struct

from untold_server.rules.table.item import EVERYONE, Audience
from untold_server.rules.table.maps.atlas import is_fogged
from untold_server.rules.table.reuse import per_state, reuse
from untold_server.rules.table.state import HOST, PUBLIC, AnyState, Character, Setup, Viewer


class Sight(Struct, frozen=True):
    """All that one viewer sees and controls. Every GM shares one."""

    viewer: Viewer
    seen: frozenset[str]
    controlled: frozenset[str]
    gm: bool = False


class Sights(Struct, frozen=True):
    gm: Sight
    public: Sight
    players: dict[str, Sight]
    stage: dict[str, Character]


@per_state
def sights(state: AnyState) -> Sights:
    return sights_among(state.play.characters, state.setup)


def sight_of(state: AnyState, viewer: Viewer) -> Sight:
    known = sights(state)
    if viewer.role == "gm":
        return known.gm
    return known.players.get(viewer.seat or "", known.public)


@per_state
def on_stage(state: AnyState) -> dict[str, Character]:
    """Only these take part in Turns, Surprise, looks and targets."""
    return sights(state).stage


def notices(state: AnyState, observer: Character, other: Character) -> bool:
    """Whether one character can pick out another, whoever is playing it."""
    return other.id in on_stage(state) and _notices(state.setup, observer, other)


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
    shown = (None, setup.atlas.shown)
    stage = {c.id: c for c in characters.values() if not c.offstage and c.map in shown}
    public = frozenset(c.id for c in stage.values() if not c.hidden and not _in_fog(setup, c))
    concealed = [c for c in stage.values() if c.id not in public]

    def player(seat: str) -> Sight:
        own = frozenset(c for c in characters if seat in (setup.owners.get(c), setup.loans.get(c)))
        eyes = [stage[c] for c in own if c in stage]
        noticed = {c.id for c in concealed if any(_notices(setup, eye, c) for eye in eyes)}
        seen = public | own | noticed
        # Most players see just what the public does, and one object lets them share its work.
        return Sight(Viewer(seat, "player"), public if seen == public else seen, own)

    everyone = public if len(public) == len(characters) else frozenset(characters)
    return Sights(
        gm=Sight(HOST, everyone, everyone, gm=True),
        public=Sight(PUBLIC, public, frozenset()),
        players={
            seat: player(seat)
            for seat, sitter in setup.seats.items()
            if sitter.role == "player" and not sitter.removed
        },
        stage=stage,
    )


def _notices(setup: Setup[Any, Any], observer: Character, other: Character) -> bool:
    if not observer.opposes(other):
        # Fog is the GM's screen, so it also covers the GM's allies from the party.
        return observer.side != "party" or other.side == "party" or not _in_fog(setup, other)
    if _in_fog(setup, other) and other.side != "party":
        return False
    return not other.hidden or observer.id in other.detected_by


def _in_fog(setup: Setup[Any, Any], character: Character) -> bool:
    return is_fogged(setup.atlas, character.id, character.map, character.at)
