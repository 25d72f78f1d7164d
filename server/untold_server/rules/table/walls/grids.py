"""Sets of squares: as a number for each row, which is how they are stored, and as an array."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]


def to_grid(rows: Sequence[int], shape: tuple[int, int]) -> Flags:
    """With no rows, it is empty."""
    if not any(rows):
        return np.zeros(shape, bool)
    width = shape[1] // 8 + 1
    packed = np.frombuffer(b"".join([row.to_bytes(width, "little") for row in rows]), np.uint8)
    bits = np.unpackbits(packed.reshape(-1, width), axis=1, count=shape[1], bitorder="little")
    return bits.astype(bool)


def to_rows(grid: Flags) -> tuple[int, ...]:
    packed = np.packbits(grid, axis=1, bitorder="little")
    data, width = packed.tobytes(), packed.shape[1]
    starts = range(0, len(data), width)
    return tuple([int.from_bytes(data[at : at + width], "little") for at in starts])


def to_bits(flags: Flags) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def spread(first: Indices, past: Indices) -> tuple[Indices, Indices]:
    """Every number in each of many ranges, after the index of the range that it is in."""
    counts = np.maximum(past - first, 0)
    owners = np.repeat(np.arange(len(first)), counts)
    return owners, np.arange(len(owners)) + (first + counts - np.cumsum(counts))[owners]
