"""One session on its way: onto each request to its hosts, off any other, and back into its file as it changes."""

import shlex
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial

import httpcore
import httpx
import structlog

from webmorph.events.errors import CallError, ErrorCode, StoreError
from webmorph.events.settings import Settings
from webmorph.events.urls import origin_of
from webmorph.runtime.log.store import default_folder
from webmorph.runtime.sessions import changes
from webmorph.runtime.sessions.cookies import Cookie, pairs_in, set_by
from webmorph.runtime.sessions.files import SessionFiles
from webmorph.runtime.sessions.locks import Lock
from webmorph.runtime.sessions.secrecy import is_key, revealing_values
from webmorph.runtime.sessions.session import Session, Storage
from webmorph.runtime.sessions.turns import in_turn
from webmorph.runtime.web.headers import HEADER_VALUE

Send = Callable[[httpx.Request], Awaitable[httpcore.Response]]
Carry = Callable[[Send, httpx.Request], Awaitable[httpcore.Response]]
_ENCODING = "latin-1"  # It gives back any bytes as they came.
_REMEMBERED_VALUES = 200

diagnostics = structlog.get_logger()


class SignedOutError(CallError):
    """The session has expired, or is gone. That is no fault of any tool."""


class Carrier:
    def __init__(self, files: SessionFiles, settings: Settings) -> None:
        self._files, self._name = files, settings.session
        self._login = [settings.url, *["--allow-private"] * settings.allow_private]
        self._earlier_values: deque[str] = deque(maxlen=_REMEMBERED_VALUES)
        self._values: list[str] = []
        self._latest: Session | None = None

    def current(self) -> Session:
        """As the file stands now. Raises `SignedOutError` if there is none to use."""
        try:
            session = self._files.read(self._name)
        except StoreError as error:
            raise SignedOutError(ErrorCode.PERMISSION_DENIED, str(error)) from error
        if session is None:
            raise self.signed_out("is not in the store")
        if session != self._latest:
            self._latest, self._login = session, [session.url, *session.flags]
            values = revealing_values(session)
            self._earlier_values.extend(value for value in self._values if value not in values)
            self._values = values
        return session

    def signed_out(self, finding: str = "has expired") -> SignedOutError:
        store = self._files.folder.parent
        elsewhere = [] if store == default_folder() else ["--out", str(store)]
        command = shlex.join(["webmorph", "login", *self._login, "--session", self._name, *elsewhere])
        message = f"The session {self._name} {finding}. Its operator should sign in with `{command}`."
        return SignedOutError(ErrorCode.PERMISSION_DENIED, message)

    def revealing(self) -> list[str]:
        """What would give it away, also as it lately was: a page may repeat a value that has just been replaced."""
        with suppress(SignedOutError):  # A request will say so.
            self.current()
        return [*self._values, *self._earlier_values]

    async def send(self, send: Send, request: httpx.Request, *, from_browser: bool = False) -> httpcore.Response:
        session = self.current()
        request.headers.encoding = _ENCODING
        if not session.covers(str(request.url)):
            self._withhold(request, session)
            return await send(request)
        exchange = partial(self._exchange, send, request, from_browser)
        if session.rotates:
            return await in_turn(Lock(self._files.path_of(self._name).with_suffix(".turn")), exchange)
        return await exchange()

    async def _exchange(self, send: Send, request: httpx.Request, from_browser: bool) -> httpcore.Response:
        session, url = self.current(), str(request.url)
        own = sorted((each for each in session.cookies if each.goes_to(url)), key=lambda each: -len(each.path))
        if from_browser:
            _freshen(request, own)
            self._change(session, partial(changes.with_bearers, url=url, headers=request.headers))
        else:
            _add_cookies(request, own)
            _add_bearers(request, session)
        response = await send(request)
        headers = (value.decode(_ENCODING) for name, value in response.headers if name.lower() == b"set-cookie")
        self.keep(session, [cookie for header in headers if (cookie := set_by(header, url))], {})
        return response

    def keep(self, before: Session, cookies: Iterable[Cookie], storage: Storage) -> None:
        """What the site or its scripts have made of the session that was `before`."""
        fresh = list(cookies)

        def changed(session: Session) -> Session:
            session = changes.with_cookies(session, before, fresh)
            return changes.with_storage(session, before, storage) if storage else session

        self._change(before, changed)

    def _change(self, known: Session, changed: Callable[[Session], Session]) -> None:
        if changed(known) == known:
            return
        try:
            self._files.change(self._name, changed)
        except StoreError as error:  # It must not cost the caller its answer.
            diagnostics.warning("the session could not be brought up to date", cause=str(error))

    def _withhold(self, request: httpx.Request, session: Session) -> None:
        """A browser sends a cookie to every port of its host, and maybe to every host of its domain."""
        own = {cookie.name for cookie in session.cookies if cookie.belongs_to(request.url.host)}
        _set_cookies(request, [pair for pair in pairs_in(request.headers.get("cookie", "")) if pair[0] not in own])
        values = self.revealing()
        for name, value in list(request.headers.items()):
            if name != "host" and any(each in value for each in values):
                del request.headers[name]


def _freshen(request: httpx.Request, own: list[Cookie]) -> None:
    """The browser chose which cookies go, by its rules. But another page or process may have had one replaced."""
    names = [cookie.name for cookie in own]
    latest = {each.name: each.value for each in own if each.http_only and is_key(each) and names.count(each.name) == 1}
    sent = pairs_in(request.headers.get("cookie", ""))
    _set_cookies(request, [(name, latest.get(name, value)) for name, value in sent])


def _add_cookies(request: httpx.Request, own: list[Cookie]) -> None:
    """The file has the latest keys, and the call's own jar the latest of the rest."""
    of_call = pairs_in(request.headers.get("cookie", ""))
    chosen = [(each.name, each.value) for each in own if is_key(each) or each.name not in dict(of_call)]
    _set_cookies(request, [*chosen, *(pair for pair in of_call if pair[0] not in dict(chosen))])


def _set_cookies(request: httpx.Request, pairs: list[tuple[str, str]]) -> None:
    request.headers.pop("cookie", None)
    if pairs:
        request.headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in pairs)


def _add_bearers(request: httpx.Request, session: Session) -> None:
    for bearer in session.bearers:
        token = session.stored().get(bearer.place, "")
        if token and HEADER_VALUE.fullmatch(token) and bearer.origin == origin_of(str(request.url)):
            request.headers[bearer.header] = bearer.prefix + token
