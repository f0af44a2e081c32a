"""No answer counts until it is known to have been given to someone who is signed in."""

import math
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypeVar

import trio

from webmorph.actors.ports import Scene
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.http import Page, Request
from webmorph.projections.page.addresses.risk import leads_to_sign_in
from webmorph.runtime.sessions import signs
from webmorph.runtime.sessions.carrier import Carrier, SignedOutError
from webmorph.runtime.sessions.secrecy import clean_scene, clean_text

_Answer = TypeVar("_Answer")
Look = Callable[[Request], Awaitable[Page | None]]  # None if it is sent on to sign in.
_REVIVAL_SECONDS = 30  # Between two tries.


class Presence:
    def __init__(self, carrier: Carrier, look: Look) -> None:
        self.carrier, self._look = carrier, look
        self.revive: Callable[[str], Awaitable[object]] | None = None  # Opens a page, whose scripts renew its token.
        self._asking = trio.Lock()
        self._proven_at = self._revived_at = self._failed_revival_at = -math.inf
        self._stop: Callable[[SignedOutError], None] = lambda _: None

    async def attested(
        self, work: Callable[[], Awaitable[_Answer]], pages: Callable[[_Answer], Sequence[Page]]
    ) -> _Answer:
        """The answer of work that only reads, or its error. Raises `SignedOutError` in place of either."""
        started = trio.current_time()
        try:
            answer = await work()
        except CallError as error:
            if error.failure.code in (ErrorCode.TIMEOUT, ErrorCode.RUNTIME_ERROR, ErrorCode.BLOCKED):
                raise self.cleaned(error) from None
            await self.confirm()
            if self._revived_at < started:
                raise self.cleaned(error) from None
        else:
            sign = self.carrier.current().sign
            if sign is None or all(signs.vouches(sign, page) for page in pages(answer)):
                return answer
            await self.confirm()
            if self._revived_at < started:
                return answer
        try:
            return await work()
        except CallError as error:
            raise self.cleaned(error) from None

    async def witnessed(self, errand: Callable[[], Awaitable[Sequence[Scene]]], may_write: bool) -> Sequence[Scene]:
        """`attested`, for the browser. What may write is never repeated, so the site is asked beforehand."""
        if may_write:
            await self.confirm()
            try:
                scenes = await errand()
            except CallError as error:
                raise self.cleaned(error) from None
        else:
            scenes = await self.attested(errand, lambda scenes: [scenes[-1].page])
        return [clean_scene(scene, self.carrier.revealing()) for scene in scenes]

    async def confirm(self) -> None:
        """Asks the site. A session that is alive now, and was not revived, was alive for every answer before."""
        asked_at = trio.current_time()
        try:
            async with self._asking:
                if self._proven_at <= asked_at and not (await self._is_alive() or await self._is_revived()):
                    raise self.carrier.signed_out()
        except SignedOutError as error:
            self._stop(error)
            raise

    @contextmanager
    def throughout(self) -> Iterator[None]:
        """Cancels all within it when the session ends, so that nothing is concluded from a stranger's view."""
        errors: list[SignedOutError] = []

        def stop(error: SignedOutError) -> None:
            errors.append(error)
            scope.cancel()

        with trio.CancelScope() as scope:
            self._stop = stop
            yield
        if errors:
            raise errors[0]

    def cleaned(self, error: CallError) -> CallError:
        return type(error)(error.failure.code, clean_text(error.failure.message, self.carrier.revealing()))

    async def _is_alive(self) -> bool:
        if (sign := self.carrier.current().sign) is None:
            return True
        started, page = trio.current_time(), await self._look(sign.request)
        if page and (page.response.status >= 500 or page.response.status == 429):
            message = f"{sign.request.url} answered with status {page.response.status}, so the session is in doubt."
            raise CallError(ErrorCode.RUNTIME_ERROR, f"{message} Try again later.")
        if is_alive := bool(page and signs.is_shown(sign, page)):
            self._proven_at = started
        if is_alive and page and any(map(leads_to_sign_in, page.response.redirects)):
            self._revived_at = trio.current_time()  # So the answers before were a stranger's.
        return is_alive

    async def _is_revived(self) -> bool:
        session = self.carrier.current()
        if not (self.revive and session.bearers) or trio.current_time() < self._failed_revival_at + _REVIVAL_SECONDS:
            return False
        with suppress(CallError):
            await self.revive(session.url)
        if is_alive := await self._is_alive():
            self._revived_at = trio.current_time()
        else:
            self._failed_revival_at = trio.current_time()
        return is_alive
