"""What a node counts. No label names a table, a seat or a kind of command."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

LATENCY_BUCKETS_S = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 2.5)


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self.connections = self._gauge("connections", "Open sockets")
        self.tables = self._gauge("tables", "Tables in memory")
        self.store_up = self._gauge("store_up", "1 while the store answers")
        self.commands = self._counter("commands", "Entries stored by this node")
        self.refusals = self._counter("refusals", "Refusals and errors sent", "code")
        self.conflicts = self._counter("conflicts", "Appends that another node got ahead of")
        self.faults = self._counter("faults", "Requests stopped by a fault in the server")
        self.lost_tails = self._counter("lost_tails", "Times that the store had lost entries")
        self.slow_clients = self._counter("slow_clients", "Clients cut off for not reading")
        self.store_s = self._histogram("store_seconds", "Time to store an entry")
        self.broadcast_s = self._histogram("broadcast_seconds", "Time to tell a table's seats")

    def _gauge(self, name: str, meaning: str) -> Gauge:
        return Gauge(f"untold_{name}", meaning, registry=self.registry)

    def _counter(self, name: str, meaning: str, *labels: str) -> Counter:
        return Counter(f"untold_{name}", meaning, labels, registry=self.registry)

    def _histogram(self, name: str, meaning: str) -> Histogram:
        return Histogram(
            f"untold_{name}", meaning, buckets=LATENCY_BUCKETS_S, registry=self.registry
        )
