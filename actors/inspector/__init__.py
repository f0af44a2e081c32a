"""The inspector says what each page shows and offers, and tells furniture from data by comparing pages."""

from collections.abc import Iterator, Sequence
from functools import partial

from webmorph.actors.actor import Actor, Job, settle
from webmorph.actors.inspector.actions import scan_action
from webmorph.actors.inspector.choosing import SecondLooks
from webmorph.actors.inspector.items import compare_items
from webmorph.actors.inspector.pages import inspect, main_lists
from webmorph.actors.inspector.routes import entries_among
from webmorph.actors.ports import Ports
from webmorph.events.actions import ActionMissed, ActionRequested
from webmorph.events.base import Entry, Event
from webmorph.events.discovery import ItemsOpened, PageFetched, PageInspected, PagesCompared
from webmorph.events.outline import Outline
from webmorph.projections.page.addresses.parameters import place_of


class Inspector(Actor):
    name = "inspector"

    def __init__(self) -> None:
        super().__init__()
        self._unread: dict[str, Job] = {}
        self._outlines: dict[str, Outline] = {}
        self._details: dict[str, Job] = {}
        self._menu: frozenset[str] = frozenset()  # The start page's, whose entries have been followed.
        self._served: set[str] = set()  # Pages that a browser has shown to be the server's own work.
        self._second_looks = SecondLooks()
        self._scans: list[Job] = []

    def remember(self, entry: Entry) -> None:
        self._second_looks.apply(entry)
        match entry.event:
            case PageFetched(visit=visit, response=response) as fetched:
                blank = PageInspected(visit=visit, outline=Outline(response.url))
                is_served = visit.referrer in self._served and place_of(visit.referrer) == place_of(visit.url)
                work = partial(inspect, fetched, self._menu, is_served)
                self._unread[visit.url] = Job(f"read {visit.url}", work, (entry.position,), otherwise=(blank,))
            case PageInspected(visit=visit, outline=outline, snapshot=snapshot, drawn=drawn):
                self._served |= {outline.url} if snapshot and not drawn else set()
                if snapshot and not visit.depth:
                    self._menu = entries_among(snapshot.widgets)
                self._unread.pop(visit.url, None)
                self._outlines[visit.url] = outline
            case ActionRequested(action=action):
                lost = ActionMissed(reason="Looking for it kept failing; -v shows where.")
                key = f"scan {len(self._scans) + 1}, for {action.name}"
                self._scans.append(Job(key, partial(scan_action, action), (entry.position,), (lost,)))
            case ItemsOpened(kind=kind, samples=samples) as opened if samples:
                self._details[kind] = Job(f"compare {kind}", partial(compare_items, opened), (entry.position,))

    def stages(self) -> Iterator[Sequence[Job]]:
        yield [self._unread[url] for url in sorted(self._unread)]
        if self.settled("crawler"):
            yield from self._second_looks.stages(self._menu, self.settled("crawler"))
            yield [Job("compare", self._compare, (self.settled("crawler"),), otherwise=(PagesCompared(),))]
            yield [self._details[kind] for kind in sorted(self._details)]
        if self.settled("prober"):
            yield [settle()]

    def afterwards(self) -> Sequence[Job]:
        return self._scans

    async def _compare(self, _: Ports) -> Sequence[Event]:
        # A link that redirects to a page may have set a cookie that changes it, so a direct visit counts.
        visits = sorted(self._outlines.items(), key=lambda pair: (pair[0] == pair[1].url, pair[0]))
        outlines = {outline.url: outline for _, outline in visits}
        return [*main_lists(list(outlines.values())), PagesCompared()]
