"""What the benchmarks of the server share: a studied site, and a server process for it."""

import re
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support.command import Command
from tests.support.server import serving

STOPPED = 130


@contextmanager
def published(app):
    """Serves `app` on loopback, and publishes its tools in a store of their own. Gives the command, site and id."""
    with tempfile.TemporaryDirectory() as folder, serving(app) as site:
        webmorph = Command(Path(folder, "store"))
        yield webmorph, site, webmorph.run(site.url, "--publish", "--no-model")["site"]


@contextmanager
def listening(webmorph, site, transport, *flags):
    """Gives the process and its URL. It must stop cleanly, and have had nothing to complain of."""
    with tempfile.NamedTemporaryFile("w+") as complaints:
        words = ("serve", site, "--transport", transport, "--port", 0, *flags)
        with webmorph.start(*words, stderr=complaints) as server:
            try:
                yield server, _announced_url(server, Path(complaints.name))
            finally:
                server.terminate()
        _, *said = Path(complaints.name).read_text().splitlines()
        if said or server.returncode != STOPPED:
            sys.exit("\n".join([f"The server ended with {server.returncode}.", *said[:40]]))


def _announced_url(server, stderr):
    while not (found := re.search(r"(http://\S+)\n", stderr.read_text())):
        if server.poll() is not None:
            sys.exit(stderr.read_text())
        time.sleep(0.05)
    return found[1]
