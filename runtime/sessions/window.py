"""The browser in which a person signs in. It is theirs: no script of ours is in it, and no form is read."""

import asyncio
import os
import threading
from collections.abc import Callable
from contextlib import suppress

from playwright.async_api import BrowserContext, Request, async_playwright

from webmorph.events.errors import WebMorphError
from webmorph.events.urls import origin_of
from webmorph.runtime.browser.finding import find_browser, has_screen, is_sandboxed
from webmorph.runtime.sessions.sources import State, state_of

_WAY_OUT = (
    "Sign in where there is a browser, save its cookies.txt or a Playwright storage state, and add --from FILE here."
)
_POLL_SECONDS = 0.1


def visible_browser() -> str:
    """The path of one that can show a window here."""
    if not has_screen():
        raise WebMorphError(f"There is no screen to show a browser on. {_WAY_OUT}")
    return find_browser(visible=True)


async def sign_in_by_hand(browser_path: str, url: str, announce: Callable[[], None]) -> State:
    """Returns when the person closes the window, or presses Enter on the terminal."""
    async with async_playwright() as driver:
        try:
            browser = await driver.chromium.launch(
                executable_path=browser_path, headless=False, chromium_sandbox=is_sandboxed(), handle_sigint=False
            )
        except Exception as error:  # A driver that dies raises no class of Playwright's.
            raise WebMorphError(f"{browser_path} could not open a window on this screen. {_WAY_OUT}") from error
        try:
            return await _attend(await browser.new_context(no_viewport=True), url, announce)
        except Exception:  # Its words could quote an address with a one-time code.
            raise WebMorphError(
                "The browser ended before the session could be taken. Try again, and close only its window."
            ) from None
        finally:
            with suppress(Exception):
                await browser.close()


async def _attend(context: BrowserContext, url: str, announce: Callable[[], None]) -> State:
    shown: set[str] = set()
    called: set[str] = set()

    def note(request: Request) -> None:
        if request.resource_type in ("document", "fetch", "xhr"):
            (shown if request.resource_type == "document" else called).add(origin_of(request.url))

    context.on("request", note)
    page = await context.new_page()
    announce()
    with suppress(Exception):  # The window shows what went wrong, and the person may know what to do.
        await page.goto(url, wait_until="commit")
    entered = _enter_key()
    while context.pages and not entered.is_set():  # noqa: ASYNC110 - a thread sets it
        await asyncio.sleep(_POLL_SECONDS)
    # A host that showed pages of its own is where they signed in, and its cookies open every other site too.
    return state_of(await context.storage_state())._replace(called=tuple(sorted(called - shown)))


def _enter_key() -> threading.Event:
    entered = threading.Event()

    def wait() -> None:
        # Not `sys.stdin`: Python aborts at exit if a thread is still reading from that.
        with suppress(OSError):
            if os.read(0, 1024):
                entered.set()

    threading.Thread(target=wait, daemon=True).start()
    return entered
