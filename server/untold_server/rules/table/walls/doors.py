"""Opening, closing and locking doors. Each game says what that costs a character."""

from collections.abc import Iterator
from math import dist

from msgspec.structs import replace

from untold_protocol import walls
from untold_protocol.views import Refusal
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.item import EVERYONE, GM_ONLY, Item
from untold_server.rules.table.maps.finding import find_map
from untold_server.rules.table.maps.squares import position
from untold_server.rules.table.refusal import Refused, not_found
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.sight import controllers
from untold_server.rules.table.state import AnyState, Character
from untold_server.rules.table.telling import form, tell
from untold_server.rules.table.walls.floor import body, floor_of
from untold_server.rules.table.walls.state import DOORS, UNIT, DoorState, Glimpse, Wall, centre
from untold_server.rules.table.walls.survey import survey_of

ARMS_LENGTH = 1.2 * UNIT
"""From a square's centre, which takes in the squares that touch a door at a corner."""


class DoorSet(TableEvent, frozen=True, tag="door_set"):
    map: str
    wall: str
    open: bool
    by: str | None = None

    def evolve(self, state: AnyState) -> AnyState:
        return _with_doors(state, (self.wall,), "open" if self.open else "closed")

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        does, seen = (
            "opens" if self.open else "closes",
            _noticed(before, after, self.map, self.wall),
        )
        forms = []
        if self.by:
            to = EVERYONE if seen else controllers(after, self.by)
            forms.append(form(f"{after.known_as(self.by)} {does} a door.", self.by, to=to))
        if seen or not self.by:
            forms.append(form(f"A door {does}.", to=EVERYONE if seen else GM_ONLY))
        yield tell(*forms)


class DoorsLocked(TableEvent, frozen=True, tag="doors_locked"):
    map: str
    walls: tuple[str, ...]
    locked: bool

    def evolve(self, state: AnyState) -> AnyState:
        return _with_doors(state, self.walls, "locked" if self.locked else "closed")

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        doors = "A door is" if len(self.walls) == 1 else f"{len(self.walls)} doors are"
        yield tell(form(f"{doors} {'locked' if self.locked else 'unlocked'}.", to=GM_ONLY))


def _with_doors(state: AnyState, keys: tuple[str, ...], now: DoorState) -> AnyState:
    vision = state.play.vision
    doors = {k: v for k, v in (vision.doors | dict.fromkeys(keys, now)).items() if v != "closed"}
    # Who has a line to whom is cached for as long as the cast is the same object.
    cast = dict(state.play.characters)
    return state.with_play(vision=replace(vision, doors=doors), characters=cast)


def _remembered(state: AnyState, key: str, door: str) -> Glimpse | None:
    glimpses = reversed(state.play.vision.of(key).glimpses.values())
    return next((each for each in glimpses if each.id == door and each.door), None)


def _noticed(before: AnyState, after: AnyState, key: str, door: str) -> bool:
    then, now = (_remembered(state, key, door) for state in (before, after))
    return now is not None and (then is None or then.door != now.door)


def set_door(ruling: AnyRuling, command: walls.SetDoor) -> None:
    door, is_open = _find_door(ruling, command.map, command.wall)
    hand = _hand(ruling, command, door)
    if hand:
        _check_reach(ruling, command, hand, door)
    if is_open == command.open:
        raise Refused("stale", f"That door is already {'open' if is_open else 'closed'}.")
    if hand and ruling.state.play.vision.doors.get(command.wall) == "locked":
        ruling.require(Refusal("locked", "That door is locked."))
    if hand:
        ruling.game.use_door(ruling, hand.id)
    ruling.emit(DoorSet(command.map, command.wall, command.open, hand.id if hand else None))


def _find_door(ruling: AnyRuling, key: str, door: str) -> tuple[Wall, bool]:
    """And whether it is open. For a player, both are as the party remembers."""
    state, atlas = ruling.state, ruling.state.setup.atlas
    if ruling.sight.gm:
        wall = find_map(ruling, key).walls.get(door)
        if wall and wall.kind in DOORS:
            return wall, state.play.vision.doors.get(door) == "open"
    elif atlas.walled() and key == atlas.shown and (glimpse := _remembered(state, key, door)):
        return glimpse.wall, glimpse.door == "open"
    raise not_found("door")


def _hand(ruling: AnyRuling, command: walls.SetDoor, door: Wall) -> Character | None:
    if command.character:
        return ruling.controlled(command.character)
    if ruling.sight.gm:
        return None
    cast = ruling.state.play.characters.values()
    own = [character for character in cast if character.id in ruling.sight.controlled]
    if not own:
        raise Refused("forbidden", "It takes a character of your own to use a door.")
    return next((each for each in own if _is_beside(ruling.state, each, door)), own[0])


def _check_reach(ruling: AnyRuling, command: walls.SetDoor, hand: Character, door: Wall) -> None:
    state = ruling.state
    if command.map != state.setup.atlas.shown or not _is_beside(state, hand, door):
        ruling.require(Refusal("out_of_range", f"{hand.known_as} must be beside that door."))
    if not ruling.sight.gm:
        survey = survey_of(state, state.setup.atlas.maps[command.map])
        if survey.floor.walls.doors.get(command.wall) not in survey.walls:
            raise Refused("no_line_of_sight", "The party cannot see that door now.")


def _is_beside(state: AnyState, character: Character, door: Wall) -> bool:
    atlas, at = state.setup.atlas, position(state, character)
    if at is None or character.offstage:
        return False
    floor = floor_of(atlas.maps[atlas.shown or ""], state.play.vision.doors)
    (x, y), across, down = door.start, door.end[0] - door.start[0], door.end[1] - door.start[1]
    for eye in map(centre, body(floor, at, atlas.token(character.id).size)):
        along = ((eye[0] - x) * across + (eye[1] - y) * down) / (across**2 + down**2)
        along = min(max(along, 0.1), 0.9)
        nearest = x + along * across, y + along * down
        if dist(eye, nearest) <= ARMS_LENGTH and floor.vista(eye).sees(nearest):
            return True
    return False


def lock_door(ruling: AnyRuling, command: walls.LockDoor) -> None:
    _, is_open = _find_door(ruling, command.map, command.wall)
    if is_open and command.locked:
        ruling.emit(DoorSet(command.map, command.wall, False))
    if command.locked or not is_open:
        ruling.emit(DoorsLocked(command.map, (command.wall,), command.locked))


DECIDES: Deciders = {walls.SetDoor: set_door, walls.LockDoor: lock_door}
