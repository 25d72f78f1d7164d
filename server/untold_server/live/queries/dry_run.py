"""Deciding a command and throwing the entry away, so that a form can say what is wrong with it."""

from msgspec import json

from untold_protocol.rehearsal import Rehearse, Verdict
from untold_protocol.views import Refusal
from untold_server.live.node.system import SystemChance, system_clock_ms
from untold_server.live.queries.context import QueryContext
from untold_server.rules.table.masks import unmasked
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.sight import sight_of


async def rehearse(context: QueryContext, query: Rehearse) -> Verdict:
    referee, forecast = context.table.referee, None
    try:
        command = referee.parse(json.encode(query.command))
        sight = sight_of(context.state, context.viewer)
        meant = unmasked(context.state, context.viewer, command)
        forecast = referee.game.forecast(context.state, sight, meant)
        asked = context.state, context.viewer, command, SystemChance(), system_clock_ms()
        await context.table.compute((Rehearse, type(command)), lambda: referee.decide(*asked))
    except Refused as refused:
        return Verdict(Refusal(refused.code, refused.message), forecast)
    return Verdict(forecast=forecast)
