"""Surprise is checked for each character as a Moment begins, with no new roll."""

from collections.abc import Iterator

from untold_server.rules.epoch.state import (
    EpochEvent,
    EpochState,
    moment_of,
    sheet_of,
    with_moment,
    without,
)
from untold_server.rules.table.item import Item
from untold_server.rules.table.maps.ranges import has_line
from untold_server.rules.table.sight import notices, on_stage
from untold_server.rules.table.state import Character
from untold_server.rules.table.telling import form, tell


class SurpriseSet(EpochEvent, frozen=True, tag="surprise_set"):
    character: str
    on: bool

    def evolve(self, state: EpochState) -> EpochState:
        others = without(moment_of(state).surprised, self.character)
        return with_moment(state, surprised=(*others, self.character) if self.on else others)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        now = "Surprised" if self.on else "no longer Surprised"
        yield tell(form(f"{after.known_as(self.character)} is {now}.", self.character))


def surprise_check(state: EpochState) -> tuple[str, ...]:
    """Who would be Surprised if a Moment began now. Those who are Down take no part."""
    stage = on_stage(state).values()
    if not any(character.hidden for character in stage):
        return ()
    standing = [c for c in stage if not sheet_of(state, c.id).down]
    return tuple(
        character.id
        for character in standing
        if _is_surprised(state, character, [c for c in standing if c.opposes(character)])
    )


def _is_surprised(state: EpochState, character: Character, enemies: list[Character]) -> bool:
    house = state.setup.house_rules
    if state.setup.atlas.walled():
        enemies = [enemy for enemy in enemies if has_line(state, character, enemy)]
    detected = [character.id in enemy.detected_by for enemy in enemies if enemy.hidden]
    if not detected or (character.side != "party" and not house.surprise_gm_creatures):
        return False
    if house.seen_enemies_warn and any(
        not enemy.hidden and notices(state, character, enemy) for enemy in enemies
    ):
        return False
    return not (all(detected) if house.must_detect_all else any(detected))
