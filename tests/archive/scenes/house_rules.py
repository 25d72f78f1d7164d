from dataclasses import replace

from tests.support.table import MemoryTable
from untold_server.rules.epoch import EPOCH
from untold_server.rules.epoch.house_rules import HouseRules
from untold_server.rules.table.referee import Referee


def play_under_other_defaults():
    harsher = replace(EPOCH, house_rules=HouseRules(ambush_bonus=5))
    return MemoryTable("epoch", referee=Referee(harsher))
