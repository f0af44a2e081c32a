"""Fills a real file system under a run: `unshare --map-root-user --mount python -m tests.bench.full_disk`, on Linux.

The store is on a tmpfs that is too small, by more each time. The run must stop with one line that says so, keep what it
had committed, and end with the usual tools once there is room.
"""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.bench.kills import outcome
from tests.support.command import Command
from tests.support.killing import FLAGS, committed, finish
from tests.support.server import bookshop, serving

KIBIBYTES = (4, 32, 64, 96, 128, 192, 256, 512, 1024, 1536)


@contextmanager
def disk(size):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={size}", "tmpfs", folder], check=True)
        try:
            yield folder
        finally:
            subprocess.run(["umount", folder], check=True)


def main():
    os.environ["WEBMORPH_BROWSER"] = "none"
    wrong = 0
    with serving(bookshop) as site:
        with disk("64m") as folder:
            expected = outcome(Command(Path(folder, "store")).json("run", site.url, *FLAGS))
        for size in KIBIBYTES:
            with disk(f"{size}k") as folder:
                webmorph = Command(Path(folder, "store"))
                said = webmorph.fails("run", site.url, *FLAGS).splitlines()
                subprocess.run(["mount", "-o", "remount,size=64m", folder], check=True)
                seen = committed(webmorph)
                is_same = outcome(finish(webmorph, site.url, [seen])) == expected
            is_right = is_same and len(said) == 1 and "full" in said[0]
            wrong += not is_right
            print(f"{size} KiB: stopped after {len(seen)} events, {'resumed' if is_right else (said, is_same)}")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
