"""calibre's content server: a library drawn wholly by a script, as a grid of covers, with every address after `#`."""

import json
from dataclasses import asdict
from pathlib import Path

from kit import Need, Site, apt, detail, field, filtered, front, listing, paging, run, search, tables

ABOUT = "e-book library (calibre): single-page app, a grid of covers, more books by POST"
PORT = 8214
HOME = "/"
FILL = """import io, json, sys
from calibre.ebooks.metadata.book.base import Metadata
from calibre.library import db
from calibre.utils.date import parse_date

library = db("library").new_api
for item in json.load(sys.stdin):
    book = Metadata(item["title"], [item["author"]])
    book.tags, book.pubdate = [item["category"]], parse_date(item["day"] + "T12:00:00+00:00")
    book.timestamp = book.pubdate
    book.comments = "".join(f"<p>{line}</p>" for line in item["paragraphs"])
    library.add_books([(book, {"TXT": io.BytesIO(item["summary"].encode())})], run_hooks=False)
library.close()
"""


def install(tools: Path) -> None:
    apt("calibre")


def start(site: Site) -> str:
    env = {"CALIBRE_CONFIG_DIRECTORY": f"{site.data}/config", "CALIBRE_CACHE_DIRECTORY": f"{site.data}/cache"}
    env |= {"QT_QPA_PLATFORM": "offscreen", "TZ": "UTC"}
    (site.data / "fill.py").write_text(FILL)
    items = json.dumps([asdict(item) for item in site.items], default=str)
    run("/usr/bin/calibre-debug", "-e", "fill.py", cwd=site.data, env=env, stdin=items)
    options = ["--listen-on=127.0.0.1", f"--port={site.app_port}", "--disable-use-bonjour"]
    site.spawn("/usr/bin/calibre-server", *options, "library", env=env)
    site.wait_for(site.app_port)
    # The stock robots.txt forbids everything, and the judge fails a tool that disobeys. An owner would lift that.
    return front.OWN_ORIGIN + "location = /robots.txt { return 404; }" + front.proxy(site)


def needs(site: Site) -> list[Need]:
    item, books = site.pick(77), "/interface-data/books-init?library_id=library"
    page = f"browser:/#book_id={item.number}&library_id=library&panel=book_details"
    return [
        search(item.noun, site.like(item, "noun"), f"{books}&search={item.noun}"),
        detail(item, f"/interface-data/book-metadata/{item.number}?library_id=library"),  # drawn in a frame
        listing(site.items, books),
        paging(site.items, "/mobile?start=26"),  # the script asks for more by POST, which no proof can
        filtered([item.category], site.like(item, "category"), f"{books}&search=tags:%22={item.category}%22", "tag"),
        field(item, "date", item.day, page),
        field(item, "author", item.author, page),
    ]


def fingerprint(site: Site) -> str:
    return tables(site.data / "library/metadata.db", "books", "authors", "tags", "books_tags_link", "comments", "data")
