"""The package runs outside the checkout, in a fresh environment.

PACKAGE_PYTHON names another interpreter to try it on.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest

ROOT = Path(__file__).parents[1]
PYTHON = os.environ.get("PACKAGE_PYTHON", sys.executable)

pytestmark = pytest.mark.timeout(600)


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


def from_git(_):
    return f"git+{ROOT.as_uri()}"


def from_a_wheel(folder):
    """By way of an sdist, and with no Node at hand once that is made."""
    run("git", "clone", "-q", ROOT, folder / "clone")
    run(sys.executable, "-m", "hatchling", "build", "-t", "sdist", cwd=folder / "clone")
    shutil.unpack_archive(next(folder.glob("clone/dist/*.tar.gz")), folder / "sdist")
    source = next(folder.glob("sdist/*"))
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", cwd=source, env={"PATH": ""})
    return next(source.glob("dist/*.whl"))


@pytest.mark.parametrize("package", [from_git, from_a_wheel])
def test_an_installed_copy_serves_the_demo(package, tmp_path):
    run(PYTHON, "-m", "venv", "--without-pip", tmp_path / "env")
    programs = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    pip = (sys.executable, "-m", "pip", "--python", programs / "python")
    run(*pip, "install", "--no-compile", package(tmp_path))
    demo = [programs / "untold-table", "demo", "--port", "0", "--data", tmp_path / "data"]
    with subprocess.Popen(demo, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = next(
                filter(None, (re.search(r"http://[^/\s]+/", line) for line in server.stdout))
            )
            page = urlopen(link[0]).read().decode()
            script = re.search(r'src="([^"]+\.js)"', page)[1]
            assert len(urlopen(link[0] + script).read()) > 10_000
        finally:
            server.kill()
