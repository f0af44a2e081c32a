"""What needs no real application to be timed: `python -m tests.bench.speed [PART...]`, on Linux.

Rivals take turns within one run, and each figure is a median. Install WebMorph from a wheel for it: an editable install
makes even a bare Python slower to start.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from functools import partial
from itertools import groupby
from pathlib import Path
from statistics import median
from timeit import timeit

from tests.bench.serving import published
from tests.support.command import EXECUTABLE, LOOPBACK_FLAGS, Command
from tests.support.server import Reply, bookshop, serving
from webmorph.projections.moment import Moment
from webmorph.runtime.log import Batch, fold
from webmorph.runtime.log.store import Store

HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "bench", "version": "1"}}
URLS_IN_A_SITEMAP = 50_000


def race(rivals, rounds=15):
    """Each rival's median, in milliseconds. A rival times itself."""
    laps = [{name: rival() for name, rival in rivals.items()} for _ in range(rounds + 1)]
    return {name: 1000 * median(lap[name] for lap in laps[1:]) for name in rivals}


def until_exit(*command):
    began = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def until_listed(*command):
    began = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:

        def send(**message):
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)

        send(id=1, method="initialize", params=HELLO)
        server.stdout.readline()
        send(method="notifications/initialized")
        send(id=2, method="tools/list")
        assert json.loads(server.stdout.readline())["result"]["tools"]
        return time.perf_counter() - began


def commands(webmorph, site):
    store = ("--out", webmorph.store)
    words = {"--help": ["--help"], "tools": ["tools", site, *store], "tail": ["tail", site, *store]}
    rivals = {name: partial(until_exit, EXECUTABLE, *each) for name, each in words.items()}
    took = race({"a bare Python": partial(until_exit, sys.executable, "-c", "pass"), **rivals})
    print(", ".join(f"{name} {ms:.0f} ms" for name, ms in took.items()))
    print(f"  the goal is {4 * took['a bare Python'] + 100:.0f} ms")


def with_runs(webmorph, site, count):
    """A copy of the store, in which the study and a revalidation recur until there are that many runs."""
    copy = Command(webmorph.store.with_name(f"{count}-runs"))
    if copy.store.exists():
        return copy.store
    shutil.copytree(webmorph.store, copy.store)
    copy.succeeds("revalidate", site)
    with Store(copy.store).open(site) as log:
        models = [list(log.read(run=number)) for number in (1, 2)]
        for number in range(3, count + 1):
            for (actor, job), entries in groupby(models[number % 2 == 0], lambda entry: (entry.actor, entry.job)):
                log.append(Batch([entry.event for entry in entries], actor, number, job))
    return copy.store


def serve(webmorph, site):
    ours = partial(until_listed, EXECUTABLE, "serve", site, "--out")
    took = race(
        {
            "a bare server": partial(until_listed, sys.executable, Path(__file__).with_name("bare_server.py")),
            "one run": partial(ours, webmorph.store),
            "100 runs": partial(ours, with_runs(webmorph, site, 100)),
        }
    )
    for name, ms in took.items():
        print(f"To the first tool list, {name}: {ms:.0f} ms, or {ms / took['a bare server']:.2f} times")


def folding(webmorph, site):
    with Store(with_runs(webmorph, site, 100)).open(site) as log:
        entries = list(log.read())
        ways = {
            "Reading from SQLite": lambda: deque(log.read(), maxlen=0),
            "Folding into every projection": lambda: fold(Moment(), entries),
            "Both": lambda: fold(Moment(), log.read()),
        }
        for name, ms in race(
            {name: partial(timeit, way, "gc.enable()", number=1) for name, way in ways.items()}
        ).items():
            print(f"{name}: {1000 * len(entries) / ms:,.0f} events/s")


def shop_with_sitemaps(count, origin, asked):
    """The bookshop, whose sitemaps name that many books."""
    if asked.path == "/sitemap.xml":
        parts = (f"<sitemap><loc>{origin}/map/{first}</loc></sitemap>" for first in range(0, count, URLS_IN_A_SITEMAP))
        return Reply(f"<sitemapindex>{''.join(parts)}</sitemapindex>", headers={"Content-Type": "text/xml"})
    if asked.path.startswith("/map/"):
        first = int(asked.path.removeprefix("/map/"))
        numbers = range(first, min(count, first + URLS_IN_A_SITEMAP))
        urls = (f"<url><loc>{origin}/editions/{n}</loc><lastmod>2020-01-01</lastmod></url>" for n in numbers)
        return Reply(f"<urlset>{''.join(urls)}</urlset>", headers={"Content-Type": "text/xml"})
    if asked.path.startswith("/editions/"):
        return f"<title>An edition</title><main><h1>Edition {asked.path[10:]}</h1><p>Out of print.</p></main>"
    return bookshop(asked)


def sitemaps(webmorph, _):
    for count in (600, 60_000, 600_000):
        with serving(None) as shop:
            shop.app = partial(shop_with_sitemaps, count, shop.origin)
            began = time.perf_counter()
            with webmorph.start("run", shop.url, *LOOPBACK_FLAGS, "--no-model", stdout=subprocess.DEVNULL) as run:
                threading.Thread(target=run.stderr.read).start()
                peak = peak_memory(run)
            assert run.returncode == 0
            seconds, maps = time.perf_counter() - began, sum(each.startswith("/map/") for each in shop.targets)
            print(f"{count:,} URLs: {seconds:.1f} s, {len(shop.asked)} requests ({maps} sitemaps), {peak / 1e6:.0f} MB")


def peak_memory(process):
    """Resident, summed over it and its descendants, and sampled every 20 ms."""
    peak = 0
    while process.poll() is None:
        with suppress(FileNotFoundError, ProcessLookupError):
            peak = max(peak, resident(process.pid))
        time.sleep(0.02)
    return peak


def resident(pid):
    own = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    children = [child for each in Path(f"/proc/{pid}/task").glob("*/children") for child in each.read_text().split()]
    return own + sum(map(resident, children))


def main():
    parts = {part.__name__: part for part in (commands, serve, folding, sitemaps)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with published(bookshop) as (webmorph, _, site):
        for name in parser.parse_args().parts:
            parts[name](webmorph, site)


if __name__ == "__main__":
    main()
