"""Many official clients call one server at once. Checks every answer, the site's limit and the server's memory.

python -m tests.bench.load [--transport http|sse] [--clients 64] [--calls 10000]

It reads memory from /proc, so it needs Linux.
"""

import argparse
import random
import re
import statistics
import sys
import threading
import time
from collections import Counter
from pathlib import Path

import trio
from mcp import Client
from mcp.client.sse import sse_client

from tests.bench.serving import listening, published
from tests.support.server import bookshop
from webmorph.runtime.demo.bookshop import BOOKS

LIMIT = 4
SITE_SECONDS = 0.02  # Were the site instant, requests would hardly overlap, whatever the server allowed.
PATIENCE = 120
MOST_GROWTH = 0.05  # Of memory, from a fifth of the way to the end.


class CountingShop:
    def __init__(self):
        self._lock = threading.Lock()
        self._open = self.most_at_once = self.requests = 0

    def __call__(self, asked):
        with self._lock:
            self._open += 1
            self.requests += asked.path != "/robots.txt"
            self.most_at_once = max(self.most_at_once, self._open)
        time.sleep(SITE_SECONDS)
        with self._lock:
            self._open -= 1
        return bookshop(asked)


def questions(count, origin):
    """A tool, its arguments, and what the shop's own data says that the answer must hold."""
    chance = random.Random(0)
    for _ in range(count):
        book, kind = chance.choice(BOOKS), chance.random()
        if kind < 0.5:
            yield "get_book", {"url": f"{origin}/books/{book.number}"}, (book.title, book.price)
        elif kind < 0.95:
            word = chance.choice(book.title.split()[1:]).lower()
            hits = [(each.title, each.price) for each in BOOKS if word in each.title.lower()]
            yield "search_books", {"query": word}, hits
        else:
            yield "get_book", {"url": f"{origin}/books/{chance.randrange(50, 100)}"}, "NOT_FOUND"


def gist(result):
    if result.is_error:
        return result.content[0].text.partition(":")[0]
    found = result.structured_content
    if "items" in found:
        return [(item["title"], item["price"]) for item in found["items"]]
    return found["title"], found["price"]


def megabytes(pid):
    """Resident, with its workers."""
    own = int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
    children = " ".join(file.read_text() for file in Path(f"/proc/{pid}/task").glob("*/children")).split()
    return own + sum(map(megabytes, children))


async def ask_all(options, url, origin, pid):
    pending, outcomes, seconds, memory = questions(options.calls, origin), Counter(), [], []
    connected, all_connected = trio.Semaphore(0), trio.Event()

    async def be_a_client(mode):
        async with Client(sse_client(url) if options.transport == "sse" else url, mode=mode) as client:
            await client.list_tools()
            connected.release()
            await all_connected.wait()
            for tool, arguments, expected in pending:
                started = time.perf_counter()
                with trio.move_on_after(PATIENCE):
                    got = gist(await client.call_tool(tool, arguments))
                    outcomes["right" if got == expected else "wrong"] += 1
                    if got != expected:
                        print(f"{tool} {arguments} gave {got}, not {expected}")
                seconds.append(time.perf_counter() - started)
                if len(seconds) % (options.calls // 10) == 0:
                    memory.append(megabytes(pid))

    async with trio.open_nursery() as clients:
        for number in range(options.clients):
            clients.start_soon(be_a_client, ("auto", "legacy")[number % 2])
        for _ in range(options.clients):
            await connected.acquire()
        all_connected.set()
        started = time.perf_counter()
    return outcomes, seconds, memory, time.perf_counter() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--transport", choices=["http", "sse"], default="http")
    parser.add_argument("--clients", type=int, default=64)
    parser.add_argument("--calls", type=int, default=10_000)
    options = parser.parse_args()
    with (
        published(bookshop) as (webmorph, site, site_id),
        listening(webmorph, site_id, options.transport, "--concurrency", LIMIT) as (server, url),
    ):
        site.app = shop = CountingShop()
        outcomes, seconds, memory, elapsed = trio.run(ask_all, options, url, site.origin, server.pid)
    growth = memory[-1] / memory[1] - 1
    print(f"{outcomes['right']} right, {outcomes['wrong']} wrong, {options.calls - outcomes.total()} lost")
    print(f"the site had {shop.requests} requests, at most {shop.most_at_once} at once; its limit is {LIMIT}")
    print(f"MiB after each tenth: {' '.join(f'{each:.1f}' for each in memory)}; {growth:+.1%} since the second")
    median, slowest = statistics.median(seconds), max(seconds)
    print(f"{options.calls / elapsed:.0f} calls/s; median {median:.2f} s, slowest {slowest:.2f} s")
    return 0 if outcomes["right"] == options.calls and shop.most_at_once <= LIMIT and growth <= MOST_GROWTH else 1


if __name__ == "__main__":
    sys.exit(main())
