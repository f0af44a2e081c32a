"""WebMorph's calls on one site, timed in turn with a bare GET and with its peers."""

import json
import subprocess
import time
import urllib.request
from collections.abc import Iterator
from statistics import median
from types import ModuleType
from typing import IO

from kit import peers
from kit.client import Answer, Client
from kit.judge import Judge
from kit.needs import Need
from kit.peers import Errand
from kit.score import DISCOVERY_SECONDS, needs_of, webmorph_commands
from kit.site import Site

LAPS = 31
PEER_LAPS = 5
THINKING_SECONDS = 0.5


def race(recipe: ModuleType, site: Site, webmorph: list[str], with_peers: bool) -> Iterator[str]:
    home = site.url + recipe.HOME
    discover, serve = webmorph_commands(webmorph, site, home)
    needs = {need.kind: need for need in needs_of(recipe, site) if need.kind in ("search", "listing", "detail")}
    with (site.data / "product.log").open("w") as log:
        subprocess.run(discover, stdout=log, stderr=log, timeout=DISCOVERY_SECONDS, check=True)
        with Client(serve, log) as client:
            judge = Judge(client, client.tools(), site.items)
            met = {kind: answer for kind, need in needs.items() if (answer := judge.meet(need))}
            for kind, answer in met.items():
                yield f"{kind:10}{_against_get(site, client, answer)}"
            if with_peers and {"search", "detail"} <= met.keys():
                peers.install()
                yield f"{'errand':10}{_against_playwright(site, home, client, met, needs, log)}"
                yield f"{'search':10}webmcp-gen: {_generator_search(site, home, needs['search'], log)}"


def _against_get(site: Site, client: Client, answer: Answer) -> str:
    """The bare GET asks for what the site's own log says that the call was last answered with."""
    if answer.tool.endswith("_browser"):
        return f"{answer.tool}, in a browser"
    site.access_log.write_text("")
    client.call(answer.tool, answer.arguments)
    time.sleep(0.1)
    if len(asked := site.access_log.read_text().splitlines()) > 3:
        return f"{answer.tool}, in {len(asked)} requests"
    urls = [site.url + line.split(" ", 3)[3] for line in asked if line.startswith("GET 200")]
    laps = [(client.call(answer.tool, answer.arguments).seconds, sum(map(_get, urls))) for _ in range(LAPS)]
    call, bare = (1000 * median(each) for each in zip(*laps, strict=True))
    return f"{call:.1f} ms, bare {bare:.1f} ms ({len(urls)} GET): {call - bare:+.1f} ms  {answer.tool}"


def _get(url: str) -> float:
    began = time.perf_counter()
    with urllib.request.urlopen(url, timeout=60) as response:
        response.read()
    return time.perf_counter() - began


def _against_playwright(
    site: Site, home: str, client: Client, met: dict[str, Answer], needs: dict[str, Need], log: IO[str]
) -> str:
    def ours() -> Errand:
        time.sleep(THINKING_SECONDS)
        answers = [client.call(met[kind].tool, met[kind].arguments) for kind in ("search", "detail")]
        assert all(answer.ok for answer in answers)
        return Errand(sum(answer.seconds for answer in answers), sum(answer.size for answer in answers))

    item, form = needs["detail"].items[0], site.url + needs["search"].proof.removeprefix("browser:").partition("?")[0]
    with peers.playwright(site, log) as browser:
        if not (start := next((url for url in (home, form) if peers.browse(browser, url, item)), None)):
            return "Playwright MCP did not get through"
        laps = [(ours(), theirs) for _ in range(PEER_LAPS) if (theirs := peers.browse(browser, start, item))]
    we, they = (Errand(*map(median, zip(*side, strict=True))) for side in zip(*laps, strict=True))
    return (
        f"{1000 * we.seconds:.0f} ms and {we.bytes:,.0f} B; Playwright MCP {1000 * they.seconds:.0f} ms and "
        f"{they.bytes:,.0f} B: 1/{they.seconds / we.seconds:.1f} in time, 1/{they.bytes / we.bytes:.1f} in bytes"
    )


def _generator_search(site: Site, home: str, need: Need, log: IO[str]) -> str:
    """Timed if any tool's answer names a hit, whether or not the judge would take it."""
    with peers.generator(home, site, log) as client:
        for tool in client.tools():
            for name in list(tool["inputSchema"].get("properties", {}))[:1] * ("search" in json.dumps(tool).lower()):
                call = tool["name"], {name: need.values[0]}
                if any(item.title in json.dumps(client.call(*call).data, ensure_ascii=False) for item in need.items):
                    return f"{1000 * median(client.call(*call).seconds for _ in range(PEER_LAPS)):.0f} ms"
    return "no tool of its found a hit"
