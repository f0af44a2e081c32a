"""Watching a person do a job, in a browser that they can see and that is under the policy like any other."""

import httpx
import trio

from webmorph.events.errors import WebMorphError
from webmorph.runtime.browser import proxy
from webmorph.runtime.browser.bridge import Bridge
from webmorph.runtime.browser.checkpoint import Checkpoint, Route
from webmorph.runtime.browser.chromium import Chromium
from webmorph.runtime.browser.finding import has_screen
from webmorph.runtime.browser.tab import Tab
from webmorph.runtime.policy import Policy
from webmorph.runtime.recorder.notebook import Notebook
from webmorph.runtime.recorder.window import Window
from webmorph.runtime.web.client import HttpClient

_STOPPED = "The page tried to send something that could change the site, and that was stopped."


def check_screen() -> None:
    if not has_screen():
        raise WebMorphError(
            "Recording opens a browser window, and there is no screen: neither DISPLAY nor WAYLAND_DISPLAY is set. "
            "Record on a desktop, and bring the tool here with `webmorph export` and `webmorph import`."
        )


async def watch(notebook: Notebook, policy: Policy, client: HttpClient) -> None:
    """Until the person finishes or closes the window. If cancelled, the notebook has all that they did."""
    policy.check_navigation(notebook.shown.start)
    async with Chromium(policy, client) as browser, browser.visible_page() as (route, bridge, tab):
        await _Recording(route, bridge, tab, notebook).run()


class _Recording:
    def __init__(self, route: Route, bridge: Bridge, tab: Tab, notebook: Notebook) -> None:
        self._bridge, self._tab, self._notebook = bridge, tab, notebook
        self._window = window = Window(tab, notebook, self._follow_notebook)
        self._checkpoint = Checkpoint(
            route,
            tab.main_frame,
            lambda error: bridge.tell(window.refuse, error),
            lambda url: bridge.tell(tab.settler.note_served, url),
        )
        self._checkpoint.is_watched = True

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(proxy.serve, self._tab.door, self._pass_on)
            await self._bridge.call(self._window.watch)
            nursery.cancel_scope.cancel()

    def _follow_notebook(self) -> None:
        self._checkpoint.only_reads = not self._notebook.may_post

    async def _pass_on(self, request: httpx.Request, reply: proxy.Reply) -> None:
        is_page = request.headers.get("upgrade-insecure-requests") == "1"  # Its refusal is told in full.
        await self._checkpoint(request, reply)
        self._checkpoint.traffic.take()  # The prober sees it when it repeats the steps.
        stopped, self._checkpoint.stopped_write = self._checkpoint.stopped_write, None
        if stopped and not is_page:
            self._bridge.tell(self._window.warn, _STOPPED)
