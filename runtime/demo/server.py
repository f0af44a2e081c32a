"""Serving a function as a site, on loopback."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple, TypeAlias
from urllib.parse import parse_qsl

from webmorph.events.base import Pairs

_LONGEST_FORM = 10_000


class Asked(NamedTuple):
    path: str
    query: dict[str, str]  # Of a POST, its form.
    cookie: str
    method: str = "GET"


class Answer(NamedTuple):
    text: str
    status: int = 200
    media_type: str = "text/html"
    headers: Pairs = ()


App: TypeAlias = Callable[[Asked], Answer]


class _Server(ThreadingHTTPServer):
    def __init__(self, app: App) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.app = app


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        self._answer(path, query)

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        form = self.rfile.read(min(int(length), _LONGEST_FORM) if length.isdecimal() else 0)
        self._answer(self.path, form.decode(errors="replace"))

    def _answer(self, path: str, values: str) -> None:
        answer = self.server.app(Asked(path, dict(parse_qsl(values)), self.headers.get("Cookie", ""), self.command))
        body = answer.text.encode()
        self.send_response(answer.status)
        self.send_header("Content-Type", f"{answer.media_type}; charset=utf-8")
        for name, value in (("Content-Length", str(len(body))), *answer.headers):
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        """Stderr is for WebMorph's own words, and not for the site's."""


@contextmanager
def serving(app: App) -> Iterator[str]:
    """Gives the site's URL."""
    with _Server(app) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
