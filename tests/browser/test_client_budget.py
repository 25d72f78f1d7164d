"""What the client costs a phone."""

import pytest

from tests.support.browser import downloads

BUDGET_BYTES = 130_000


@pytest.mark.parametrize("game", ["epoch", "untold"])
async def test_a_table_without_a_map_loads_within_its_budget(server, table, director, pages):
    """Every byte counts, the font too, and all of it comes from this server."""
    scenes = director.view["pack"]["scenes"]
    await director.do(
        "add_scene", scene=next(key for key, each in scenes.items() if each.get("demo"))
    )
    fetched = await downloads(await pages.join(server.link(table)))
    assert all(url.startswith(server.url) and size > 0 for url, size in fetched.items())
    assert sum(fetched.values()) < BUDGET_BYTES, fetched
