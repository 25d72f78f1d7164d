"""What a game gives the table. All of it is pure."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic

from untold_protocol.base import Record
from untold_protocol.commands import Command
from untold_protocol.odds import Odds
from untold_protocol.planning import PlanOdds
from untold_protocol.views import SettingValue, TableView
from untold_server.rules.pack_file import Fault
from untold_server.rules.pack_file.sheets.columns import Shorthand
from untold_server.rules.table.event import Event
from untold_server.rules.table.offered import Offered
from untold_server.rules.table.ruling import Deciders, Ruling
from untold_server.rules.table.sight import Sight
from untold_server.rules.table.state import G, P, R, State
from untold_server.rules.table.tactician import Tactician
from untold_server.rules.table.view_parts import ViewParts


@dataclass(frozen=True, kw_only=True)
class Game(Generic[P, R, G]):
    id: str
    name: str

    pack: type[P]
    check_pack: Callable[[P], Iterable[Fault]]
    """Faults that the types and the references between entries do not show."""
    shorthands: Mapping[str, Shorthand] = field(default_factory=dict)
    """By kind of entry, the columns that a sheet may have beside the pack's own keys."""
    house_rules: R
    """What a new table records. Each field with a `Meta(title=...)` is a table setting."""
    unrecorded_house_rules: Mapping[str, SettingValue] = field(default_factory=dict)
    """What a table has whose log is silent on them. Part of the log's format: only add to it."""
    start: G

    decides: Deciders
    events: type[Event]
    """The base class of the game's events, which evolve and narrate themselves."""
    view: Callable[[State[P, R, G], Sight, TableView], TableView]
    """Extends the table's view with the game's own fields and options."""
    options: Callable[[State[P, R, G], Sight], tuple[Offered, ...]] = lambda *_: ()
    """The viewer's options, in place of the view's own: this way they are cheaper to send."""
    view_parts: ViewParts[P, R, G] | None = None
    """With these, the public view is built once for all players. Without, `view` runs for each."""

    enter: Callable[[Ruling[P, R, G], str], None]
    """A character has just been added: give it a sheet from its template."""
    leave: Callable[[Ruling[P, R, G], str], None]
    """A character is about to be removed: drop all that names it."""
    known_by: Callable[[State[P, R, G], str], Iterable[str]] = lambda *_: ()
    """The marks and cards by which players could tell a character in another guise."""
    come_anew: Callable[[Ruling[P, R, G], str], None] = lambda *_: None
    """A character has changed guise out of sight: drop what a newcomer would not have."""
    end_encounter: Callable[[Ruling[P, R, G]], None] = lambda _: None
    """The scene is about to change: end whatever is counted in turns, if anything is."""
    pass_time: Callable[[Ruling[P, R, G], int], None]
    """The GM has just moved the clock on by this many seconds."""
    settle: Callable[[Ruling[P, R, G]], None]
    """Runs after every command: do what follows by itself, and mend what setup has broken.

    Benching, an unshown map or an undo can leave a Turn or a prompt with a character who is off
    stage. With nothing to do, it emits nothing.
    """
    due: Callable[[State[P, R, G]], tuple[int, Command] | None] = lambda _: None
    """The next countdown: when it runs out, and what the server then sends."""
    restart_countdown: Command | None = None
    """What the server sends when it has been down while a countdown ran."""
    forecast: Callable[[State[P, R, G], Sight, Command], Record | None] = lambda *_: None
    """The numbers that a rehearsed command would lead to. It may have been refused."""
    odds: Callable[[State[P, R, G], Sight, Command], Odds] = lambda *_: Odds({})
    """A command's chances, from no number that this viewer may not know."""
    use_door: Callable[[Ruling[P, R, G], str], None] = lambda ruling, character: None
    """A character is about to open or close a door: check that it may, and charge for it."""
    as_planned: Callable[[State[P, R, G], Sight, str], State[P, R, G]] = lambda state, *_: state
    """The table as the viewer knows it, with this character's plan and those before it played."""
    plan_odds: Callable[[State[P, R, G], Sight], PlanOdds] = lambda *_: PlanOdds({})
    tactician: Tactician | None = None
    """How the table plays its characters, for group Turns and simulations."""


AnyGame = Game[Any, Any, Any]
