"""Sampling a site's sitemaps."""

from collections.abc import Sequence

from webmorph.actors.ports import Ports
from webmorph.events.base import Event
from webmorph.events.discovery import GapFound, SitemapsRead
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.http import Request
from webmorph.events.model import Gap
from webmorph.events.urls import origin_of
from webmorph.projections.page.addresses.sitemap import declared_sitemaps, read_sitemap

_MOST_SITEMAPS = 6


async def read_sitemaps(home: str, ports: Ports) -> Sequence[Event]:
    waiting = await _declared(origin_of(home), ports) or [f"{origin_of(home)}/sitemap.xml"]
    asked: list[str] = []
    found: list[str] = []
    sample: list[str] = []
    total, gaps = 0, list[GapFound]()
    while waiting and len(asked) < _MOST_SITEMAPS:
        url = waiting.pop(0)
        if url in asked:
            continue
        asked.append(url)
        try:
            page = await ports.web.fetch(Request(url, purpose="sitemap"))
            if page.response.ok:
                sitemap = await ports.read(read_sitemap, page)
                found += [url] if sitemap.total or sitemap.children else []
                waiting += sitemap.children
                sample += sitemap.sample
                total += sitemap.total
        except CallError as error:
            # One that the policy keeps us from is no fault, and a crawl does well enough without.
            if error.failure.code in (ErrorCode.RUNTIME_ERROR, ErrorCode.TIMEOUT):
                gaps.append(GapFound(gap=Gap("failed", url, f"This sitemap was not used. {error.failure.message}")))
    return [SitemapsRead(sitemaps=tuple(found), total=total, sample=tuple(dict.fromkeys(sample))), *gaps[:1]]


async def _declared(origin: str, ports: Ports) -> list[str]:
    try:
        robots = await ports.web.fetch(Request(f"{origin}/robots.txt"))
        return await ports.read(declared_sitemaps, robots) if robots.response.ok else []
    except CallError:
        return []
