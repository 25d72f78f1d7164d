"""Bundles the web client into the package, so git holds no bundle and a wheel needs no Node."""

import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Hatchling loads this file by its path, so its neighbours cannot be imported.
javascript = runpy.run_path(str(Path(__file__).with_name("javascript.py")))


class BundleClient(BuildHookInterface[Any]):
    @property
    def client(self) -> Path:
        """An sdist has no such folder, and comes with the bundle."""
        return Path(self.root, "web_client")

    def dependencies(self) -> list[str]:
        return [javascript["DENO"]] if self.client.exists() and not javascript["has_npm"]() else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # In a checkout the scripts keep the bundle fresh.
        if version == "editable" or not self.client.exists():
            return
        # The package cannot find its own program in pip's build environment, which is on PATH.
        deno = ("deno",) if shutil.which("deno") else javascript["deno_of"](sys.executable)
        if not (self.client / "node_modules").exists():
            self._run(javascript["install"](deno, tools=False))
        self._run(javascript["task"](deno, "build"))

    def _run(self, command: tuple[str, ...]) -> None:
        subprocess.run(command, cwd=self.client, check=True)
