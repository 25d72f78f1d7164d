"""What a Redis server's settings could lose, said so that a host can act on it."""

from redis.exceptions import ResponseError

from untold_server.log.redis.connection import Server


async def warnings(server: Server) -> list[str]:
    # Hosted services often forbid CONFIG, and some forbid INFO too.
    try:
        info = await server.info()
    except ResponseError:
        return [
            "Redis does not allow INFO, so its persistence and eviction could not be checked. "
            "Make sure of appendonly yes, appendfsync always and maxmemory-policy noeviction."
        ]
    try:
        words = [word.decode() for word in await server.call("CONFIG", "GET", "*appendfsync*")]
    except ResponseError:
        words = []
    config = dict(zip(words[::2], words[1::2], strict=True))
    found = []
    if info.get("aof_enabled") != "1":
        found.append(
            "Redis has no append-only file. If it stops, all play since its last snapshot is "
            "lost, and with snapshots off every table is. Set appendonly yes and "
            "appendfsync always."
        )
    elif warning := _fsync_warning(config.get("appendfsync")):
        found.append(warning)
    elif config.get("no-appendfsync-on-rewrite") == "yes":
        found.append(
            "Redis skips fsync while it saves. A power cut then can lose about 30 seconds of "
            "play. Set no-appendfsync-on-rewrite no."
        )
    if str(policy := info.get("maxmemory_policy")).startswith("allkeys"):
        found.append(
            f"Redis evicts keys ({policy}). At its memory limit it can drop a whole table. "
            "Set maxmemory-policy noeviction."
        )
    if info.get("role") == "slave":
        found.append(
            "This Redis is a replica, so no play can be stored in it. Give its primary's address."
        )
    if info.get("connected_slaves", "0") != "0":
        found.append(
            "Redis has replicas. A failover can lose the last commands, whatever the settings."
        )
    return found


def _fsync_warning(appendfsync: object) -> str | None:
    match appendfsync:
        case "always":
            return None
        case None:
            return (
                "Redis does not allow CONFIG, so appendfsync could not be checked. Unless it is "
                "always, a crash can lose the last seconds of play."
            )
        case _:
            lost = "2 seconds" if appendfsync == "everysec" else "30 seconds"
            return (
                f"Redis has appendfsync {appendfsync}. A crash can lose about {lost} of play "
                "that was acknowledged. Set appendfsync always."
            )
