"""TiddlyWiki: a whole wiki in one HTML file, which holds its content as JSON and draws it by script."""

import json
from pathlib import Path
from urllib.parse import quote

from kit import Need, Site, detail, field, files, filtered, front, listing, npm, paging, run, search

ABOUT = "notebook (TiddlyWiki): one file, drawn by script with no further request"
PORT = 8216
HOME = "/"


def install(tools: Path) -> None:
    npm(tools, "tiddlywiki@5.4.1")


def start(site: Site) -> str:
    program, wiki = site.tools / "node_modules/.bin/tiddlywiki", site.data / "wiki"
    categories = sorted({item.category for item in site.items})
    notes = [
        {"title": "$:/SiteTitle", "text": "Workshop Notebook"},
        {"title": "$:/DefaultTiddlers", "text": "Contents"},
        {"title": "Contents", "text": "\n".join(f"* [[{name}]]" for name in categories)},
        *({"title": name, "text": f'<<list-links "[tag[{name}]]">>'} for name in categories),
    ]
    for item in site.items:
        when = f"{item.day:%Y%m%d}120000000"
        facts = {"created": when, "modified": when, "creator": item.author, "modifier": item.author}
        notes.append({"title": item.title, "tags": item.category, "text": "\n\n".join(item.paragraphs), **facts})
    (site.data / "notes.json").write_text(json.dumps(notes))
    run(program, wiki, "--init", "empty")
    run(program, wiki, "--load", site.data / "notes.json", "--build", "index")
    return front.OWN_ORIGIN + front.static(wiki / "output")


def needs(site: Site) -> list[Need]:
    item = site.pick(77)
    page = f"browser:/#{quote(item.title)}"
    return [
        # No address fills the search box, so the proof opens what the box's own filter finds.
        search(item.noun, site.like(item, "noun"), "browser:/#:" + quote(f"[!is[system]search[{item.noun}]]")),
        detail(item, page),
        listing(site.items, f"browser:/#{item.category}"),
        filtered([item.category], site.like(item, "category"), f"browser:/#{item.category}", "tag"),
        paging(site.items, "/"),  # one long list, under More and All in the side bar
        field(item, "date", item.day, page),
        field(item, "author", item.author, page),
    ]


def fingerprint(site: Site) -> str:
    return files(site.data / "wiki")
