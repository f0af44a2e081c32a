"""The crawler fetches a few pages of every URL template, in sorted waves, and then what the site says about itself."""

from collections.abc import Iterator, Sequence
from functools import partial

from webmorph.actors.actor import Actor, Job, settle
from webmorph.actors.crawler.descriptions import read_descriptions
from webmorph.actors.crawler.evidence import pages_in, read_queries, read_supplied_description, read_traffic
from webmorph.actors.crawler.frontier import Crawl, next_wave
from webmorph.actors.crawler.graphql import read_schemas
from webmorph.actors.crawler.leads import Crawled
from webmorph.actors.crawler.sitemaps import read_sitemaps
from webmorph.actors.crawler.start import start
from webmorph.actors.ports import Ports
from webmorph.events.base import Entry, Event
from webmorph.events.browser import Exchange
from webmorph.events.discovery import (
    PageFailed,
    PageFetched,
    PageInspected,
    SitemapsRead,
    SiteUnreachable,
    Visit,
    WaveOpened,
)
from webmorph.events.errors import CallError, ErrorCode, Failure
from webmorph.events.harness import AskFailed, FetchDone, FetchRequested
from webmorph.events.http import Request, Response
from webmorph.events.lifecycle import EvidenceSupplied, RunStarted
from webmorph.events.outline import Outline
from webmorph.events.upkeep import RediscoveryRequested

_KEPT_FAILING = Failure(ErrorCode.RUNTIME_ERROR, "Fetching it kept failing.")


class Crawler(Actor):
    name = "crawler"

    def __init__(self) -> None:
        super().__init__()
        self._started_at = self._wave_at = 0
        self._start: Response | None = None
        self._supplied: dict[int, EvidenceSupplied] = {}  # By position.
        self._responses: dict[str, Response] = {}
        self._traffic: dict[str, tuple[Exchange, ...]] = {}  # Of the pages that were opened in a browser.
        self._sitemap: tuple[str, ...] = ()
        self._wave = WaveOpened(number=0, visits=())
        self._visits: list[Visit] = []
        self._outcomes: dict[str, Outline | Failure] = {}
        self._outcomes_at: list[int] = []
        self._asked: list[Job] = []

    def remember(self, entry: Entry) -> None:
        match entry.event:
            case RunStarted(is_upkeep=False) | RediscoveryRequested():
                self._started_at = entry.position
            case EvidenceSupplied() as evidence:
                self._supplied[entry.position] = evidence
            case SitemapsRead(sample=sample):
                self._sitemap = sample
            case WaveOpened() as wave:
                self._wave, self._wave_at, self._outcomes_at = wave, entry.position, []
                self._visits += wave.visits
            case PageFetched(visit=visit, response=response):
                self._start = self._start or response
                self._responses[visit.url] = response
            case PageFailed(visit=visit, failure=outcome) | PageInspected(visit=visit, outline=outcome):
                self._outcomes[visit.url] = outcome
                self._outcomes_at.append(entry.position)
                if isinstance(entry.event, PageInspected) and entry.event.snapshot:
                    self._traffic[visit.url] = entry.event.snapshot.traffic
            case FetchRequested(url=url):
                key, lost = f"fetch {len(self._asked) + 1} for the model", AskFailed(failure=_KEPT_FAILING)
                self._asked.append(Job(key, partial(_fetch_for_model, url), (entry.position,), otherwise=(lost,)))

    def stages(self) -> Iterator[Sequence[Job]]:
        if self.is_importing or self.is_taught or not self._started_at:
            return
        lost = SiteUnreachable(failure=Failure(ErrorCode.RUNTIME_ERROR, "Fetching the start URL kept failing."))
        has_evidence = bool(self._supplied or self.settings.openapi_urls)
        yield [Job("start", partial(start, self.settings, has_evidence), (self._started_at,), otherwise=(lost,))]
        if not self._start:
            return
        yield [Job("sitemaps", partial(read_sitemaps, self._start.url), (self._started_at,))]
        if not self._wave.visits:
            # One at a time, so that descriptions are logged in the same order on every run.
            yield from ([job] for job in self._describing(self._crawled(self._start)))
            yield [settle()]
        yield [self._fetching(visit) for visit in self._wave.visits if visit.url not in self._outcomes and visit.depth]
        if all(visit.url in self._outcomes for visit in self._wave.visits):
            yield [self._opening(self._wave.number + 1)]

    def afterwards(self) -> Sequence[Job]:
        return self._asked

    def _fetching(self, visit: Visit) -> Job:
        lost = PageFailed(visit=visit, failure=_KEPT_FAILING)
        return Job(f"fetch {visit.url}", partial(_fetch, visit), (self._wave_at,), otherwise=(lost,))

    def _opening(self, number: int) -> Job:
        known = [*(url for evidence in self._supplied.values() for url in pages_in(evidence)), *self._sitemap]
        crawl = Crawl(self.settings, self.scope, [(v, self._outcomes[v.url]) for v in self._visits], known)

        async def work(ports: Ports) -> Sequence[Event]:
            return [WaveOpened(number=number, visits=await ports.read(next_wave, crawl))]

        return Job(f"wave {number}", work, tuple(self._outcomes_at), otherwise=(WaveOpened(number=number, visits=()),))

    def _crawled(self, first: Response) -> Crawled:
        outlines = [seen for visit in self._visits if isinstance(seen := self._outcomes[visit.url], Outline)]
        fetched = {visit.url: self._responses[visit.url] for visit in self._visits if visit.url in self._responses}
        arrivals = {response.url: response for response in fetched.values()}
        return Crawled(self.settings, self.scope, first, outlines, arrivals | fetched)

    def _describing(self, crawled: Crawled) -> Iterator[Job]:
        recorded: list[Exchange] = []
        for number, (at, file) in enumerate(self._supplied.items(), start=1):
            if file.kind == "har":
                recorded += file.exchanges
                yield Job(f"file {number}", partial(read_traffic, file.name, file.exchanges, crawled), (at,))
            else:
                yield Job(f"file {number}", partial(read_supplied_description, file, crawled), (at,))
        causes, is_described = (self._wave_at,), any(file.kind == "openapi" for file in self._supplied.values())
        yield Job("descriptions", partial(read_descriptions, crawled, is_described), causes)
        if scripted := [each for visit in self._visits for each in self._traffic.get(visit.url, ())]:
            yield Job("queries", partial(read_queries, scripted, crawled), causes)
        yield Job("graphql", partial(read_schemas, crawled, [*recorded, *scripted]), causes)


async def _fetch(visit: Visit, ports: Ports) -> Sequence[Event]:
    try:
        page = await ports.web.fetch(Request(visit.url))
    except CallError as error:
        return [PageFailed(visit=visit, failure=error.failure)]
    return [PageFetched(visit=visit, response=page.response)]


async def _fetch_for_model(url: str, ports: Ports) -> Sequence[Event]:
    try:
        return [FetchDone(response=(await ports.web.fetch(Request(url))).response)]
    except CallError as error:
        return [AskFailed(failure=error.failure)]
