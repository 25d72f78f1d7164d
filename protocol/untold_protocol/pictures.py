"""The frames that carry a picture in on `/archive`.

Each request is answered by `ready`. Then send the file, and wait for `picture_loaded`.
"""

from typing import Annotated

from msgspec import Meta

from untold_protocol.base import Id, Name, Tagged
from untold_protocol.frames import Key


class LoadPicture(Tagged, frozen=True):
    table: Key
    key: Key
    id: Id
    """As a command's: sent again with the same file, it has no second effect."""
    size_bytes: Annotated[int, Meta(ge=0, le=2**53)]


class LoadMap(LoadPicture, frozen=True, tag="load_map"):
    """An image or a Universal VTT file, from a GM. It becomes a map that is not shown."""

    name: Name


class LoadPortrait(LoadPicture, frozen=True, tag="load_portrait"):
    """From whoever controls the character."""

    character: Id
    disguise: bool = False


class PictureLoaded(Tagged, frozen=True, tag="picture_loaded"):
    created: str
    """The id of the map, or of the portrait."""
    grid_guessed: bool = False
    remarks: tuple[str, ...] = ()
    """What was changed or left out, in sentences."""
