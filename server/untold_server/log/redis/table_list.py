"""Which tables there are."""

from untold_server.log.redis.connection import Server, or_unavailable
from untold_server.log.redis.layout import Layout
from untold_server.log.redis.router import Router, together

_SCAN_KEYS = 1000


async def table_ids(router: Router, layout: Layout) -> list[str]:
    listed = {table.decode() for table in await router.call("SMEMBERS", layout.tables, bulk=True)}
    if not router.is_cluster:
        return sorted(listed)
    # The list can lose a table in a failover, and a scan can miss one that is being moved.
    scanned = set().union(*[await _scan(server, layout) for server in router.primaries])
    unsure = list(listed - scanned)
    exist = await together(router.call("EXISTS", layout.secret(table)) for table in unsure)
    return sorted(scanned.union(table for table, found in zip(unsure, exist, strict=True) if found))


async def _scan(server: Server, layout: Layout) -> set[str]:
    before, after = layout.secret("*").split("*")
    found: set[str] = set()
    cursor = b"0"
    with or_unavailable():
        while True:
            matching = ("MATCH", layout.secret("*"), "COUNT", _SCAN_KEYS)
            cursor, keys = await server.call("SCAN", cursor, *matching)
            found.update(key.decode().removeprefix(before).removesuffix(after) for key in keys)
            if cursor == b"0":
                return found
