"""What the tactician would do."""

from functools import partial

from untold_protocol.tactics import ProposedTurns, ProposeTurns
from untold_server.live.queries.context import QueryContext
from untold_server.rules.table.masks import unmasked
from untold_server.rules.tactics.proposals import propose


async def propose_turns(context: QueryContext, query: ProposeTurns) -> ProposedTurns:
    context.require_gm()
    table, state = context.table, context.state
    work = partial(propose, table.referee.game, state, unmasked(state, context.viewer, query))
    return await table.compute(ProposeTurns, work)
