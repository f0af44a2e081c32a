"""How long `serve --catalog` takes to answer, with the bookshop's tools under many sites' names.

python -m tests.bench.catalog [--sites 2500]

Every site has the same words, so a query for a kind of thing must rank every tool.
"""

import argparse
import shutil
import statistics
import time
from itertools import islice, product

import trio
from mcp import Client

from tests.bench.serving import listening, published
from tests.bench.speed import resident
from tests.support.server import bookshop
from webmorph.runtime.log.store import Store

SYLLABLES = [first + second for first, second in product("bdklmnprtv", "aeiou")]
ROUNDS = 30


async def measure(url, host):
    name = host.partition(".")[0]
    calls = [
        ("search_tools", {"query": "search for books"}),
        ("search_tools", {"query": f"{name} list book"}),
        ("search_tools", {"query": "book", "site": host}),
        ("describe_tool", {"name": f"{name}_search_books"}),
        ("call_tool", {"name": f"{name}_list_books"}),
    ]
    async with Client(url, read_timeout_seconds=300) as client:
        print((await client.call_tool("search_tools", {})).structured_content["total"], "tools")
        for tool, arguments in calls:
            took = []
            for _ in range(ROUNDS):
                began = time.perf_counter()
                result = await client.call_tool(tool, arguments)
                took.append(1000 * (time.perf_counter() - began))
                assert not result.is_error, result.content
            best = result.structured_content["items"][0]["name"] if tool == "search_tools" else ""
            print(f"{tool} {arguments}: median {statistics.median(took):.0f} ms, slowest {max(took):.0f} ms. {best}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sites", type=int, default=2500)
    hosts = [f"{''.join(parts)}.example" for parts in islice(product(SYLLABLES, repeat=3), parser.parse_args().sites)]
    with published(bookshop) as (webmorph, _, site):
        store = Store(webmorph.store)
        store.files.path_of(site).rename(store.files.path_of(hosts[0]))
        for host in hosts[1:]:
            shutil.copy(store.files.path_of(hosts[0]), store.files.path_of(host))
        began = time.perf_counter()
        with listening(webmorph, "--all", "http", "--catalog") as (server, url):
            print(f"The server started in {time.perf_counter() - began:.1f} s")
            trio.run(measure, url, hosts[-1])
            print(f"It holds {resident(server.pid) / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
