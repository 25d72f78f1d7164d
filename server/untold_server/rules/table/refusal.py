"""How the referee says no."""

from untold_protocol.views import Refusal
from untold_server.rules.misfit import misfit


class Refused(Exception):
    """The command changes nothing, for the reason in `message`."""

    def __init__(
        self, code: str, message: str, at: int | None = None, field: str | None = None
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.at = at
        """Where in the typed text the fault lies."""
        self.field = field
        """The command's field that is at fault, so that a form can say it there."""


def unreadable(error: Exception) -> Refused:
    """The refusal for a message that its decoder would not take."""
    fault = misfit(error)
    return Refused("bad_message", fault.sentence(), field=fault.field)


def insist(refusal: Refusal | None) -> None:
    """Holds a command to a check that not even the GM can waive."""
    if refusal:
        raise Refused(refusal.code, refusal.message)


def not_found(noun: str) -> Refused:
    """The same words for a hidden thing as for a missing one."""
    return Refused("not_found", f"There is no such {noun} at this table.")


def tidy_name(name: str, field: str = "name") -> str:
    """A name on one line, or a refusal if nothing is left of it."""
    tidied = " ".join(name.split())
    if not tidied:
        raise Refused("bad_message", "A name needs at least one letter.", field=field)
    return tidied
