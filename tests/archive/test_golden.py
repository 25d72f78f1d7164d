"""What a release stored still means what it meant, and what it published has only grown."""

import pytest
from msgspec import json

from tests.archive import make_fixtures
from tests.archive.files import FIXTURES
from tests.archive.mended import is_mended
from tests.archive.pinning import Golden
from tests.archive.schema import breaks, current_schema
from untold_server.rules.registry import REFEREES


def each(pattern):
    files = sorted(FIXTURES.glob(f"*/{pattern}"))
    return pytest.mark.parametrize("file", files, ids=lambda f: f"{f.parent.name}-{f.stem}")


@each("*.golden")
def test_an_old_log_shows_every_viewer_what_it_did(file):
    game, changed = file.stem, {}
    for path, log, detail in Golden.load(file).changes(REFEREES[game]):
        changed.setdefault(f"{game}/{log}/{path}", detail)
    faults = [f"{path}: {detail}" for path, detail in changed.items() if not is_mended(path)]
    assert not faults, "\n".join(["If the release was wrong, say why in mended.py.", *faults])


@each("schema.json")
def test_frames_commands_packs_and_events_have_only_grown(file):
    assert list(breaks(json.decode(file.read_bytes()), current_schema())) == []


def test_a_releases_files_are_never_made_again(monkeypatch):
    monkeypatch.setattr(make_fixtures, "version", lambda _: "0.1.0")
    with pytest.raises(SystemExit, match="Raise the version"):
        make_fixtures.main()
