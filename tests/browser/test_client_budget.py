"""What the client costs a phone."""

import pytest

BUDGET_BYTES = 120_000


@pytest.mark.parametrize("game", ["epoch", "untold"])
async def test_a_table_without_a_map_loads_within_its_budget(server, table, director, pages):
    """Every byte counts, the font too, and all of it comes from this server."""
    scenes = director.view["pack"]["scenes"]
    await director.do(
        "add_scene", scene=next(key for key, each in scenes.items() if each.get("demo"))
    )
    gm = await pages.join(server.link(table))
    await gm.wait_for_load_state("networkidle")
    fetched = await gm.evaluate(
        """["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
            .map((entry) => [entry.name, entry.encodedBodySize])"""
    )
    assert all(url.startswith(server.url) and size > 0 for url, size in fetched)
    assert sum(size for _, size in fetched) < BUDGET_BYTES, fetched
