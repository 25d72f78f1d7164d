"""How a table is laid out in Redis: its keys, and the ids in its stream."""

from typing import NamedTuple

import msgspec

from untold_server.log.store import CommandKey, Head, Stored


class Parts(NamedTuple):
    """The keys of one table, or of one draft."""

    log: str
    commands: str
    feed: str
    blobs: str


class Layout(NamedTuple):
    """A table's keys share its id as their hash tag, so a Cluster keeps them together."""

    prefix: str
    db: int

    @property
    def tables(self) -> str:
        return f"{self.prefix}:tables"

    @property
    def host_key(self) -> str:
        return f"{self.prefix}:host-key"

    @property
    def never_set(self) -> str:
        return f"{self.prefix}:never-set"

    def secret(self, table: str) -> str:
        return f"{self.prefix}:{{{table}}}:secret"

    def parts(self, table: str, draft: str = "") -> Parts:
        stem = f"{self.prefix}:{{{table}}}" + (f":draft-{draft}" if draft else "")
        return Parts(f"{stem}:log", f"{stem}:commands", f"{stem}:feed", f"{stem}:blobs")

    def snapshots(self, table: str) -> str:
        return f"{self.prefix}:{{{table}}}:snapshots"

    def deleted(self, table: str) -> str:
        return f"{self.prefix}:{{{table}}}:deleted"

    def channel(self, table: str) -> str:
        # Channels, unlike keys, are shared by all of a server's databases.
        return f"{self.prefix}:{{{table}}}:notices:{self.db}"


def stream_id(head: Head) -> str:
    return f"{head.position}-{head.mark}"


def head_of(entry_id: bytes) -> Head:
    position, mark = entry_id.split(b"-")
    return Head(int(position), int(mark))


def stored(entry_id: bytes, data: bytes) -> Stored:
    return Stored(*head_of(entry_id), data)


def command_field(command: CommandKey) -> bytes:
    return msgspec.json.encode(command)
