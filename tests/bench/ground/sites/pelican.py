"""Pelican: a static blog with no search, whose lists show their first post whole and the others in brief."""

from pathlib import Path

from kit import Need, Site, detail, field, files, filtered, front, listing, paging, run, venv

ABOUT = "static blog (Pelican): no search, numbered index files, category and author pages, Atom feeds"
PORT = 8218
HOME = "/"


def install(tools: Path) -> None:
    venv(tools / "venv", "pelican[markdown]==4.12.0")


def start(site: Site) -> str:
    (site.data / "content").mkdir()
    for item in site.items:
        facts = {"Title": item.title, "Slug": item.slug, "Date": f"{item.day} 12:00", "Category": item.category}
        facts |= {"Author": item.author, "Summary": item.summary}
        head = "\n".join(f"{name}: {value}" for name, value in facts.items())
        (site.data / f"content/{item.slug}.md").write_text("\n\n".join([head, *item.paragraphs]), encoding="utf-8")
    settings = {"SITENAME": "Workshop Journal", "SITEURL": site.url, "TIMEZONE": "UTC", "DEFAULT_PAGINATION": 10}
    (site.data / "pelicanconf.py").write_text("".join(f"{name} = {value!r}\n" for name, value in settings.items()))
    run(site.tools / "venv/bin/pelican", "content", "-q", "-s", "pelicanconf.py", "-o", "output", cwd=site.data)
    return front.OWN_ORIGIN + front.static(site.data / "output")


def needs(site: Site) -> list[Need]:
    item = site.pick(76)  # not in the category of the newest post, which examples will name
    post, slug = f"/{item.slug}.html", item.category.lower()
    return [
        detail(item, post),
        listing(site.items, "/"),
        paging(site.items, "/index2.html"),
        filtered([slug, item.category], site.like(item, "category"), f"/category/{slug}.html"),
        filtered([item.author], site.like(item, "author"), f"/author/{item.author}.html", "author"),
        field(item, "date", item.day, post),
        field(item, "author", item.author, post),
    ]


def fingerprint(site: Site) -> str:
    return files(site.data / "output")
