"""The inspector says what each page shows and offers, and tells furniture from data by comparing pages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from webmorph.actors.actor import Actor, Job, settle
from webmorph.actors.ports import Ports
from webmorph.events.base import Entry, Event
from webmorph.events.discovery import (
    DetailFound,
    GapFound,
    ItemsOpened,
    ListFound,
    PageFetched,
    PageInspected,
    PagesCompared,
)
from webmorph.events.errors import CallError
from webmorph.events.model import Gap
from webmorph.events.outline import Item, Listing, Outline
from webmorph.projections.page.detail import learn_detail
from webmorph.projections.page.outline import outline_of
from webmorph.projections.page.records import item_of

_MAIN_SHARE = 0.3


class Inspector(Actor):
    name = "inspector"

    def __init__(self) -> None:
        super().__init__()
        self._unread: dict[str, Job] = {}
        self._outlines: dict[str, Outline] = {}
        self._details: dict[str, Job] = {}

    def remember(self, entry: Entry) -> None:
        match entry.event:
            case PageFetched(visit=visit, response=response) as fetched:
                blank = PageInspected(visit=visit, outline=Outline(response.url))
                job = Job(f"read {visit.url}", partial(_inspect, fetched), (entry.position,), otherwise=(blank,))
                self._unread[visit.url] = job
            case PageInspected(visit=visit, outline=outline):
                del self._unread[visit.url]
                self._outlines[visit.url] = outline
            case ItemsOpened(kind=kind, samples=samples) as opened if samples:
                self._details[kind] = Job(f"compare {kind}", partial(_compare_items, opened), (entry.position,))

    def stages(self) -> Iterator[Sequence[Job]]:
        yield [self._unread[url] for url in sorted(self._unread)]
        if "crawler" in self.settled:
            yield [Job("compare", self._compare, (self.settled["crawler"],), otherwise=(PagesCompared(),))]
            yield [self._details[kind] for kind in sorted(self._details)]
        if "prober" in self.settled:
            yield [settle()]

    async def _compare(self, _: Ports) -> Sequence[Event]:
        outlines = {outline.url: outline for _, outline in sorted(self._outlines.items())}
        return [*main_lists(list(outlines.values())), PagesCompared()]


async def _inspect(fetched: PageFetched, ports: Ports) -> Sequence[Event]:
    visit, response = fetched.visit, fetched.response
    try:
        outline = await ports.read(outline_of, await ports.archive.load(response))
    except CallError as error:
        gap = Gap("failed", response.url, error.failure.message)
        return [PageInspected(visit=visit, outline=Outline(response.url)), GapFound(gap=gap)]
    return [PageInspected(visit=visit, outline=outline if response.ok else Outline(response.url, wall=outline.wall))]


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


async def _compare_items(opened: ItemsOpened, ports: Ports) -> Sequence[Event]:
    pages = [await ports.archive.load(sample.response) for sample in opened.samples]
    rows = [sample.row for sample in opened.samples]
    missing = await ports.archive.load(opened.missing) if opened.missing else None
    detail = await ports.read(learn_detail, pages, rows, missing) if len(pages) > 1 else None
    if detail is None:
        reason = "These pages share no layout with a title and something more, so there is no tool to read one."
        return [GapFound(gap=Gap("unproven", opened.accepts.templates[0], reason))]
    return [DetailFound(kind=opened.kind, detail=detail, studied=tuple(map(item_of, rows)))]
