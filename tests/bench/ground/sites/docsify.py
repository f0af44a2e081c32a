"""docsify: one empty page that fetches Markdown files and draws them, with every address after a `#`."""

import shutil
from pathlib import Path

from kit import Item, Need, Site, detail, field, files, filtered, front, listing, npm, search

ABOUT = "handbook (docsify): Markdown drawn in the browser, routes after #, an index built by the script"
PORT = 8212
HOME = "/"
SHELL = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Workshop Almanac</title>
<link rel="stylesheet" href="/dist/themes/core.min.css">
</head>
<body>
<div id="app"></div>
<script>
window.$docsify = {name: "Workshop Almanac", loadSidebar: true, alias: {"/.*/_sidebar.md": "/_sidebar.md"},
  search: {paths: PATHS}};
</script>
<script src="/dist/docsify.min.js"></script>
<script src="/dist/plugins/search.min.js"></script>
</body>
</html>
"""


def install(tools: Path) -> None:
    npm(tools, "--ignore-scripts", "docsify@5.0.0")


def start(site: Site) -> str:
    www = site.data / "www"
    shutil.copytree(site.tools / "node_modules/docsify/dist", www / "dist")
    categories = sorted({item.category for item in site.items})
    chapters = "".join(f"- [{name}](/{name.lower()}/)\n" for name in categories)
    pages = {"/README": f"# Workshop Almanac\n\n{chapters}", "/_sidebar": chapters}
    for name in categories:
        links = sorted(f"- [{item.title}]({_path(item)}.md)\n" for item in site.items if item.category == name)
        pages[f"/{name.lower()}/README"] = f"# {name}\n\n{''.join(links)}"
        (www / name.lower()).mkdir()
    for item in site.items:
        facts = f"- **Keeper:** {item.author}\n- **Added:** {item.day}"
        pages[_path(item)] = "\n\n".join([f"# {item.title}", facts, *item.paragraphs])
    for path, text in pages.items():
        (www / f"{path[1:]}.md").write_text(text, encoding="utf-8")
    (www / "index.html").write_text(SHELL.replace("PATHS", repr(sorted(map(_path, site.items)))))
    return front.OWN_ORIGIN + front.static(www) + r"location ~ \.md$ { default_type text/markdown; }"


def _path(item: Item) -> str:
    return f"/{item.category.lower()}/{item.slug}"


def needs(site: Site) -> list[Need]:
    item = site.pick(77)
    page, chapter = f"browser:/#{_path(item)}", item.category.lower()
    return [
        search(item.noun, site.like(item, "noun"), f"browser:/#/?s={item.noun}"),
        detail(item, page),
        listing(site.items, f"browser:/#/{chapter}/"),
        filtered([chapter, item.category], site.like(item, "category"), f"browser:/#/{chapter}/"),
        field(item, "date", item.day, page),
        field(item, "author", item.author, page),
    ]


def fingerprint(site: Site) -> str:
    return files(site.data / "www")
