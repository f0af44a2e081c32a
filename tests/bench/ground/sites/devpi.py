"""devpi: a Python package index, with an index for each team and a page for each release."""

import json
import re
import secrets
import time
import urllib.request
from base64 import b64encode
from pathlib import Path
from urllib.parse import urlencode

from kit import Item, Need, Site, detail, field, filtered, front, listing, run, search, tables, venv

ABOUT = "package index (devpi-web): indexes as tables, releases three folders deep, JSON at the same addresses"
PORT = 8221
HOME = "/"


def install(tools: Path) -> None:
    venv(tools / "venv", "devpi-server==6.22.0", "devpi-web==5.1.1")


def start(site: Site) -> str:
    programs, folder, password = site.tools / "venv/bin", ["--serverdir", site.data / "server"], secrets.token_hex()
    run(programs / "devpi-init", *folder, "--no-root-pypi", "--root-passwd", password)
    site.spawn(programs / "devpi-server", *folder, "--offline-mode", "--host", "127.0.0.1", "--port", site.app_port)
    site.wait_for(site.app_port)

    def send(method: str, path: str, body: str, kind: str = "application/json") -> None:
        user = "workshop" if path else "root"  # who makes the user
        key = b64encode(f"{user}:{password}".encode()).decode()
        headers = {"Content-Type": kind, "Accept": "application/json", "Authorization": f"Basic {key}"}
        url = f"http://127.0.0.1:{site.app_port}/workshop{path}"
        urllib.request.urlopen(urllib.request.Request(url, body.encode(), headers, method=method)).close()

    send("PUT", "", json.dumps({"password": password}))
    for name in sorted({item.category.lower() for item in site.items}):
        send("PUT", f"/{name}", json.dumps({"bases": []}))
    for item in site.items:
        release = {":action": "submit", "name": item.slug, "version": _version(item), "summary": item.summary}
        release |= {"author": item.author, "description": "\n\n".join(item.paragraphs), "license": "MIT"}
        send("POST", f"/{item.category.lower()}/", urlencode(release), "application/x-www-form-urlencoded")
    _await_index(site)
    return front.OWN_ORIGIN + front.proxy(site)


def _await_index(site: Site) -> None:
    """Releases reach the search index in the background."""
    deadline = time.monotonic() + 120
    for item in site.items:
        while item.slug not in _hits(site, item.noun):
            if time.monotonic() > deadline:
                raise RuntimeError(f"devpi did not index {item.slug}; see {site.data / 'server.log'}")
            time.sleep(0.5)


def _hits(site: Site, word: str) -> set[str]:
    with urllib.request.urlopen(f"http://127.0.0.1:{site.app_port}/+search?query={word}") as response:
        return set(re.findall(r"/workshop/\w+/([a-z-]+)", response.read().decode()))


def _version(item: Item) -> str:
    return f"{item.number % 7 + 1}.{item.day.month}.{item.day.day}"


def needs(site: Site) -> list[Need]:
    picks = map(site.pick, range(76, 196))  # the search also matches parts of names
    item = next(item for item in picks if len(_hits(site, item.noun)) == len(site.like(item, "noun")))
    name = item.category.lower()
    index = f"/workshop/{name}"
    page = f"{index}/{item.slug}/{_version(item)}"
    return [
        search(item.noun, site.like(item, "noun"), f"/+search?query={item.noun}"),
        detail(item, page),
        listing(site.items, index),
        filtered([name, index[1:], item.category], site.like(item, "category"), index, "index"),
        field(item, "version", _version(item), page),
        field(item, "author", item.author, page),
    ]


def fingerprint(site: Site) -> str:
    return tables(site.data / "server/.sqlite", "changelog")
