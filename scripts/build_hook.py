"""Bundles the web client into the package, so git holds no bundle and a wheel needs no Node."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

NO_NPM = (
    "Untold Table builds its web client with npm, which is not on PATH. Install Node.js 18 or "
    "later, which includes it, and try again. A wheel of Untold Table needs no Node."
)


class BundleClient(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        client = Path(self.root, "web_client")
        # An sdist comes with the bundle, and in a checkout the scripts keep it fresh.
        if version == "editable" or not client.exists():
            return
        npm = shutil.which("npm")
        if npm is None:
            raise SystemExit(NO_NPM)
        if not (client / "node_modules").exists():
            subprocess.run([npm, "ci", "--omit=dev"], cwd=client, check=True)
        subprocess.run([npm, "run", "build"], cwd=client, check=True)
