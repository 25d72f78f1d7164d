"""The real command, in a process of its own."""

import asyncio
import json
import logging
import re
import subprocess
import sys

from tests.support.server import HOST_KEY, BareSocket, ServerProcess
from untold_server.cli.logs import JsonLines


async def test_after_kill_9_in_the_middle_of_a_turn_the_table_carries_on(tmp_path):
    with ServerProcess(tmp_path) as server:
        table = await server.create()
        gm, ana = await server.client(table).open(), await server.client(table, "player").open()
        wren = await ana.do("add_character", template="wren")
        await gm.do("add_character", template="bandit")
        await gm.do("begin_moment", kind="combat")
        await ana.do("take_turn", character=wren)
        await ana.do("act", character=wren, action="take-cover")

        chatter = [asyncio.create_task(gm.do("say", text=str(number))) for number in range(60)]
        await chatter[5]
        server.kill()
        await asyncio.to_thread(server.start)
        await asyncio.gather(*chatter)

        fresh = await server.client(table, ana.key).open()
        assert [item["said"] for item in fresh.feed if "said" in item] == list(map(str, range(60)))
        assert (fresh.view["moment"]["turn"], fresh.view["characters"][wren]["ap"]) == (wren, 2)
        await ana.do("end_turn", character=wren)
        for client in (gm, ana, fresh):
            await client.close()


async def test_sigterm_answers_what_it_stored_and_asks_clients_to_come_back(tmp_path):
    with ServerProcess(tmp_path) as server:
        table, gm = await server.create(), await BareSocket.open(server.url, max_queue=None)
        await gm.join(table)
        for number in range(90):
            command = {"type": "say", "text": "a private word"}
            await gm.send({"type": "command", "id": str(number), "command": command})
        await gm.next("done")
        assert await asyncio.to_thread(server.stop) == 0
        assert await gm.close_code() == 1012
        answered = 1 + sum(frame["type"] == "done" for frame in await gm.rest())

        for secret in (HOST_KEY, *table["keys"].values(), "a private word"):
            assert secret not in server.output
        [logged] = [json.loads(line) for line in server.output.splitlines() if line[:1] == "{"]
        assert (logged["event"], logged["table"]) == ("table created", table["table"])

        server.start()
        feed = (await (await BareSocket.open(server.url)).join(table))["feed"]
        assert len([item for item in feed if "said" in item]) == answered


async def test_the_printed_host_key_is_made_once_and_kept(tmp_path):
    with ServerProcess(tmp_path, env={"UNTOLD_HOST_KEY": ""}) as server:
        server.host_key = server.wait_for(r"#host=(\w{32})")[1]
        server.kill()
        server.start()
        assert server.host_key in server.output
        assert await server.create()


def test_a_server_that_cannot_start_says_why_in_one_line(tmp_path):
    (tmp_path / "file").touch()
    with ServerProcess(tmp_path) as server:
        attempts = {
            r"Port \d+ is in use": ["--port", server.port, "--data", tmp_path / "other"],
            "already using": ["--port", 0, "--data", server.data],
            "Cannot use .* as the data folder": ["--port", 0, "--data", tmp_path / "file/in"],
        }
        for cause, flags in attempts.items():
            command = [sys.executable, "-m", "untold_server", "serve", *map(str, flags)]
            result = subprocess.run(command, capture_output=True, text=True, check=False)
            [line] = (result.stdout + result.stderr).splitlines()
            assert re.search(cause, line)
            assert result.returncode == 1


def test_a_logged_fault_says_where_and_never_quotes_its_message():
    whisper = "the butler did it"
    try:
        raise KeyError(whisper)
    except KeyError:
        record = logging.makeLogRecord({"msg": "a request failed", "exc_info": sys.exc_info()})
    line = JsonLines().format(record)
    assert json.loads(line)["trace"][-1] == "KeyError"
    assert whisper not in line
