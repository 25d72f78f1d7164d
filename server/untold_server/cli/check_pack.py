"""`untold-table check-pack`: says whether a table would take a pack file, and if not, why."""

import sys
from pathlib import Path

import anyio

from untold_server.live.packs.reading import Reading, grids_in, read_file, read_sheets
from untold_server.packs import starter_pack
from untold_server.rules.pack_file import BadPack, Fault, game_of, pack_id, unknown
from untold_server.rules.pack_file.faults import shorten
from untold_server.rules.pack_file.sheets.columns import layouts_of
from untold_server.rules.pack_file.sheets.grid import Grid
from untold_server.rules.pack_file.sheets.worksheet import header_of
from untold_server.rules.pack_file.syntax import MAX_PACK_BYTES
from untold_server.rules.registry import REFEREES
from untold_server.rules.table.content import kinds_in
from untold_server.rules.table.game import AnyGame


def check_pack(file: Path, /, *, game: str | None = None) -> None:
    """Check a homebrew pack or a sheet, and list the place and cause of each fault.

    Parameters
    ----------
    file
        A pack in TOML or JSON, or a sheet in CSV, TSV, xlsx or ods. It may refer to its game's
        starter content.
    game
        The game that it is for. A pack says so itself, and a sheet's header nearly always does.
    """
    if game is not None and (game := pack_id(game)) not in REFEREES:
        sys.exit(str(unknown("--game", game, REFEREES, "game")))
    try:
        with file.open("rb") as opened:
            reading = read(opened.read(MAX_PACK_BYTES + 1), game)
    except OSError as error:
        sys.exit(f"Cannot read {file}: {error.strerror}.")
    except BadPack as bad:
        count = f"{len(bad.faults)} fault{'s' * (len(bad.faults) > 1)}"
        _say(f"{file} has {count}:", *bad.faults, *bad.remarks)
        sys.exit(1)
    pack = reading.pack
    what = f"sheet for {pack.game}"
    if not reading.sheets:
        what = f'pack for {pack.game}, named "{shorten(pack.name)}"'
    counts = [f"{kind}: {len(held)}" for kind, held in kinds_in(pack).items() if held]
    _say(f"{file} is a good {what}.", *counts, *reading.remarks)


def read(data: bytes, game_id: str | None = None) -> Reading:
    games = [referee.game for key, referee in REFEREES.items() if game_id in (None, key)]
    grids = anyio.run(grids_in, data, *[(game, starter_pack(game.id)) for game in games])
    if grids is None:
        game = REFEREES[game_id or game_of(data, REFEREES)].game
        return read_file(data, game, starter_pack(game.id), "replace")
    game = _suited_to(grids, games)
    reading = read_sheets(grids, game, starter_pack(game.id), "replace", {})
    if reading.faults and game_id is None:
        guess = f"It was read as a sheet for {game.id}. If it is for another game, add --game."
        reading = reading._replace(remarks=(*reading.remarks, guess))
    return reading.insist()


def _suited_to(grids: list[Grid], games: list[AnyGame]) -> AnyGame:
    def fit(game: AnyGame) -> int:
        layouts = layouts_of(starter_pack(game.id), game.shorthands)
        return sum(header_of(grid, layouts)[1] for grid in grids if grid.rows)

    best, *others = sorted(games, key=fit, reverse=True)
    if others and 0 < fit(best) == fit(others[0]):
        choices = " or ".join(f"--game {game.id}" for game in games)
        raise BadPack([Fault("", f"The header suits more than one game. Add {choices}.")])
    return best


def _say(heading: str, *lines: object) -> None:
    """A name may be in a script that the terminal's encoding lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    text = "\n  ".join([heading, *map(str, lines)])
    print(text.encode(encoding, "backslashreplace").decode(encoding))
