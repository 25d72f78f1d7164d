"""The export file: gzipped JSON Lines, sealed with a checksum. docs/backup.md describes it."""

import gzip
import hashlib
import io
import zlib
from collections.abc import Iterable, Iterator
from typing import IO, Annotated

import msgspec
from msgspec import Meta, Raw

from untold_protocol.base import Tagged
from untold_protocol.limits import MIB, Limits

VERSION = 1
SUFFIX = ".untold"

_GZIP_MAGIC = b"\x1f\x8b"
_GZIP_WINDOW = 16 + zlib.MAX_WBITS
_HEADER_BYTES = 64 * 1024
_NOT_AN_EXPORT = "This is not an Untold Table export."
_TRUNCATED = "The file is truncated: it ends before the table does. Copy or export it again."

Count = Annotated[int, Meta(ge=0, le=2**53)]


class BadExport(Exception):
    """The file is refused, for the reason in the message."""

    def __init__(self, message: str, code: str = "bad_export") -> None:
        super().__init__(message)
        self.code = code


class Header(Tagged, frozen=True, tag="untold_table_export"):
    version: int
    game: str
    name: str
    entries: Count
    blobs: Count


class EntryLine(Tagged, frozen=True, tag="entry"):
    entry: Raw


class BlobLine(Tagged, frozen=True, tag="blob"):
    name: Annotated[str, Meta(min_length=1, max_length=200)]
    data: bytes


class Seal(Tagged, frozen=True, tag="end"):
    sha256: str
    """Of every line before this one."""


class _AnyHeader(Tagged, frozen=True, tag="untold_table_export"):
    """What the first line holds in every version."""

    version: int


Line = EntryLine | BlobLine

_decode_line = msgspec.json.Decoder(EntryLine | BlobLine | Seal).decode
_UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)


class Packer:
    """Turns lines into the file's bytes, a piece at a time."""

    def __init__(self) -> None:
        self._gzip = zlib.compressobj(wbits=_GZIP_WINDOW)
        self._checksum = hashlib.sha256()

    def pack(self, lines: Iterable[Header | Line | Seal]) -> bytes:
        text = b"".join(msgspec.json.encode(line) + b"\n" for line in lines)
        self._checksum.update(text)
        return self._gzip.compress(text)

    def finish(self) -> bytes:
        return self.pack([Seal(self._checksum.hexdigest())]) + self._gzip.flush()


def check_size(size_bytes: int, limits: Limits) -> None:
    if size_bytes > limits.export_bytes:
        raise _too_large("The file is too large", limits.export_bytes)


class Unpacker:
    """Reads a file from its start, a line at a time. Raises `BadExport`, and nothing else."""

    def __init__(self, file: IO[bytes], limits: Limits) -> None:
        check_size(file.seek(0, io.SEEK_END), limits)
        file.seek(0)
        if not (magic := file.read(len(_GZIP_MAGIC))):
            raise BadExport("The file is empty.")
        file.seek(0)
        # Some browsers and mail programs unpack a gzipped file as they save it.
        self._source = gzip.GzipFile(fileobj=file, mode="rb") if magic == _GZIP_MAGIC else file
        self._limits = limits
        self._checksum = hashlib.sha256()
        self._unpacked_bytes = 0
        self._line_number = 0
        self.header = self._read_header()

    def lines(self) -> Iterator[Line]:
        """The entries, then the blobs. Trust none of them until the last has been read."""
        for kind, count in ((EntryLine, self.header.entries), (BlobLine, self.header.blobs)):
            for _ in range(count):
                line = self._read_line()
                if isinstance(line, Seal) or not isinstance(line, kind):
                    raise _edited("it does not hold what its first line lists")
                yield line
        seal = Seal(self._checksum.hexdigest())
        if self._read_line() != seal:
            raise _edited("its checksum does not match")
        if self._read_text(1):
            raise _edited("something follows its last line")

    def _read_header(self) -> Header:
        text = self._read_text(_HEADER_BYTES)
        try:
            version = msgspec.json.decode(text, type=_AnyHeader).version
            if version > VERSION:
                raise BadExport(
                    f"The file is too new: it has version {version}, and this server reads "
                    f"version {VERSION}. Upgrade Untold Table to import it.",
                    code="too_new",
                )
            return msgspec.json.decode(text, type=Header)
        except _UNREADABLE:
            raise BadExport(_NOT_AN_EXPORT) from None

    def _read_line(self) -> Line | Seal:
        limit = self._limits.export_line_bytes
        text = self._read_text(limit + 1)
        if len(text) > limit:
            raise _too_large(f"Line {self._line_number} of the file is too large", limit)
        if self._unpacked_bytes > self._limits.export_unpacked_bytes:
            raise _too_large("The file is too large unpacked", self._limits.export_unpacked_bytes)
        if not text.endswith(b"\n"):
            raise BadExport(_TRUNCATED)
        try:
            line: Line | Seal = _decode_line(text)
        except _UNREADABLE:
            raise _edited(f"line {self._line_number} cannot be read") from None
        return line

    def _read_text(self, limit_bytes: int) -> bytes:
        try:
            text = self._source.readline(limit_bytes)
        except EOFError:
            raise BadExport(_TRUNCATED) from None
        except (gzip.BadGzipFile, zlib.error):
            raise _edited("it cannot be unpacked") from None
        self._checksum.update(text)
        self._unpacked_bytes += len(text)
        self._line_number += 1
        return text


def _edited(sign: str) -> BadExport:
    return BadExport(f"The file is damaged or was edited: {sign}.")


def _too_large(what: str, limit_bytes: int) -> BadExport:
    return BadExport(f"{what}: the limit is {limit_bytes / MIB:,g} MiB.", code="too_large")
