"""Table ids and keys. A key is derived whenever it is needed, and never stored."""

import hmac
import re
import secrets
from base64 import b32encode
from typing import NamedTuple

from untold_protocol.base import Role
from untold_protocol.frames import Keys
from untold_server.rules.table.state import AnyState

GUESSABLE_ID_CHARS = 15
"""A `create` or `join` id this short might be someone else's, so it is not honoured."""

TABLE_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")


class Grant(NamedTuple):
    """What a key lets its holder be. An invitation names no seat."""

    role: Role
    seat: str | None = None


class Keyring:
    """The keys of one table. Raising a generation in its log kills the key before it."""

    def __init__(self, secret: bytes) -> None:
        self._secret = secret

    def seat(self, seat: str, generation: int) -> str:
        return _sign(self._secret, f"seat/{generation}/{seat}")

    def invitation(self, role: Role, generation: int) -> str:
        return _sign(self._secret, f"invitation/{generation}/{role}")

    def join_id(self, key: str, client_id: str) -> str:
        """What the log keeps of a join's id, which would otherwise be as good as a key."""
        return _sign(self._secret, f"join/{key}/{client_id}")

    def knock_id(self, key: str, seat: str, client_id: str) -> str:
        """What GMs and other nodes know a knock by. It does not give the knocker's own id away."""
        return _sign(self._secret, f"knock/{key}/{seat}/{client_id}")

    def seat_keys(self, state: AnyState) -> dict[str, str]:
        return {
            seat_id: self.seat(seat_id, seat.generation)
            for seat_id, seat in state.setup.seats.items()
            if not seat.removed
        }

    def first_keys(self, state: AnyState) -> Keys:
        """The key of the GM who has been at the table longest, and both invitations."""
        seats, invitations = state.setup.seats, state.setup.invitations
        return Keys(
            gm=next(key for seat, key in self.seat_keys(state).items() if seats[seat].role == "gm"),
            player=self.invitation("player", invitations["player"]),
            spectator=self.invitation("spectator", invitations["spectator"]),
        )

    def grants(self, state: AnyState) -> dict[str, Grant]:
        """Every key that works now."""
        keys, seats = self.first_keys(state), state.setup.seats
        seated = {key: Grant(seats[seat].role, seat) for seat, key in self.seat_keys(state).items()}
        return {keys.player: Grant("player"), keys.spectator: Grant("spectator"), **seated}


def link(base_url: str, table: str, key: str) -> str:
    """The key goes in the fragment, which a browser sends to no server or proxy."""
    return f"{base_url}#table={table}&key={key}"


def new_secret() -> bytes:
    return secrets.token_bytes(32)


def new_key() -> str:
    return _spell(secrets.token_bytes(20))


def new_table_id() -> str:
    return _spell(secrets.token_bytes(10))


def table_id_for(host_key: str, client_id: str) -> str:
    """The same on every node, so that a repeated `create` finds its table."""
    return _sign(host_key.encode(), f"table/{client_id}")[:16]


def _sign(secret: bytes, subject: str) -> str:
    return _spell(hmac.digest(secret, subject.encode(), "sha256")[:20])


def _spell(data: bytes) -> str:
    """Letters and digits alone survive chat apps, shells and a double click."""
    return b32encode(data).decode().lower()
