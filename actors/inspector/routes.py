"""Following the routes of a page that have no href, so that the rest of discovery can take them for links."""

from collections.abc import Collection, Sequence
from functools import partial

from msgspec.structs import replace

from webmorph.actors.common.clicking import Clicker, destination_of, with_clicked_rows
from webmorph.actors.ports import Ports, Scene
from webmorph.events.browser import Errand, Follow, Navigate, Widget
from webmorph.events.errors import CallError
from webmorph.events.http import Page
from webmorph.events.outline import Link, Outline
from webmorph.projections.page.addresses.risk import acts

# Each click costs a page load. By the page's depth; deeper ones get none.
_MOST_ENTRIES = {0: 8, 1: 4}
_MOST_DEAD_ENDS = 3


def entries_among(widgets: Sequence[Widget]) -> frozenset[str]:
    return frozenset(widget.description for widget in widgets if widget.purpose == "entry")


async def with_linked_rows(outline: Outline, scene: Scene, served: Page | None, ports: Ports) -> Outline:
    """`served` is the page without its scripts, if the outline is of that."""
    if not outline.listings:
        return outline
    listing = await with_clicked_rows(outline.listings[0], scene, _clicker(scene, ports), ports.read, served)
    if listing is None:
        return outline
    links = (Link(item.url, item.title, "item", acts(item.url, item.title)) for item in listing.items if item.url)
    return _with_links(replace(outline, listings=(listing, *outline.listings[1:])), list(links))


async def with_linked_menus(
    outline: Outline, scene: Scene, depth: int, followed: Collection[str], ports: Ports
) -> Outline:
    """`followed` has the labels of the start page's entries, which most pages repeat."""
    # Rows that are no records, such as a few tiles on a front page, lead to sections as a menu does.
    purposes = ("entry",) if outline.listings else ("entry", "row")
    entries = [each for each in scene.widgets if each.purpose in purposes and each.description not in followed]
    links, dead_ends = [], 0
    for entry in entries[: _MOST_ENTRIES.get(depth, 0)]:
        if url := await destination_of(entry, scene.page.response.url, _clicker(scene, ports)):
            links.append(Link(url, entry.description[:80], "furniture", acts(url, entry.description)))
        elif (dead_ends := dead_ends + 1) == _MOST_DEAD_ENDS:
            break
    return _with_links(outline, links)


def _with_links(outline: Outline, links: Sequence[Link]) -> Outline:
    known = {link.url for link in outline.links}
    return replace(outline, links=(*outline.links, *(link for link in links if link.url not in known)))


def _clicker(scene: Scene, ports: Ports) -> Clicker:
    return partial(_follow, scene.page.response.url, ports)


async def _follow(url: str, ports: Ports, action: Follow) -> Sequence[Scene]:
    try:
        return await ports.browser.run(Errand((Navigate(url), action)))
    except CallError:
        return ()  # It leads where we may not go, or is gone.
