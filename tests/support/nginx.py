"""A real nginx, set up as the hosting guide says: round-robin, under /table/."""

import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support.server import PATIENCE_S

RECIPE = Path(__file__).parents[2] / "deploy/nginx.conf"
TEMP_PATHS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def nginx(folder, port, node_ports):
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    assert program, "These tests need nginx on PATH. scripts/test installs it."
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            access_log access.log;
            {" ".join(f"{name}_temp_path {name};" for name in TEMP_PATHS)}
            upstream untold {{ {" ".join(f"server 127.0.0.1:{node};" for node in node_ports)} }}
            server {{ listen 127.0.0.1:{port}; include "{RECIPE}"; }}
        }}""")
    process = subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"])
    try:
        deadline = time.monotonic() + PATIENCE_S
        while not _listening(port):
            assert process.poll() is None, (folder / "error.log").read_text()
            assert time.monotonic() < deadline
            time.sleep(0.02)
        yield f"http://127.0.0.1:{port}/table/"
    finally:
        process.kill()
        process.wait()


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
