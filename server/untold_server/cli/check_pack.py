"""`untold-table check-pack`: says whether a table would take a pack file, and if not, why."""

import sys
from pathlib import Path

from untold_protocol.pack import Pack
from untold_server.packs import starter_pack
from untold_server.rules.pack_file import BadPack, game_of, lines_from, read_pack
from untold_server.rules.pack_file.faults import shorten
from untold_server.rules.pack_file.syntax import MAX_PACK_BYTES
from untold_server.rules.registry import REFEREES
from untold_server.rules.table import content


def check_pack(file: Path, /) -> None:
    """Check a homebrew pack, and list the place and cause of each fault.

    Parameters
    ----------
    file
        A pack in TOML or JSON. It may refer to its game's starter content.
    """
    try:
        with file.open("rb") as opened:
            pack = _checked(opened.read(MAX_PACK_BYTES + 1))
    except OSError as error:
        sys.exit(f"Cannot read {file}: {error.strerror}.")
    except BadPack as bad:
        count = f"{len(bad.faults)} fault{'s' * (len(bad.faults) > 1)}"
        _say(f"{file} has {count}:", *bad.faults)
        sys.exit(1)
    counts = [f"{kind}: {len(held)}" for kind, held in content.kinds_in(pack).items() if held]
    _say(f'{file} is a good pack for {pack.game}, named "{shorten(pack.name)}".', *counts)


def _checked(data: bytes) -> Pack:
    game = REFEREES[game_of(data, REFEREES)].game
    pack: Pack = read_pack(data, game.pack)
    with lines_from(data):
        content.check_pack(game, content.merged(starter_pack(game.id), pack))
    return pack


def _say(heading: str, *lines: object) -> None:
    """A name may be in a script that the terminal's encoding lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    text = "\n  ".join([heading, *map(str, lines)])
    print(text.encode(encoding, "backslashreplace").decode(encoding))
