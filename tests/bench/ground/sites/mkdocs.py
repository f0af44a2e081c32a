"""Material for MkDocs: static documentation whose search box draws its hits as one types, from a web worker."""

import json
from pathlib import Path

from kit import Item, Need, Site, detail, field, files, filtered, front, listing, run, search, venv

ABOUT = "documentation (Material for MkDocs): search as you type, drawn by a script"
PORT = 8210
HOME = "/"
UNSEARCHED = "---\nsearch:\n  exclude: true\n---\n"  # a list of contents would match every title in it


def install(tools: Path) -> None:
    venv(tools / "venv", "mkdocs==1.6.1", "mkdocs-material==9.8.3")


def start(site: Site) -> str:
    docs = site.data / "docs"
    categories = sorted({item.category for item in site.items})
    pages = {"index": _contents("Workshop Guide", {name: f"{name.lower()}/index" for name in categories})}
    for name in categories:
        links = {item.title: item.slug for item in site.items if item.category == name}
        pages[f"{name.lower()}/index"] = _contents(name, links)
        (docs / name.lower()).mkdir(parents=True)
    for item in site.items:
        facts = f"Keeper\n:   {item.author}\n\nAdded\n:   {item.day}"
        pages[_name(item)] = "\n\n".join([f"# {item.title}", facts, *item.paragraphs])
    for name, text in pages.items():
        (docs / f"{name}.md").write_text(text, encoding="utf-8")
    config = {
        "site_name": "Workshop Guide",
        "site_url": site.url,
        "theme": {"name": "material", "font": False},
        "markdown_extensions": ["def_list"],
    }
    (site.data / "mkdocs.yml").write_text(json.dumps(config))
    run(site.tools / "venv/bin/mkdocs", "build", "-q", cwd=site.data)
    return front.OWN_ORIGIN + front.static(site.data / "site")


def _name(item: Item) -> str:
    return f"{item.category.lower()}/{item.slug}"


def _contents(title: str, links: dict[str, str]) -> str:
    return f"{UNSEARCHED}# {title}\n\n" + "".join(f"- [{text}]({name}.md)\n" for text, name in sorted(links.items()))


def needs(site: Site) -> list[Need]:
    item = site.pick(77)
    page, chapter = f"/{_name(item)}/", item.category.lower()
    return [
        search(item.noun, site.like(item, "noun"), f"browser:/?q={item.noun}"),
        detail(item, page),
        listing(site.items, f"/{chapter}/"),
        filtered([chapter, item.category], site.like(item, "category"), f"/{chapter}/"),
        field(item, "date", item.day, page),
        field(item, "author", item.author, page),
    ]


def fingerprint(site: Site) -> str:
    return files(site.data / "site")
