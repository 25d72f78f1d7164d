"""The commands that look after a host's tables."""

from collections.abc import Callable

from cyclopts import App, Group

from untold_server.cli.data import backups, exports, tables


def register(app: App) -> None:
    group = Group("Your data", sort_key=1)
    commands: dict[str, Callable[..., None]] = {
        "tables": tables.list_tables,
        "gm-link": tables.gm_link,
        "export": exports.export,
        "import": exports.import_,
        "backup": backups.backup,
        "restore": backups.restore,
        "verify": backups.verify,
        "delete": tables.delete,
    }
    for order, (name, command) in enumerate(commands.items()):
        app.command(command, name=name, group=group, sort_key=order)
