"""Deciding a command and throwing the entry away, so that a form can say what is wrong with it."""

from msgspec import json

from untold_protocol.rehearsal import Rehearse, Verdict
from untold_protocol.views import Refusal
from untold_server.live.asked import Asked
from untold_server.live.world import SystemChance, system_clock_ms
from untold_server.rules.table.refusal import Refused


async def rehearse(asked: Asked, query: Rehearse) -> Verdict:
    referee = asked.table.referee
    try:
        command = referee.parse(json.encode(query.command))
        referee.decide(asked.state, asked.viewer, command, SystemChance(), system_clock_ms())
    except Refused as refused:
        return Verdict(Refusal(refused.code, refused.message))
    return Verdict()
