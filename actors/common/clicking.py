"""Learning where a row or a menu entry leads that is clickable and no link."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeAlias

from webmorph.actors.ports import Reader, Scene
from webmorph.events.browser import Follow, Widget
from webmorph.events.http import Page
from webmorph.events.model import Gap
from webmorph.events.outline import Item, Listing
from webmorph.events.urls import identity, resolve
from webmorph.projections.page.lists.row_links import with_row_links
from webmorph.projections.page.text.words import plain

# Brings a fresh page to where the control was seen, and follows it. There are no scenes if that failed.
Clicker: TypeAlias = Callable[[Follow], Awaitable[Sequence[Scene]]]


async def destination_of(widget: Widget, here: str, click: Clicker) -> str | None:
    scenes = await click(Follow(widget.button)) if widget.button else ()
    url = resolve(scenes[-1].page.response.url) if scenes else None
    return url if url and identity(url) != identity(here) else None


def lacks_links(listing: Listing, widgets: Sequence[Widget]) -> bool:
    """Whether its rows are clickable, and no field says where they lead."""
    has_url = any(field.name == "url" for field in listing.records.fields)
    return not has_url and bool(_clickable_rows(listing, widgets))


def _clickable_rows(listing: Listing, widgets: Sequence[Widget]) -> dict[str, Widget]:
    """The list's records among the few rows that the scanner reports, by title."""
    if listing.records.syntax != "html":
        return {}
    titled = ((_title_in(widget, listing.items), widget) for widget in widgets if widget.purpose == "row")
    rows: dict[str, Widget] = {}
    for title, widget in titled:
        rows.setdefault(title, widget)
    return {title: widget for title, widget in rows.items() if title}


def _title_in(row: Widget, items: Sequence[Item]) -> str:
    """The longest, because "Soup" is also in the row of "Soup of the day"."""
    text = f" {plain(row.description)} "
    return max((item.title for item in items if f" {plain(item.title)} " in text), key=len, default="")


async def with_clicked_rows(
    listing: Listing, scene: Scene, click: Clicker, read: Reader, served: Page | None = None
) -> Listing | None:
    """The listing with the URLs that clicking reveals; None if there is nothing to click.

    `served` is the page without its scripts, if that is what the listing was read from.
    """
    rows = {} if listing.items[0].url else _clickable_rows(listing, scene.widgets)
    urls: dict[str, str] = {}
    for title, widget in rows.items():
        url = await destination_of(widget, scene.page.response.url, click)
        if url is None or url in urls.values():
            break  # The others would do the same.
        urls[title] = url
    if len(urls) < 2:  # Any rule fits one.
        return listing if rows else None
    return await read(with_row_links, listing, served or scene.page, urls)


def unlinked_gap(subject: str) -> Gap:
    reason = (
        "Its rows are clickable, but no rule gives the address of each, so they have no `url` and no tool opens one."
    )
    return Gap("unproven", f"the items of {subject}", reason)
