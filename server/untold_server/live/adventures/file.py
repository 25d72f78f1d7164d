"""The adventure file: a zip archive of `adventure.json` and the pictures that it names."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import RawIOBase
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from msgspec import DecodeError, ValidationError, json

from untold_protocol.adventures import Adventure
from untold_protocol.limits import MIB, Limits
from untold_server.live.pictures.blobs import PICTURE_ID, portrait_blob, tile_blobs, tiled_picture
from untold_server.rules.misfit import misfit
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.scenes.adventures import bad_adventure

SUFFIX = ".adventure"
MANIFEST = "adventure.json"
_PNG, _WEBP = re.compile(rb"\x89PNG"), re.compile(rb"RIFF....WEBP", re.DOTALL)


def blobs_named(adventure: Adventure) -> tuple[list[str], list[str]]:
    """Its maps' tiles, and the names that any other pictures of its would have."""
    pictures = [chart.picture for chart in adventure.maps.values() if chart.picture]
    tiles = dict.fromkeys(blob for picture in pictures for blob in tile_blobs(picture))
    ids = dict.fromkeys(PICTURE_ID.findall(json.encode(adventure).decode()))
    return list(tiles), list(map(portrait_blob, ids))


class Writer(RawIOBase):
    """Each method gives the next bytes of the file, so that it is never all in memory."""

    def __init__(self) -> None:
        self._pieces: list[bytes] = []
        self._archive = ZipFile(self, "w")

    def write(self, data: Any) -> int:
        self._pieces.append(bytes(data))
        return len(data)

    def begin(self, adventure: Adventure) -> bytes:
        self._archive.writestr(MANIFEST, json.encode(adventure), ZIP_DEFLATED)
        return self._taken()

    def add(self, blob: str, data: bytes) -> bytes:
        self._archive.writestr(blob, data)
        return self._taken()

    def finish(self) -> bytes:
        self._archive.close()
        return self._taken()

    def _taken(self) -> bytes:
        pieces, self._pieces = self._pieces, []
        return b"".join(pieces)


class Reader:
    """Of a file that is not trusted. Each method blocks, and may raise `Refused`."""

    def __init__(self, file: IO[bytes], limits: Limits) -> None:
        self._limits = limits
        if file.seek(0) or file.read(2) != b"PK":
            kinds = "A table's export is imported on the home page, and a pack in Homebrew."
            raise Refused("bad_adventure", f"That is not an adventure file. {kinds}")
        _check_directory(file)
        with _or_damaged():
            self._archive = ZipFile(file)
        # Unpacking it and packing it again often puts a folder round it all.
        found = [name for name in self._archive.namelist() if name.split("/")[-1] == MANIFEST]
        if not found:
            raise Refused("bad_adventure", f"That archive is no adventure: it has no {MANIFEST}.")
        self._folder = min(found, key=len).removesuffix(MANIFEST)
        self._sizes = {
            each.filename.removeprefix(self._folder): each.file_size
            for each in self._archive.infolist()
            if each.filename.startswith(self._folder)
        }

    def adventure(self) -> Adventure:
        text = self._read(MANIFEST, self._limits.adventure_text_bytes).removeprefix(b"\xef\xbb\xbf")
        try:
            return json.decode(text, type=Adventure)
        except ValidationError as fault:
            found = misfit(fault)
            if found.field == "format" and found.cause.startswith("cannot be"):
                raise Refused("too_new", "That adventure needs a newer server.") from None
            where = f"`{found.field}`" if found.field else "the whole"
            raise bad_adventure(f"cannot be read: in {MANIFEST}, {where} {found.cause}") from None
        except (DecodeError, UnicodeError, RecursionError) as fault:
            byte = re.search(r"\(byte (\d+)\)", str(fault))
            where = f", at line {len(text[: int(byte[1]) + 1].splitlines())}" if byte else ""
            raise bad_adventure(f"has an {MANIFEST} that is not JSON in UTF-8{where}") from None

    def pictures(self, adventure: Adventure) -> dict[str, int]:
        """The size of each blob that it needs. Whatever else the archive holds is left unread."""
        tiles, others = blobs_named(adventure)
        if not self._sizes.keys() >= set(tiles):
            raise bad_adventure("lacks part of a map's picture")
        return {blob: self._sizes[blob] for blob in (*tiles, *others) if blob in self._sizes}

    def picture(self, blob: str) -> bytes:
        data = self._read(blob, self._limits.adventure_picture_bytes)
        if not (_PNG if tiled_picture(blob) else _WEBP).match(data):
            raise bad_adventure(f"holds {blob}, which is not a picture of the right kind")
        return data

    def _read(self, name: str, most_bytes: int) -> bytes:
        member = self._archive.getinfo(self._folder + name)
        if member.file_size > most_bytes:
            most = f"{most_bytes / MIB:g} MB"
            raise Refused("too_large", f"The adventure's {name} is over its limit of {most}.")
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or member.flag_bits & 1:
            raise bad_adventure("is encrypted, or packed in an unusual way. Zip it again plainly")
        # Asking for a length keeps a member that lies about its size from being unpacked whole.
        with _or_damaged(), self._archive.open(member) as opened:
            return opened.read(member.file_size + 1)


def _check_directory(file: IO[bytes], most_bytes: int = 4 * MIB) -> None:
    """`ZipFile` makes an object for each name in it before anything can be checked."""
    file.seek(max(0, file.seek(0, 2) - 2**16 - 128))
    before, found, end = file.read().rpartition(b"PK\x05\x06")
    zip64 = before[-20:-16] == b"PK\x06\x07"
    if found and (zip64 or int.from_bytes(end[8:12], "little") > most_bytes):
        raise Refused("too_large", "That archive holds more than any adventure does.")


@contextmanager
def _or_damaged() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError):
        raise bad_adventure("is damaged or cut short. Download it again") from None
