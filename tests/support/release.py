"""The code of the first release, taken from git's history, to run beside today's."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

from tests.support.server import PATIENCE_S, ServerProcess

COMMIT = "20665be"
ROOT = Path(__file__).parents[2]


class Release:
    def __init__(self, folder, *more):
        self.folder = folder
        archive = subprocess.run(
            ["git", "archive", COMMIT, "protocol", "server", "tests/table", *more],
            cwd=ROOT,
            capture_output=True,
        )
        assert archive.returncode == 0, f"This needs {COMMIT}: run git fetch --unshallow."
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        sources = (str(folder / part) for part in ("protocol", "server"))
        self.env = {"PYTHONPATH": os.pathsep.join(sources)}

    def server(self, folder, *flags):
        return ServerProcess(folder, *flags, env=self.env)

    def python(self, *arguments):
        ran = subprocess.run(
            [sys.executable, *map(str, arguments)],
            env=os.environ | self.env,
            capture_output=True,
            text=True,
            timeout=PATIENCE_S,
        )
        assert ran.returncode == 0, ran.stderr
        return ran.stdout
