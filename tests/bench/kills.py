"""Kills runs at random points, and checks what they resume to: `python -m tests.bench.kills [--kills N] [--seed N]`.

Each run of the demo's bookshop is killed twice, the second time while it resumes. It must end with the tools, the gaps
and the count of requests of an unbroken run, and with every event that was seen before a kill.
"""

import argparse
import os
import random
import sys
import tempfile
from pathlib import Path

from tests.support.command import Command
from tests.support.killing import FLAGS, committed, finish, kill_at
from tests.support.server import bookshop, serving
from tests.system.aids import essence


def outcome(report):
    return {key: report[key] for key in ("run", "status", "gaps", "requests")} | {"tools": essence(report["tools"])}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    os.environ["WEBMORPH_BROWSER"] = "none"
    chance, points, runs, wrong = random.Random(options.seed), [], 0, 0
    with tempfile.TemporaryDirectory() as folder, serving(bookshop) as site:
        unbroken = Command(Path(folder, "unbroken"))
        expected, length = outcome(unbroken.json("run", site.url, *FLAGS)), len(committed(unbroken))
        while len(points) < options.kills:
            runs += 1
            webmorph = Command(Path(folder, str(runs)))
            positions = sorted(chance.sample(range(length), min(2, options.kills - len(points))))
            seen = [rows for at in positions if (rows := kill_at(webmorph, site.url, at, chance)) is not None]
            points += map(len, seen)
            found = outcome(finish(webmorph, site.url, seen))
            differences = [key for key in expected if found[key] != expected[key]]
            wrong += bool(differences)
            print(f"killed after events {[len(rows) for rows in seen]}: {differences or 'the same'}", flush=True)
    print(
        f"{len(points)} kills at {len(set(points))} places in a log of {length} events; {wrong} of {runs} runs differ"
    )
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
