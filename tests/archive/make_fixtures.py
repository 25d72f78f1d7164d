"""Writes an export and a database of each game, which between them hold every kind of event.

    python -m tests.archive.make_fixtures

They go in a folder named for this version. A released version's folder is never made again.
"""

import asyncio
import gzip
import io
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import json
from PIL import Image

from tests.archive.campaign import PICTURE, Campaign, kinds_in
from tests.archive.files import FIXTURES, exported
from untold_server.live.pictures.service import portrait_blob
from untold_server.live.session.keys import Keyring
from untold_server.live.table.state import indexed
from untold_server.log.sqlite.store import open_file
from untold_server.rules.registry import REFEREES

SECRET = b"known to all who read the tests"
MOVES_A_TRY = 100
MOST_TRIES = 500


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


def main():
    folder = FIXTURES / version("untold-table")
    folder.mkdir(parents=True, exist_ok=True)
    seen = set()
    for game, referee in REFEREES.items():
        campaign = play(game, set(referee.events) - seen)
        seen |= kinds_in(campaign.entries)
        write(folder, game, campaign)
        print(f"{game}: {len(campaign.entries)} entries")


if __name__ == "__main__":
    main()
