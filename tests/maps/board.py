"""The map in a page, worked by squares: with a mouse, or with real touches."""

import re

from playwright.async_api import expect

from tests.support.browser import button, open_tab


async def seat_of(director, name):
    def seats():
        return [key for key, seat in director.view["seats"].items() if seat["name"] == name]

    await director.until(seats)
    return seats()[0]


def area(page):
    return page.get_by_role("region", name="Map", exact=True)


def board(page):
    return area(page).get_by_role("application")


def token(page, name, square=""):
    """`square` is as the page names it, such as C4."""
    where = rf"{square}\b" if square else ""
    return board(page).get_by_role("img", name=re.compile(f"^{name}, {where}"))


async def square_px(page):
    return await board(page).evaluate("(box) => Number(box.style.getPropertyValue('--k'))")


async def point(page, column, row):
    """The middle of a square, on the screen."""
    await board(page).scroll_into_view_if_needed()
    corner, size = await board(page).locator(".map-sheet").bounding_box(), await square_px(page)
    return corner["x"] + (column + 0.5) * size, corner["y"] + (row + 0.5) * size


async def click(page, column, row):
    await page.mouse.click(*await point(page, column, row))


async def drag(page, start, end, *, release=True):
    await page.mouse.move(*await point(page, *start))
    await page.mouse.down()
    await page.mouse.move(*await point(page, *end), steps=4)
    if release:
        await page.mouse.up()


class Fingers:
    def __init__(self, page):
        self._page, self._session = page, None

    async def _send(self, kind, points):
        self._session = self._session or await self._page.context.new_cdp_session(self._page)
        touches = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        await self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    async def press(self, *points):
        await self._send("touchStart", points)

    async def slide(self, *points):
        await self._send("touchMove", points)

    async def lift(self):
        await self._send("touchEnd", [])

    async def carry(self, start, end):
        """From square to square, and keeps holding."""
        points = [await point(self._page, *square) for square in (start, end)]
        await self.press(points[0])
        await self.slide(points[1])


async def choose_file(page, opener, name, data):
    async with page.expect_file_chooser() as opening:
        await button(page, opener).click()
    chooser = await opening.value
    await chooser.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


async def upload_map(gm, name, data):
    await open_tab(gm, "Maps")
    await choose_file(gm, "Upload a map", name, data)


async def place(gm, name, column, row):
    await button(gm, f"Place {name}").click()
    await click(gm, column, row)
    await expect(token(gm, name)).to_be_visible()


async def expect_pixel(page, x, y, colour):
    """Of the picture that this page has been sent."""
    await page.wait_for_function(
        """([x, y, colour]) => {
            const pen = document.querySelector(".map-picture")?.getContext("2d");
            const seen = pen?.getImageData(x, y, 1, 1).data;
            return seen?.[3] && colour.every((part, n) => Math.abs(part - seen[n]) < 6);
        }""",
        arg=[x, y, colour],
    )
