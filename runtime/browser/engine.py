"""One browser process and its driver. All of this runs on the bridge's thread."""

import asyncio
import os
import signal
import socket
from contextlib import AsyncExitStack, suppress
from typing import Any, Self

from playwright.async_api import Browser, CDPSession, Playwright, async_playwright

from webmorph.runtime.browser import labels
from webmorph.runtime.browser.finding import find_browser, is_sandboxed, no_browser
from webmorph.runtime.browser.labels import Label
from webmorph.runtime.browser.settling import watcher_script
from webmorph.runtime.browser.switches import SEEN_SWITCHES, SWITCHES, UNSEEN_SWITCHES
from webmorph.runtime.browser.tab import Tab
from webmorph.runtime.policy import USER_AGENT

_START_SECONDS = 25
_CLOSE_SECONDS = 5


class Engine:
    def __init__(
        self, driver: Playwright, browser: Browser, session: CDPSession, process_id: int, is_visible: bool
    ) -> None:
        self._driver = driver
        self._browser = browser
        self._session = session
        self._process_id = process_id
        self._is_visible = is_visible
        self.version = browser.version

    @classmethod
    async def start(cls, is_visible: bool = False) -> Self:
        """Raises `NoBrowserError`."""
        path = find_browser(visible=is_visible)
        try:
            async with AsyncExitStack() as undo, asyncio.timeout(_START_SECONDS):
                driver = await undo.enter_async_context(async_playwright())
                browser = await driver.chromium.launch(
                    executable_path=path,
                    headless=not is_visible,
                    args=(*SWITCHES, *(SEEN_SWITCHES if is_visible else UNSEEN_SWITCHES)),
                    chromium_sandbox=is_sandboxed(),
                    handle_sigint=False,
                )
                session = await browser.new_browser_cdp_session()
                processes = (await session.send("SystemInfo.getProcessInfo"))["processInfo"]
                process_id = next(p["id"] for p in processes if p["type"] == "browser")
                engine = cls(driver, browser, session, process_id, is_visible)
                # Playwright's `route` would miss redirect hops and shared workers.
                session.on("Fetch.requestPaused", engine._label)
                await session.send("Fetch.enable")
                undo.pop_all()
        except Exception as error:  # A driver that dies raises no class of Playwright's.
            raise no_browser(f"The browser {path} did not start: {_cause_of(error)}.") from error
        return engine

    async def _label(self, paused: dict[str, Any]) -> None:
        which = {"requestId": paused["requestId"]}
        with suppress(Exception):  # The page may be gone by now, or the browser.
            accept = paused["request"]["headers"].get("Accept", "")
            if kind := labels.kind_of(paused["resourceType"], accept, self._is_visible):
                headers = {
                    name: value
                    for name, value in paused["request"]["headers"].items()
                    if name.lower() not in (labels.HEADER, "cookie")  # The browser adds its cookies after this.
                }
                headers[labels.HEADER] = Label(kind, paused["frameId"]).sealed()
                listed = [{"name": name, "value": value} for name, value in headers.items()]
                await self._session.send("Fetch.continueRequest", which | {"headers": listed})
            else:
                await self._session.send("Fetch.failRequest", which | {"errorReason": "Aborted"})

    async def open_tab(self) -> Tab:
        """A blank page that shares nothing with any other, and the socket that is its only way out."""
        async with AsyncExitStack() as undo, asyncio.timeout(_START_SECONDS):
            door = undo.enter_context(socket.create_server(("127.0.0.1", 0)))
            context = await self._browser.new_context(
                # Without the bypass rule, loopback and link-local addresses would go around the proxy.
                proxy={"server": f"http://127.0.0.1:{door.getsockname()[1]}", "bypass": "<-loopback>"},
                ignore_https_errors=True,  # It only ever sees the proxy's certificate. The proxy checks the site's.
                user_agent=USER_AGENT,
                service_workers="block",
                accept_downloads=False,
                reduced_motion="reduce",
                no_viewport=self._is_visible,
            )
            context.set_default_timeout(0)  # Our callers have the deadlines.
            await context.add_init_script(watcher_script())
            page = await context.new_page()
            session = await context.new_cdp_session(page)
            main_frame = (await session.send("Target.getTargetInfo"))["targetInfo"]["targetId"]
            undo.pop_all()
        return Tab(page, main_frame, door)

    async def is_alive(self) -> bool:
        """`is_connected` stays true after the driver has died."""
        with suppress(Exception):
            async with asyncio.timeout(_CLOSE_SECONDS):
                return bool(await self._session.send("Browser.getVersion"))
        return False

    async def close(self) -> None:
        try:
            async with asyncio.timeout(_CLOSE_SECONDS):
                await self._browser.close()
        except TimeoutError:
            with suppress(OSError):
                os.kill(self._process_id, getattr(signal, "SIGKILL", signal.SIGTERM))
        except Exception:
            pass  # The driver is dead, and a browser ends when its driver's pipe closes.
        with suppress(Exception):
            async with asyncio.timeout(_CLOSE_SECONDS):
                await self._driver.stop()


def _cause_of(error: Exception) -> str:
    """Playwright's message is a whole log. The browser's own last words say most."""
    lines = str(error).splitlines() or ["it did not answer"]
    if "sandbox" in str(error).lower().replace("--no-sandbox", ""):
        return "this system does not let it use its sandbox"
    complaints = [line.partition("[err]")[2] for line in lines if "[err]" in line]
    return (complaints[-1] if complaints else lines[0]).strip().rstrip(".")[:200]
