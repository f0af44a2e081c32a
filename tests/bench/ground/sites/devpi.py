"""devpi: a Python package index, with an index for each team and a page for each release."""

import json
import re
import secrets
import time
import urllib.request
from base64 import b64encode
from contextlib import suppress
from pathlib import Path
from urllib.error import HTTPError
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

    def send(method: str, path: str, body: str, key: str = "", kind: str = "application/json") -> bytes:
        headers = {"Content-Type": kind, "Accept": "application/json"}
        headers |= {"Authorization": f"Basic {b64encode(key.encode()).decode()}"} if key else {}
        url = f"http://127.0.0.1:{site.app_port}{path}"
        with urllib.request.urlopen(urllib.request.Request(url, body.encode(), headers, method=method)) as response:
            return response.read()

    send("PUT", "/workshop", json.dumps({"password": password}), f"root:{password}")
    # A password is hashed anew for every request, which takes far longer than the request. A token is not.
    login = send("POST", "/+login", json.dumps({"user": "workshop", "password": password}))
    key = f"workshop:{json.loads(login)['result']['password']}"
    for name in sorted({item.category.lower() for item in site.items}):
        send("PUT", f"/workshop/{name}", json.dumps({"bases": []}), key)
    for item in site.items:
        release = {":action": "submit", "name": item.slug, "version": _version(item), "summary": item.summary}
        release |= {"author": item.author, "description": "\n\n".join(item.paragraphs), "license": "MIT"}
        send(
            "POST", f"/workshop/{item.category.lower()}/", urlencode(release), key, "application/x-www-form-urlencoded"
        )
        _await_index(site, item)
    return front.OWN_ORIGIN + front.proxy(site)


def _await_index(site: Site, item: Item) -> None:
    """Releases reach the search index in the background, and one that arrives while that is written may be lost."""
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        with suppress(HTTPError):  # So may a search fail.
            if item.slug in _hits(site, f"path:/workshop/{item.category.lower()}/{item.slug}"):
                return
        time.sleep(0.1)
    raise RuntimeError(f"devpi did not index {item.slug}; see {site.data / 'server.log'}")


def _hits(site: Site, query: str) -> set[str]:
    with urllib.request.urlopen(f"http://127.0.0.1:{site.app_port}/+search?query={query}") as response:
        return set(re.findall(r'href="[^"]*/workshop/\w+/([a-z-]+)', response.read().decode()))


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
