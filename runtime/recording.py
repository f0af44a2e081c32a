"""A job's traffic: recorded as it happens, without its secrets."""

from collections.abc import Callable
from http.cookiejar import CookieJar

import trio
from msgspec.structs import replace

from webmorph.actors.ports import Reader, Web
from webmorph.events.base import Event, digest_of
from webmorph.events.errors import CallError
from webmorph.events.http import REDACTED, Page, Request, Response
from webmorph.events.lifecycle import RequestAnswered, RequestFailed
from webmorph.projections.page.secrets import is_secret, redact, redact_text


class Recorder:
    """The `Web` of one job. The job sees just what the log will hold, so a rerun sees the same.

    A form's token is the exception that the site must get back: the job sends the placeholder that it read, and the
    recorder puts the value in its place.
    """

    def __init__(self, web: Web, read: Reader) -> None:
        self._web = web
        self._read = read
        self._tokens: dict[str, str] = {}
        self.events: list[Event] = []
        self.blobs: dict[str, bytes] = {}

    async def fetch(self, request: Request, cookies: CookieJar | None = None) -> Page:
        form = tuple((key, REDACTED if is_secret(key) else value) for key, value in request.form)
        recorded = replace(request, url=redact_text(request.url), form=form)
        jar = CookieJar() if cookies is None else cookies
        try:
            page = await self._web.fetch(self._with_tokens(request), jar)
            sessions = [cookie.value for cookie in jar if cookie.value and is_secret(cookie.name)]
            body, tokens = await self._read(redact, page.body, sessions)
        except CallError as error:
            failure = replace(error.failure, message=redact_text(error.failure.message))
            self.events.append(RequestFailed(request=recorded, failure=failure))
            raise CallError(failure.code, failure.message) from error
        self._tokens |= tokens
        response = replace(
            page.response,
            url=redact_text(page.response.url),
            redirects=tuple(map(redact_text, page.response.redirects)),
            body=digest_of(body),
        )
        self.events.append(RequestAnswered(request=recorded, response=response))
        self.blobs[response.body] = body
        return Page(response, body)

    def _with_tokens(self, request: Request) -> Request:
        form = ((key, self._tokens.get(key, value) if value == REDACTED else value) for key, value in request.form)
        return replace(request, form=tuple(form))


class BlobArchive:
    def __init__(self, blob: Callable[[str], bytes]) -> None:
        self._blob = blob

    async def load(self, response: Response) -> Page:
        return Page(response, await trio.to_thread.run_sync(self._blob, response.body))
