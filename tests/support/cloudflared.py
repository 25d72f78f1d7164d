"""A stand-in for `cloudflared` that never leaves loopback, and the means to put it on PATH.

It prints what the real one's source prints, where the real one does. Its "edge" ends TLS on a
loopback port, passes each connection on with its `Host` unchanged, and answers 429 past the
documented 200 in flight. Each run does the next of the acts that the test has planned.
"""

import asyncio
import json
import os
import signal
import ssl
import sys
from contextlib import suppress
from pathlib import Path

MOST_IN_FLIGHT = 200
UNREACHABLE = 'Post "https://api.trycloudflare.com/tunnel": dial tcp: no such host'


class StandIn:
    """An act is `no network`, `refused`, `silent`, `blocked`, or the name of a tunnel that works.

    A name that ends in `-slow` waits for `proceed` before its address, and again before it
    connects. The last act repeats.
    """

    def __init__(self, folder, *acts, edge_port=0):
        import trustme

        self.folder = folder / "cloudflared"
        self.folder.mkdir()
        (self.folder / "plan.json").write_text(json.dumps({"acts": acts, "port": edge_port}))
        certificate = trustme.CA().issue_cert("*.trycloudflare.com")
        certificate.private_key_and_cert_chain_pem.write_to_path(self.folder / "edge.pem")
        program = self.folder / "cloudflared"
        program.write_text(
            f'#!/bin/sh\nexec "{sys.executable}" -I -S "{__file__}" "{self.folder}" "$@"\n'
        )
        program.chmod(0o755)
        self.env = {"PATH": str(self.folder)}
        """With no other folder on it, so that the real one can never be found."""

    @property
    def runs(self):
        """The `pid`, `arguments` and `environment` of each, in order."""
        return _runs(self.folder)

    def proceed(self):
        os.kill(self.runs[-1]["pid"], signal.SIGUSR1)

    def lose_or_regain_connection(self):
        os.kill(self.runs[-1]["pid"], signal.SIGUSR2)

    def die(self):
        os.kill(self.runs[-1]["pid"], signal.SIGKILL)


def _runs(folder):
    path = folder / "runs.jsonl"
    return list(map(json.loads, path.read_text().splitlines())) if path.exists() else []


def log(level, message):
    print(f"2025-01-01T00:00:00Z {level} {message}", file=sys.stderr, flush=True)


def log_connection(connected):
    if connected:
        log("INF", "Registered tunnel connection connIndex=0 location=lhr01 protocol=quic")
    else:
        log("ERR", 'Failed to dial a quic connection error="timeout: no recent network activity"')
        log("INF", "Retrying connection in up to 2s connIndex=0 event=0")


async def open_edge(folder, port, origin):
    host, origin_port = origin.removeprefix("http://").split(":")
    in_flight = set()

    async def copy(reader, writer):
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                writer.write(data)
                await writer.drain()
        writer.close()

    async def pass_on(reader, writer):
        if len(in_flight) >= MOST_IN_FLIGHT:
            writer.write(b"HTTP/1.1 429 Too Many Requests\r\nContent-Length: 0\r\n\r\n")
            writer.close()
            return
        in_flight.add(writer)
        with suppress(OSError):
            answers, requests = await asyncio.open_connection(host, origin_port)
            await asyncio.gather(copy(reader, requests), copy(answers, writer))
        in_flight.remove(writer)

    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(folder / "edge.pem")
    return await asyncio.start_server(pass_on, "127.0.0.1", port, ssl=tls)


async def main(folder, arguments):
    loop, proceed, switch = asyncio.get_running_loop(), asyncio.Semaphore(0), asyncio.Semaphore(0)
    loop.add_signal_handler(signal.SIGUSR1, proceed.release)
    loop.add_signal_handler(signal.SIGUSR2, switch.release)
    # The real one then waits 30 seconds for its sockets.
    loop.add_signal_handler(signal.SIGTERM, log, "INF", "Initiating graceful shutdown")
    plan = json.loads((folder / "plan.json").read_text())
    act = plan["acts"][min(len(_runs(folder)), len(plan["acts"]) - 1)]
    with (folder / "runs.jsonl").open("a") as runs:
        run = {"pid": os.getpid(), "arguments": arguments, "environment": list(os.environ)}
        print(json.dumps(run), file=runs)

    log("INF", "Requesting new quick Tunnel on trycloudflare.com...")
    if act == "no network":
        return f"failed to request quick Tunnel: {UNREACHABLE}"
    if act == "refused":
        answer = 'error code: 1015 status_code="429 Too Many Requests"'
        log("ERR", f"Error unmarshaling QuickTunnel response: {answer}")
        return "failed to unmarshal quick Tunnel: invalid character 'e'"
    if act == "silent" or act.endswith("-slow"):
        await proceed.acquire()
    async with await open_edge(folder, plan["port"], arguments[-1]):
        for line in ("Your quick Tunnel has been created!", f"https://{act}.trycloudflare.com"):
            log("INF", f"|  {line:60}  |")
        if act.endswith("-slow"):
            await proceed.acquire()
        connected = act != "blocked"
        while True:
            log_connection(connected)
            await switch.acquire()
            connected = not connected


if __name__ == "__main__":
    sys.exit(asyncio.run(main(Path(sys.argv[1]), sys.argv[2:])))
