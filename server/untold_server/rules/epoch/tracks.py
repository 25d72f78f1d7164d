"""Progress and Peril, which race each other through Exploration and Social Moments."""

from collections.abc import Iterator

from untold_protocol.epoch.views import Track
from untold_server.rules.epoch.state import (
    EpochEvent,
    EpochRuling,
    EpochState,
    TrackName,
    moment_of,
    with_moment,
)
from untold_server.rules.table.item import Item
from untold_server.rules.table.state import Character
from untold_server.rules.table.telling import form, tell

RIVAL: dict[TrackName, TrackName] = {"progress": "peril", "peril": "progress"}


class TrackSet(EpochEvent, frozen=True, tag="track_set"):
    track: TrackName
    value: int
    goal: int

    def evolve(self, state: EpochState) -> EpochState:
        moment = moment_of(state)
        tracks = moment.tracks | {self.track: Track(self.value, self.goal)}
        in_order = dict.fromkeys((*moment.filled, self.track))
        filled = tuple(name for name in in_order if tracks[name].value >= tracks[name].goal)
        return with_moment(state, tracks=tracks, filled=filled)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        was = moment_of(before).tracks[self.track].value
        moves = "rises to" if self.value > was else "falls to" if self.value < was else "stands at"
        full = " It is full." if self.value >= self.goal else ""
        yield tell(form(f"{self.track.title()} {moves} {self.value} of {self.goal}.{full}"))


def set_track(ruling: EpochRuling, name: TrackName, value: int, goal: int) -> None:
    """A track runs from 0 to its goal."""
    track = Track(min(max(0, value), goal), goal)
    if track != moment_of(ruling.state).tracks[name]:
        ruling.emit(TrackSet(name, track.value, goal))


def move_track(
    ruling: EpochRuling, name: TrackName, amount: int, by: Character | None = None
) -> None:
    """What is Progress to a foe is Peril to the party."""
    moment = ruling.state.play.game.moment
    if moment and moment.tracks:
        name = RIVAL[name] if by and by.side == "foe" else name
        set_track(ruling, name, moment.tracks[name].value + amount, moment.tracks[name].goal)
