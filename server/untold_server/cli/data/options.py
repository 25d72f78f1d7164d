"""The data commands' flags. Some print links, and may have to with no server running."""

from dataclasses import dataclass

from cyclopts import Parameter

from untold_server.cli.options import DEFAULT_PORT, StoreOptions
from untold_server.live.session.keys import link
from untold_server.log.folder import read_address


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class LinkOptions(StoreOptions):
    public_url: str | None = None
    """The address to put in links. By default, the server's own on this machine."""

    def link(self, table: str, key: str) -> str:
        server = None if self.redis else read_address(self.folder)
        own = server.url.replace("ws", "http", 1) if server else f"http://127.0.0.1:{DEFAULT_PORT}"
        return link((self.public_url or own).rstrip("/") + "/", table, key)


DEFAULTS = StoreOptions()
LINK_DEFAULTS = LinkOptions()
