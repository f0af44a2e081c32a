"""The studio's server: its page, the frames that show a site's pages, and the API behind the token."""

from collections.abc import Callable
from importlib.resources import files
from typing import NoReturn

import trio
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route, Router
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from webmorph.runtime.log.store import Store
from webmorph.runtime.readers.pool import Readers
from webmorph.runtime.serving.asgi import serve_app
from webmorph.runtime.serving.door import Door
from webmorph.runtime.serving.guard import Guard
from webmorph.runtime.studio.admission import Admission
from webmorph.runtime.studio.api import api
from webmorph.runtime.studio.state import Studio

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; frame-src 'self';"
        " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
        " require-trusted-types-for 'script'; trusted-types 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
# Not from `mimetypes`, which on Windows believes a registry that may call JavaScript plain text.
_MEDIA_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


async def serve_studio(store: Store, door: Door, announce: Callable[[str], None]) -> NoReturn:
    """Until it is cancelled, which stops the runs that it began. `announce` is given each link to enter by."""
    async with Readers() as read, trio.open_nursery() as nursery:
        await serve_app(_application(Studio(store, read, nursery), Admission(door.origin, announce)), door)


def _application(studio: Studio, admission: Admission) -> ASGIApp:
    async def enter(request: Request) -> Response:
        token = admission.redeem(request.headers.get("x-code", "").encode())
        return PlainTextResponse(token) if token else PlainTextResponse("That link has been used, or is wrong.\n", 401)

    async def frame(request: Request) -> Response:
        return studio.frames.response(request.path_params["key"])

    routes = [
        Route("/enter", enter, methods=["POST"]),
        Route("/frames/{key}", frame),
        Mount("/api", Guard(api(studio), is_loopback=True, token=admission.token)),
        *_assets(),
    ]
    return _with_headers(Guard(Router(routes), is_loopback=True, token=None))


def _assets() -> list[Route]:
    """Each file has a route of its own, so no request's path ever reaches the file system."""
    routes, folders = [], [("", files(__package__) / "web")]
    while folders:
        path, folder = folders.pop()
        for each in folder.iterdir():
            if each.is_dir():
                folders.append((f"{path}/{each.name}", each))
            elif media_type := _MEDIA_TYPES.get(each.name.rpartition(".")[2]):
                address = f"{path}/{each.name}".removesuffix("index.html")
                routes.append(Route(address, Response(each.read_bytes(), media_type=media_type), methods=["GET"]))
    return routes


def _with_headers(app: ASGIApp) -> ASGIApp:
    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await app(scope, receive, send_with_headers)

    return wrapped
