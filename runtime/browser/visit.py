"""One errand in one page: its actions in order, under a deadline, with its proxy beside them."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import trio

from webmorph.actors.ports import Scene
from webmorph.events.base import digest_of
from webmorph.events.browser import (
    Action,
    Click,
    Commit,
    Errand,
    Fill,
    Follow,
    Invoke,
    Navigate,
    OnlyRead,
    Press,
    Scroll,
    Select,
    Wait,
)
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.http import Page, Response
from webmorph.events.urls import is_query_route, without_query
from webmorph.projections.page.forms.outcomes import destination_of
from webmorph.runtime.browser import proxy
from webmorph.runtime.browser.bridge import Bridge
from webmorph.runtime.browser.checkpoint import Checkpoint, Route
from webmorph.runtime.browser.writing import Permit, is_same_place

if TYPE_CHECKING:
    from webmorph.runtime.browser.tab import Tab

ACTION_SECONDS = 25.0
_HTML = "text/html; charset=utf-8"
_JSON = "application/json"


class Visit:
    def __init__(self, route: Route, bridge: Bridge, tab: "Tab", permit: Permit | None = None) -> None:
        self._route, self._policy = route, route.policy
        self._bridge = bridge
        self._tab = tab
        self._checkpoint = Checkpoint(route, tab.main_frame, self._fail, self._note_served, permit)
        self._permit = permit
        self._is_fresh = False  # Nothing has been done in the page since it was opened.
        self._is_inherited = False  # It shows what an earlier errand left.
        self._scope = trio.CancelScope()
        self._failure: CallError | None = None
        self._url = self._opened = ""  # As it is shown, and as it was asked for.
        self._errand: Errand | None = None

    @property
    def tab(self) -> "Tab":
        return self._tab

    def successor(self, errand: Errand, permit: Permit | None) -> "Visit":
        """For the next errand in this page, which may go on from what the page shows if nothing has touched that."""
        visit, ours = Visit(self._route, self._bridge, self._tab, permit), self._checkpoint
        # A WebSocket did not outlast the errand, and whoever asks for the same again wants it loaded again.
        is_stale = self._failure or ours.has_socket or errand == self._errand
        visit._url, visit._is_fresh, visit._is_inherited = self._url, self._is_fresh and not is_stale, True
        # A page that has written must stay unable to, or its scripts could send the same again.
        visit._checkpoint.status, visit._checkpoint.only_reads = ours.status, ours.only_reads
        return visit

    async def run(self, errand: Errand) -> Sequence[Scene]:
        self._errand = errand
        scenes: list[Scene] = []
        async with trio.open_nursery() as nursery:
            nursery.start_soon(proxy.serve, self._tab.door, self._checkpoint)
            try:
                with self._scope:
                    scenes = await self._play(errand)
            except CallError as error:
                self._fail(error)
            nursery.cancel_scope.cancel()
        await trio.lowlevel.checkpoint_if_cancelled()
        if self._failure:
            raise self._failure
        return scenes

    def _fail(self, error: CallError) -> None:
        """The first failure is the cause of any others."""
        self._failure = self._failure or error
        self._scope.cancel()

    def _note_served(self, url: str) -> None:
        self._bridge.tell(self._tab.settler.note_served, url)

    async def _play(self, errand: Errand) -> list[Scene]:
        scenes, steps, since = [], list(_steps(errand.actions)), self._clock()
        first_write = next((at for at, (action, _) in enumerate(steps, start=1) if isinstance(action, Commit)), None)
        steps = steps if self._permit else steps[:first_write]
        for number, (action, wait) in enumerate(steps, start=1):
            with trio.move_on_after(ACTION_SECONDS + self._policy.settings.delay) as deadline:
                answer = await self._perform(action, wait)
                if errand.observe or number == len(steps):
                    scenes.append(await self._scene(answer, self._clock() - since, errand.observe))
                    since = self._clock()
            if deadline.cancelled_caught:
                raise CallError(ErrorCode.TIMEOUT, f"{self._url} hangs in the browser. Try again later.")
        return scenes

    def _clock(self) -> float:
        """It stands still while we wait for our turn."""
        return trio.current_time() - self._checkpoint.waited

    async def _perform(self, action: Action, wait: Wait | None) -> bytes | None:
        """Returns the answer of a page's own tool."""
        assert not isinstance(action, Wait)
        if isinstance(action, OnlyRead):
            self._checkpoint.only_reads = True
            return None
        if isinstance(action, Invoke):
            return await self._invoke(action)
        if self._permit:
            self._permit.is_open = False
        if isinstance(action, Commit):
            await self._commit(action, wait)
            return None
        if isinstance(action, Navigate):
            await self._navigate(action, wait)
            return None
        self._is_fresh = False
        await self._operate(action, wait)
        return None

    async def _navigate(self, action: Navigate, wait: Wait | None) -> None:
        self._policy.check_navigation(action.url)
        is_inherited, self._is_inherited, self._opened = self._is_inherited, False, action.url
        if is_inherited and self._is_fresh and action.url == self._url and self._checkpoint.status < 400:
            await self._bridge.call(self._tab.look_again, wait)
            return
        if is_inherited and "#" in action.url:  # The document would stay, and with it another thing's controls.
            await self._bridge.call(self._tab.leave)
        self._url, self._is_fresh = action.url, True
        await self._operate(action, wait)

    async def _operate(
        self, action: Navigate | Fill | Select | Click | Follow | Press | Scroll, wait: Wait | None
    ) -> None:
        self._checkpoint.only_reads |= isinstance(action, Follow)
        await self._bridge.call(self._tab.perform, action, wait)
        shown = await self._bridge.call(self._tab.url)
        if shown.startswith("chrome-error:"):
            # The browser shows a page of its own for an error status that has no body.
            if self._checkpoint.status < 400:
                raise CallError(ErrorCode.RUNTIME_ERROR, f"The browser could not show {self._url} or where it leads.")
        else:
            self._policy.check_shown(shown)
            self._url = shown if shown == self._url else _without_anchor(shown)

    async def _commit(self, commit: Commit, wait: Wait | None) -> None:
        method, action = await self._examine(commit)
        if (permit := self._permit) is None:
            return
        given = [field for field in commit.fields if not field.input]
        # What the page sends while it is filled in is no part of what was agreed to, unless filling in is all of it.
        *filling, press = given if commit.by == "change" else [*given, _press_of(commit)]
        self._checkpoint.only_reads = True
        for field in filling:
            await self._operate(field, None)
        if commit.by != "change":
            method, action = await self._examine(commit)
            await self._bridge.call(self._tab.validate, commit)
        permit.open(commit.target.fingerprint.name, method, action, self._checkpoint.has_socket)
        await self._bridge.call(self._tab.answer_with, permit.confirms)
        await self._operate(press, wait)
        self._is_fresh = False

    async def _examine(self, commit: Commit) -> tuple[str, str]:
        """The method and address of its form, if the page and the controls are the ones that were meant."""
        if (status := self._checkpoint.status) >= 400:
            code = {401: ErrorCode.PERMISSION_DENIED, 404: ErrorCode.NOT_FOUND, 410: ErrorCode.NOT_FOUND}.get(status)
            raise CallError(code or ErrorCode.RUNTIME_ERROR, f"{self._url} answered with status {status}.")
        # Another thing's page has the same controls, so their fingerprints cannot tell that we were sent there.
        shown = await self._bridge.call(self._tab.url)
        if self._is_fresh and not is_same_place(self._opened, shown):
            message = f"The site sent us on to {shown}. If that is the page that is meant, give its URL."
            raise CallError(ErrorCode.NOT_FOUND, message)
        method, action = await self._bridge.call(self._tab.examine, commit)
        if commit.destination and commit.destination != destination_of(method, action or shown, shown):
            message = f"The form no longer goes where it did when it was approved, but to {without_query(action)}."
            raise CallError(ErrorCode.SITE_CHANGED, message)
        return method, action

    async def _invoke(self, action: Invoke) -> bytes:
        """A tool may say that it only reads and then write, and say that all went well when that was stopped."""
        self._checkpoint.only_reads |= not self._policy.settings.post_search
        self._checkpoint.stopped_write, self._is_fresh = None, False
        answer = await self._bridge.call(self._tab.invoke, action)
        if self._checkpoint.stopped_write:
            raise self._checkpoint.stopped_write
        return answer

    async def _scene(self, answer: bytes | None, seconds: float, observe: bool) -> Scene:
        body = await self._bridge.call(self._tab.snapshot) if answer is None else answer
        headers = (("content-type", _HTML if answer is None else _JSON),)
        status, redirects = self._checkpoint.status, tuple(self._checkpoint.redirects)
        page = Page(Response(self._url, status, headers, digest_of(body), round(seconds, 4), redirects), body)
        if not observe:
            return Scene(page)
        return Scene(page, self._checkpoint.traffic.take(), await self._bridge.call(self._tab.widgets))


def _press_of(commit: Commit) -> Click | Press:
    return Click(commit.target) if commit.by == "click" else Press(commit.target)


def _steps(actions: Sequence[Action]) -> Iterator[tuple[Action, Wait | None]]:
    """Each action, with the `Wait` that follows it."""
    for action, following in zip(actions, [*actions[1:], None], strict=True):
        if not isinstance(action, Wait):
            yield action, following if isinstance(following, Wait) else None


def _without_anchor(url: str) -> str:
    """A hash route names a page, and any other fragment a place in one."""
    address, _, fragment = url.partition("#")
    return url if fragment.startswith(("/", "!")) or is_query_route(f"#{fragment}") else address
