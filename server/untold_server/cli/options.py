"""The flags that several commands share. Each also reads UNTOLD_<FLAG>."""

from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter, validators
from platformdirs import user_data_path

from untold_protocol.limits import Limits
from untold_server.log.opening import DEFAULT_REDIS_PREFIX, open_store
from untold_server.log.store import Store

DEFAULT_PORT = 8420


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class StoreOptions:
    data: Path | None = None
    """The folder that keeps the tables. By default, this user's application data."""
    redis: str | None = None
    """Keep the tables in Redis, as in redis://host:6379/0, to run several servers."""
    redis_prefix: str = DEFAULT_REDIS_PREFIX
    """What every Redis key starts with."""

    @property
    def folder(self) -> Path:
        return (self.data or user_data_path("untold-table", appauthor=False)).expanduser()

    def open(self, *, read_only: bool = False) -> AbstractAsyncContextManager[Store]:
        return open_store(
            self.folder, self.redis, redis_prefix=self.redis_prefix, read_only=read_only
        )


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class ServeOptions(StoreOptions):
    host: str = "127.0.0.1"
    """The address to listen on. 0.0.0.0 opens the server to your network."""
    port: int = DEFAULT_PORT
    """0 picks a free one."""
    public_url: str | None = None
    """The address that players use, when a proxy or tunnel is in front."""
    share: bool = False
    """Give the server a public address, through a Cloudflare quick tunnel. Needs cloudflared."""
    command_rate: Annotated[float, Parameter(validator=validators.Number(gt=0))] = (
        Limits.commands_per_s
    )
    """Commands a second for each seat."""
    host_key: str | None = None
    """The key that may create tables. By default one is made and kept."""
    log_level: Literal["info", "warning", "error"] = "info"
    """The least that is logged."""
