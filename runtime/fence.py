"""What the policy refuses only while a model is at work.

The harness checks the address that a model names. Only the policy sees where that redirects, and what a click asks for.
"""

from webmorph.events.base import Entry
from webmorph.events.discovery import PageInspected
from webmorph.events.harness import LinksJudged, ModelReleased, ModelTold
from webmorph.projections.page.addresses.acting import ActingAddresses


class Fence:
    """The addresses that the site labels as acts. During a crawl, they would depend on which page came first."""

    def __init__(self) -> None:
        self._acting = ActingAddresses()
        self._unread: list[Entry] = []  # Most runs have no model, and need not pay for judging their links.
        self._is_up = False

    def apply(self, entry: Entry) -> None:
        match entry.event:
            case PageInspected() | LinksJudged():
                self._unread.append(entry)
            case ModelTold():
                self._is_up = True
            case ModelReleased():
                self._is_up = False
        if self._is_up:
            for unread in self._unread:
                self._acting.apply(unread)
            self._unread.clear()

    def __contains__(self, url: object) -> bool:
        return self._is_up and isinstance(url, str) and url in self._acting
