"""Roundup: an issue tracker whose lists are grouped tables, and whose parameters begin with `@`."""

import json
import secrets
from dataclasses import asdict
from pathlib import Path

from kit import Need, Site, detail, field, filtered, front, listing, paging, run, search, tables, venv

ABOUT = "issue tracker (Roundup): grouped tables, a large search form, actions by GET"
PORT = 8209
HOME = "/"
FILL = """import json, sys
from roundup import date, instance

tracker, items = instance.open("tracker"), json.load(sys.stdin)
db = tracker.open("admin")
for name in sorted({item["category"] for item in items}):
    db.keyword.create(name=name)
for name in sorted({item["author"] for item in items}):
    db.user.create(username=name, roles="User")
for item in items:
    db.setCurrentUser(item["author"])
    when = date.Date(item["day"] + ".12:00")
    text = db.msg.create(author=db.getuid(), date=when, content="\\n\\n".join(item["paragraphs"]))
    facts = {"keyword": [item["category"]], "priority": str(item["number"] % 5 + 1)}
    issue = db.issue.create(title=item["title"], messages=[text], **facts)
    db.sql("update _issue set _creation = ?, _activity = ? where id = ?", (when.serialise(), when.serialise(), issue))
    db.sql("update issue__journal set date = ? where nodeid = ?", (when.serialise(), issue))
db.commit()
"""


def install(tools: Path) -> None:
    venv(tools / "venv", "roundup==2.6.0")


def start(site: Site) -> str:
    programs, home = site.tools / "venv/bin", site.data / "tracker"
    options = f"tracker_web={site.url}{HOME},mail_domain=example.invalid,mail_host=127.0.0.1"
    options += f",mail_debug={site.data}/mail.log"  # mail goes to this file
    run(programs / "roundup-admin", "-i", home, "install", "classic", "sqlite", options)
    run(programs / "roundup-admin", "-i", home, "initialise", secrets.token_hex())
    items = json.dumps([asdict(item) for item in site.items], default=str)
    run(programs / "python", "-c", FILL, cwd=site.data, stdin=items)
    serve = f"""from wsgiref.simple_server import make_server
from roundup.cgi.wsgi_handler import RequestDispatcher
make_server("127.0.0.1", {site.app_port}, RequestDispatcher("tracker")).serve_forever()"""
    site.spawn(programs / "python", "-c", serve)
    site.wait_for(site.app_port)
    return front.OWN_ORIGIN + front.proxy(site)


def needs(site: Site) -> list[Need]:
    item, issues = site.pick(77), "/issue?@columns=id,activity,title,creator,status"
    page = f"/issue{item.number}"
    keyword = str(sorted({other.category for other in site.items}).index(item.category) + 1)
    return [
        search(item.noun, site.like(item, "noun"), f"{issues}&@search_text={item.noun}"),
        detail(item, page),
        listing(site.items, HOME),
        paging(site.items, f"{issues}&@pagesize=50&@startwith=50"),
        filtered(
            [item.category, keyword],
            site.like(item, "category"),
            f"{issues}&@filter=keyword&keyword={keyword}",
            "keyword",
        ),
        field(item, "date", item.day, page),
        field(item, "author", item.author, page),
    ]


def fingerprint(site: Site) -> str:
    return tables(site.data / "tracker/db/db", "_issue", "_msg", "_file", "_keyword", "_query", "_user", "issue_nosy")
