"""Reach, routes and distances on the shown map."""

from collections.abc import Callable
from typing import Any

from untold_protocol.measuring import AskReach, AskRoute, Measure
from untold_server.live.queries.context import QueryContext
from untold_server.rules.table.maps import measuring
from untold_server.rules.table.masks import masked, unmasked
from untold_server.rules.table.sight import Sight, sight_of
from untold_server.rules.table.state import AnyState

RULES: dict[type, Callable[[AnyState, Sight, Any], object]] = {
    AskReach: measuring.reach,
    AskRoute: measuring.route,
    Measure: measuring.measure,
}


async def measure(context: QueryContext, query: AskReach | AskRoute | Measure) -> object:
    state, viewer, rule = context.state, context.viewer, RULES[type(query)]

    def work() -> object:
        answer = rule(state, sight_of(state, viewer), unmasked(state, viewer, query))
        return masked(state, viewer, answer)

    return await context.table.compute(type(query), work)
