"""Golden logs: entries as a release wrote them, with all that each viewer had after each one."""

import lzma
from functools import cache
from typing import Any

import jsonpatch
from msgspec import Raw, Struct, json, structs

from tests.support.table import as_json
from untold_server.live.session.keys import Keyring
from untold_server.rules.table.state import PUBLIC, viewer_at
from untold_server.rules.table.telling import feed_for

UNPINNED = {"guard", "hint", "help", "message"}
"""A guard is opaque, and the rest are advice that any version may word better."""
MAY_GROW = ("view/options", "view/settings")
MISSING = "(nothing)"


class Step(Struct):
    entry: Raw
    patch: list[Any]
    """To what was shown after the entry before."""


class Golden(Struct):
    fields: dict[str, set[str]]
    """At each path that holds a record, the fields that the release had. Others may be added."""
    logs: list[list[Step]]

    @classmethod
    @cache
    def load(cls, file):
        return json.decode(lzma.decompress(file.read_bytes()), type=cls)

    def save(self, file):
        file.write_bytes(lzma.compress(json.encode(self, order="deterministic")))

    @classmethod
    def record(cls, referee, logs):
        golden = cls({}, [])
        for log in logs:
            steps, before = [], {}
            for data, shown in zip(log, replay(referee, log), strict=True):
                for parts in shown.values():
                    for name, part in parts.items():
                        golden._note_fields(part, name)
                after = _without_unpinned(golden.comparable(shown))
                steps.append(Step(Raw(data), jsonpatch.make_patch(before, after).patch))
                before = after
            golden.logs.append(steps)
        return golden

    def changes(self, referee):
        """Each way in which today's code shows these logs otherwise, and where."""
        for number, steps in enumerate(self.logs):
            pinned, today = {}, replay(referee, [bytes(step.entry) for step in steps])
            for position, (step, shown) in enumerate(zip(steps, today, strict=True), start=1):
                pinned = jsonpatch.apply_patch(pinned, as_json(step.patch), in_place=True)
                for path, detail in self.differences(pinned, self.comparable(shown)):
                    yield path, number, f"{detail}, after entry {position}"

    def comparable(self, shown):
        """As JSON, with options and settings by name, so that new ones move no others."""
        shown = as_json(shown)
        for view in (parts["view"] for parts in shown.values()):
            view["settings"] = {each["id"]: each for each in view["settings"]}
            view["options"] = {self._name(each["command"]): each for each in view["options"][::-1]}
        return shown

    def differences(self, pinned, shown):
        """Pairs of a path, such as `gm/view/characters/*/name`, and what changed there."""
        for viewer in pinned.keys() | shown.keys():
            role, then, now = viewer.split()[0], pinned.get(viewer, {}), shown.get(viewer, {})
            for part in then.keys() | now.keys():
                for path, detail in self._compare(then.get(part), now.get(part), part):
                    yield f"{role}/{path}", detail

    def _compare(self, then, now, path):
        if then == now:
            return
        if isinstance(then, dict) and isinstance(now, dict):
            if fields := self.fields.get(_kind_at(path, then.get("type"))):
                paths = {name: f"{path}/{name}" for name in fields - UNPINNED}
            elif path in MAY_GROW:
                paths = {key: f"{path}/{key.split()[0]}" for key in then}
            else:
                paths = dict.fromkeys(then.keys() | now.keys(), f"{path}/*")
            for key, inner in paths.items():
                yield from self._compare(then.get(key, MISSING), now.get(key, MISSING), inner)
        elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
            for pair in zip(then, now, strict=True):
                yield from self._compare(*pair, f"{path}/*")
        else:
            yield path, f"{then!r:.200} is now {now!r:.200}"

    def _name(self, command):
        fields = self.fields.get(_kind_at("view/options/*/command", command["type"]), ())
        said = [f"{name}={command[name]}" for name in sorted(fields) if name in command]
        return " ".join([command["type"], *(each for each in said if "guard=" not in each)])

    def _note_fields(self, value, path):
        if isinstance(value, Struct):
            kind = _kind_at(path, value.__struct_config__.tag)
            names = value.__struct_encode_fields__
            self.fields.setdefault(kind, set()).update(names)
            for name, inner in zip(names, structs.astuple(value), strict=True):
                self._note_fields(inner, f"{path}/{name}")
        elif isinstance(value, dict | list | tuple):
            for inner in value.values() if isinstance(value, dict) else value:
                self._note_fields(inner, f"{path}/*")


def replay(referee, log):
    """After each entry, every viewer's view, what they were just told, and their key."""
    state, keyring = referee.blank, Keyring(b"")
    for data in log:
        entry = referee.decode(data)
        state = referee.apply(state, entry)
        keys = {None: keyring.first_keys(state), **keyring.seat_keys(state)}
        yield {
            f"{viewer.role} {viewer.seat}": {
                "view": referee.view(state, viewer),
                "feed": feed_for(entry, viewer),
                "key": keys[viewer.seat],
            }
            for viewer in {PUBLIC, *(viewer_at(state, seat) for seat in state.setup.seats)}
        }


def _kind_at(path, tag):
    """Options and settings are named in a path for the reader, and all have the same fields."""
    parts = path.split("/")
    if "/".join(parts[:2]) in MAY_GROW and len(parts) > 2:
        parts[2] = "*"
    return "/".join(parts) + (f" {tag}" if isinstance(tag, str) else "")


def _without_unpinned(value):
    if isinstance(value, dict):
        return {
            key: _without_unpinned(inner)
            for key, inner in value.items()
            if not (key in UNPINNED and isinstance(inner, str))
        }
    return [_without_unpinned(inner) for inner in value] if isinstance(value, list) else value
