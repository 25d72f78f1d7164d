"""The maps' part in undo and redo: play goes back onto the maps that it was on."""

from msgspec.structs import replace

from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.maps.atlas import Atlas
from untold_server.rules.table.ruling import AnyRuling
from untold_server.rules.table.state import AnyState, Step


class MapsRewound(TableEvent, frozen=True, tag="maps_rewound"):
    shown: str | None
    retired: dict[str, bool] = {}
    """Each map that comes back, or is removed once more."""

    def evolve(self, state: AnyState) -> AnyState:
        atlas = state.setup.atlas
        changed = {key: replace(atlas.maps[key], retired=on) for key, on in self.retired.items()}
        return state.with_setup(atlas=replace(atlas, maps=atlas.maps | changed, shown=self.shown))


def removed_between(before: Atlas, after: Atlas) -> tuple[str, ...]:
    if after is before:
        return ()
    gone = (key for key, chart in after.maps.items() if chart.retired)
    return tuple(key for key in gone if key in before.maps and not before.maps[key].retired)


def rewind_maps(ruling: AnyRuling, step: Step, undone: bool) -> None:
    """Call it once the step's play is back."""
    atlas = ruling.state.setup.atlas
    needed = (step.shown, *(character.map for character in step.play.characters.values()))
    wanted = dict.fromkeys(step.removed_maps, not undone) | {key: False for key in needed if key}
    retired = {key: on for key, on in wanted.items() if atlas.maps[key].retired != on}
    if retired or step.shown != atlas.shown:
        ruling.emit(MapsRewound(step.shown, retired))
