"""copyparty: a file server whose folders are drawn by script, and whose search is a POST of JSON."""

import os
from datetime import UTC, datetime, time
from pathlib import Path
from urllib.parse import quote

from kit import Item, Need, Site, detail, field, files, filtered, front, listing, search, venv

ABOUT = "file server (copyparty): tables drawn by script, rows that link to text files, search by POST"
PORT = 8222
HOME = "/"


def install(tools: Path) -> None:
    venv(tools / "venv", "copyparty==1.20.26")


def start(site: Site) -> str:
    for item in site.items:
        file, when = site.data / "files" / _name(item), datetime.combine(item.day, time(12), UTC).timestamp()
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(_text(item))
        os.utime(file, (when, when))
    site.spawn(
        site.tools / "venv/bin/copyparty", "-i", "127.0.0.1", "-p", site.app_port, "-v", "files::r", "-e2dsa",
        "--hist", site.data / "index", "--name", "Workshop Files", "--http-only", "--no-crt", "--no-thumb",
        env={"XDG_CONFIG_HOME": str(site.data / "config")},
    )  # fmt: skip
    site.wait_for(site.app_port)
    return front.OWN_ORIGIN + front.proxy(site)


def _name(item: Item) -> str:
    return f"{item.category}/{item.title}.txt"


def _text(item: Item) -> bytes:
    return "\n\n".join([item.title, *item.paragraphs]).encode()


def needs(site: Site) -> list[Need]:
    item = site.pick(76)
    folder = f"browser:/{item.category}/"
    return [
        search(item.noun, site.like(item, "noun"), "browser:/#q=" + quote(f"name like *{item.noun}*")),
        detail(item, f"/{quote(_name(item))}"),
        listing(site.items, folder),
        filtered([item.category], site.like(item, "category"), folder, "folder"),
        field(item, "date", item.day, folder),
        field(item, "size", len(_text(item)), folder),
    ]


def fingerprint(site: Site) -> str:
    return files(site.data / "files")
