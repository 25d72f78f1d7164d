"""Firefox and WebKit as Debian ships them, which Playwright cannot drive.

Debian has no geckodriver, so Firefox is spoken to in WebDriver BiDi, and WebKit in classic
WebDriver. The two share their form of mouse and keyboard actions.
"""

import asyncio
import base64
import json
import os
import shutil
import signal
import subprocess
from contextlib import asynccontextmanager, closing, contextmanager
from http.client import HTTPConnection
from itertools import count

from websockets.asyncio.client import connect

from tests.support.redis import free_port
from tests.support.server import PATIENCE_S

ENTER = "\ue007"


class Window:
    """Elements are named by a CSS selector and the start of their label or text."""

    async def until(self, expression):
        try:
            async with asyncio.timeout(PATIENCE_S):
                while not (value := await self.evaluate(expression)):  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
        except TimeoutError:
            shown = await self.evaluate("document.body.innerText")
            raise AssertionError(f"Never true: {expression}\n{shown}") from None
        return value

    async def shows(self, text):
        await self.until(f"document.body.innerText.includes({json.dumps(text)})")

    async def find(self, selector, label=""):
        """Its middle and its width, once it is the thing under the pointer and keeps still."""
        look = f"""(() => {{
            const found = [...document.querySelectorAll({json.dumps(selector)})].find((each) =>
                (each.ariaLabel ?? each.textContent).trim().startsWith({json.dumps(label)})
                && !each.disabled && each.ariaDisabled !== "true" && each.checkVisibility());
            if (!found) return null;
            found.scrollIntoView({{ block: "nearest" }});
            const box = found.getBoundingClientRect();
            const middle = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
            return found.contains(document.elementFromPoint(...middle)) && [...middle, box.width];
        }})()"""
        earlier = None
        while (place := await self.until(look)) != earlier:
            earlier = place
            await self.evaluate("new Promise((drawn) => requestAnimationFrame(() => drawn(true)))")
        return place

    async def click(self, selector, label=""):
        await self.drag((await self.find(selector, label))[:2])

    async def drag(self, start, *path):
        def move(x, y):
            return {"type": "pointerMove", "x": round(x), "y": round(y)}

        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        steps = [move(*start), down, *(move(*point) for point in path), up]
        await self.perform({"type": "pointer", "id": "mouse", "actions": steps})

    async def type(self, text):
        steps = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        await self.perform({"type": "key", "id": "keyboard", "actions": steps})


class Firefox(Window):
    def __init__(self, socket):
        self._socket, self._ids = socket, count()

    @classmethod
    @asynccontextmanager
    async def open(cls, folder):
        program, port = shutil.which("firefox-esr") or "firefox", free_port()
        (folder / "user.js").write_text('user_pref("network.dns.disabled", true);')
        flags = ["--headless", "--window-size=1360,850", f"--remote-debugging-port={port}"]
        with _running(folder, program, "--profile", folder, "--no-remote", *flags):
            await _listening(port)
            async with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as ws:
                self = cls(ws)
                await self._call("session.new", capabilities={})
                self._tab = (await self._call("browsingContext.create", type="tab"))["context"]
                yield self

    async def _call(self, method, **params):
        call = {"id": next(self._ids), "method": method, "params": params}
        await self._socket.send(json.dumps(call))
        while (answer := json.loads(await self._socket.recv())).get("id") != call["id"]:
            pass
        assert answer["type"] == "success", answer
        return answer["result"]

    async def go(self, url):
        await self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    async def evaluate(self, expression):
        script = f"Promise.resolve({expression}).then((value) => JSON.stringify(value ?? null))"
        answer = await self._call(
            "script.evaluate", expression=script, target={"context": self._tab}, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    async def perform(self, source):
        await self._call("input.performActions", context=self._tab, actions=[source])

    async def screenshot(self):
        shot = await self._call("browsingContext.captureScreenshot", context=self._tab)
        return base64.b64decode(shot["data"])


class WebKit(Window):
    def __init__(self, port):
        self._port, self._session = port, "/session"

    @classmethod
    @asynccontextmanager
    async def open(cls, folder):
        self = cls(free_port())
        screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1000x24"]
        # With no GPU, drawing through OpenGL costs several times as much.
        plain = ["env", "WEBKIT_DISABLE_COMPOSITING_MODE=1", "no_proxy=*"]
        with _running(folder, *screen, *plain, "WebKitWebDriver", f"--port={self._port}"):
            await _listening(self._port)
            self._session += "/" + (await self._call("", capabilities={}))["sessionId"]
            await self._call("/window/rect", width=1360, height=900)
            yield self

    async def _call(self, path, method="POST", **body):
        def request():
            with closing(HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE_S)) as driver:
                driver.request(method, self._session + path, json.dumps(body) if body else None)
                answer = driver.getresponse()
                value = json.load(answer)["value"]
                assert answer.status == 200, value
                return value

        return await asyncio.to_thread(request)

    async def go(self, url):
        await self._call("/url", url=url)

    async def evaluate(self, expression):
        return await self._call("/execute/sync", script=f"return {expression}", args=[])

    async def perform(self, source):
        await self._call("/actions", actions=[source])

    async def screenshot(self):
        return base64.b64decode(await self._call("/screenshot", "GET"))


@contextmanager
def _running(folder, *command):
    """In a process group of its own, which ends with it."""
    assert shutil.which(command[0]), f"This test needs {command[0]}. scripts/test installs it."
    with (folder / "browser.log").open("wb") as log:
        env = os.environ | {"HOME": str(folder), "TMPDIR": str(folder)}
        process = subprocess.Popen(command, stdout=log, stderr=log, env=env, start_new_session=True)
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


async def _listening(port):
    async with asyncio.timeout(PATIENCE_S):
        while True:
            try:
                _, writer = await asyncio.open_connection("127.0.0.1", port)
            except OSError:
                await asyncio.sleep(0.05)
            else:
                return writer.close()
