"""From a request to a function's arguments, and from its result to JSON."""

import inspect
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any, TypeAlias

import msgspec
import trio
from starlette.requests import Request
from starlette.responses import Response

from webmorph.events.errors import WebMorphError
from webmorph.runtime.log.store import UnknownSiteError
from webmorph.runtime.studio.state import Site, Studio
from webmorph.runtime.studio.tasks import in_words

# It takes the `Site` that the path names, or else the `Studio`. Its other parameters are the query's or the body's.
Answerer: TypeAlias = Callable[..., Any]


class Endpoint:
    def __init__(self, studio: Studio, answer: Answerer) -> None:
        self._studio, self._answer = studio, answer
        _, *parameters = inspect.signature(answer).parameters.values()
        fields = [
            (each.name, each.annotation, msgspec.NODEFAULT if each.default is each.empty else each.default)
            for each in parameters
        ]
        self._arguments = msgspec.defstruct("Arguments", fields, forbid_unknown_fields=True)

    async def respond(self, request: Request) -> Response:
        try:
            return _json(await self._result(request))
        except Exception as error:
            status = 404 if isinstance(error, UnknownSiteError) else 400 if isinstance(error, WebMorphError) else 500
            return _json({"error": in_words(error)}, status)

    async def _result(self, request: Request) -> object:
        arguments, name = await self._arguments_of(request), request.path_params.get("site")
        with ExitStack() as stack:
            subject = await trio.to_thread.run_sync(self._open, name, stack) if name else self._studio
            answer = partial(self._answer, subject, **arguments)
            # A plain function reads or folds a log, which must hold up no run and no other request.
            return await (answer() if inspect.iscoroutinefunction(self._answer) else trio.to_thread.run_sync(answer))

    async def _arguments_of(self, request: Request) -> dict[str, Any]:
        try:
            if request.method == "POST":
                given = msgspec.json.decode(await request.body() or b"{}", type=self._arguments)
            else:
                given = msgspec.convert(dict(request.query_params), self._arguments, strict=False)
        except (ValueError, RecursionError) as error:
            raise WebMorphError(f"The request is wrong: {error}. Correct that, or reload the page.") from error
        return msgspec.structs.asdict(given)

    def _open(self, name: str, stack: ExitStack) -> Site:
        site = self._studio.store.find(name)
        return Site(site, stack.enter_context(self._studio.store.open(site)), self._studio)


def _json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")
