import time
from types import SimpleNamespace

from untold_server.live.node import system


class Clock:
    """The wall clock of every server in this process. It runs, and a test may skip it on."""

    def __init__(self, monkeypatch):
        self._ahead_ns = 0
        skipped = SimpleNamespace(
            time_ns=lambda: time.time_ns() + self._ahead_ns, monotonic_ns=time.monotonic_ns
        )
        monkeypatch.setattr(system, "time", skipped)
        # It never runs backwards, so it must be put back for the next test.
        monkeypatch.setattr(system.system_clock_ms, "_offset_ns", system.system_clock_ms._offset_ns)

    def skip(self, *, hours=0, minutes=0):
        self._ahead_ns += round((60 * hours + minutes) * 60e9)

    def reboot(self, *, hours):
        """Between two servers the clock can go back too."""
        self.skip(hours=hours)
        system.system_clock_ms.__init__()
