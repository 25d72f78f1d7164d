"""Answers to GET and HEAD, each with the headers that keep a page to itself."""

import re
from collections.abc import Mapping
from email.utils import formatdate
from http import HTTPStatus
from types import MappingProxyType
from typing import NamedTuple

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

METHODS = ("GET", "HEAD")
FOR_EVER = "public, max-age=31536000, immutable"

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "font-src 'self'; media-src 'self' data: blob:; manifest-src 'self'; connect-src 'self'{}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HOST = re.compile(r"[A-Za-z0-9.-]+(:[0-9]+)?")


class Page(NamedTuple):
    body: bytes
    content_type: str = "text/plain; charset=utf-8"
    cache_control: str = "no-store"
    status: HTTPStatus = HTTPStatus.OK
    headers: Mapping[str, str] = MappingProxyType({})


def plain(status: HTTPStatus, text: str) -> Page:
    return Page(f"{text}\n".encode(), status=status)


NOT_ALLOWED = plain(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD are served.")._replace(
    headers={"Allow": ", ".join(METHODS)}
)


def unreadable(method: str) -> Response:
    """The answer to a request that has a body, or breaks HTTP."""
    broken = plain(HTTPStatus.BAD_REQUEST, "That request cannot be read.")
    return respond(Request("/", Headers(), method), broken if method in METHODS else NOT_ALLOWED)


def header_of(request: Request, name: str) -> str:
    """Unlike `Headers.get`, this does not raise when a header comes twice."""
    return ", ".join(request.headers.get_all(name))


def respond(request: Request, page: Page) -> Response:
    host = header_of(request, "Host")
    # Older Safari does not count a page's own socket as 'self'.
    sockets = f" ws://{host} wss://{host}" if _HOST.fullmatch(host) else ""
    headers = Headers(
        {
            "Date": formatdate(usegmt=True),
            "Connection": "close",
            "Content-Type": page.content_type,
            "Content-Length": str(len(page.body)),
            "Cache-Control": page.cache_control,
            "Content-Security-Policy": _POLICY.format(sockets),
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            **page.headers,
        }
    )
    bodiless = request.method == "HEAD" or page.status == HTTPStatus.NOT_MODIFIED
    return Response(page.status, page.status.phrase, headers, b"" if bodiless else page.body)
