"""A snapshot is used only if it is whole, and was made for the same purpose by the same code."""

import sys
from hashlib import sha256
from pathlib import Path

import untold_protocol
import untold_server.rules

_DIGEST_BYTES = 16


def _build() -> str:
    """Stands for all the code that a snapshot's contents depend on."""
    digest = sha256(sys.byteorder.encode())
    for module_file in (untold_protocol.__file__, untold_server.rules.__file__, __file__):
        for source in sorted(Path(module_file).parent.rglob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()


# Read at once, since an upgrade may replace the files under a running server.
BUILD = _build()


def sealed(purpose: str, payload: bytes) -> bytes:
    return _digest(purpose, payload) + payload


def unsealed(purpose: str, data: bytes | None) -> bytes | None:
    if data is None:
        return None
    payload = data[_DIGEST_BYTES:]
    return payload if data[:_DIGEST_BYTES] == _digest(purpose, payload) else None


def _digest(purpose: str, payload: bytes) -> bytes:
    digest = sha256(purpose.encode() + b"\0")
    digest.update(payload)
    return digest.digest()[:_DIGEST_BYTES]
