"""A small site on loopback, so that a newcomer can watch the real pipeline with no network."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

from webmorph.runtime.demo import service
from webmorph.runtime.demo.bookshop import page_at

_LONGEST_FORM = 10_000


class _Shop(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.desk = service.ServiceDesk()


class _Handler(BaseHTTPRequestHandler):
    server: _Shop

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        is_service = path.startswith(service.PATH)
        self._send(
            *(self.server.desk.answer("GET", path, dict(parse_qsl(query))) if is_service else page_at(self.path))
        )

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        body = self.rfile.read(min(int(length), _LONGEST_FORM) if length.isdecimal() else 0)
        self._send(*self.server.desk.answer("POST", self.path, dict(parse_qsl(body.decode(errors="replace")))))

    def _send(self, status: int, text: str) -> None:
        body = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        """The demo's output is about WebMorph, not about the shop."""


@contextmanager
def demo_site() -> Iterator[str]:
    with _Shop() as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
