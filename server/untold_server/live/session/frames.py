"""Turning what a client sent into a frame, or into the reason why not."""

import re
from collections.abc import Callable
from itertools import accumulate
from math import isfinite
from typing import Any, TypeVar

from msgspec import DecodeError, Raw, Struct, json

from untold_protocol.base import Id
from untold_protocol.frames import ClientFrame
from untold_protocol.limits import Limits
from untold_server.rules.table.refusal import Refused, unreadable

T = TypeVar("T")

_FRAME: json.Decoder[ClientFrame] = json.Decoder(ClientFrame)
_STRING = rb'"(?:[^"\\]++|\\.)*+"'
_NOT_BRACKETS = re.compile(_STRING + rb'?|[^"\[\]{}]++', re.DOTALL)
_REQUEST_TYPE = re.compile(rb'"type"\s*+:\s*+"(?:command|ask)"')
_ID = re.compile(rb'"id"\s*+:\s*+("(?:[^"\\]|\\.){1,800}+")')
_WHOLE_ESCAPES = re.compile(rb"\\ud[89ab]..\\ud[c-f]..|\\(?!ud[89a-f]).", re.IGNORECASE)
_UNREADABLE = (DecodeError, UnicodeDecodeError, RecursionError)


def _number(text: str) -> float:
    number = float(text)
    if not isfinite(number):
        raise DecodeError("Number out of range")
    return int(number) if number.is_integer() else number


_PLAIN = json.Decoder(dict[str, Any], float_hook=_number)


class _Request(Struct):
    type: str
    id: Id


def read_frame(data: bytes, limits: Limits) -> ClientFrame:
    if len(data) > limits.frame_bytes:
        raise Refused("too_large", f"A frame may hold {limits.frame_bytes // 1024} KiB at most.")
    if _nested_deeper(data, limits.nesting):
        raise Refused("bad_message", f"A frame may nest {limits.nesting} deep at most.")
    return leniently(lambda frame: decode(_FRAME, frame), data)


def leniently(read: Callable[[bytes | Raw], T], data: bytes | Raw) -> T:
    """Gives a second chance to `null` for a field that is left out, and to `2.0` for 2.

    Many languages write JSON that way, and neither has another meaning.
    """
    try:
        return read(data)
    except Refused as refusal:
        try:
            fields = _PLAIN.decode(data)
        except _UNREADABLE:
            raise refusal from None
    return read(json.encode({name: value for name, value in fields.items() if value is not None}))


def decode(decoder: json.Decoder[T], data: bytes | Raw) -> T:
    try:
        return decoder.decode(data)
    except _UNREADABLE as error:
        if rb"\u" in _WHOLE_ESCAPES.sub(b"", bytes(data)):
            raise Refused("bad_message", "The message's text holds half of an emoji.") from None
        raise unreadable(error) from None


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
