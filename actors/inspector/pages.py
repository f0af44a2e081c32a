"""Reading crawled pages: one at a time, in a browser where scripts draw them, and then side by side."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from webmorph.actors.common.clicking import lacks_links, unlinked_gap
from webmorph.actors.inspector.routes import with_linked_menus, with_linked_rows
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
from webmorph.events.http import Page
from webmorph.events.model import Gap
from webmorph.events.outline import Item, Listing, Outline
from webmorph.events.urls import has_route
from webmorph.projections.page.lists.records import MAIN_SHARE, shows_list
from webmorph.projections.page.outline import outline_of

_WHOLE_SHARE = 0.9


async def inspect(fetched: PageFetched, followed: Collection[str], is_served: bool, ports: Ports) -> Sequence[Event]:
    """`followed` has the labels of the menu entries that need not be clicked again.

    `is_served` if the same page, under other parameters, was seen to need no scripts for its content.
    """
    visit, response = fetched.visit, fetched.response
    try:
        outline = await ports.read(outline_of, served := await ports.archive.load(response))
    except CallError as error:
        gap = Gap("failed", response.url, error.failure.message)
        return [PageInspected(visit=visit, outline=Outline(response.url)), GapFound(gap=gap)]
    if not response.ok:
        return [PageInspected(visit=visit, outline=Outline(response.url, wall=outline.wall))]
    inspected = PageInspected(visit=visit, outline=outline)
    if is_served and outline.scripted == "content" and not has_route(visit.url):
        return [replace(inspected, outline=_as_seen(outline))]
    if has_route(visit.url) or outline.wall == "script" or (not outline.wall and _needs_browser(outline, visit.depth)):
        return await inspect_in_browser(inspected, served, followed, ports)
    return [inspected]


def _as_seen(outline: Outline) -> Outline:
    """Once a browser has been there, scripts hide nothing."""
    return replace(outline, wall=None) if outline.wall == "script" else outline


def _needs_browser(outline: Outline, depth: int) -> bool:
    """A scripted search or menu stands on every page, so the start and the lists will show it."""
    match outline.scripted:
        case "search":
            return not depth or bool(outline.listings)
        case "routes":
            return not depth or any(not listing.items[0].url for listing in outline.listings[:1])
        case scripted:
            return scripted is not None


async def inspect_in_browser(
    inspected: PageInspected, served: Page, followed: Collection[str], ports: Ports
) -> Sequence[Event]:
    url, raw = inspected.visit.url if has_route(inspected.visit.url) else inspected.outline.url, inspected.outline
    try:
        scene = (await ports.browser.run(Errand((Navigate(url),), observe=True)))[-1]
        drawn = await ports.read(outline_of, scene.page)
    except NoBrowserError:
        return [inspected]  # The generator reports all such pages as one gap.
    except CallError as error:
        return [inspected, GapFound(gap=Gap("failed", url, error.failure.message))]
    is_drawn = scripts_draw(url, raw, drawn)
    outline = _as_seen(drawn if is_drawn else raw)
    outline = await with_linked_rows(outline, scene, None if is_drawn else served, ports)
    outline = await with_linked_menus(outline, scene, inspected.visit.depth, followed, ports)
    events: list[Event] = [replace(inspected, outline=outline, snapshot=scene.snapshot, drawn=is_drawn)]
    # The rows of a drawn page may yet get their URLs from the request behind it.
    if not is_drawn and outline.listings and lacks_links(outline.listings[0], scene.widgets):
        events.append(GapFound(gap=unlinked_gap(url)))
    return events


def scripts_draw(url: str, raw: Outline, drawn: Outline) -> bool:
    """Whether a page says much more with its scripts than without."""
    has_new_list = bool(drawn.listings) and drawn.listings[0].items not in [each.items for each in raw.listings]
    says_more = drawn.text_length > 1.5 * raw.text_length + 20 or len(drawn.links) > 2 * len(raw.links) + 1
    differs = raw.wall == "script" or says_more or (has_new_list and raw.scripted == "content")
    return has_route(url) or (differs and not (_only_embeds_list(raw, drawn) or _serves_list(raw, drawn)))


def _serves_list(raw: Outline, drawn: Outline) -> bool:
    """Whether scripts only put their controls around the list that the server sent."""
    served, shown = ([set(each.items) for each in outline.listings[:1]] for outline in (raw, drawn))
    return raw.wall is None and shows_list(raw.listings[:1]) and served == shown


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
        # A few of a site's many views may select all of one list, and show nothing else.
        is_view = listing.records.syntax == "html" and min(seen) >= _WHOLE_SHARE and len(seen) < len(outlines) / 3
        return (len(seen) > 4 and not is_view) or (len(seen) > 1 and min(seen) < MAIN_SHARE)

    for outline in outlines:
        main = next((listing for listing in outline.listings if not is_furniture(listing)), None)
        if main and outline.wall != "challenge" and main.share >= MAIN_SHARE / (2 if outline.next else 1):
            yield ListFound(url=outline.url, listing=main)
