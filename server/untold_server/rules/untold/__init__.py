"""Untold, the card game. A character is a deck, and damage takes cards out of it."""

from untold_protocol.untold.commands import RestartCountdown
from untold_protocol.untold.pack import UntoldPack
from untold_server.rules.table.game import Game
from untold_server.rules.tactics import group_turns
from untold_server.rules.untold import (
    actions,
    attack,
    awards,
    checks,
    combat,
    decks,
    downgrade,
    initiative,
    loot,
    movement,
    overrules,
    playing,
    restoring,
    sheets,
    triggers,
    turns,
)
from untold_server.rules.untold.deck_rules import check_pack
from untold_server.rules.untold.doors import use_door
from untold_server.rules.untold.forecast import forecast
from untold_server.rules.untold.healing import pass_time
from untold_server.rules.untold.house_rules import UNRECORDED, HouseRules
from untold_server.rules.untold.odds import odds
from untold_server.rules.untold.options import options
from untold_server.rules.untold.secrecy import known_by
from untold_server.rules.untold.settling import settle
from untold_server.rules.untold.shorthand import SHORTHANDS
from untold_server.rules.untold.state import Untold, UntoldEvent
from untold_server.rules.untold.tactics import TACTICIAN
from untold_server.rules.untold.view import VIEW_PARTS

CHAPTERS = (
    *(actions, attack, checks, combat, decks, downgrade),
    *(initiative, movement, overrules, playing, restoring, turns),
    *(awards, loot, triggers, group_turns),
)

UNTOLD = Game(
    id="untold",
    name="Untold",
    pack=UntoldPack,
    check_pack=check_pack,
    shorthands=SHORTHANDS,
    house_rules=HouseRules(),
    unrecorded_house_rules=UNRECORDED,
    start=Untold(),
    decides={kind: decide for chapter in CHAPTERS for kind, decide in chapter.DECIDES.items()},
    events=UntoldEvent,
    view=VIEW_PARTS.view,
    options=options,
    view_parts=VIEW_PARTS,
    enter=sheets.enter,
    leave=sheets.leave,
    known_by=known_by,
    come_anew=sheets.leave_the_order,
    end_encounter=combat.end_any_combat,
    pass_time=pass_time,
    settle=settle,
    use_door=use_door,
    due=attack.due,
    restart_countdown=RestartCountdown(),
    forecast=forecast,
    tactician=TACTICIAN,
    odds=odds,
)
