"""Many sites through several workers on PostgreSQL: `python -m tests.bench.crew [--sites N] [PART...]`, on Linux.

`faults` kills and pauses workers and crashes the database, then compares every site with a run on SQLite. `scaling`
times one worker and four. `neighbours` puts four workers on one host. `following` times how soon three servers
offer what was published. `crowd` times the queue with 100,000 sites in it.
"""

import argparse
import os
import random
import resource
import signal
import subprocess
import tempfile
import time
import timeit
from collections import Counter
from contextlib import AsyncExitStack, ExitStack, contextmanager
from itertools import pairwise
from pathlib import Path
from statistics import median

import trio
from mcp import Client

from tests.bench.hamlet import hamlet
from tests.bench.serving import listening
from tests.support.command import Command
from tests.support.postgres import running_postgres, sql
from tests.system.aids import essence
from webmorph.events.base import tag_of
from webmorph.runtime.crew.status import status_of
from webmorph.runtime.log import LEASE_SECONDS
from webmorph.runtime.log.store import Store
from webmorph.runtime.operator.operations import publish, registry_of, unpublish
from webmorph.runtime.summaries.tools import tool_json

DELAY, LATENCY = 0.25, 0.2
FLAGS = ("--allow-private", "--no-model", "--publish", "--max-pages", 8, "--delay", DELAY)


class Bench:
    def __init__(self, folder, postgres, sites):
        self.folder, self.postgres, self.sites = folder, postgres, sites
        self.webmorph = Command(folder / "home")

    def queue(self, place, urls):
        self.sites.arrivals.clear()
        (listed := self.folder / "sites.txt").write_text("\n".join(urls))
        self.webmorph.succeeds("run", "--from", listed, "--detach", "--store", place, *FLAGS)
        return Store(self.webmorph.store, place)

    @contextmanager
    def worker(self, place, concurrency):
        with (self.folder / "workers.log").open("a") as log:
            words = ("worker", "--drain", "--concurrency", concurrency, "--store", place)
            with self.webmorph.start(*words, stdout=subprocess.DEVNULL, stderr=log) as process:
                try:
                    yield process
                finally:
                    process.kill()

    def drain(self, place, workers, concurrency):
        """The seconds that it took, and the workers' seconds of CPU."""
        began, cpu = time.monotonic(), children_cpu()
        with ExitStack() as stack:
            for process in [stack.enter_context(self.worker(place, concurrency)) for _ in range(workers)]:
                assert process.wait() == 0
        return time.monotonic() - began, children_cpu() - cpu

    def say_pace(self):
        gaps = sorted(b - a for times in self.sites.arrivals.values() for a, b in pairwise(sorted(times)))
        short = sum(gap < DELAY for gap in gaps)
        print(
            f"  {len(gaps):,} gaps between requests to one host: least {gaps[0] * 1000:.1f} ms, {short} under the delay"
        )


def children_cpu():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def faults(bench):
    expected = bench.queue(str(bench.folder / "sqlite"), bench.sites.urls)
    print(f"SQLite, one worker of 12: {bench.drain(expected.name, 1, 12)[0]:.0f} s")
    bench.say_pace()
    url = bench.postgres.new_database()
    store, began = bench.queue(url, bench.sites.urls), time.monotonic()
    done, committed = disturb(bench, store, url)
    print(f"PostgreSQL, four workers of 1: {time.monotonic() - began:.0f} s, with {dict(done)}")
    bench.say_pace()
    lost = committed - set(sql(url, "SELECT site, position, md5(data) FROM events"))
    print(f"  of {len(committed):,} events that were read before a crash, {len(lost)} are lost")
    found = {site: summary(store, site) for site in store.sites()}
    differing = [site for site in expected.sites() if found[site]["tools"] != summary(expected, site)["tools"]]
    other_jobs = [site for site in expected.sites() if found[site]["jobs"] != summary(expected, site)["jobs"]]
    flawed = [site for site, its in found.items() if not its["is_whole"]]
    tools, resumed = (sum(len(its[part]) for its in found.values()) for part in ("tools", "resumed"))
    print(f"  {len(found)} sites, {tools} tools, {resumed} resumptions, {len(store.queue.places())} left or failed")
    print(f"  other tools: {differing}; other jobs: {other_jobs}; a gap or a duplicate: {flawed}")


def disturb(bench, store, url):
    """One fault after another, until the queue is empty."""
    dice, done, committed = random.Random(1), Counter(), set()
    with ExitStack() as stack:
        workers = [stack.enter_context(bench.worker(url, 1)) for _ in range(4)]
        while len(store.queue.places()) > 4:
            time.sleep(dice.uniform(4, 12))
            number, fault = dice.randrange(4), FAULTS[done.total() % len(FAULTS)]
            done[fault] += 1
            if fault in ("SIGKILL", "SIGTERM"):
                workers[number].send_signal(getattr(signal, fault))
                workers[number].wait()
                workers[number] = stack.enter_context(bench.worker(url, 1))
                await_listing(store, workers[number])
            elif "pause" in fault:
                workers[number].send_signal(signal.SIGSTOP)
                time.sleep(LEASE_SECONDS + 15 if fault == "pause past the lease" else LEASE_SECONDS / 2 + 1)
                workers[number].send_signal(signal.SIGCONT)
            else:
                committed |= set(sql(url, "SELECT site, position, md5(data) FROM events"))
                bench.postgres.stop("immediate" if fault == "database crash" else "fast")
                time.sleep(dice.uniform(1, 12))
                bench.postgres.start()
        assert [process.wait() for process in workers] == [0] * 4, (bench.folder / "workers.log").read_text()
    return done, committed


def await_listing(store, process):
    """A worker that cannot reach the store when it starts exits."""
    while process.poll() is None and not any(each.name.endswith(f":{process.pid}") for each in store.queue.workers()):
        time.sleep(0.1)


FAULTS = ("SIGKILL", "database crash", "pause past the lease", "SIGTERM", "database restart", "SIGKILL", "short pause")


def summary(store, site):
    with store.open(site) as log:
        entries, registry = list(log.read()), registry_of(log)
    tags = Counter(tag_of(entry.event) for entry in entries)
    jobs = Counter((each.actor, each.job) for each in entries if tag_of(each.event) in ("job.finished", "job.failed"))
    tools = essence([tool_json(listed, registry) for listed in registry.tools])
    return {
        "tools": [{key: value for key, value in tool.items() if key != "stability"} for tool in tools],
        "jobs": jobs,
        "resumed": [entry for entry in entries if tag_of(entry.event) == "run.resumed"],
        "is_whole": [entry.position for entry in entries] == list(range(1, len(entries) + 1))
        and max(jobs.values()) == tags["run.started"] == tags["run.finished"] == tags["queue.work_ended"] == 1
        and tags["tool.published"] == sum(bool(listed.published) for listed in registry.tools),
    }


def scaling(bench):
    seconds, count = {}, len(bench.sites.urls)
    for workers in (4, 1):
        store = bench.queue(url := bench.postgres.new_database(), bench.sites.urls)
        before = database_costs(url)
        seconds[workers], cpu = bench.drain(url, workers, 1)
        print(f"{workers} at --concurrency 1: {seconds[workers]:.0f} s, {len(store.queue.places())} left or failed")
        costs = {name: (after - before[name]) / count for name, after in database_costs(url).items()}
        costs |= {"requests": sum(map(len, bench.sites.arrivals.values())) / count, "workers' CPU s": cpu / count}
        print("  for each site:", ", ".join(f"{value:,.2f} {name}" for name, value in costs.items()))
        bench.say_pace()
    print(f"Four are {seconds[1] / seconds[4]:.2f} times as fast as one, on {os.cpu_count()} cores.")


def database_costs(url):
    query = """
        SELECT (SELECT count(*) FROM events), xact_commit, pg_database_size(datid) / 1e3::float8,
            (pg_current_wal_lsn() - '0/0')::float8 / 1e3
        FROM pg_stat_database WHERE datname = current_database()"""
    time.sleep(1)  # Backends report their counts as they end.
    return dict(zip(("events", "transactions", "kB stored", "kB of WAL"), sql(url, query)[0], strict=True))


def neighbours(bench):
    store = bench.queue(url := bench.postgres.new_database(), bench.sites.neighbours)
    print(
        f"Four sites of one host, four workers: {bench.drain(url, 4, 1)[0]:.0f} s, {len(store.queue.places())} failed"
    )
    bench.say_pace()


def following(bench):
    store = bench.queue(url := bench.postgres.new_database(), bench.sites.urls[:4])
    bench.drain(url, 1, 4)
    with ExitStack() as stack:
        servers = [stack.enter_context(listening(bench.webmorph, "--all", "http", "--store", url))[1] for _ in range(3)]
        with store.open(store.sites()[0]) as log:
            seconds = trio.run(time_changes, log, servers)
    print(f"{len(seconds)} changes reached three servers: median {median(seconds):.3f} s, slowest {max(seconds):.3f} s")


async def time_changes(log, servers):
    """From before the decision is written until each server's list has shown it."""
    name, seconds = registry_of(log).tools[0].name, []
    async with AsyncExitStack() as stack:
        clients = [await stack.enter_async_context(Client(url)) for url in servers]
        count = len((await clients[0].list_tools()).tools)
        for decide, expected in [(unpublish, count - 1), (publish, count)] * 15:
            await trio.sleep(random.uniform(0, 0.3))
            began = time.monotonic()
            decide(log, [name])
            for client in clients:
                while len((await client.list_tools()).tools) != expected:
                    assert time.monotonic() - began < 30, "a server never followed"
            seconds.append(time.monotonic() - began)
    return seconds


def crowd(bench):
    store = bench.queue(url := bench.postgres.new_database(), bench.sites.urls[:1])
    sql(
        url,
        """INSERT INTO sites (name, task, due)
        SELECT n || '.example', 'run', now() - n * interval '1 s' FROM generate_series(1, 100000) n RETURNING id""",
    )
    for name, ask in {
        "a claim": store.queue.claim,
        "the backlog": store.queue.backlog,
        "finding a site": lambda: store.find("7.example"),
        "the status": lambda: status_of(store),
    }.items():
        print(f"Among 100,000 queued sites, {name}: {1000 * median(timeit.repeat(ask, number=1, repeat=9)):.1f} ms")


def main():
    parts = {part.__name__: part for part in (faults, scaling, neighbours, following, crowd)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--sites", type=int, default=100)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        running_postgres(is_durable=True) as postgres,
        hamlet(options.sites, LATENCY) as sites,
    ):
        for name in options.parts:
            parts[name](Bench(Path(folder), postgres, sites))


if __name__ == "__main__":
    main()
