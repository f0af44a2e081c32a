"""A real HTTP server on loopback, whose pages come from a function, and which remembers what it was asked."""

import threading
from collections.abc import Iterable
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from webmorph.runtime.demo.bookshop import page_at


@dataclass
class Asked:
    method: str
    target: str
    headers: Message
    body: bytes

    @property
    def path(self):
        return urlsplit(self.target).path

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.target).query))

    @property
    def form(self):
        return dict(parse_qsl(self.body.decode()))


@dataclass
class Reply:
    """A body that is an iterable of bytes is streamed until it ends or the client hangs up."""

    body: str | bytes | Iterable[bytes] = ""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


def redirect(location, status=302):
    return Reply(status=status, headers={"Location": location})


def bookshop(asked):
    status, text = page_at(asked.target)
    return Reply(text, status)


class Site:
    """`app` takes an `Asked` and returns a `Reply`, a page's text, or None for a 404. A test may replace it."""

    def __init__(self, app):
        self.app = app
        self.asked = []
        self.origin = ""

    @property
    def url(self):
        return f"{self.origin}/"

    @property
    def targets(self):
        return [asked.target for asked in self.asked]


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        asked = Asked(self.command, self.path, self.headers, body)
        self.server.site.asked.append(asked)
        reply = self.server.site.app(asked)
        if not isinstance(reply, Reply):
            reply = Reply("<h1>Not found</h1>", 404) if reply is None else Reply(reply)
        content = reply.body.encode() if isinstance(reply.body, str) else reply.body
        headers = {"Content-Type": "text/html; charset=utf-8"} | reply.headers
        if isinstance(content, bytes):
            headers.setdefault("Content-Length", str(len(content)))
            content = [content]
        with suppress(OSError):
            self.send_response(reply.status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            for chunk in content:
                self.wfile.write(chunk)

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = answer  # noqa: N815

    def log_message(self, *_):
        pass


@contextmanager
def serving(app, tls=None):
    """`tls` is a server's `ssl.SSLContext`."""
    site = Site(app)
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.site = site
        site.origin = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield site
        finally:
            server.shutdown()
