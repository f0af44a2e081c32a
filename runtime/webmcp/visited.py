"""What an export must know of a site besides its tools."""

from webmorph.events.base import Entry
from webmorph.events.discovery import PageFetched, PageInspected
from webmorph.events.urls import origin_of, target_of


class Visited:
    """A fold of the site as its visitors have it."""

    EVENTS = (PageFetched, PageInspected)

    def __init__(self, start: str) -> None:
        self._start = start
        self.url = start  # On the origin that it redirects to, such as its https or www twin.
        self.languages: set[str] = set()

    def apply(self, entry: Entry) -> None:
        match entry.event:
            case PageFetched(visit=visit, response=response) if visit.url == self._start:
                self.url = origin_of(response.url) + target_of(self._start)
            case PageInspected(outline=outline):
                self.languages.add(outline.language)
