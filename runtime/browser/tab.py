"""One fresh page, and what can be done in it. All of this runs on the bridge's thread.

The page is not trusted, and our scripts run among its own: whatever comes back from it is checked.
"""

import asyncio
import json
import re
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import msgspec
from playwright.async_api import Dialog, Page

from webmorph.events.browser import (
    Action,
    Click,
    Commit,
    Fill,
    Follow,
    Invoke,
    Navigate,
    Press,
    Scroll,
    Select,
    Wait,
    Widget,
)
from webmorph.events.errors import CallError, ErrorCode, over_the_limit
from webmorph.runtime.browser import signing
from webmorph.runtime.browser.declared import data_in
from webmorph.runtime.browser.scripts import bundle, page_script
from webmorph.runtime.browser.settling import WATCHER, Settler
from webmorph.runtime.sessions.cookies import Cookie
from webmorph.runtime.sessions.session import Session, Storage
from webmorph.runtime.web.exchange import MAX_PAGE_BYTES

_SCAN_SECONDS = 5
_PROMPT_SECONDS = 5  # For what a healthy page does at once.
_SURROGATE = re.compile("[\ud800-\udfff]")
_ERROR_PAGE = "chrome-error:"


class Tab:
    def __init__(self, page: Page, main_frame: str, door: socket.socket) -> None:
        self.main_frame = main_frame
        self.door = door  # Its proxy's listening socket.
        self._page = page
        self.settler = Settler(page)
        self._confirms: Callable[[str], bool] = lambda _: False
        page.context.on("dialog", self._answer)
        page.context.on("page", _close_pop_up)

    @property
    def page(self) -> Page:
        return self._page

    async def is_alive(self) -> bool:
        with suppress(Exception):
            async with asyncio.timeout(_PROMPT_SECONDS):
                return await self._page.evaluate("true") is True
        return False

    async def perform(
        self, action: Navigate | Fill | Select | Click | Follow | Press | Scroll, wait: Wait | None
    ) -> None:
        """Does it, and returns when the page has settled."""
        with _explained():
            self.settler.begin()
            if isinstance(action, Navigate):
                await self._navigate(action.url, wait)
            else:
                await self._operate(action, wait)
            await self.settler.settle(wait, is_loading=isinstance(action, Navigate))

    async def look_again(self, wait: Wait | None) -> None:
        with _explained():
            self.settler.begin()
            await self.settler.settle(wait, is_loading=True)

    async def leave(self) -> None:
        with _explained():
            await self._page.goto("about:blank")

    async def _navigate(self, url: str, wait: Wait | None) -> None:
        if "#" in url:  # The document may stay, and with it what the last route drew.
            await self._page.evaluate(f"wait => {WATCHER}?.begin(wait)", msgspec.to_builtins(wait))
        try:
            await self._page.goto(url, wait_until="commit")
        except Exception as error:
            # An error status without a body is an answer, and so is a page that at once leaves for another.
            if not re.search("ERR_HTTP_RESPONSE_CODE_FAILURE|interrupted by another navigation", str(error)):
                raise

    async def _operate(self, action: Action, wait: Wait | None) -> None:
        script = f"""([action, wait]) => {{
            {WATCHER}.begin(wait);
            return ({bundle("act.js")}).act(action, target => ({page_script()}).locate(target));
        }}"""
        step = msgspec.to_builtins(action) | {"type": type(action).__name__.lower()}
        _check_found(await self._page.evaluate(script, json.loads(msgspec.json.encode([step, wait]))))

    async def examine(self, commit: Commit) -> tuple[str, str]:
        """Finds each of its controls, and gives the method and address of its form."""
        targets = [*(field.target for field in commit.fields), commit.target]
        match await self._ask("examine", targets):
            case {"method": str(method), "action": str(action)}:
                return method, _whole(action)
        raise CallError(ErrorCode.RUNTIME_ERROR, "The page's scripts keep its form from being read.")

    async def validate(self, commit: Commit) -> None:
        given = [field for field in commit.fields if not field.input]
        match await self._ask("objections", {"target": commit.target, "fields": given}):
            case {"objections": [*objections]} if objections:
                said = json.dumps(_whole(" ".join(map(str, objections)))[:600], ensure_ascii=False)
                raise CallError(ErrorCode.INPUT_INVALID, f"The page does not accept the values. It says: {said}")

    async def _ask(self, function: str, about: object) -> object:
        with _explained():
            script = f"about => ({bundle('commit.js')}).{function}(about)"
            answer = await self._page.evaluate(script, json.loads(msgspec.json.encode(about)))
        _check_found(answer)
        return answer

    async def answer_with(self, confirms: Callable[[str], bool]) -> None:
        self._confirms = confirms

    async def _answer(self, dialog: Dialog) -> None:
        agrees = dialog.type == "beforeunload" or (dialog.type == "confirm" and self._confirms(_whole(dialog.message)))
        with suppress(Exception):
            await (dialog.accept() if agrees else dialog.dismiss())

    async def invoke(self, action: Invoke) -> bytes:
        with _explained():
            tools = [tool for tool in await self._page.webmcp.tools() if tool.get("name") == action.tool]
            if not tools:
                raise CallError(ErrorCode.SITE_CHANGED, f"The page no longer declares the tool {action.tool!r}.")
            if not all((tool.get("annotations") or {}).get("readOnly") is True for tool in tools):
                raise CallError(ErrorCode.PERMISSION_DENIED, f"The page does not say that {action.tool!r} only reads.")
            answer = await self._page.webmcp.call_tool(action.tool, action.arguments)
        return _bounded(json.dumps(data_in(answer, action.tool), ensure_ascii=False, default=str))

    async def sign_in(self, session: Session) -> None:
        await signing.sign_in(self._page, session)

    async def scripts_state(self, session: Session) -> tuple[list[Cookie], Storage]:
        return await signing.scripts_state(self._page, session)

    async def url(self) -> str:
        return self._page.url

    async def snapshot(self) -> bytes:
        if self._page.url.startswith(_ERROR_PAGE):
            return b""
        with _explained():
            html = await self._page.evaluate(f"limit => ({bundle('snapshot.js')}).snapshot(limit)", MAX_PAGE_BYTES)
        if not isinstance(html, str):
            raise CallError(ErrorCode.RUNTIME_ERROR, "The page's scripts keep it from being read.")
        return _bounded(html)

    async def widgets(self) -> list[Widget]:
        return [*await self._scan(f"({page_script()}).scan()"), *await self._scan(f"({bundle('routes.js')}).routes()")]

    async def _scan(self, expression: str) -> list[Widget]:
        with suppress(Exception):
            async with asyncio.timeout(_SCAN_SECONDS):
                found = await self._page.evaluate(f"() => {expression}")
            return msgspec.json.decode(_bounded(json.dumps(found, ensure_ascii=False)), type=list[Widget])
        return []

    async def close(self) -> None:
        self.door.close()
        with suppress(Exception):
            async with asyncio.timeout(_PROMPT_SECONDS):
                await self._page.context.close()


def _check_found(answer: object) -> None:
    match answer:
        case {"error": "no_hit"}:
            message = "The page shows no hit to open. Try other inputs. If the examples fail too, the site has changed."
            raise CallError(ErrorCode.NOT_FOUND, message)
        case {"error": str(error), "detail": str(detail)}:
            code = ErrorCode.LOCATOR_MISSING if error == "missing" else ErrorCode.SITE_CHANGED
            raise CallError(code, f"A control of the page is not as it was: {_whole(detail)[:300].rstrip('.')}.")


async def _close_pop_up(page: Page) -> None:
    with suppress(Exception):
        await page.close()


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except CallError:
        raise
    except Exception as error:  # A driver that dies raises no class of Playwright's.
        said = _whole(str(error).partition("\n")[0])[:200]
        if "Download is starting" in said:
            raise CallError(ErrorCode.RUNTIME_ERROR, "The address is a download, and not a page.") from error
        if re.search("crashed|closed", said, re.I):
            raise CallError(ErrorCode.RUNTIME_ERROR, "The page or the browser crashed. Try again.") from error
        raise CallError(ErrorCode.RUNTIME_ERROR, f"The page failed in the browser: {said}") from error


def _whole(text: str) -> str:
    """JavaScript's strings may hold half a character, which UTF-8 cannot."""
    return _SURROGATE.sub("\ufffd", text)


def _bounded(text: str) -> bytes:
    if len(data := _whole(text).encode()) > MAX_PAGE_BYTES:
        raise CallError(ErrorCode.RUNTIME_ERROR, over_the_limit("The page", MAX_PAGE_BYTES))
    return data
