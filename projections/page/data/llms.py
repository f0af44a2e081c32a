"""llms.txt: a site's own list, in Markdown, of the pages that a language model should read."""

import re
from typing import Any

from webmorph.events.base import Json
from webmorph.events.http import Page
from webmorph.events.urls import resolve
from webmorph.projections.page.data.json_pointers import ABSENT
from webmorph.projections.page.text.decoding import text_of
from webmorph.projections.page.text.words import tidy

_MOST_ITEMS = 5000
_LONGEST_LINE = 2000
_TWIN_ENDING = re.compile(r"((?<=/)index(\.html)?)?\.md$")  # Without it, the URL is that of the page for people.
_HEADING = re.compile(r"(#{1,6})\s+(.+)")
_ENTRY = re.compile(
    r"""(?:[-*+]|\d{1,4}[.)])\s+\**\[(?P<title>(?:[^\[\]]|\[[^\[\]]*\])+)\]
    \(<?(?P<url>(?:[^\s()<>]|\([^\s()]*\))+)>?(?:\s+"[^"]*")?\)\**[\s:–—-]*(?P<description>.*)""",
    re.X,
)


def llms_data(page: Page) -> Any:
    """`{"title", "items"}`, or `ABSENT` if the page lists no links in this way."""
    text = text_of(page)
    if text.lstrip().startswith(("<", "{")) and not text.lstrip().startswith("<!--"):
        return ABSENT
    title, section, is_code = "", "", False
    items: list[Json] = []
    for line in (tidy(line[:_LONGEST_LINE]) for line in text.splitlines() if line):
        if line.startswith("```"):
            is_code = not is_code
        elif is_code:
            continue
        elif (heading := _HEADING.match(line)) and heading[1] == "#" and not title:
            title = heading[2]
        elif heading:
            section = heading[2]
        elif (entry := _ENTRY.match(line)) and (url := resolve(entry["url"], page.response.url)):
            said = {"title": entry["title"], "url": url, "description": entry["description"], "section": section}
            items.append(said | {"_page": _TWIN_ENDING.sub("", url)})
            if len(items) == _MOST_ITEMS:
                break
    return {"title": title, "items": items} if items else ABSENT
