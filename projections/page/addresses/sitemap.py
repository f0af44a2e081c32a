"""Sitemaps of every kind, told by their content and not by their name or media type."""

import re
from typing import NamedTuple

from webmorph.events.http import Page
from webmorph.events.urls import resolve
from webmorph.projections.page.addresses.templates import template_of
from webmorph.projections.page.text.decoding import text_of
from webmorph.projections.page.text.entities import without_entities

# No XML parser: sitemaps are often malformed, and a pattern cannot be made to expand entities.
_LOCATION = re.compile(r"<(?:(?!image|video)\w{1,20}:)?loc>\s{0,200}(?:<!\[CDATA\[)?([^<\]]{1,4000})")
_ROOT = re.compile(r"<(?:\w{1,20}:)?(sitemapindex|urlset)\b")
_DECLARATION = re.compile(r"^[ \t]*sitemap[ \t]*:[ \t]*(\S+)", re.I | re.M)
_MOST_EXAMINED = 5000
_PER_TEMPLATE = 12
_MOST_SAMPLED = 200


class Sitemap(NamedTuple):
    children: list[str]
    total: int
    sample: list[str]  # A few URLs of each template.


def declared_sitemaps(robots: Page) -> list[str]:
    declared = (resolve(url, robots.response.url) for url in _DECLARATION.findall(text_of(robots)))
    return list(filter(None, declared))


def read_sitemap(page: Page) -> Sitemap:
    text = text_of(page)
    root = _ROOT.search(text[:5000])
    if root:
        locations = _LOCATION.findall(text)
    else:
        locations = [] if "<" in text[:1000] else re.findall(r"^[ \t]*(https?://\S+)", text, re.M)
    spread = locations[:: len(locations) // _MOST_EXAMINED + 1]
    urls = [url for location in spread if (url := resolve(without_entities(location.strip()), page.response.url))]
    if root and root[1] == "sitemapindex":
        return Sitemap(_sample(urls, 2), 0, [])
    return Sitemap([], len(locations), _sample(urls, _PER_TEMPLATE))


def _sample(urls: list[str], each: int) -> list[str]:
    """The first URL of every template, then the second, and so on."""
    seen: dict[str, int] = {}
    ranked = []
    for url in urls:
        template = template_of(url)
        seen[template] = seen.get(template, 0) + 1
        if seen[template] <= each:
            ranked.append((seen[template], url))
    return [url for _, url in sorted(ranked, key=lambda pair: pair[0])[:_MOST_SAMPLED]]
