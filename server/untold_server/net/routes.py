"""Which request goes where."""

import logging
from http import HTTPStatus
from urllib.parse import urlsplit

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from websockets.http11 import Request

from untold_server.live.node.tables import TableManager
from untold_server.net import pictures
from untold_server.net.http import METHODS, NOT_ALLOWED, Page, header_of, plain
from untold_server.net.static import WebClient
from untold_server.rules.table.refusal import Refused

logger = logging.getLogger(__name__)

PLAY = "/ws"
FILES = "/files"
"""Files travel on sockets of their own, so that they never hold up play."""

PICTURES = "/pictures/"


def path_of(request: Request) -> str:
    return request.path.partition("?")[0]


async def route(manager: TableManager, client: WebClient, request: Request) -> Page | None:
    """The page that answers a request, or None to open a socket."""
    try:
        return await _route(manager, client, request)
    except Exception as error:
        return plain(HTTPStatus.INTERNAL_SERVER_ERROR, manager.monitor.explain(error).message)


async def _route(manager: TableManager, client: WebClient, request: Request) -> Page | None:
    path = path_of(request)
    if request.method not in METHODS:
        return NOT_ALLOWED
    if path in (PLAY, FILES):
        return (
            None if is_from_our_page(request, manager.node.address.public_url) else foreign(request)
        )
    if path == "/healthz":
        return await health(manager)
    if path == "/metrics":
        return metrics(manager, request)
    if path.startswith(PICTURES):
        page = await pictures.get(manager, path.removeprefix(PICTURES))
    else:
        page = client.page(request, path)
    return page or plain(HTTPStatus.NOT_FOUND, "There is nothing here.")


async def health(manager: TableManager) -> Page:
    if await manager.monitor.probe():
        return plain(HTTPStatus.OK, "ok")
    return plain(HTTPStatus.SERVICE_UNAVAILABLE, "The store is unavailable.")


def metrics(manager: TableManager, request: Request) -> Page:
    """For the host alone: a count that moves would give secret play away."""
    scheme, _, token = header_of(request, "Authorization").partition(" ")
    try:
        manager.check_host(token if scheme.lower() == "bearer" else "")
    except Refused:
        refusal = plain(HTTPStatus.UNAUTHORIZED, "Send the host key as a bearer token.")
        return refusal._replace(headers={"WWW-Authenticate": "Bearer"})
    return Page(generate_latest(manager.node.metrics.registry), CONTENT_TYPE_LATEST)


def foreign(request: Request) -> Page:
    logger.warning(
        "refused a socket from another site; behind a proxy, set --public-url",
        extra={"origin": header_of(request, "Origin")[:100]},
    )
    return plain(HTTPStatus.FORBIDDEN, "This server's sockets are for its own pages.")


def is_from_our_page(request: Request, public_url: str | None) -> bool:
    """A browser names the site that opened a socket. A bot names none."""
    origin = header_of(request, "Origin")
    if not origin:
        return True
    ours = [header_of(request, "Host"), header_of(request, "X-Forwarded-Host")]
    if public_url:
        ours.append(urlsplit(public_url).netloc)
    site = _without_default_port(origin.partition("://")[2])
    return bool(site) and site in map(_without_default_port, ours)


def _without_default_port(host: str) -> str:
    return host.lower().removesuffix(":80").removesuffix(":443")
