"""A character in a new guise has a second id, its mask, which is all that players get.

The rules and the GM go by true ids. They are exchanged at the referee's edge, in whole views, feed
items and commands, so that no rule has to remember to.
"""

from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from untold_server.rules.table.item import GM_ONLY, Form, Item
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.sight import sight_of
from untold_server.rules.table.state import AnyState, Character, Viewer

Value = TypeVar("Value")
Masks = tuple[tuple[str, str], ...]
"""Each true id, with its mask."""

WORDS = {
    "alias",
    "expression",
    "label",
    "markdown",
    "name",
    "said",
    "speaker",
    "story",
    "text",
    "title",
}
"""What people type is left alone, or typing an old id would show what it has become."""
BULK = {
    "atlas",
    "builder",
    "cards",
    "content",
    "journal",
    "points",
    "settings",
    "squares",
    "templates",
}
"""These are large, and name no character."""
LEFT_ALONE = frozenset(WORDS | BULK)
HOLDERS = (Struct, tuple, dict, list)


def masked(state: AnyState, viewer: Viewer, value: Value) -> Value:
    """A view, or the answer to a query, as it may leave for this viewer."""
    masks = _masks(state.play.characters)
    return _exchanged(value, _by_true_id(masks)) if masks and viewer.role != "gm" else value


def unmasked(state: AnyState, actor: Viewer, value: Value) -> Value:
    """A command or a query in true ids. From one who should not know it, a true id finds nobody."""
    masks = _masks(state.play.characters)
    if not masks:
        return value
    own = sight_of(state, actor).controlled
    spoiled = {true: mask for true, mask in masks if true not in own}
    return _exchanged(value, spoiled | {mask: true for true, mask in masks})


def masked_item(item: Item, before: AnyState, after: AnyState) -> Item:
    """The log keeps the masks of the time, so replay and recap need know nothing of them."""
    cast_after = after.play.characters
    gone = tuple(pair for pair in _masks(before.play.characters) if pair[0] not in cast_after)
    if not (masks := gone + _masks(cast_after)):
        return item
    told = tuple(each for each in item.forms if each.to != GM_ONLY)
    public = _exchanged(told, dict(masks))
    if public == told:
        return item
    return Item((Form(item.forms[0].item, GM_ONLY), *public), item.reveals)


@reuse
def _masks(characters: dict[str, Character]) -> Masks:
    return tuple([(key, each.mask) for key, each in characters.items() if each.mask])


@reuse
def _by_true_id(masks: Masks) -> dict[str, str]:
    return dict(masks)


def _exchanged(value: Value, ids: dict[str, str]) -> Value:
    if isinstance(value, str):
        if ":" not in value:
            return cast(Value, ids.get(value, value))
        # An option's `choice` joins several ids with colons.
        return cast(Value, ":".join([ids.get(part, part) for part in value.split(":")]))
    if isinstance(value, HOLDERS) and value:
        return cast(Value, _within(value, ids))
    return value


@reuse
def _within(value: Any, ids: dict[str, str]) -> Any:
    """What holds no masked id stays the very same object, so the diff still skips it."""
    if isinstance(value, tuple | list):
        parts = type(value)([_exchanged(part, ids) for part in value])
        return value if parts == value else parts
    fields = asdict(value) if isinstance(value, Struct) else value
    exchanged = {
        ids.get(key, key): part if key in LEFT_ALONE else _exchanged(part, ids)
        for key, part in fields.items()
    }
    if exchanged == fields:
        return value
    return replace(value, **exchanged) if isinstance(value, Struct) else exchanged
