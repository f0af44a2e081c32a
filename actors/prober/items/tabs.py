"""A thing whose page is a summary, and whose text is one tab further."""

from collections.abc import Sequence
from contextlib import suppress

from webmorph.actors.ports import Ports
from webmorph.events.discovery import Tab
from webmorph.events.errors import CallError
from webmorph.events.http import Page, Request
from webmorph.events.urls import stem_of
from webmorph.projections.page.media import is_html
from webmorph.projections.page.outline import outline_of
from webmorph.projections.page.text.words import plain, vocabulary

_LABELS = vocabulary("about description details overview readme")


async def open_tab(pages: Sequence[Page], ports: Ports) -> Tab | None:
    """The tab that each of these pages links to below its own URL."""
    endings = [await ports.read(_tab_endings, page) for page in pages]
    shared = sorted(set.intersection(*endings)) if len(endings) > 1 else []
    with suppress(CallError):
        for ending in shared[:1]:
            tabs = [await ports.web.fetch(Request(stem_of(page.response.url) + ending)) for page in pages]
            if all(tab.response.ok and is_html(tab) and not tab.response.redirects for tab in tabs):
                return Tab(f"{{page}}{ending}", tuple(tab.response for tab in tabs))
    return None


def _tab_endings(page: Page) -> set[str]:
    url = page.response.url
    links = (
        link for link in outline_of(page).links if plain(link.text) in _LABELS and not link.acts and link.url != url
    )
    return {
        link.url.removeprefix(stem_of(url)) for link in links if link.url.startswith((f"{stem_of(url)}/", f"{url}?"))
    }
