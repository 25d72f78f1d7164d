"""Short plays that lead to the events which no release has stored yet, a module for each subject.

Each function whose name starts with `play_` returns the `MemoryTable` that it played at. A module
lists in `ONLY_TOLD` the tags of any of its events that change no state.
"""

import importlib
import pkgutil


def modules():
    found = pkgutil.iter_modules(__path__, f"{__name__}.")
    return [importlib.import_module(each.name) for each in found]


def plays():
    return [
        play
        for module in modules()
        for name, play in vars(module).items()
        if name.startswith("play_")
    ]
