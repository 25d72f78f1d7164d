"""The package runs outside the checkout, in a fresh environment.

PACKAGE_PYTHON names another interpreter to try it on.
"""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.request import urlopen

import pytest

from untold_protocol.client import join

ROOT = Path(__file__).parents[1]
PYTHON = os.environ.get("PACKAGE_PYTHON", sys.executable)

pytestmark = pytest.mark.timeout(600)


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture
def without_node(tmp_path):
    """An environment whose PATH has all of this one's programs but Node's."""
    programs = tmp_path / "programs"
    programs.mkdir()
    for folder in filter(Path.is_dir, map(Path, os.get_exec_path())):
        for program in folder.iterdir():
            link = programs / program.name
            if program.stem not in ("node", "nodejs", "npm", "npx", "deno"):
                with suppress(FileExistsError):
                    link.symlink_to(program)
    return os.environ | {"PATH": str(programs)}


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


def assert_serves_the_demo(folder, *program, env):
    demo = [*program, "demo", "--port", "0", "--data", folder / "data"]
    with subprocess.Popen(demo, cwd=folder, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            links = (
                re.search(r"(http://[^/\s]+/)#table=(\w+)&key=(\w+)", x) for x in server.stdout
            )
            url, table, key = next(filter(None, links)).groups()
            script = re.search(r'src="([^"]+\.js)"', urlopen(url).read().decode())[1]
            assert len(urlopen(url + script).read()) > 10_000
            asyncio.run(roll(url, table, key))
        finally:
            server.kill()


async def roll(url, table, key):
    async with join(url, table, key, "Ana") as client:
        assert (await client.send({"type": "roll", "expression": "1d1"}))["feed"][0]["total"] == 1


@pytest.mark.parametrize("package", [from_git, from_a_wheel])
def test_a_copy_installed_without_node_serves_the_demo(package, tmp_path, without_node):
    run(PYTHON, "-m", "venv", "--without-pip", tmp_path / "env")
    programs = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    pip = (sys.executable, "-m", "pip", "--python", programs / "python")
    run(*pip, "install", "--no-compile", package(tmp_path), env=without_node)
    assert_serves_the_demo(tmp_path, programs / "untold-table", env=without_node)


def test_a_clone_runs_without_node_though_its_venv_was_left_half_made(tmp_path, without_node):
    clone = tmp_path / "clone"
    run("git", "clone", "-q", ROOT, clone)
    run(PYTHON, "-m", "venv", "--without-pip", clone / ".venv")
    assert_serves_the_demo(tmp_path, PYTHON, clone / "scripts/run", env=without_node)

    client = clone / "web_client"
    locked = json.loads((client / "package-lock.json").read_bytes())["packages"]
    for name in locked[""]["dependencies"]:
        installed = json.loads((client / "node_modules" / name / "package.json").read_bytes())
        assert installed["version"] == locked[f"node_modules/{name}"]["version"]
