"""A real Redis Cluster, and a real primary and replica under Sentinel, all on loopback."""

import time
from contextlib import ExitStack, suppress

import redis
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from tests.support.redis import START_TIMEOUT_S, RedisServer, free_port

SHARDS = 3
DOWN_AFTER_MS = 1000
QUICK_REPLICAS = {"repl_diskless_sync_delay": 0, "repl_ping_replica_period": 1}


def wait_until(condition):
    deadline = time.monotonic() + START_TIMEOUT_S
    while True:
        with suppress(redis.RedisError):
            if found := condition():
                return found
        assert time.monotonic() < deadline, "Redis never settled."
        time.sleep(0.05)


def is_primary(server):
    return server.call("ROLE")[0] == b"master"


def is_following(server):
    return server.call("INFO").get("master_link_status") == "up"


class _Group(ExitStack):
    servers: list[RedisServer]

    def __enter__(self):
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            self._start()
            on_failure.pop_all()
        return self

    def replica_of(self, primary):
        following = (each for each in self.servers if not is_primary(each))
        return next(each for each in following if each.call("ROLE")[2] == primary.port)

    def fail_over(self, primary, replica):
        """Kills the primary, and brings it back once its replica has taken over."""
        primary.kill()
        wait_until(lambda: self._has_taken_over(replica))
        primary.start()


class RedisCluster(_Group):
    def __init__(self, folder, *, replicas=False):
        super().__init__()
        self._folder, self._count = folder, SHARDS * (2 if replicas else 1)

    def _start(self):
        # Without replicas nothing can take over, so a short timeout could only raise false alarms.
        timeout = {"cluster_node_timeout": DOWN_AFTER_MS} if self._count > SHARDS else {}
        self.servers, buses = [], []
        for number in range(self._count):
            buses.append(free_port())
            settings = {"cluster_enabled": "yes", "cluster_port": buses[-1], **timeout}
            settings |= {"cluster_replica_validity_factor": 0, **QUICK_REPLICAS}
            server = RedisServer(self._folder / f"shard-{number}", **settings)
            self.servers.append(self.enter_context(server))
            server.call("CLUSTER", "SET-CONFIG-EPOCH", number + 1)
        self.url = self.servers[-1].url
        for number, server in enumerate(self.servers[:SHARDS]):
            first, after = (REDIS_CLUSTER_HASH_SLOTS * n // SHARDS for n in (number, number + 1))
            server.call("CLUSTER", "ADDSLOTSRANGE", first, after - 1)
        for number, server in enumerate(self.servers):
            for other, bus in zip(self.servers[:number], buses, strict=False):
                server.call("CLUSTER", "MEET", "127.0.0.1", other.port, bus)
        for primary, replica in zip(self.servers, self.servers[SHARDS:], strict=False):
            wait_until(lambda p=primary, r=replica: r.call("CLUSTER", "REPLICATE", _id_of(p)))
        self.settle()

    def settle(self):
        def agree():
            maps = [_slots_at(server) for server in self.servers]
            healthy = all(b"cluster_state:ok" in s.call("CLUSTER", "INFO") for s in self.servers)
            listed = {node[1] for _, _, *nodes in maps[0] for node in nodes}
            return healthy and len(listed) == self._count and all(each == maps[0] for each in maps)

        wait_until(agree)
        wait_until(lambda: sum(map(is_following, self.servers)) == self._count - SHARDS)

    def owner_of(self, table):
        slot = key_slot(table.encode())
        shards = _slots_at(self.servers[0])
        port = next(nodes[0][1] for first, last, *nodes in shards if first <= slot <= last)
        return next(server for server in self.servers if server.port == port)

    def moving(self, table):
        """Moves the table's slot to another shard, pausing before each key and before the end."""
        slot, source = key_slot(table.encode()), self.owner_of(table)
        primaries = list(filter(is_primary, self.servers))
        target = primaries[primaries.index(source) - 1]
        target.call("CLUSTER", "SETSLOT", slot, "IMPORTING", _id_of(source))
        source.call("CLUSTER", "SETSLOT", slot, "MIGRATING", _id_of(target))
        yield
        while keys := source.call("CLUSTER", "GETKEYSINSLOT", slot, 1):
            source.call("MIGRATE", "127.0.0.1", target.port, keys[0], 0, 5000)
            yield
        for server in dict.fromkeys((target, source, *primaries)):
            server.call("CLUSTER", "SETSLOT", slot, "NODE", _id_of(target))

    def move(self, table):
        self.settle()
        for _ in self.moving(table):
            time.sleep(0.01)

    def _has_taken_over(self, replica):
        return is_primary(replica)


class RedisSentinel(_Group):
    def __init__(self, folder):
        super().__init__()
        self._folder = folder

    def _start(self):
        primary = self.enter_context(RedisServer(self._folder / "first", **QUICK_REPLICAS))
        replica = self.enter_context(RedisServer(self._folder / "second", **QUICK_REPLICAS))
        self.servers = [primary, replica]
        replica.call("REPLICAOF", "127.0.0.1", primary.port)
        wait_until(lambda: is_following(replica))
        self.sentinel = self.enter_context(_Sentinel(self._folder / "sentinel", primary.port))
        # The first Sentinel is never there, and the second has to be asked.
        hosts = f"127.0.0.1:{free_port()},127.0.0.1:{self.sentinel.port}"
        self.url = f"redis+sentinel://{hosts}/untold"
        self.settle()

    def settle(self):
        def has_a_fit_replica():
            for each in self.sentinel.call("SENTINEL", "REPLICAS", "untold"):
                facts = dict(zip(each[::2], each[1::2], strict=True))
                if facts[b"flags"] == b"slave" and facts[b"master-link-status"] == b"ok":
                    return True
            return False

        wait_until(lambda: any(map(is_following, self.servers)))
        wait_until(has_a_fit_replica)

    def owner_of(self, _table):
        port = int(self.sentinel.call("SENTINEL", "GET-MASTER-ADDR-BY-NAME", "untold")[1])
        return next(server for server in self.servers if server.port == port)

    def fail_over(self, primary, replica):
        """Sentinel never promotes a replica that was cut off for ten times `down-after`."""
        cut_off_ms = 1000 * replica.call("INFO").get("master_link_down_since_seconds", 0)
        down_after_ms = max(DOWN_AFTER_MS, cut_off_ms // 4)
        self.sentinel.call("SENTINEL", "SET", "untold", "down-after-milliseconds", down_after_ms)
        super().fail_over(primary, replica)

    def _has_taken_over(self, replica):
        return self.owner_of(None) is replica


class _Sentinel(RedisServer):
    def __init__(self, folder, primary_port):
        super().__init__(folder, appendonly="no")
        self._file = self.folder / "sentinel.conf"
        self._file.write_text(
            f"sentinel monitor untold 127.0.0.1 {primary_port} 1\n"
            f"sentinel down-after-milliseconds untold {DOWN_AFTER_MS}\n"
            f"sentinel failover-timeout untold {3 * DOWN_AFTER_MS}\n"
        )

    def arguments(self):
        return [self._file, "--sentinel", *super().arguments()]


def _id_of(server):
    return server.call("CLUSTER", "MYID")


def _slots_at(server):
    return sorted(server.call("CLUSTER", "SLOTS"))
