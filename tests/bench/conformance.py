"""Runs MCP's conformance scenarios, and the official TypeScript clients on each transport. It needs npm.

python -m tests.bench.conformance
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import playwright

from tests.bench.serving import listening, published
from tests.support.command import EXECUTABLE
from tests.support.server import bookshop

PACKAGES = [f"@modelcontextprotocol/{name}" for name in ("conformance@0.1.16", "sdk@1.32.3", "client@2.6.0")]
# Most others call for the tools, prompts and resources of the suite's own sample server.
SCENARIOS = (
    "server-initialize",
    "ping",
    "tools-list",
    "resources-list",
    "dns-rebinding-protection",
    "server-sse-multiple-streams",
)
EDITIONS = {"v1": "client 1", "legacy": "client 2, with a handshake", "auto": "client 2, stateless"}
NODE = Path(playwright.__file__).parent / "driver" / "node"  # The suite needs a newer one than many systems have.
SUITE = "node_modules/@modelcontextprotocol/conformance/dist/index.js"


def passes(title, words, folder, env):
    done = subprocess.run([NODE, *words], cwd=folder, env=env, capture_output=True, text=True, timeout=120)
    if done.returncode:
        print(f"FAILED  {title}\n{done.stdout}{done.stderr}")
    else:
        print(f"passed  {title:<42}{done.stdout.strip().rpartition(chr(10))[2]}")
    return done.returncode == 0


def trials(webmorph, site):
    def clients(transport, *target):
        for edition, title in EDITIONS.items():
            yield f"{transport}: {title}", ["client.mjs", edition, transport, *target]

    yield from clients("stdio", EXECUTABLE, "serve", site)
    with listening(webmorph, site, "sse") as (_, url):
        yield from clients("sse", url)
    with listening(webmorph, site, "http") as (_, url):
        yield from clients("http", url)
        for scenario in SCENARIOS:
            yield scenario, [SUITE, "server", "--url", url, "--scenario", scenario]


def main():
    if not (npm := shutil.which("npm")):
        sys.exit("This needs npm, to install the official packages.")
    with tempfile.TemporaryDirectory() as folder, published(bookshop) as (webmorph, _, site):
        subprocess.run([npm, "install", "--prefix", folder, "--loglevel=error", "--no-audit", *PACKAGES], check=True)
        shutil.copy(Path(__file__).with_name("client.mjs"), folder)
        results = [passes(title, words, folder, webmorph.env) for title, words in trials(webmorph, site)]
    print(f"{sum(results)} of {len(results)} passed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
