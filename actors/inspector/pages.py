"""Reading crawled pages: one at a time, in a browser where scripts draw them, and then side by side."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from webmorph.actors.ports import Ports
from webmorph.events.base import Event
from webmorph.events.browser import Errand, Navigate
from webmorph.events.discovery import (
    GapFound,
    ListFound,
    PageFetched,
    PageInspected,
)
from webmorph.events.errors import CallError, NoBrowserError
from webmorph.events.model import Gap
from webmorph.events.outline import Item, Listing, Outline
from webmorph.events.urls import has_route
from webmorph.projections.page.outline import outline_of

_MAIN_SHARE = 0.3


async def inspect(fetched: PageFetched, ports: Ports) -> Sequence[Event]:
    visit, response = fetched.visit, fetched.response
    try:
        outline = await ports.read(outline_of, await ports.archive.load(response))
    except CallError as error:
        gap = Gap("failed", response.url, error.failure.message)
        return [PageInspected(visit=visit, outline=Outline(response.url)), GapFound(gap=gap)]
    if not response.ok:
        return [PageInspected(visit=visit, outline=Outline(response.url, wall=outline.wall))]
    inspected = PageInspected(visit=visit, outline=outline)
    # A search that scripts carry out stands on every page, so the start and the lists will show it.
    is_minor = outline.scripted == "search" and visit.depth and not outline.listings
    if not has_route(visit.url) and (outline.wall in ("challenge", "login") or not outline.scripted or is_minor):
        return [inspected]
    return await _inspect_in_browser(inspected, ports)


async def _inspect_in_browser(inspected: PageInspected, ports: Ports) -> Sequence[Event]:
    """Scripts draw a page if it says much more with them than without."""
    url, raw = inspected.visit.url if has_route(inspected.visit.url) else inspected.outline.url, inspected.outline
    try:
        scene = (await ports.browser.run(Errand((Navigate(url),), observe=True)))[-1]
        drawn = await ports.read(outline_of, scene.page)
    except NoBrowserError:
        return [inspected]  # The generator reports all such pages as one gap.
    except CallError as error:
        return [inspected, GapFound(gap=Gap("failed", url, error.failure.message))]
    if not has_route(url) and _only_embeds_list(raw, drawn):
        return [replace(inspected, snapshot=scene.snapshot)]
    has_new_list = bool(drawn.listings) and drawn.listings[0].items not in [each.items for each in raw.listings]
    says_more = drawn.text_length > 1.5 * raw.text_length + 20 or len(drawn.links) > 2 * len(raw.links) + 1
    if has_route(url) or raw.wall == "script" or says_more or (has_new_list and raw.scripted == "content"):
        outline = replace(drawn, wall=None if drawn.wall == "script" else drawn.wall)
        return [replace(inspected, outline=outline, snapshot=scene.snapshot, drawn=True)]
    return [replace(inspected, snapshot=scene.snapshot)]


def _only_embeds_list(raw: Outline, drawn: Outline) -> bool:
    """Whether the page's data has a list, and nothing that scripts draw reads as one."""
    served, shown = ([each.records.syntax for each in outline.listings[:1]] for outline in (raw, drawn))
    return served == ["embedded"] and shown != ["html"]


def main_lists(outlines: Sequence[Outline]) -> Iterator[ListFound]:
    """The list that each page is about, if it is about one."""
    shares: dict[tuple[str, tuple[Item, ...]], list[float]] = defaultdict(list)
    for outline in outlines:
        for listing in outline.listings:
            shares[listing.records.selector, listing.items].append(listing.share)

    def is_furniture(listing: Listing) -> bool:
        """The same records stand on other pages too, and there they are not the main thing."""
        seen = shares[listing.records.selector, listing.items]
        return len(seen) > 4 or (len(seen) > 1 and min(seen) < _MAIN_SHARE)

    for outline in outlines:
        main = next((listing for listing in outline.listings if not is_furniture(listing)), None)
        if main and outline.wall != "challenge" and main.share >= _MAIN_SHARE / (2 if outline.next else 1):
            yield ListFound(url=outline.url, listing=main)
