"""Turning what a client sent into a frame, or into the reason why not."""

import re
from itertools import accumulate
from typing import TypeVar

from msgspec import DecodeError, Raw, Struct, json

from untold_protocol.base import Id
from untold_protocol.frames import ClientFrame
from untold_protocol.limits import Limits
from untold_server.rules.table.refusal import Refused

T = TypeVar("T")

_FRAME: json.Decoder[ClientFrame] = json.Decoder(ClientFrame)
_STRING = rb'"(?:[^"\\]++|\\.)*+"'
_NOT_BRACKETS = re.compile(_STRING + rb'?|[^"\[\]{}]++', re.DOTALL)
_REQUEST_TYPE = re.compile(rb'"type"\s*+:\s*+"(?:command|ask)"')
_ID = re.compile(rb'"id"\s*+:\s*+("(?:[^"\\]|\\.){1,800}+")')
_UNREADABLE = (DecodeError, UnicodeDecodeError, RecursionError)


class _Request(Struct):
    type: str
    id: Id


def read_frame(data: bytes, limits: Limits) -> ClientFrame:
    if len(data) > limits.frame_bytes:
        raise Refused("too_large", f"A frame may hold {limits.frame_bytes // 1024} KiB at most.")
    if _nested_deeper(data, limits.nesting):
        raise Refused("bad_message", f"A frame may nest {limits.nesting} deep at most.")
    return decode(_FRAME, data)


def decode(decoder: json.Decoder[T], data: bytes | Raw) -> T:
    try:
        return decoder.decode(data)
    except _UNREADABLE as error:
        raise Refused("bad_message", f"That cannot be read: {str(error)[:200]}.") from None


def request_id(data: bytes) -> str | None:
    """The id of a command or query that could not be read, so that it is still answered."""
    try:
        request = json.decode(data, type=_Request)
    except _UNREADABLE:
        return _salvaged_id(data)
    return request.id if request.type in ("command", "ask") else None


def _salvaged_id(data: bytes) -> str | None:
    """Half an emoji or a thousand brackets stop the decoder, wherever in the frame they are."""
    found = _ID.search(data) if _REQUEST_TYPE.search(data) else None
    try:
        return json.decode(found[1], type=Id) if found else None
    except _UNREADABLE:
        return None


def _nested_deeper(data: bytes, limit: int) -> bool:
    if data.count(b"[") + data.count(b"{") <= limit:
        return False
    steps = (1 if bracket in b"[{" else -1 for bracket in _NOT_BRACKETS.sub(b"", data))
    return any(depth > limit for depth in accumulate(steps))
