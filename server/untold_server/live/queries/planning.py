"""Questions about the table as its plans would leave it."""

from functools import reduce
from operator import or_

from msgspec import Raw, json

from untold_protocol.measuring import AskReach, AskRoute
from untold_protocol.odds import AskOdds
from untold_protocol.planning import AskPlanOdds, AsPlanned
from untold_protocol.queries import OptionsOf
from untold_protocol.rehearsal import Rehearse
from untold_server.live.queries.context import QueryContext
from untold_server.live.session.frames import decode
from untold_server.rules.table.masks import masked, unmasked
from untold_server.rules.table.sight import sight_of

_INNER: json.Decoder[object] = json.Decoder(
    reduce(or_, (OptionsOf, AskReach, AskRoute, AskOdds, Rehearse))
)


def inner_query(query: AsPlanned) -> object:
    return decode(_INNER, Raw(json.encode(query.query)))


async def supposed(context: QueryContext, character: str) -> QueryContext:
    state, viewer, game = context.state, context.viewer, context.table.referee.game
    (who,) = unmasked(state, viewer, (character,))
    then = await context.table.compute(
        AsPlanned, lambda: game.as_planned(state, sight_of(state, viewer), who)
    )
    return context._replace(state=then)


async def plan_odds(context: QueryContext, query: AskPlanOdds) -> object:
    state, viewer, game = context.state, context.viewer, context.table.referee.game
    return await context.table.compute(
        AskPlanOdds, lambda: masked(state, viewer, game.plan_odds(state, sight_of(state, viewer)))
    )
