"""Runs the command in its arguments until its own input closes.

That happens however the server ends, even by `kill -9`, so a tunnel never outlives it.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

GRACE_S = 1


def main() -> None:
    signal.signal(signal.SIGINT, lambda *_: None)  # On Windows, Ctrl+C comes here too.
    try:
        child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    except OSError as error:
        sys.exit(f"it cannot be run: {error.strerror}")
    ending = threading.Lock()

    def end_with_the_server() -> None:
        os.read(0, 1)
        with ending:
            child.terminate()
            # Left to itself, cloudflared waits half a minute for open sockets.
            with suppress(subprocess.TimeoutExpired):
                child.wait(GRACE_S)
            if sys.platform != "win32":
                os.killpg(0, signal.SIGKILL)  # The server gave this process a group of its own.

    threading.Thread(target=end_with_the_server, daemon=True).start()
    status = child.wait()
    with ending:
        os._exit(status if status >= 0 else 128 - status)


if __name__ == "__main__":
    main()
