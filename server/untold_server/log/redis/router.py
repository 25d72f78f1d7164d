"""Which Redis keeps a key: the only one, the primary that Sentinel names, or a Cluster's shard.

The library's own Cluster client keeps its connections to itself. Batches and subscriptions need
bare ones, so this keeps the map of slots and follows the redirects.
"""

import asyncio
from collections.abc import Awaitable, Iterable
from contextlib import suppress
from functools import cache, partial
from hashlib import sha1
from importlib.resources import files
from itertools import count, islice
from typing import Any

from redis import exceptions as errors
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from untold_server.log.redis.address import Address
from untold_server.log.redis.connection import TIMEOUT_S, Host, Server, Word, or_unavailable, packed
from untold_server.log.store import CannotOpen, Unavailable

_TRY_AGAIN_S = 0.02
_MOST_TRIES = 100
_CALLS_AT_ONCE = 200
_GUIDE_TIMEOUT_S = 1
_SENTINEL_URL = "redis+sentinel://host:26379/NAME"
_MAY_HAVE_FAILED_OVER = (
    OSError,
    errors.ConnectionError,
    errors.TimeoutError,
    errors.ReadOnlyError,
    errors.ClusterDownError,
)


class Router:
    def __init__(self, address: Address) -> None:
        self.is_cluster = False
        self._address = address
        self._servers: dict[Host, Server] = {}
        self._owners: list[Server] = []
        """Of each slot. Outside a Cluster there is one slot."""
        options = address.sentinel_options if address.sentinel_name else address.options
        self._first_guides = [Server(host, options) for host in address.hosts]
        self._guides = list(self._first_guides)
        """Those who are asked where the keys are, the likeliest to answer first."""
        self._refreshing = asyncio.Lock()

    async def open(self) -> None:
        with or_unavailable():
            await self._ask_guides(TIMEOUT_S)
            if not (self.is_cluster or self._address.sentinel_name):
                await self._check_it_is_one_redis()

    async def _check_it_is_one_redis(self) -> None:
        with suppress(errors.ResponseError):  # Some hosts forbid INFO.
            if (await self._owners[0].info("server")).get("redis_mode") == "sentinel":
                raise CannotOpen(f"That is a Sentinel. Write its address as {_SENTINEL_URL}.")
        # Each server would settle on whichever answered it first, and the tables would part.
        if len(self._address.hosts) > 1:
            raise CannotOpen(
                "Several addresses are for a Redis Cluster, and this Redis does not answer CLUSTER "
                f"SLOTS. Give one address, or for a primary with replicas, {_SENTINEL_URL}."
            )

    async def close(self) -> None:
        for server in (*self._servers.values(), *self._first_guides):
            await server.close()

    # Requests

    async def call(self, name: str, key: str, *arguments: Word, bulk: bool = False) -> Any:
        with or_unavailable():
            return await self._send(key, packed(name, key, *arguments), bulk)

    async def run(self, script: str, keys: list[str], *arguments: Word, bulk: bool = False) -> Any:
        """One of the Lua files beside this one."""
        source, digest = script_named(script)
        rest = (len(keys), *keys, *arguments)
        with or_unavailable():
            with suppress(errors.NoScriptError):
                return await self._send(keys[0], packed("EVALSHA", digest, *rest), bulk)
            return await self._send(keys[0], packed("EVAL", source, *rest), bulk)

    async def _send(self, key: str, request: bytes, bulk: bool) -> Any:
        server, asking = self.server_for(key), False
        for _ in range(_MOST_TRIES):
            try:
                return await (server.bulk if bulk else server.play).send(request, asking=asking)
            except errors.AskError as redirect:
                server = self._server_at(redirect.host or server.host[0], redirect.port)
                asking = not isinstance(redirect, errors.MovedError)
                if not asking and self.is_cluster:
                    self._owners[redirect.slot_id] = server
            except errors.TryAgainError:
                # Some of the keys have moved, and the rest are about to.
                await asyncio.sleep(_TRY_AGAIN_S)
                server, asking = self.server_for(key), False
            except _MAY_HAVE_FAILED_OVER:
                await self.refresh()
                if asking or self.server_for(key) is server:
                    raise
                server = self.server_for(key)
        raise Unavailable("Redis is not available: a table's slot is still being moved.")

    # The map

    def server_for(self, key: str) -> Server:
        return self._owners[key_slot(key.encode()) if self.is_cluster else 0]

    @property
    def primaries(self) -> list[Server]:
        return list(dict.fromkeys(self._owners))

    def key_on_each(self, stem: str) -> list[str]:
        """For each primary, a key that it would keep."""
        keys: dict[Server, str] = {}
        candidates, wanted = (f"{stem}:{number}" for number in count()), len(self.primaries)
        while len(keys) < wanted:
            keys.setdefault(self.server_for(key := next(candidates)), key)
        return list(keys.values())

    async def refresh(self) -> None:
        """If nobody answers, the map stays as it was."""
        if not (self.is_cluster or self._address.sentinel_name):
            return
        is_under_way = self._refreshing.locked()
        async with self._refreshing:
            if not is_under_way:
                with suppress(errors.RedisError, OSError):
                    await self._ask_guides(_GUIDE_TIMEOUT_S)

    async def _ask_guides(self, timeout_s: float) -> None:
        for guide in list(self._guides):
            try:
                async with asyncio.timeout(timeout_s):
                    self._owners = await self._ask(guide)
                return
            except (errors.RedisError, OSError) as error:
                failure = error
                self._guides.remove(guide)
                self._guides.append(guide)
        raise failure

    async def _ask(self, guide: Server) -> list[Server]:
        if name := self._address.sentinel_name:
            if not (primary := await guide.call("SENTINEL", "GET-MASTER-ADDR-BY-NAME", name)):
                raise errors.ResponseError(f"Sentinel watches no primary named {name}.")
            return [self._server_at(primary[0].decode(), int(primary[1]))]
        try:
            shards = await guide.call("CLUSTER", "SLOTS")
        except errors.ResponseError:
            if self.is_cluster:
                raise
            return [guide]
        self.is_cluster = True
        owners = [guide] * REDIS_CLUSTER_HASH_SLOTS
        for first, last, *nodes in shards:
            hosts = [((host or b"").decode() or guide.host[0], port) for host, port, *_ in nodes]
            servers = [self._server_at(*host) for host in hosts]
            owners[first : last + 1] = servers[:1] * (last + 1 - first)
            self._guides += [server for server in servers if server not in self._guides]
        return owners

    def _server_at(self, host: str, port: int) -> Server:
        if (host, port) not in self._servers:
            by_sentinel = self._address.sentinel_name
            check = partial(self._check_still_primary, (host, port)) if by_sentinel else None
            self._servers[host, port] = Server((host, port), self._address.options, check)
        return self._servers[host, port]

    async def _check_still_primary(self, host: Host) -> None:
        """One that restarts after a failover takes writes for some seconds, and loses them."""
        await self.refresh()
        if self._owners[0].host != host:
            raise errors.ReadOnlyError("Sentinel names another primary.")


async def together(calls: Iterable[Awaitable[Any]]) -> list[Any]:
    """Their replies. A few hundred go at a time, so that the event loop is never held for long."""
    replies: list[Any] = []
    unsent = iter(calls)
    while batch := list(islice(unsent, _CALLS_AT_ONCE)):
        replies += await asyncio.gather(*batch)
    return replies


@cache
def script_named(name: str) -> tuple[bytes, str]:
    """Its source, and the digest that Redis knows it by."""
    source = files(__package__).joinpath(f"{name}.lua").read_bytes()
    return source, sha1(source, usedforsecurity=False).hexdigest()
