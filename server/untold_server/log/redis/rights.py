"""Finding out at the start, and not in the middle of play, that Redis would refuse something."""

from redis.exceptions import NoPermissionError, ResponseError

from untold_server.log.redis.connection import or_unavailable
from untold_server.log.redis.layout import Layout
from untold_server.log.redis.router import Router, script_named
from untold_server.log.store import CannotOpen

_NEEDED = {
    1: ("get", "exists", "unlink", "persist", "hkeys", "hlen", "xlen", "smembers", "scard"),
    2: ("set", "setnx", "expire", "rename", "hget", "hmget", "hdel", "hstrlen", "sadd", "srem"),
    3: ("hset", "hsetnx", "xrange", "xrevrange"),
    4: ("xadd",),
}
"""By how many arguments each takes."""
_ON_ONE_REDIS = {1: ("subscribe", "unsubscribe"), 2: ("publish",)}
_ON_A_CLUSTER = {0: ("asking",), 1: ("ssubscribe", "sunsubscribe", "scan"), 2: ("spublish",)}


async def check_rights(router: Router, layout: Layout) -> None:
    source, digest = script_named("missing_rights")
    needed = [
        word
        for commands in (_NEEDED, _ON_A_CLUSTER if router.is_cluster else _ON_ONE_REDIS)
        for arguments, names in commands.items()
        for name in names
        for word in (name, arguments)
    ]
    server = router.primaries[0]
    with or_unavailable():
        try:
            await server.call("EVAL", source, 0, layout.never_set)
            missing = await server.call("EVALSHA", digest, 0, layout.never_set, *needed)
        except ResponseError as refusal:
            if not isinstance(refusal, NoPermissionError) and "unknown command" not in str(refusal):
                raise
            missing = [b"eval", b"evalsha"]
    if missing:
        rights = " ".join(f"+{name.decode()}" for name in missing)
        raise CannotOpen(
            f"This Redis user lacks a right that storing tables needs: {rights}, on the keys and "
            f"channels that start with {layout.prefix}. The manual's page on storage has the ACL, "
            "which includes scripting."
        )
