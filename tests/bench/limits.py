"""What docs/limits.md promises: `python -m tests.bench.limits [growth] [refusals] [stalls]`, on Linux.

growth    Ten times the usual input must take under `STEEPEST` times the CPU time.
refusals  Past each limit the real command must say so, within `SECONDS` and `MEMORY`.
stalls    While a server reads pages that take for ever, its other calls must be answered within `LONGEST_STALL`.
"""

import argparse
import gc
import gzip
import itertools
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path
from statistics import median

import trio
from mcp import Client

from tests.bench.serving import listening, published
from tests.fuzz import seeds, targets
from tests.pages.markup import NAMES, SITE
from tests.support.command import LOOPBACK_FLAGS
from tests.support.har import entry, har
from tests.support.server import Reply, bookshop
from webmorph.runtime.interpreter.contract import checked_inputs

STEEPEST = 20
SECONDS = 30
MEMORY = 2 << 30  # Of address space, for each process.
LONGEST_STALL = 5


def repeated(template, count):
    return "".join(template.format(n=n, name=f"{NAMES[n % 6]} {n}") for n in range(count))


def page(markup):
    """As discovery has it: redacted, and then read in every way."""
    text = f"<title>Shop</title><main><h1>Things</h1><p>What we have in the shop today.</p>{markup}</main>"
    targets.redaction(text)
    targets.pages(text)


def records(count):
    return [{"id": n, "name": f"{NAMES[n % 6]} {n}", "url": f"/things/{n}", "price": n / 4} for n in range(count)]


def answer(data):
    targets.redaction(text := json.dumps(data))
    targets.answers(text)


def description(count):
    [operation] = seeds.OPENAPI["paths"].values()
    return json.dumps(seeds.OPENAPI | {"paths": {f"/things{n}/{{id}}": operation for n in range(count)}})


def typed(count):
    schema = {"properties": {"query": {"type": "string", "maxLength": 500}}, "required": []}
    for _ in range(2000):
        checked_inputs(schema, {"query": "k" * count})


CARD = '<li class="card"><h2><a href="/things/{n}">{name}</a></h2><b class="price">£{n}.50</b><p>Made by hand.</p></li>'
ROW = '<tr><td><a href="/things/{n}">{name}</a><td>{n}<td>2024-03-01<td>£{n}.50'
FORM = '<form action="/find/{n}"><label>{name}<input name="q{n}"></label><button>Search</button></form>'
FIELD = '<label for="f{n}">{name}</label><input id="f{n}" name="f{n}">'
AGENT = "User-agent: bot{n}\n"
# Each with its usual size.
GROWTH = {
    "cards in a list": (100, lambda n: page(f"<ul>{repeated(CARD, n)}</ul>")),
    "rows of a table": (100, lambda n: page(f"<table><tr><th>Name<th>Stock<th>Added<th>Price{repeated(ROW, n)}")),
    "columns of a table": (10, lambda n: page(f"<table>{repeated(ROW + repeated('<td>{name}', n), 20)}</table>")),
    "lists on a page": (10, lambda n: page(repeated(f"<h2>{{name}}</h2><ul id=l{{n}}>{repeated(CARD, 8)}</ul>", n))),
    "links": (300, lambda n: page(repeated('<a href="/{n}/x?page={n}">{name}</a> ', n))),
    "levels of nesting": (30, lambda n: page((repeated("<div><p>{name}</p>", n) + "</div>" * n) * 5)),
    "tags left open": (100, lambda n: page(repeated('<p><b><font><a href="/things/{n}">{name}</a>', n))),
    "attributes of a tag": (20, lambda n: page(f"<ul{repeated(' data-a{n}=1', n)}>{repeated(CARD, 3)}</ul>" * 10)),
    "classes of a tag": (10, lambda n: page(repeated(CARD, 30).replace('card"', f'{repeated("c{n} ", n)}"'))),
    "paragraphs": (200, lambda n: page(repeated("<p>The {name} was made in 1990, and costs £{n} today.</p>", n))),
    "sentences in a paragraph": (200, lambda n: page(f"<p>{repeated('The {name} costs £{n} since 1 May 1990. ', n)}")),
    "labelled values": (30, lambda n: page(f"<dl>{repeated('<dt>{name}<dd>{n} kg', n)}</dl>")),
    "forms": (10, lambda n: page(repeated(FORM, n))),
    "fields of a form": (30, lambda n: page(f"<form>{repeated(FIELD, n)}</form>")),
    "options of a field": (250, lambda n: page(f"<form><select name=a>{repeated('<option>{name}', n)}</select>")),
    "embedded records": (100, lambda n: page(f"<script>window.__STATE__ = {json.dumps({'a': records(n)})}</script>")),
    "records in JSON": (200, lambda n: answer({"results": records(n)})),
    "keys of a JSON record": (30, lambda n: answer([row | {f"k{k}": k for k in range(n)} for row in records(20)])),
    "URLs in a sitemap": (5000, lambda n: targets.sitemaps(f"<urlset>{repeated('<url><loc>/a/{n}</loc></url>', n)}")),
    "rules in robots.txt": (200, lambda n: targets.robots("User-agent: *\n" + repeated("Disallow: /*a{n}*b\n", n))),
    "agents and rules in robots.txt": (100, lambda n: targets.robots(repeated(AGENT, n) + "Disallow: /a\n" * n)),
    "operations in a description": (100, lambda n: targets.descriptions(description(n))),
    "entries in a HAR file": (100, lambda n: targets.hars(har(*(entry(f"{SITE}/{k}", records(5)) for k in range(n))))),
    "lines of a site list": (1000, lambda n: targets.site_lists(repeated("{name},https://s{n}.example/\n", n))),
    "characters of an input": (50, typed),
}  # fmt: skip


def cpu_seconds(work, size):
    """The least of three. As in a worker, garbage is collected afterwards."""
    laps = []
    for _ in range(3):
        gc.collect()
        gc.disable()
        began = time.process_time()
        work(size)
        laps.append(time.process_time() - began)
        gc.enable()
    return min(laps)


def growth():
    for name, (usual, work) in GROWTH.items():
        short, long = cpu_seconds(work, usual), cpu_seconds(work, 10 * usual)
        yield f"{usual:,} {name}: {1000 * short:.1f} ms, and {long / short:.1f} times that", long < STEEPEST * short


@cache
def bomb():
    """2 MB that inflate to 2 GiB."""
    return gzip.compress(b" " * (16 << 20)) * 128


def endless(_):
    return Reply(itertools.repeat(b" " * (1 << 16)))


def as_json(text):
    return Reply(text, headers={"Content-Type": "application/json"})


ALIASES = "openapi: 3.0.0\na0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
COSTLY = {
    "/endless": endless,
    "/bomb": lambda _: Reply(bomb(), headers={"Content-Encoding": "gzip"}),
    "/tangled": lambda _: "<div>" * 1_500_000,
    "/crowded": lambda _: "<p>a" * 2_500_000,
    "/deep": lambda _: "<div>" * 2000 + "Found at the bottom",
    "/deep.json": lambda _: as_json('{"openapi": "3.0.0", "a": ' + "[" * 1_000_000),
    "/aliases.yaml": lambda _: ALIASES,
}


def costly_shop(asked):
    return COSTLY.get(asked.path, bookshop)(asked)


def capped(webmorph, *words):
    """What the command said, its seconds on the clock and of CPU, and the peak bytes of its largest process."""

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))

    began = time.perf_counter()
    with webmorph.start(*words, stderr=subprocess.STDOUT, preexec_fn=cap) as process:
        said, usage = process.stdout.read(), os.wait4(process.pid, 0)[2]
    return " ".join(said.split()), time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss << 10


def refusals():
    with published(costly_shop) as (webmorph, shop, site), tempfile.TemporaryDirectory() as folder:
        (packed := Path(folder, "packed.json")).write_bytes(bomb())
        (deep := Path(folder, "deep.json")).write_text("[" * 1_000_000)
        (aliases := Path(folder, "aliases.yaml")).write_text(ALIASES)
        run, fresh = ("run", shop.url, *LOOPBACK_FLAGS, "--no-model"), ("--out", Path(folder, "store"))

        def read(path):
            return "call", site, "read_page", f"url={shop.origin}{path}"

        cases = {
            "a page without end": (read("/endless"), "limit of 10 MiB"),
            "a page that inflates to 2 GiB": (read("/bomb"), "limit of 10 MiB"),
            "1.5 million open tags": (read("/tangled"), "the limit is 15 s"),
            "2.5 million elements": (read("/crowded"), "to read"),
            "2,000 levels of tags": (read("/deep"), "Found at the bottom"),
            "a long URL": (read("/" + "a" * 100_000), "INPUT_INVALID"),
            "a long input": (("call", site, "search_books", "query=" + "a" * 100_000), "at most 500 characters"),
            "a deep --input": (("call", site, "search_books", "--input", "[" * 100_000), "nested too deeply"),
            "a description without end": ((*run, *fresh, "--openapi", f"{shop.origin}/endless"), "limit of 20 MiB"),
            "a deep description": ((*run, *fresh, "--openapi", f"{shop.origin}/deep.json"), "nested too deeply"),
            "a description of aliases": ((*run, *fresh, "--openapi", aliases), "3,000,000 values"),
            "a description's file of 2 GiB": ((*run, *fresh, "--openapi", packed), "limit of 20 MiB"),
            "a HAR file of 2 GiB": ((*run, "--har", packed), "limit of 200 MiB"),
            "a deep HAR file": ((*run, "--har", deep), "nested too deeply"),
            "a site list of 2 GiB": (("run", "--from", packed, "--detach", *fresh), "limit of 256 MiB"),
            "a workflow of 2 GiB": (("workflow", "check", packed), "limit of 1 MiB"),
            "a workflow of aliases": (("workflow", "check", aliases), "too large or too deep"),
            "a file of tools of 2 GiB": (("import", packed, shop.url), "limit of 10 MiB"),
            "a deep file of tools": (("import", deep, shop.url), "nested too deeply"),
            "cookies of 2 GiB": (("login", shop.url, "--session", "work", "--from", packed), "limit of 50 MiB"),
            "an exported log of 2 GiB": (("replay", packed), "larger than"),
        }
        for name, (words, cause) in cases.items():
            yield judged(name, cause, *capped(webmorph, *words))
        shop.app = lambda asked: endless(asked) if asked.path == "/sitemap.xml" else bookshop(asked)
        yield judged("a sitemap without end", "limit of 50 MiB", *capped(webmorph, *run, *fresh))


def judged(name, cause, said, seconds, cpu, peak):
    is_clear = cause in said and "internal error" not in said and len(said) < 5000
    return (
        f"{name}: {seconds:.1f} s ({cpu:.1f} of CPU), {peak / 1e6:.0f} MB, {cause if is_clear else said[-600:]!r}",
        is_clear and seconds < SECONDS,
    )


async def waits_beside(client, origin, slow_pages):
    """The seconds of each ordinary call, for four seconds from when the slow ones begin."""
    waits = []
    async with trio.open_nursery() as nursery:
        for _ in range(slow_pages):
            nursery.start_soon(client.call_tool, "read_page", {"url": f"{origin}/tangled"})
        while sum(waits) < 4:
            began = trio.current_time()
            assert not (await client.call_tool("get_book", {"url": f"{origin}/books/3"})).is_error
            waits.append(trio.current_time() - began)
        nursery.cancel_scope.cancel()
    return waits


def stalls():
    async def waits_at(url, origin, slow_pages):
        async with Client(url) as client:
            await client.call_tool("get_book", {"url": f"{origin}/books/1"})
            return await waits_beside(client, origin, slow_pages)

    with published(costly_shop) as (webmorph, shop, site):
        for count in (0, 1, 2, 4, 8):
            with listening(webmorph, site, "http", "--concurrency", 16) as (_, url):
                waits = trio.run(waits_at, url, shop.origin, count)
            line = f"beside {count} slow pages: median {1000 * median(waits):.0f} ms, longest {max(waits):.2f} s"
            yield line, max(waits) < LONGEST_STALL


def main():
    parts = {part.__name__: part for part in (growth, refusals, stalls)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=list(parts))
    os.environ["WEBMORPH_BROWSER"] = "none"
    misses = 0
    for name in parser.parse_args().parts:
        for line, is_met in parts[name]():
            print(line if is_met else f"MISSED {line}", flush=True)
            misses += not is_met
    sys.exit(bool(misses))


if __name__ == "__main__":
    main()
