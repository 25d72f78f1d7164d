"""The `untold-table` command."""

from importlib.metadata import version

from cyclopts import App, CycloptsError
from cyclopts.config import Env

from untold_server.cli import check_pack, data, demo, serve

app = App(
    name="untold-table",
    help="A live table for remote groups who play Untold Epoch or Untold.",
    version=lambda: version("untold-table"),
    config=Env("UNTOLD_", command=False),
)
app.command(serve.serve, sort_key=0)
app.command(demo.demo, sort_key=1)
data.register(app)
app.command(check_pack.check_pack)


def main() -> None:
    """Every failure exits with 1, a mistyped command line included."""
    try:
        app(exit_on_error=False)
    except CycloptsError:
        raise SystemExit(1) from None
