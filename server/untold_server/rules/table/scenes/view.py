"""What a viewer may know of the scenes: the GM all, and anyone else the backdrop before them."""

from typing import Any

from untold_protocol.scenes import SceneLayout
from untold_protocol.views import SceneView
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.state import Setup


def backdrop(setup: Setup[Any, Any], scene: str | None) -> str | None:
    layout = setup.layouts.get(scene or "")
    return layout.backdrop if layout and setup.atlas.shown is None else None


@reuse
def scenes_view(
    order: tuple[str, ...], layouts: dict[str, SceneLayout], retired: frozenset[str]
) -> tuple[SceneView, ...]:
    kept = (key for key in order if f"scenes/{key}" not in retired)
    return tuple(SceneView(key, layouts[key].map, layouts[key].backdrop) for key in kept)
