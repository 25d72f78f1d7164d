"""The starter content of each game, as TOML."""

from importlib.resources import files


def starter_file(game_id: str) -> bytes:
    return files(__name__).joinpath(f"{game_id}.toml").read_bytes()
