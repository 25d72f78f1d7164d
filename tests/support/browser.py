"""Real pages in the system's Chromium, each a device of its own, and checks on what they show."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path

from playwright.async_api import async_playwright, expect

from scripts import javascript

CLIENT = Path(__file__).parents[2] / "web_client"
PATIENCE_MS = 30_000
MOST_TABS = 150
DESKTOP = {"viewport": {"width": 1360, "height": 850}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
MADE_UP_HOST = "table.test"
"""Leads to loopback, but is no secure context, like an address on a home network."""
FLAGS = [
    "--no-proxy-server",
    # Chromium's own address bar and GPU process would cost twice as much as each page under test.
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,"
    "PreloadTopChromeWebUI,HttpsUpgrades,PaintHolding,MediaRouter,Translate,"
    "SpareRendererForSitePerProcess,OptimizationHints,AutofillServerCommunication,"
    "BackForwardCache,GlobalMediaControls,LensOverlay,RenderDocument",
]
SHORT_LIVED = [
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--js-flags=--max-lazy --no-maglev --no-turbofan --single-threaded-gc",
]
"""For pages that close before optimised code could pay for itself. Not for measuring."""
WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]

expect.set_options(timeout=PATIENCE_MS)


def build_client():
    deno = javascript.deno_of(sys.executable)
    if not (CLIENT / "node_modules").exists():
        subprocess.run(javascript.install(deno, tools=True), cwd=CLIENT, check=True)
    subprocess.run(javascript.task(deno, "build"), cwd=CLIENT, check=True)


def chromium_path():
    """None leaves it to Playwright, which looks for the copy that it installs."""
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    return os.environ.get("CHROMIUM") or next(filter(None, found), None)


@asynccontextmanager
async def open_browser(hosts=None, flags=()):
    """`hosts` leads further names, or patterns of them, to addresses on loopback."""
    hosts = {MADE_UP_HOST: "127.0.0.1"} | (hosts or {})
    rules = ",".join(f"MAP {name} {address}" for name, address in hosts.items())
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=chromium_path(),
            args=[*FLAGS, *flags, f"--host-resolver-rules={rules}"],
        )
        try:
            yield browser
        finally:
            await browser.close()


@asynccontextmanager
async def open_pages(hosts=None):
    async with open_browser(hosts) as browser:
        yield Pages(browser)


class Pages:
    """Opens pages, and gathers in `errors` what they throw or log, CSP violations included."""

    def __init__(self, browser):
        self.browser = browser
        self.errors = []
        self._tolerated = []

    def tolerate(self, pattern):
        """For errors that the test brings about, as by stopping the server."""
        self._tolerated.append(pattern)

    async def blank(self, *, phone=False, theme="dark", **options):
        device = {"color_scheme": theme, "reduced_motion": "reduce"} | (PHONE if phone else DESKTOP)
        context = await self.browser.new_context(**device | options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda event: self._note(event.error.stack or event.error.message))
        context.on("console", lambda line: line.type == "error" and self._note(line.text))
        return await context.new_page()

    async def open(self, url, **device):
        page = await self.blank(**device)
        await page.goto(url)
        return page

    async def join(self, url, name=None, **device):
        """Follows a link as far as the table. An invitation needs a `name`."""
        page = await self.open(url, **device)
        if name:
            await page.get_by_label("Your name").fill(name)
            await page.get_by_role("button", name="Take a seat").click()
        await seated(page)
        return page

    def _note(self, error):
        if not any(re.search(pattern, error) for pattern in self._tolerated):
            self.errors.append(error)


async def seated(page):
    await expect(page.get_by_role("region", name="Characters")).to_be_visible()


def feed(page):
    """On a phone, open the Feed tab first."""
    return page.get_by_role("log", name="Feed")


def actions(page):
    return page.get_by_role("region", name="Actions", exact=True)


def card(page, name):
    return page.get_by_role("article", name=name, exact=True)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


async def open_tab(page, name):
    await page.get_by_role("tab", name=name).click()


async def choose(within, menu, item):
    """Picks from a menu, as in `choose(page, "Table menu", "Homebrew")` or "Wren: menu"."""
    await button(within, menu).click()
    await within.get_by_role("menuitem", name=item, exact=True).click()


async def tab_to(page, control):
    await expect(control).to_be_visible()
    await expect(control).to_be_enabled()
    for _ in range(MOST_TABS):
        if await control.evaluate("control => control === document.activeElement"):
            return
        await page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}.")


async def press(page, control):
    await tab_to(page, control)
    await page.keyboard.press("Enter")


async def say(page, line):
    box = page.get_by_role("textbox", name="Message")
    await box.fill(line)
    await box.press("Enter")
    await expect(box).to_have_value("")


async def downloads(page):
    """The compressed size of all that the page has fetched, by address."""
    await page.wait_for_load_state("networkidle")
    sizes = await page.evaluate(
        """["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
            .map((entry) => [entry.name, entry.encodedBodySize])"""
    )
    return dict(sizes)


@cache
def _axe_source():
    return (CLIENT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")


async def assert_accessible(page):
    """No WCAG 2.2 AA violation in what the page shows now, in either theme, and no side scroll."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(_axe_source())
    faults = await page.evaluate(
        """async (tags) => {
            const root = document.documentElement, chosen = root.dataset.theme, faults = [];
            const options = { resultTypes: ["violations"], preload: false };
            // Colour is all that the themes differ in.
            for (const [theme, runOnly] of [["dark", tags], ["light", ["color-contrast"]]]) {
                root.dataset.theme = theme;
                const { violations } = await axe.run({ ...options, runOnly });
                for (const { id, nodes } of violations)
                    for (const { html, failureSummary } of nodes)
                        faults.push(`${theme}, ${id}: ${html}\\n${failureSummary}`);
            }
            root.dataset.theme = chosen;
            if (root.scrollWidth > root.clientWidth) faults.push("The page scrolls sideways.");
            return faults;
        }""",
        WCAG_AA,
    )
    assert not faults, "\n\n".join(faults)
