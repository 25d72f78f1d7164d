"""Keeping a tunnel up for as long as the host wants one."""

import math
import shutil
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import anyio

from untold_protocol.frames import Sharing
from untold_protocol.limits import Limits
from untold_server.net.tunnel import cloudflared

OFF = Sharing("off")
LONGEST_RETRY_S = 60


class Tunnel:
    """Its status comes from the child's output alone. The server fetches nothing."""

    def __init__(self, local_url: str, limits: Limits) -> None:
        self.status = OFF
        self.listeners: list[Callable[[Sharing], None]] = []
        self._local_url = local_url
        self._limits = limits
        self._wanted = False
        self._attempts = anyio.CancelScope()
        self._first_url: str | None = None

    def switch(self, on: bool) -> None:
        """Asking for a tunnel that has failed tries again at once."""
        if not (on and self._wanted and self.status.state not in ("failed", "missing")):
            self._wanted = on
            self._attempts.cancel()

    @asynccontextmanager
    async def supervised(self) -> AsyncIterator[None]:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._supervise)
            yield
            tasks.cancel_scope.cancel()

    async def _supervise(self) -> None:
        while True:
            with anyio.CancelScope() as self._attempts:
                if self._wanted:
                    await self._keep_up()
                else:
                    self._report(OFF)
                await anyio.sleep_forever()

    async def _keep_up(self) -> None:
        wait_s = self._limits.tunnel_retry_s
        if shutil.which(cloudflared.PROGRAM):
            self._report(Sharing("starting"))
        while program := shutil.which(cloudflared.PROGRAM):
            began_s = anyio.current_time()
            self._report(Sharing("failed", problem=await self._run(program)))
            if anyio.current_time() - began_s > LONGEST_RETRY_S:
                wait_s = self._limits.tunnel_retry_s
            await anyio.sleep(wait_s)
            wait_s = min(2 * wait_s, LONGEST_RETRY_S)
        problem = "Sharing online needs cloudflared, which is not on PATH."
        self._report(Sharing("missing", problem=problem, install=cloudflared.install_line()))

    async def _run(self, program: str) -> str:
        """Gives why it ended."""
        output, patience_s = cloudflared.Output(), self._limits.tunnel_patience_s
        try:
            async with cloudflared.running(program, self._local_url) as process:
                assert process.stdout is not None
                with anyio.move_on_after(patience_s) as patience:
                    async for data in process.stdout:
                        output.read(data)
                        if output.url:
                            self._follow(output)
                        # Cloudflare forgets a tunnel whose computer slept, and it retries for ever.
                        if output.retrying:
                            deadline = anyio.current_time() + patience_s
                            patience.deadline = min(patience.deadline, deadline)
                        elif output.url:
                            patience.deadline = math.inf
                    output.read(b"\n")
                    return f"cloudflared stopped, with status {await process.wait()}.{output.cause}"
        except OSError as error:
            return f"cloudflared could not be started: {error.strerror}."
        return f"cloudflared did not reach Cloudflare in {patience_s:g} seconds.{output.cause}"

    def _follow(self, output: cloudflared.Output) -> None:
        self._first_url = self._first_url or output.url
        moved = output.url != self._first_url
        if output.retrying:
            problem = f"cloudflared cannot reach Cloudflare.{output.cause}"
            self._report(Sharing("reconnecting", output.url, moved, problem))
        else:
            self._report(Sharing("up" if output.connected else "starting", output.url, moved))

    def _report(self, status: Sharing) -> None:
        if status != self.status:
            self.status = status
            for listener in self.listeners:
                listener(status)
