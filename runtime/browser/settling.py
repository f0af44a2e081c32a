"""When a page has done what an action asked of it. `page/settle.js` watches the DOM, and this the network."""

import asyncio
import math
import re
import time
from collections import Counter
from contextlib import suppress
from functools import cache

from playwright.async_api import Error, Page, Request

from webmorph.events.browser import Wait
from webmorph.events.errors import CallError, ErrorCode
from webmorph.runtime.browser.scripts import bundle

WATCHER = "window[Symbol.for('webmorph.watcher')]"
LONGEST_SETTLING = 12.0
_AWAITED_TYPES = frozenset({"document", "script", "stylesheet", "xhr", "fetch"})
LONG_POLL_SECONDS = 3.0  # A fetch that nobody is waiting for is taken for a long poll after this time.
_POLL_REPEATS = 3
_HANDOVER_SECONDS = 1.0


@cache
def watcher_script() -> str:
    return f"Object.defineProperty(window, Symbol.for('webmorph.watcher'), {{value: ({bundle('settle.js')}).watch()}});"


class Settler:
    """Playwright's events come in order with the answers of `evaluate`, so no request can slip between the two."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._pending: dict[Request, float] = {}  # With the time at which each was made.
        self._moved_up: dict[Request, float] = {}  # When one that was made before it last ended.
        self._asked: Counter[tuple[str, bytes | None]] = Counter()
        self._long_polls: set[str] = set()
        self._changed = asyncio.Event()
        page.on("request", self._note_start)
        page.on("requestfinished", self._note_end)
        page.on("requestfailed", self._note_end)

    def begin(self) -> None:
        """What is under way before an action is not its effect, though it may need what is still being loaded."""
        recently = time.monotonic() - LONG_POLL_SECONDS
        queued = {each: made for each, made in self._pending.items() if self._moved_up.get(each, recently) > recently}
        self._long_polls.update(_shape_of(request.url) for request in self._pending.keys() - queued)
        self._pending = queued
        self._asked.clear()

    def note_served(self, url: str) -> None:
        """The proxy is done with it. Of some requests, such as a shared worker's, Playwright reports no end."""
        for request in self._pending:
            if request.url == url and not _may_poll(request):
                asyncio.get_running_loop().call_later(_HANDOVER_SECONDS, self._note_end, request)

    async def settle(self, wait: Wait | None, is_loading: bool) -> None:
        """Returns when the page is quiet, or has shown that it never will be."""
        deadline = time.monotonic() + LONGEST_SETTLING
        # A request that follows a click or a key is its answer. One that a page makes unasked may never end.
        patience = LONG_POLL_SECONDS if is_loading else math.inf
        while time.monotonic() < deadline:
            await self._until_idle(patience, deadline)
            if wait and self._is_overdue(patience):
                # What the page shows meanwhile is not its answer.
                raise CallError(ErrorCode.TIMEOUT, "The site did not answer its page in time. Try again later.")
            self._changed.clear()
            try:
                is_drawn = await self._page.evaluate(f"wait => {WATCHER}.quiet(wait)", _as_json(wait)) is True
            except Error as error:
                if "navigat" not in error.message:
                    raise
                patience = LONG_POLL_SECONDS
                continue
            if self._changed.is_set():
                continue
            if is_drawn or not self._pending:
                return
            patience = math.inf

    async def _until_idle(self, patience: float, deadline: float) -> None:
        while self._pending:
            waits = ((request, self._moved_up.get(request, made)) for request, made in self._pending.items())
            ends = (since + patience if _may_poll(request) else math.inf for request, since in waits)
            if (remaining := min(max(ends), deadline) - time.monotonic()) <= 0:
                return
            self._changed.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), remaining)

    def _is_overdue(self, patience: float) -> bool:
        ages = (time.monotonic() - made for made in self._pending.values())
        return any(LONG_POLL_SECONDS < age < patience for age in ages)

    def _note_start(self, request: Request) -> None:
        if request.resource_type not in _AWAITED_TYPES:
            return
        if _may_poll(request):
            self._asked[key := (_without_clock(request.url), request.post_data_buffer)] += 1
            if self._asked[key] > _POLL_REPEATS or _shape_of(request.url) in self._long_polls:
                return
        self._pending[request] = time.monotonic()
        self._changed.set()

    def _note_end(self, request: Request) -> None:
        if made := self._pending.pop(request, None):
            # A page that asks for a hundred things at once gets a few at a time. The last is no long poll.
            later = (other for other, its in self._pending.items() if its >= made)
            self._moved_up = {other: when for other, when in self._moved_up.items() if other in self._pending}
            self._moved_up |= dict.fromkeys(later, time.monotonic())
            self._changed.set()


def _may_poll(request: Request) -> bool:
    return request.resource_type in ("xhr", "fetch")


def _without_clock(url: str) -> str:
    """Polls differ by a time or a random number, to get past caches."""
    return re.sub(r"\d{10,}", "", url)


def _shape_of(url: str) -> str:
    """A long poll is made again with the number of the last thing that it brought."""
    return re.sub(r"\d+", "0", url)


def _as_json(wait: Wait | None) -> object:
    return wait and {"selector": wait.selector, "phrases": list(wait.phrases)}
