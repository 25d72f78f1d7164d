"""The system's limit on open files, of which each connection takes one."""

import sys
from contextlib import suppress

SPARE_FILES = 48
"""For the store, pictures and pages, which must still open when the server is full."""


def allow_connections(wanted: int) -> int:
    """Gives how many connections there is room for, once the limit is as high as it may go.

    A process may open only 256 files on macOS, and 1,024 on Linux, unless it asks.
    """
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return wanted
    asked = 2 * wanted if hard == resource.RLIM_INFINITY else min(2 * wanted, hard)
    # macOS has a ceiling of its own, below the hard limit that it reports.
    while asked > soft:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (asked, hard))
            soft = asked
        asked //= 2
    return max(1, min(wanted, soft - SPARE_FILES))
