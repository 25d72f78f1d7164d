from types import SimpleNamespace

import pytest

from tests.support.table import MemoryTable

CASTS = {"epoch": ("wren", "bandit", "the-den"), "untold": ("toa", "ghoul", None)}


@pytest.fixture(params=CASTS)
def t(request):
    """A table of each game: Ana plays a hero, Ben has nobody yet, and a foe stands in the open."""
    table = MemoryTable(request.param)
    hero_template, foe_template, scene = CASTS[request.param]
    ana, ben = table.join("Ana"), table.join("Ben")
    return SimpleNamespace(
        table=table,
        gm=table.gm,
        spectator=table.spectator,
        ana=ana,
        ben=ben,
        hero_template=hero_template,
        foe_template=foe_template,
        scene=scene or next(iter(table.gm.view["pack"]["scenes"])),
        hero=ana.do("add_character", template=hero_template),
        foe=table.gm.do("add_character", template=foe_template),
    )
