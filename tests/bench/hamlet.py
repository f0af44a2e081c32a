"""Small sites, each on a loopback address of its own. The kernel notes when each request arrives."""

import random
import selectors
import socket
import struct
import threading
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager, suppress
from html import escape
from urllib.parse import parse_qsl, urlsplit

SO_TIMESTAMP = 29  # Python has no name for it.
NOUNS = ("recipe", "plant", "album", "course", "trail", "lamp", "puzzle")
KINDS = ("Amber", "Bitter", "Coastal", "Dusty", "Eastern", "Frozen", "Golden", "Hollow", "Ivory", "Jagged")
NAMES = ("Anchor", "Badger", "Candle", "Delta", "Ember", "Falcon", "Garnet", "Harbour", "Island", "Juniper")


def page_at(seed, target):
    """The status and the page."""
    dice, place = random.Random(seed), urlsplit(target)
    noun = dice.choice(NOUNS)
    titles = dice.sample([f"{kind} {name}" for kind in KINDS for name in NAMES], dice.randint(6, 9))
    folder, _, number = place.path.strip("/").partition("/")
    if place.path == "/":
        heading, main = f"{noun.title()}s", listing(noun, titles, "")
    elif place.path == "/search":
        words = dict(parse_qsl(place.query)).get("q", "")
        heading, main = f"Search for {escape(words)}", listing(noun, titles, words)
    elif folder == f"{noun}s" and number.isdecimal() and int(number) < len(titles):
        heading = titles[int(number)]
        main = (
            f"<p>The {heading} is a {noun} that {NAMES[int(number)]} made, in the {KINDS[int(number)]} style.</p>" * 3
        )
    else:
        return 404, "<h1>Not found</h1>"
    header = '<a href="/">Home</a><form role="search" action="/search"><input type="search" name="q"></form>'
    return (
        200,
        f'<html lang="en"><title>{heading}</title><header>{header}</header><main><h1>{heading}</h1>{main}</main>',
    )


def listing(noun, titles, words):
    rows = [
        f'<li class="{noun}"><h2><a href="/{noun}s/{number}">{title}</a></h2><p>Made by {NAMES[number]}</p></li>'
        for number, title in enumerate(titles)
        if words.lower() in title.lower()
    ]
    return f'<ul class="{noun}s">{"".join(rows)}</ul>' if rows else "<p>No results.</p>"


class Hamlet:
    def __init__(self, count, latency, stack):
        self._latency, self._selector = latency, stack.enter_context(selectors.DefaultSelector())
        self.arrivals = defaultdict(list)  # By host.
        self.urls = [self._open(f"127.1.{number // 250}.{number % 250 + 1}", number, stack) for number in range(count)]
        self.neighbours = [self._open("127.2.0.1", number, stack) for number in range(4)]

    def _open(self, host, seed, stack):
        listener = stack.enter_context(socket.create_server((host, 0)))
        listener.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMP, 1)
        self._selector.register(listener, selectors.EVENT_READ, (host, seed))
        return f"http://{host}:{listener.getsockname()[1]}/"

    def serve(self, stopped):
        while not stopped.is_set():
            for key, _ in self._selector.select(0.1):
                threading.Thread(target=self._converse, args=[key.fileobj.accept()[0], *key.data], daemon=True).start()

    def _converse(self, connection, host, seed):
        with connection, suppress(OSError):
            while (received := connection.recvmsg(1 << 16, 64))[0]:
                request, [(_, _, stamp)], *_ = received
                seconds, microseconds = struct.unpack("ll", stamp)
                self.arrivals[host].append(seconds + microseconds / 1e6)
                time.sleep(self._latency)
                status, page = page_at(seed, request.split()[1].decode())
                head = f"HTTP/1.1 {status} -\r\nContent-Type: text/html\r\nContent-Length: {len(page.encode())}\r\n\r\n"
                connection.sendall((head + page).encode())


@contextmanager
def hamlet(count, latency):
    with ExitStack() as stack:
        sites, stopped = Hamlet(count, latency, stack), threading.Event()
        (server := threading.Thread(target=sites.serve, args=[stopped])).start()
        try:
            yield sites
        finally:
            stopped.set()
            server.join()
