"""Who a key lets in, and the seats that invitations make."""

from untold_protocol.commands import AddSeat
from untold_protocol.frames import Join
from untold_server.live.broadcast.audience import Member
from untold_server.live.broadcast.broadcaster import NO_SPECTATING
from untold_server.live.node.context import Node, Sink
from untold_server.live.session.keys import GUESSABLE_ID_CHARS, Grant, new_key
from untold_server.live.table.commands import CommandRunner
from untold_server.log.store import CommandKey
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.state import HOST, Viewer

INVITED = Grant("player")


def no_such_table() -> Refused:
    """The same for a wrong table as for a wrong key."""
    return Refused("not_found", "No table answers to this link. Ask the GM for a new one.")


async def check_key(runner: CommandRunner, key: str) -> Grant:
    await runner.catch_up()
    granted = runner.broadcaster.grants.get(key)
    if granted is None:
        raise no_such_table()
    if granted.role == "spectator" and not runner.log.state.setup.settings.spectating:
        raise Refused(NO_SPECTATING.code, NO_SPECTATING.message)
    return granted


async def admit(node: Node, runner: CommandRunner, join: Join, sink: Sink) -> Member:
    key = join.key
    granted = await check_key(runner, key)
    if granted == INVITED:
        key = await _make_seat(node, runner, join)
        granted = await check_key(runner, key)
    member = Member(sink, Viewer(granted.seat, granted.role), key, join.lean)
    await runner.broadcaster.admit(member)
    return member


async def _make_seat(node: Node, runner: CommandRunner, join: Join) -> str:
    """Gives the seat's first key, so a repeated join dies with it when the GM replaces it."""
    log = runner.log
    usable = join.id is not None and len(join.id) > GUESSABLE_ID_CHARS
    command_id = log.keyring.join_id(join.key, join.id if usable and join.id else new_key())
    try:
        seat = await runner.run(HOST, AddSeat(join.name or "Player"), command_id)
    except Refused as refusal:
        if refusal.code != "id_reused":
            raise
        # The same join under another name is still the same join.
        earlier = await node.store.find_command(log.table, CommandKey("", command_id))
        seat = log.referee.decode(earlier.data).created if earlier else None
    assert seat is not None
    return log.keyring.seat(seat, generation=0)
