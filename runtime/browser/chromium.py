"""The live `Browser`."""

import importlib
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, Self

import trio

from webmorph.actors.ports import Scene
from webmorph.events.browser import Errand, Navigate
from webmorph.events.errors import CallError, ErrorCode
from webmorph.runtime.browser.bridge import Bridge
from webmorph.runtime.browser.checkpoint import Route
from webmorph.runtime.browser.finding import find_browser
from webmorph.runtime.browser.shelf import Shelf
from webmorph.runtime.browser.visit import Visit
from webmorph.runtime.browser.writing import Permit
from webmorph.runtime.policy import Policy
from webmorph.runtime.web.client import HttpClient
from webmorph.runtime.web.transport import Network, Transport

if TYPE_CHECKING:
    from webmorph.runtime.browser.tab import Tab
    from webmorph.runtime.browser.tabs import Tabs

MOST_ERRANDS = 3
MOST_OPEN_PAGES = 8  # Counted apart from errands, because one may stand idle for as long as a person thinks.
_CONNECTIONS = 100  # Long polls must not use them up.


class Permitted(NamedTuple):
    """The `Browser` of one confirmed call."""

    browser: "Chromium | OpenPage"
    permit: Permit

    async def run(self, errand: Errand) -> Sequence[Scene]:
        return await self.browser.run(errand, self.permit)


class Shelved(NamedTuple):
    """A `Browser` whose fresh pages load each static file only once between them."""

    browser: "Chromium"
    shelf: Shelf

    async def run(self, errand: Errand) -> Sequence[Scene]:
        return await self.browser.run(errand, shelf=self.shelf)


@dataclass
class OpenPage:
    """A `Browser` whose errands follow each other in one page. Between them, it is cut off from the network."""

    browser: "Chromium"
    held: ExitStack
    visit: Visit | None = None  # The latest.

    async def run(self, errand: Errand, permit: Permit | None = None) -> Sequence[Scene]:
        return await self.browser.run(errand, permit, self)


class Chromium:
    """Entering starts nothing and opens no nursery, so one task may enter it and another leave it."""

    def __init__(self, policy: Policy, client: HttpClient, network: Network | None = None) -> None:
        self._presence = presence = client.presence
        carry = partial(presence.carrier.send, from_browser=True) if presence else None
        self._route = Route(policy, client, Transport(policy, network or client.network, _CONNECTIONS, carry))
        if presence:
            presence.revive = lambda url: self._run(Errand((Navigate(url),)), None)
        self._places = trio.Semaphore(MOST_ERRANDS)
        self._open_pages = trio.Semaphore(MOST_OPEN_PAGES)
        self._started: tuple[Bridge, Tabs] | None = None
        self._is_closed = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self._is_closed = True
        with trio.CancelScope(shield=True):
            if self._started:
                (bridge, tabs), self._started = self._started, None
                # Errands that are still under way fail as the browser goes, and need the bridge until then.
                await bridge.call(tabs.close)
                await self._until_idle()
                await bridge.aclose()
            await self._route.transport.aclose()

    async def warm(self) -> str:
        """Starts the browser, and from then on keeps a fresh page ready. Returns its version."""
        async with self._places:
            bridge, tabs = await self._start()
            return await bridge.call(tabs.warm)

    @contextmanager
    def open_page(self) -> Iterator[OpenPage]:
        """It costs nothing until its first errand."""
        with ExitStack() as held:
            yield OpenPage(self, held)

    async def run(
        self, errand: Errand, permit: Permit | None = None, page: OpenPage | None = None, shelf: Shelf | None = None
    ) -> Sequence[Scene]:
        """If cancelled, the page is cut off from the network at once, and closed in the background."""
        match errand.actions:
            case (Navigate(url=url), *_):
                self._route.policy.check_navigation(url)
            case _:
                raise CallError(ErrorCode.INPUT_INVALID, "An errand in the browser must start with a navigation.")
        if page and not page.visit:
            await self._open_pages.acquire()
            page.held.callback(self._open_pages.release)
        if self._presence:  # No shelf: a file may have come while the session was dead.
            return await self._presence.witnessed(partial(self._run, errand, permit, page), may_write=bool(permit))
        return await self._run(errand, permit, page, shelf)

    async def _run(
        self, errand: Errand, permit: Permit | None, page: OpenPage | None = None, shelf: Shelf | None = None
    ) -> Sequence[Scene]:
        async with self._places:
            bridge, tabs = await self._start()
            with ExitStack() as own:
                page = page or OpenPage(self, own)
                if page.visit:
                    page.visit = page.visit.successor(errand, permit)
                else:
                    tab = await bridge.call(tabs.take)
                    page.held.callback(self._give_back, tab)
                    page.visit = Visit(self._route._replace(shelf=shelf), bridge, tab, permit)
                async with self._signed_in(bridge, page.visit.tab):
                    return await page.visit.run(errand)

    def _give_back(self, tab: "Tab") -> None:
        if self._started:
            bridge, tabs = self._started
            bridge.tell(tabs.give_back, tab)
        else:  # The page went with the browser.
            tab.door.close()

    @asynccontextmanager
    async def _signed_in(self, bridge: Bridge, tab: "Tab") -> AsyncIterator[None]:
        """A token that the page's scripts have renewed is kept even if the errand is cancelled: the old one is void."""
        if self._presence is None:
            yield
            return
        carrier = self._presence.carrier
        await bridge.call(tab.sign_in, session := carrier.current())
        _, had = await bridge.call(tab.scripts_state, session)  # A page that stayed open may have an older token.
        try:
            yield
        finally:
            with trio.CancelScope(shield=True):
                cookies, storage = await bridge.call(tab.scripts_state, session)
                carrier.keep(session, cookies, {} if storage == had else storage)

    @asynccontextmanager
    async def visible_page(self) -> "AsyncIterator[tuple[Route, Bridge, Tab]]":
        """A fresh page for a person, in a browser of its own. It has no network until its door is served."""
        from webmorph.runtime.browser.tabs import Tabs

        if self._presence:
            await self._presence.confirm()
        bridge, tabs = Bridge(), Tabs(is_visible=True)
        try:
            tab = await bridge.call(tabs.take)
            with tab.door:
                async with self._signed_in(bridge, tab):
                    yield self._route, bridge, tab
        finally:
            with trio.CancelScope(shield=True):
                await bridge.call(tabs.close)
                await bridge.aclose()

    async def _start(self) -> "tuple[Bridge, Tabs]":
        if not self._started:
            find_browser()
            # Importing Playwright takes long enough to stall a server.
            await trio.to_thread.run_sync(importlib.import_module, "webmorph.runtime.browser.tabs")
        if self._is_closed:
            raise CallError(ErrorCode.RUNTIME_ERROR, "The browser has been closed.")
        from webmorph.runtime.browser.tabs import Tabs

        self._started = self._started or (Bridge(), Tabs())
        return self._started

    async def _until_idle(self) -> None:
        async with AsyncExitStack() as held:
            for _ in range(MOST_ERRANDS):
                await held.enter_async_context(self._places)
