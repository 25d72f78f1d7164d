"""Ways of asking about the past that several tests share."""

import pytest

from untold_protocol.client import Refused

QUERIES = ("replay", "evenings", "chapters", "recap", "recap_totals", "recap_text")


def texts(answer):
    return [item["text"] for item in answer["feed"]]


async def refusal(client, query, **fields):
    with pytest.raises(Refused) as refused:
        await client.ask(query, **fields)
    return refused.value.code, refused.value.message


async def every_answer(client):
    return {query: await client.ask(query) for query in QUERIES}


async def pages(client, query, **fields):
    found = [await client.ask(query, **fields)]
    while "next" in found[-1]:
        found.append(await client.ask(query, start=found[-1]["next"], **fields))
    return found
