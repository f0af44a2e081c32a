"""Sampling a site's sitemaps."""

from collections.abc import Sequence
from contextlib import suppress

from webmorph.actors.ports import Ports
from webmorph.events.base import Event
from webmorph.events.discovery import SitemapsRead
from webmorph.events.errors import CallError
from webmorph.events.http import Request
from webmorph.events.urls import origin_of
from webmorph.projections.page.addresses.sitemap import declared_sitemaps, read_sitemap

_MOST_SITEMAPS = 6


async def read_sitemaps(home: str, ports: Ports) -> Sequence[Event]:
    waiting = await _declared(origin_of(home), ports) or [f"{origin_of(home)}/sitemap.xml"]
    asked: list[str] = []
    found: list[str] = []
    sample: list[str] = []
    total = 0
    while waiting and len(asked) < _MOST_SITEMAPS:
        url = waiting.pop(0)
        if url in asked:
            continue
        asked.append(url)
        # The failure is in the log, and a crawl does well enough without a sitemap.
        with suppress(CallError):
            page = await ports.web.fetch(Request(url, purpose="sitemap"))
            if page.response.ok:
                sitemap = await ports.read(read_sitemap, page)
                found += [url] if sitemap.total or sitemap.children else []
                waiting += sitemap.children
                sample += sitemap.sample
                total += sitemap.total
    return [SitemapsRead(sitemaps=tuple(found), total=total, sample=tuple(dict.fromkeys(sample)))]


async def _declared(origin: str, ports: Ports) -> list[str]:
    try:
        robots = await ports.web.fetch(Request(f"{origin}/robots.txt"))
        return await ports.read(declared_sitemaps, robots) if robots.response.ok else []
    except CallError:
        return []
