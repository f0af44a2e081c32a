"""DokuWiki: a wiki whose every view is one script, with namespaces, a site map and a list of recent changes."""

import os
import shutil
from datetime import UTC, datetime, time
from pathlib import Path

from kit import Item, Need, Site, apt, detail, field, files, filtered, front, listing, paging, run, search

ABOUT = "wiki (DokuWiki): one script for every view, two lists of hits, paging by a form's buttons"
PORT = 8217
HOME = "/"
CONFIG = """<?php
$conf['title'] = 'Workshop Wiki';
$conf['savedir'] = '{data}';
$conf['useacl'] = $conf['useheading'] = 1;
$conf['updatecheck'] = 0;
$conf['dnslookups'] = 0;
$conf['recent_days'] = 36500;
"""
START = "====== Workshop Wiki ======\n\nEach object has a page. See the site map, or the recent changes.\n"


def install(tools: Path) -> None:
    apt("nginx-light", *front.PHP_PACKAGES, "dokuwiki")  # nginx stands in for Apache


def start(site: Site) -> str:
    www, conf, data = (site.data / name for name in ("www", "conf", "data"))
    shutil.copytree("/usr/share/dokuwiki", www)
    shutil.copytree("/etc/dokuwiki", conf, ignore=shutil.ignore_patterns("*.auth.php"))
    preload = www / "inc/preload.php"  # Debian's build has its folders written into it
    preload.write_text(preload.read_text().replace("/etc/dokuwiki", str(conf)))
    (conf / "local.php").write_text(CONFIG.format(data=data))
    (conf / "acl.auth.php").write_text("* @ALL 1\n")
    (conf / "users.auth.php").write_text("")
    for name in "attic cache index locks log media media_attic media_meta meta pages tmp".split():
        (data / name).mkdir(parents=True)
    (data / "pages/start.txt").write_text(START)
    (data / "meta/_dokuwiki.changes").write_text("".join(_write(data, item) for item in site.items))
    run("php", www / "bin/indexer.php", "-q")
    return front.OWN_ORIGIN + front.php(site, www)


def _write(data: Path, item: Item) -> str:
    """Write the item's page, and give its line in the log of changes."""
    when, path = int(datetime.combine(item.day, time(12), UTC).timestamp()), _name(item).replace(":", "/")
    page, log = data / f"pages/{path}.txt", data / f"meta/{path}.changes"
    text = "\n\n".join([f"====== {item.title} ======", *item.paragraphs])
    change = f"{when}\t127.0.0.1\tC\t{_name(item)}\t{item.author}\tcreated\t\t{len(text.encode())}\n"
    for file, content in ((page, text), (log, change)):
        file.parent.mkdir(exist_ok=True)
        file.write_text(content, encoding="utf-8")
    os.utime(page, (when, when))
    return change


def _name(item: Item) -> str:
    return f"{item.category.lower()}:{item.slug}"


def needs(site: Site) -> list[Need]:
    item = site.pick(76)
    page, space = f"/doku.php?id={_name(item)}", item.category.lower()
    return [
        search(item.noun, site.like(item, "noun"), f"/doku.php?do=search&q={item.noun}"),
        detail(item, page),
        listing(site.items, "/doku.php?do=recent"),
        paging(site.items, "/doku.php?do=recent&first%5B20%5D="),
        filtered([space, item.category], site.like(item, "category"), f"/doku.php?id=start&idx={space}", "namespace"),
        field(item, "date", item.day, page),
        field(item, "author", item.author, page),
    ]


def fingerprint(site: Site) -> str:
    return files(site.data / "data/pages") + files(site.data / "conf")
