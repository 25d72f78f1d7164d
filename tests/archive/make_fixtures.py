"""Records what this version stores and publishes, for every later one to be held to.

    python -m tests.archive.make_fixtures

Run it when a version is released. It writes the schema and, for each game, golden logs, an export
and a database, into a new folder named for the version.
"""

import asyncio
import gzip
import io
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import json
from PIL import Image

from tests.archive import scenes
from tests.archive.campaign import PICTURE, Campaign, kinds_in
from tests.archive.files import FIXTURES, exported
from tests.archive.pinning import Golden
from tests.archive.schema import current_schema
from tests.support.random_play import RandomPlay
from untold_server.live.pictures.blobs import portrait_blob
from untold_server.live.session.keys import Keyring
from untold_server.live.table.state import indexed
from untold_server.log.sqlite.store import open_file
from untold_server.rules.registry import REFEREES

SECRET = b"known to all who read the tests"
MOVES_A_TRY = 100
MOST_TRIES = 500
RANDOM_COMMANDS = 200


def play(game, wanted):
    campaign = Campaign(game, wanted)
    for _ in range(MOST_TRIES):
        if not campaign.missing:
            return campaign
        campaign.explore(MOVES_A_TRY)
    names = sorted(kind.__name__ for kind in campaign.missing)
    raise SystemExit(f"No play of {game} led to {names}. Teach campaign.py the way there.")


async def store_and_export(database, game, campaign):
    picture = io.BytesIO()
    Image.new("RGB", (8, 8), "teal").save(picture, "WEBP")
    async with open_file(database) as store:
        async with store.draft(game, SECRET) as draft:
            await draft.add([indexed(e, campaign.referee.encode(e)) for e in campaign.entries])
            await draft.put_blob(portrait_blob(PICTURE), picture.getvalue())
        return await exported(store, game)


def write(folder, game, campaign):
    with TemporaryDirectory() as scratch:
        database = Path(scratch) / "tables.sqlite3"
        export = asyncio.run(store_and_export(database, game, campaign))
        (folder / f"{game}.sqlite3.gz").write_bytes(gzip.compress(database.read_bytes(), mtime=0))
    (folder / f"{game}.untold").write_bytes(export)
    state = campaign.state
    expected = {
        "gm_key": Keyring(SECRET).first_keys(state).gm,
        "clock_s": state.play.clock_s,
        "characters": {each.id: each.name for each in state.play.characters.values()},
    }
    (folder / f"{game}.json").write_bytes(json.format(json.encode(expected)) + b"\n")


def write_golden(folder, game, campaign, tables):
    tables = [*tables, *(RandomPlay(game, seed).play(RANDOM_COMMANDS) for seed in (0, 1))]
    logs = [list(map(campaign.referee.encode, campaign.entries)), *(each.log for each in tables)]
    Golden.record(campaign.referee, logs).save(folder / f"{game}.golden")


def write_schema(folder):
    lines = [json.encode({name: shape})[1:-1] for name, shape in sorted(current_schema().items())]
    (folder / "schema.json").write_bytes(b"{\n" + b",\n".join(lines) + b"\n}\n")


def main():
    folder = FIXTURES / version("untold-table")
    if folder.exists():
        raise SystemExit(f"{folder} holds a release's files. Raise the version in pyproject.toml.")
    folder.mkdir()
    write_schema(folder)
    tables = [scene() for scene in scenes.plays()]
    seen = kinds_in(entry for table in tables for entry in table.entries)
    for game, referee in REFEREES.items():
        campaign = play(game, set(referee.events) - seen)
        seen |= kinds_in(campaign.entries)
        write(folder, game, campaign)
        write_golden(folder, game, campaign, [t for t in tables if t.referee.game.id == game])
        print(f"{game}: {len(campaign.entries)} entries")


if __name__ == "__main__":
    main()
