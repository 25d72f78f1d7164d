"""The starter content of each game, as TOML."""

from functools import cache
from importlib.resources import files

from untold_protocol.pack import Pack
from untold_server.rules.registry import REFEREES


def starter_file(game_id: str) -> bytes:
    return files(__name__).joinpath(f"{game_id}.toml").read_bytes()


@cache
def starter_pack(game_id: str) -> Pack:
    return REFEREES[game_id].read_pack(starter_file(game_id))
