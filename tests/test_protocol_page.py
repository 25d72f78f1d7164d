"""docs/protocol.md names all that can travel, so that a bot can be written from it alone."""

import importlib
import pkgutil
import re
from pathlib import Path

from msgspec import structs

import untold_protocol
from untold_protocol.base import Record
from untold_protocol.commands import Command, Move
from untold_protocol.frames import Close
from untold_protocol.history import LookingBack

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs/protocol.md").read_text(encoding="utf-8")
QUOTED = {word for code in re.findall(r"`([^`\n]+)`", PAGE) for word in re.findall(r"\w+", code)}
SAID_ONCE = (Move, LookingBack)
"""The page gives their fields once, for all that have them."""


def records():
    """But for those of packs, which have a page of their own."""
    for found in pkgutil.walk_packages(untold_protocol.__path__, "untold_protocol."):
        if not found.name.endswith((".pack", ".effects")):
            for kind in vars(importlib.import_module(found.name)).values():
                is_record = isinstance(kind, type) and issubclass(kind, Record)
                if is_record and kind.__module__ == found.name:
                    yield kind


def is_message(kind):
    """A base class has no tag of its own."""
    return kind.__struct_config__.tag not in (None, kind.__name__)


def signature(kind):
    shared = [f for base in SAID_ONCE if issubclass(kind, base) for f in base.__struct_fields__]
    fields = [
        field.encode_name + ("" if field.required else "?")
        for field in structs.fields(kind)
        if field.name not in shared
    ]
    tag = kind.__struct_config__.tag
    written = f"`{tag} {{{', '.join(fields)}}}`" if fields else f"`{tag}`"
    return f"**{written}**" if issubclass(kind, Command) and kind.gm_only else written


def test_every_frame_command_and_query_is_given_with_its_fields():
    signatures = [signature(kind) for kind in records() if is_message(kind)]
    assert len(signatures) > 100
    assert [each for each in signatures if each not in PAGE] == []


def test_every_field_of_a_view_a_feed_item_or_a_result_is_named():
    fields = {field.encode_name for kind in records() for field in structs.fields(kind)}
    assert fields - QUOTED == set()


def test_every_code_is_named():
    source = "".join(file.read_text(encoding="utf-8") for file in ROOT.glob("server/**/*.py"))
    codes = set(re.findall(r'\b(?:Refused|Refusal|Error|Notice)\(\s*"([a-z_]+)"', source))
    assert "stale" in codes
    assert codes - QUOTED == set()
    assert [code for code in Close if f"| {code.value} |" not in PAGE] == []
