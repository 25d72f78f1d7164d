"""What a client may `ask`, and the results. A query changes nothing."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from untold_protocol.base import Id, Record, Tagged
from untold_protocol.feed import FeedItem


class OlderFeed(Tagged, frozen=True, tag="older_feed"):
    """The items just before the one named. Gives a `FeedPage`."""

    before: Id
    seat: Id | None = None
    public: bool = False
    """A GM may read as a seat, or as the public."""


class FeedPage(Record, frozen=True):
    feed: tuple[FeedItem, ...]
    """Oldest first."""
    more: bool


class ViewAs(Tagged, frozen=True, tag="view_as"):
    """For a GM: what a seat sees now, or with no seat, the public. Gives a `SeenAs`."""

    seat: Id | None = None


class SeenAs(Record, frozen=True):
    view: Any
    feed: tuple[FeedItem, ...]


class OptionsOf(Tagged, frozen=True, tag="options"):
    """One character's options, for a view that has `options_deferred`. Gives `Options`."""

    character: Id


class Options(Record, frozen=True):
    options: tuple[Any, ...]


class QrCode(Tagged, frozen=True, tag="qr_code"):
    """For a GM: a link as an SVG picture. Gives a `Document`."""

    text: Annotated[str, Meta(min_length=1, max_length=500)]


class PackText(Tagged, frozen=True, tag="pack_text"):
    """For a GM: the table's pack as a file. Gives a `Document`."""

    format: Literal["toml", "json", "csv", "xlsx"] = "toml"
    """A workbook comes in base64."""
    kind: Id | None = None
    """For a sheet, the one kind of entry to list. CSV lists the game's first unless told."""


class PackSchema(Tagged, frozen=True, tag="pack_schema"):
    """For a GM: the JSON Schema of this game's packs."""


class Document(Record, frozen=True):
    text: str


class StarterContent(Tagged, frozen=True, tag="starter_content"):
    """For a GM: what the server's starter pack has for this table. Gives a `StarterOffer`."""


class Recipe(Record, frozen=True):
    """An entry for a form to start from."""

    title: str
    kind: str
    id: str
    entry: Any
    needs: dict[str, Any]
    """The entries that it refers to and the table lacks, as content to save."""


class StarterOffer(Record, frozen=True):
    recipes: tuple[Recipe, ...]
    news: dict[str, Any]
    """What the table has yet to get, as content to save. It replaces nothing that was edited."""
