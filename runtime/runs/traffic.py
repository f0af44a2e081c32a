"""A job's traffic: recorded as it happens, without its secrets."""

import json
import re
from collections.abc import Callable, Sequence
from http.cookiejar import CookieJar
from typing import NamedTuple

import trio
from msgspec.structs import replace

from webmorph.actors.ports import Browser, Model, Reader, Scene, Web
from webmorph.events.base import Event
from webmorph.events.browser import Errand, Fill, Select
from webmorph.events.dialogue import Prompt, Reply
from webmorph.events.discovery import HostAdopted
from webmorph.events.errors import CallError, ErrorCode, NoBrowserError
from webmorph.events.harness import ModelAnswered, ModelFailed
from webmorph.events.http import REDACTED, Page, Request, Response
from webmorph.events.lifecycle import ErrandFailed, ErrandRun, RequestAnswered, RequestFailed
from webmorph.events.urls import origin_of, query_of, with_query
from webmorph.projections.page.api.graphql.effects import graphql_effect
from webmorph.projections.page.forms.tokens import hidden_values
from webmorph.projections.page.secrets import redact, redact_text
from webmorph.projections.page.secrets.names import is_secret
from webmorph.runtime.redaction import credentials_in, redacted_request, redacted_response

_LISTS_THINGS = re.compile(rb"\[\s{0,100}\{|<(a|li|tr)\b")


class NoModel:
    async def reply(self, prompt: Prompt) -> Reply:
        raise CallError(ErrorCode.RUNTIME_ERROR, "The agent left.")


class World(NamedTuple):
    """The two ways to the site, and the model: live, or from a recording."""

    web: Web
    browser: Browser
    adopts: Callable[[str], bool] = lambda _: False  # Asked of each URL that a script called.
    secrets: Callable[[], Sequence[str]] = tuple  # The operator's, which any page might hold.
    model: Model = NoModel()


class Recorder:
    """The `Web`, `Browser` and `Model` of one job. It sees just what the log will hold, so a rerun sees the same.

    A form's token is the exception that the site must get back: the job sends the placeholder that it read, and the
    recorder puts the value in its place.
    """

    def __init__(self, world: World, read: Reader) -> None:
        self._world = world
        self._read = read
        self._tokens: dict[str, str] = {}
        self._latest: Page | None = None  # Not redacted, and never handed to the job.
        self.events: list[Event] = []
        self.blobs: dict[str, bytes] = {}

    async def fetch(self, request: Request, cookies: CookieJar | None = None) -> Page:
        jar = CookieJar() if cookies is None else cookies
        try:
            await self._prefer_own_form(request)
            answer = self._latest = await self._world.web.fetch(self._with_tokens(request), jar)
            sessions = [cookie.value for cookie in jar if cookie.value and is_secret(cookie.name)]
            page = await self._keep(answer, [*sessions, *self._world.secrets()])
        except CallError as error:
            clean = _without_secrets(error)
            self.events.append(RequestFailed(request=redacted_request(request), failure=clean.failure))
            raise clean from error
        self.events.append(RequestAnswered(request=redacted_request(request), response=page.response))
        return page

    async def run(self, errand: Errand) -> Sequence[Scene]:
        try:
            seen = await self._world.browser.run(errand)
            sent = (header for scene in seen for request, _ in scene.traffic for header in request.headers)
            credentials = [*credentials_in(sent), *self._world.secrets()]
            scenes = [
                Scene(
                    await self._keep(scene.page, credentials),
                    [
                        (
                            redacted_request(_as_kept(request, page, errand), credentials),
                            await self._keep(page, credentials),
                        )
                        for request, page in scene.traffic
                    ],
                    scene.widgets,
                )
                for scene in seen
            ]
        except CallError as error:
            clean = _without_secrets(error)
            self.events.append(
                ErrandFailed(errand=errand, failure=clean.failure, no_browser=isinstance(error, NoBrowserError))
            )
            raise clean from error
        called = sorted(
            {origin_of(request.url) for scene in scenes for request, page in scene.traffic if page.response.ok}
        )
        self.events += [HostAdopted(origin=origin) for origin in called if self._world.adopts(origin)]
        self.events.append(ErrandRun(errand=errand, snapshots=tuple(scene.snapshot for scene in scenes)))
        return scenes

    async def reply(self, prompt: Prompt) -> Reply:
        try:
            reply = await self._world.model.reply(prompt)
        except CallError as error:
            clean = _without_secrets(error)
            self.events.append(ModelFailed(failure=clean.failure))
            raise clean from error
        # A model has seen no secret, but an agent may know some.
        secrets = self._world.secrets()
        calls = tuple(replace(call, arguments=redact_text(call.arguments, secrets)) for call in reply.calls)
        reply = replace(reply, text=redact_text(reply.text, secrets), calls=calls)
        self.events.append(ModelAnswered(reply=reply))
        return reply

    async def _keep(self, page: Page, secrets: Sequence[str]) -> Page:
        body, tokens = await self._read(redact, page.body, secrets)
        self._tokens |= tokens
        response = redacted_response(page.response, body, secrets)
        self.blobs[response.body] = body
        return Page(response, body)

    async def _prefer_own_form(self, request: Request) -> None:
        """Each form of a page may have its own token under one name."""
        if request.tokens and self._latest:
            others = {key for key, _ in (*request.form, *query_of(request.url))}.difference(request.tokens)
            self._tokens |= await self._read(hidden_values, self._latest, others)

    def _with_tokens(self, request: Request) -> Request:
        form = ((key, self._tokens.get(key, value) if value == REDACTED else value) for key, value in request.form)
        hidden = (key for key, value in query_of(request.url) if key in request.tokens and value == REDACTED)
        url = with_query(request.url, tuple((key, self._tokens.get(key, REDACTED)) for key in hidden))
        return replace(request, url=url, form=tuple(form))


def _as_kept(request: Request, answer: Page, errand: Errand) -> Request:
    """A script's request keeps its body's values only if it has our words, lists things or is a GraphQL query."""
    sent = f"{request.body} {json.dumps([value for _, value in request.form], ensure_ascii=False)}"
    typed = (action.value for action in errand.actions if isinstance(action, Fill | Select) and action.value)
    has_our_words = any(json.dumps(value, ensure_ascii=False) in sent for value in typed)
    if has_our_words or _LISTS_THINGS.search(answer.body) or graphql_effect(request) == "query":
        return request
    form = tuple((key, REDACTED) for key, _ in request.form)
    return replace(request, form=form, body=REDACTED * bool(request.body))


def _without_secrets(error: CallError) -> CallError:
    return type(error)(error.failure.code, redact_text(error.failure.message))


class BlobArchive:
    def __init__(self, blob: Callable[[str], bytes]) -> None:
        self._blob = blob

    async def load(self, response: Response) -> Page:
        return Page(response, await trio.to_thread.run_sync(self._blob, response.body))
