"""A GM who asks for the lean shape fetches a large cast's options one character at a time."""

import pytest

from untold_protocol.client import join
from untold_protocol.limits import LISTED_CAST


def options_of(view, character):
    return [each for each in view["options"] if each["command"].get("character") == character]


@pytest.mark.parametrize(("game", "template"), [("epoch", "bandit"), ("untold", "ghoul")])
async def test_a_lean_view_and_its_queries_add_up_to_the_full_view(server, game, template):
    table = await server.create(game)
    full, player = await server.join(table), await server.join(table, "player", "Ana")
    async with join(server.url, table["table"], table["keys"]["gm"], lean=True) as lean:
        cast = [await lean.do("add_character", template=template) for _ in range(LISTED_CAST)]
        await full.do("say", text="All here.")
        await lean.until(lambda: lean.feed[-1:] == full.feed[-1:])
        assert lean.view == full.view

        cast.append(await lean.do("add_character", template=template))
        await full.until(lambda: cast[-1] in full.view["characters"])
        assert lean.view["options_deferred"]
        assert lean.view["options"] == options_of(full.view, None)
        for character in (cast[0], cast[-1]):
            fetched = await lean.ask("options", character=character)
            assert fetched["options"] == options_of(full.view, character) != []
        assert (await player.ask("options", character=cast[0]))["options"] == []
