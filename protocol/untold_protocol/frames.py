"""The frames on `/ws`: one JSON object per text frame, named by its `type`."""

from enum import IntEnum
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Raw, UnsetType

from untold_protocol.base import Id, Name, Record, Role, Spot, Tagged
from untold_protocol.feed import FeedItem

PROTOCOL = 1

Key = Annotated[str, Meta(max_length=512)]


class Close(IntEnum):
    """Why the server hung up. After a code below 4400, connect and join again."""

    RESTARTING = 1012
    REJOIN = 4000
    """The seat's role changed, or the table was read afresh from the store."""
    BUSY = 4001
    """A limit was reached, or the store is down. Wait a few seconds first."""
    IDLE = 4002
    """The connection never joined a table."""
    KEY_DEAD = 4401
    """The seat was removed, its link was replaced, or spectating was turned off."""
    TABLE_GONE = 4404
    TABLE_STOPPED = 4422
    """This server cannot read the table's log."""


# From a client that has not joined


class Create(Tagged, frozen=True, tag="create"):
    host_key: Key
    game: Id
    name: Name
    id: Id | None = None


class ListTables(Tagged, frozen=True, tag="list_tables"):
    """Answered by `tables`."""

    host_key: Key


class DeleteTable(Tagged, frozen=True, tag="delete_table"):
    """Deletes a table for good. Answered by `tables`."""

    host_key: Key
    table: Id


class RenameHostedTable(Tagged, frozen=True, tag="rename_table"):
    """Answered by `tables`."""

    host_key: Key
    table: Id
    name: Name


class Join(Tagged, frozen=True, tag="join"):
    protocol: int
    table: Key
    key: Key
    name: Name | None = None
    id: Id | None = None
    lean: bool = False
    """With a large cast, a GM's view then leaves out the options that the `options` query gives."""


class Peek(Tagged, frozen=True, tag="peek"):
    """Asks what a link leads to, without making a seat. Answered by `door`."""

    table: Key
    key: Key


class Knock(Tagged, frozen=True, tag="knock"):
    """Asks the GM for a seat that is away. Answered by `knocking`, then `let_in` or `error`."""

    table: Key
    key: Key
    """The player invitation."""
    seat: Id
    id: Annotated[str, Meta(min_length=16, max_length=128)]
    """Random and secret. Sent again, on any node, it is the same knock."""
    withdraw: bool = False


class Share(Tagged, frozen=True, tag="share"):
    """Starts or stops this node's tunnel. Answered by `sharing`, and GMs get `links`."""

    host_key: Key
    on: bool = True


# From a client at a table


class Submit(Tagged, frozen=True, tag="command"):
    id: Id
    command: Raw
    """Read by the table's game, once the table is known."""


class Ask(Tagged, frozen=True, tag="ask"):
    """A question that changes nothing. Answered by `answer` or `refused`."""

    id: Id
    query: Raw


class Ping(Tagged, frozen=True, tag="ping"):
    """Points at a square. Everyone who can see that map gets `pinged`."""

    map: Id
    at: Spot


class AnswerKnock(Tagged, frozen=True, tag="answer_knock"):
    """From a GM. Every GM then gets `knocks`."""

    knock: Id
    let_in: bool


ClientFrame = (
    (Create | ListTables | DeleteTable | RenameHostedTable | Share)
    | (Join | Peek | Knock)
    | (Submit | Ask | Ping | AnswerKnock)
)


# From the server


class Operation(Record, frozen=True):
    """One step of an RFC 6902 patch."""

    op: Literal["add", "remove", "replace"]
    path: str
    value: Any | UnsetType = UNSET


class Keys(Record, frozen=True):
    gm: str
    player: str
    spectator: str


class Created(Tagged, frozen=True, tag="created"):
    table: str
    keys: Keys


class Listing(Record, frozen=True):
    table: str
    name: str
    game: str
    played_at_ms: int
    gm_key: str | None = None
    problem: str | None = None
    """Why this table cannot be opened."""
    holds: dict[str, int] = {}
    """How many `seats`, `characters`, `maps`, `notes` and `entries` deleting it would destroy."""


class Tables(Tagged, frozen=True, tag="tables"):
    tables: tuple[Listing, ...]
    """The latest played first."""


class AwaySeat(Record, frozen=True):
    seat: str
    name: str


class Door(Tagged, frozen=True, tag="door"):
    name: str
    game: str
    role: Role
    needs_name: bool
    """The key is an invitation, so joining with it makes a new seat."""
    away: tuple[AwaySeat, ...] = ()
    """For an invitation: the players' seats that may be knocked for."""


class Knocking(Tagged, frozen=True, tag="knocking"):
    code: str
    """The GM sees the same one. Said aloud, it shows whose knock this is."""


class LetIn(Tagged, frozen=True, tag="let_in"):
    key: str
    """The seat's own. Join with it."""


class KnockView(Record, frozen=True):
    id: str
    seat: str
    code: str


class Knocks(Tagged, frozen=True, tag="knocks"):
    """For GMs alone: all who wait, after `welcome` if any do, and on each change."""

    knocks: tuple[KnockView, ...]


class Sharing(Tagged, frozen=True, tag="sharing"):
    """How a node's tunnel stands."""

    state: Literal["off", "missing", "starting", "up", "reconnecting", "failed"]
    url: str | None = None
    moved: bool = False
    """The tunnel had another address earlier, so links that were sent then are dead."""
    problem: str | None = None
    install: str | None = None
    """The command that installs what is `missing`."""


class Welcome(Tagged, frozen=True, tag="welcome"):
    seat: str | None
    key: str
    role: Role
    view: Any
    feed: tuple[FeedItem, ...]
    game: str
    build: str
    """Names the web client that this server ships. A page of another build should reload."""
    delay_s: int = 0
    """How far behind the table a spectator is kept."""


class Done(Tagged, frozen=True, tag="done"):
    id: str
    created: str | None = None
    patch: tuple[Operation, ...] = ()
    feed: tuple[FeedItem, ...] = ()


class Refusal(Tagged, frozen=True, tag="refused"):
    id: str
    code: str
    message: str
    at: int | None = None
    """Where in the typed text the fault lies."""
    field: str | None = None
    """The command's field that is at fault."""


class Update(Tagged, frozen=True, tag="update"):
    patch: tuple[Operation, ...] = ()
    feed: tuple[FeedItem, ...] = ()


class Error(Tagged, frozen=True, tag="error"):
    code: str
    message: str


class Answer(Tagged, frozen=True, tag="answer"):
    id: str
    result: Any
    """Each query says what its result is."""


class Simulated(Tagged, frozen=True, tag="simulated"):
    """How far a `simulate` has got, a few times a second until its answer."""

    query: str
    runs: int


class Links(Tagged, frozen=True, tag="links"):
    """For GMs alone, after `welcome` and whenever a key changes.

    A link is an address followed by `#table=TABLE&key=KEY`.
    """

    player: str
    spectator: str
    seats: dict[str, str]
    """Each seat's own key. Only the first GM gets the first GM's."""
    public_url: str | None = None
    """The address that the host gave. Prefer it to any other."""
    lan_url: str | None = None
    """The server's address on its own network, for a page that was opened on loopback."""
    local_only: bool = False
    """The server listens on loopback and has no public address."""
    sharing: Sharing | None = None
    """Once the host has asked for a tunnel. Its address is then `public_url`."""


class Presence(Tagged, frozen=True, tag="presence"):
    """Who is connected, on any node."""

    seats: tuple[str, ...]
    spectators: int


class Pinged(Tagged, frozen=True, tag="pinged"):
    seat: str
    map: str
    at: Spot


class Heartbeat(Tagged, frozen=True, tag="heartbeat"):
    """After twice `every_s` with no frame of any kind, take the link for dead."""

    every_s: float


class StoreStatus(Tagged, frozen=True, tag="store"):
    """Sent when the store fails, and again when it is back."""

    available: bool


class Notice(Tagged, frozen=True, tag="notice"):
    """Something that a GM should know about the server, not about play."""

    code: str
    message: str


ServerFrame = (
    Created
    | Tables
    | Door
    | Knocking
    | LetIn
    | Knocks
    | Sharing
    | Welcome
    | Done
    | Refusal
    | Update
    | Error
    | Answer
    | Links
    | Presence
    | Pinged
    | Heartbeat
    | StoreStatus
    | Notice
    | Simulated
)
