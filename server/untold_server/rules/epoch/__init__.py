"""Untold Epoch: Moments, Phases and Action Points."""

from untold_protocol.epoch.pack import EpochPack
from untold_server.rules.epoch import (
    action,
    called_trial,
    detection,
    gear,
    heroes,
    improvising,
    loot,
    moment,
    overrules,
    phase,
    triggers,
    turn,
    turn_order,
)
from untold_server.rules.epoch.conditions import known_by
from untold_server.rules.epoch.doors import use_door
from untold_server.rules.epoch.forecast import forecast
from untold_server.rules.epoch.house_rules import UNRECORDED, HouseRules
from untold_server.rules.epoch.odds import odds
from untold_server.rules.epoch.options import options
from untold_server.rules.epoch.pack_check import check_pack
from untold_server.rules.epoch.plans import drafting, pricing, running
from untold_server.rules.epoch.settling import pass_time, see_out
from untold_server.rules.epoch.sheet import make_sheet
from untold_server.rules.epoch.shorthand import SHORTHANDS
from untold_server.rules.epoch.state import Epoch, EpochEvent
from untold_server.rules.epoch.tactics import TACTICIAN
from untold_server.rules.epoch.view import VIEW_PARTS
from untold_server.rules.table.game import Game
from untold_server.rules.tactics import group_turns

CHAPTERS = (
    *(moment, phase, turn, turn_order, action, detection, called_trial, gear, heroes, overrules),
    *(drafting, running),
    *(improvising, loot, triggers, group_turns),
)

EPOCH = Game(
    id="epoch",
    name="Untold Epoch",
    pack=EpochPack,
    check_pack=check_pack,
    shorthands=SHORTHANDS,
    house_rules=HouseRules(),
    unrecorded_house_rules=UNRECORDED,
    start=Epoch(),
    decides={kind: decide for chapter in CHAPTERS for kind, decide in chapter.DECIDES.items()},
    events=EpochEvent,
    view=VIEW_PARTS.view,
    options=options,
    view_parts=VIEW_PARTS,
    enter=make_sheet,
    leave=see_out,
    known_by=known_by,
    end_encounter=moment.end_any_moment,
    pass_time=pass_time,
    settle=running.settle,
    use_door=use_door,
    forecast=forecast,
    as_planned=pricing.as_planned,
    plan_odds=pricing.plan_odds,
    tactician=TACTICIAN,
    odds=odds,
)
