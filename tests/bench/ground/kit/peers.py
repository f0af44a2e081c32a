"""Other ways to give an agent a site: webmcp-gen and Playwright MCP, in a browser that can reach only loopback."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from kit.catalog import Item, plain
from kit.client import Answer, Client
from kit.recipes import HOME
from kit.site import Site, apt, npm, venv

TOOLS = HOME / "peers" / "tools"
GENERATOR = ("webmcp-gen==0.6.1", "mcp<2")
PLAYWRIGHT = "@playwright/mcp@0.0.86"
# It has no setting for the browser's path.
GENERATOR_MAIN = """
import functools, sys
from playwright.async_api import BrowserType
from webmcp_gen.serve import main
BrowserType.launch = functools.partialmethod(BrowserType.launch, executable_path=sys.argv.pop())
main()
"""
TEXT_BOX = re.compile(r"- (?:searchbox|textbox|combobox(?!.*:\n *- option))\b.*?\[ref=(\w+)\]")
REFERENCE = re.compile(r"\[ref=(\w+)\]")


class Errand(NamedTuple):
    seconds: float
    bytes: int  # Of results, or of snapshots.


def install() -> None:
    stamp, wanted = TOOLS / ".installed", " ".join([*GENERATOR, PLAYWRIGHT])
    if stamp.exists() and stamp.read_text() == wanted:
        return
    TOOLS.mkdir(parents=True, exist_ok=True)
    apt("chromium-headless-shell")
    venv(TOOLS / "gen", *GENERATOR)
    npm(TOOLS, PLAYWRIGHT)
    rules = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    (TOOLS / "browser").write_text(f'#!/bin/sh\nexec chromium-headless-shell "{rules}" "$@"\n')
    (TOOLS / "browser").chmod(0o755)
    stamp.write_text(wanted)


def generator(url: str, site: Site, log: IO[str]) -> Client:
    python = ["env", f"WEBMCP_CACHE_DIR={site.data}/webmcp-gen", str(TOOLS / "gen/bin/python")]
    return Client([*python, "-c", GENERATOR_MAIN, url, str(TOOLS / "browser")], log)


@contextmanager
def playwright(site: Site, log: IO[str]) -> Iterator[Client]:
    output = site.data / "playwright"
    flags = ["--headless", "--isolated", "--no-sandbox", "--executable-path", TOOLS / "browser", "--output-dir", output]
    with Client(
        [*map(str, [TOOLS / "node_modules/.bin/playwright-mcp", *flags, "--file-paths", "absolute"])], log
    ) as client:
        client.tools()
        yield client
    shutil.rmtree(output, ignore_errors=True)


def browse(client: Client, start: str, item: Item) -> Errand | None:
    """Opens a page, searches in its box and clicks the hit, as an agent that never errs."""
    steps: list[Errand] = []

    def step(tool: str, **arguments: object) -> str:
        answer = client.call(f"browser_{tool}", arguments)
        steps.append(Errand(answer.seconds, len((snapshot := _snapshot_in(answer)).encode())))
        return snapshot

    def until(pattern: re.Pattern[str], snapshot: str) -> re.Match[str] | None:
        """A page that was still being drawn is looked at again. Only the last look's bytes count."""
        for _ in range(10):
            if found := pattern.search(snapshot):
                return found
            steps[-1] = steps[-1]._replace(bytes=0)
            snapshot = step("snapshot")
        return None

    if not (box := until(TEXT_BOX, step("navigate", url=start))):
        return None
    if not (hit := _hit(item, step("type", target=box[1], text=item.noun, submit=True)) or _awaited(item, step)):
        return None
    if not until(re.compile(item.serial), step("click", target=hit)):
        return None
    return Errand(*map(sum, zip(*steps, strict=True)))


def _awaited(item: Item, step) -> str | None:
    return _hit(item, step("wait_for", text=item.noun.title())) or _hit(item, step("snapshot"))


def _hit(item: Item, snapshot: str) -> str | None:
    """The last thing that can be clicked up to the first line that names the item."""
    clickable = None
    for line in snapshot.splitlines():
        if (reference := REFERENCE.search(line)) and re.search(r"cursor=pointer|- option", line):
            clickable = reference[1]
        if plain(item.title) in plain(line):
            return clickable
    return None


def _snapshot_in(answer: Answer) -> str:
    if named := re.search(r"\[Snapshot\]\((.+?)\)", str(answer.data)):
        return Path(named[1]).read_text()
    return str(answer.data).partition("```yaml")[2]
