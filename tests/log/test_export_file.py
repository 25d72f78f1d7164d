"""The export file's envelope, whatever its entries mean."""

import gzip
import io
import tracemalloc
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Raw

from untold_protocol.limits import MIB, Limits
from untold_server.log.export import (
    VERSION,
    BadExport,
    BlobLine,
    EntryLine,
    Header,
    Packer,
    Unpacker,
)

HEADER = Header(VERSION, "epoch", "The Den\n\u2028🎲", entries=2, blobs=1)
LINES = [EntryLine(Raw(b'{"n":1}')), EntryLine(Raw(b'{"n":2}')), BlobLine("map/0", b"\n\xff")]


def packed(header=HEADER, lines=LINES):
    packer = Packer()
    return packer.pack([header]) + packer.pack(lines) + packer.finish()


FILE = packed()
TEXT = gzip.decompress(FILE)
ROWS = TEXT.splitlines(keepends=True)


def read(data, **limits):
    unpacker = Unpacker(io.BytesIO(data), Limits(**limits))
    return unpacker.header, list(unpacker.lines())


def test_a_file_reads_back_as_it_was_written():
    assert read(FILE) == read(TEXT) == read(gzip.compress(TEXT, compresslevel=1)) == (HEADER, LINES)


def test_a_file_cut_anywhere_is_called_truncated():
    for length in range(2, len(FILE)):
        with pytest.raises(BadExport, match="truncated"):
            read(FILE[:length])


def test_a_change_to_any_character_is_caught():
    for index, byte in enumerate(TEXT):
        with pytest.raises(BadExport):
            read(gzip.compress(TEXT[:index] + bytes([byte ^ 1]) + TEXT[index + 1 :]))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"SQLite format 3\x00", "not an Untold Table export"),
        (gzip.compress(b'{"version": 1}\n'), "not an Untold Table export"),
        (gzip.compress(b"[" * 100_000), "not an Untold Table export"),
        (gzip.compress(b'{"type":"untold_table_export","version":2}\n'), "too new.*version 2"),
        (gzip.compress(TEXT.replace(b'"n":2', b'"n":3')), "edited: its checksum"),
        (gzip.compress(b"".join(ROWS[:-1])), "truncated"),
        (gzip.compress(b"".join(ROWS[:1] + ROWS[2:])), "does not hold what"),
        (gzip.compress(ROWS[0] + b'{"type":"entry","entry":' + b"[" * 10**5 + b"\n"), "line 2"),
        (gzip.compress(ROWS[0] + b'{"type":"\xff"}\n'), "line 2"),
        (packed(lines=LINES[::-1]), "does not hold what"),
        (FILE + FILE, "something follows"),
        (FILE + b"postscript", "cannot be unpacked"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(BadExport, match=cause):
        read(data)


@pytest.mark.parametrize("limit", ["export_bytes", "export_unpacked_bytes", "export_line_bytes"])
def test_each_limit_of_size_holds(limit):
    with pytest.raises(BadExport, match=r"too large.*the limit is") as refusal:
        read(FILE, **{limit: 40})
    assert refusal.value.code == "too_large"


def test_a_small_file_that_unpacks_hugely_is_refused_in_little_memory():
    bomb = gzip.compress(ROWS[0] + b" " * (64 * MIB), compresslevel=1)
    tracemalloc.start()
    try:
        with pytest.raises(BadExport, match="Line 2 of the file is too large"):
            read(bomb, export_line_bytes=MIB)
        assert tracemalloc.get_traced_memory()[1] < 8 * MIB
    finally:
        tracemalloc.stop()


splices = st.lists(st.tuples(st.integers(0, 400), st.integers(0, 9), st.binary(max_size=9)))


@given(splices, st.booleans())
@settings(max_examples=400, derandomize=True, deadline=None)
def test_a_mangled_file_is_refused_or_reads_the_same(changes, inside):
    data = TEXT if inside else FILE
    for at, cut, put in changes:
        at %= len(data) + 1
        data = data[:at] + put + data[at + cut :]
    with suppress(BadExport):
        assert read(gzip.compress(data) if inside else data) == (HEADER, LINES)
