"""The crawler fetches a few pages of every URL template, in sorted waves."""

from collections.abc import Iterator, Sequence
from functools import partial

from webmorph.actors.actor import Actor, Job, settle
from webmorph.actors.crawler.frontier import Crawl, next_wave
from webmorph.actors.crawler.sitemaps import read_sitemaps
from webmorph.actors.ports import Ports
from webmorph.events.base import Entry, Event
from webmorph.events.discovery import (
    HostAdopted,
    PageFailed,
    PageFetched,
    PageInspected,
    SitemapsRead,
    SiteUnreachable,
    Visit,
    WaveOpened,
)
from webmorph.events.errors import CallError, ErrorCode, Failure
from webmorph.events.http import Request
from webmorph.events.lifecycle import RunStarted
from webmorph.events.outline import Outline
from webmorph.events.settings import Scope, Settings
from webmorph.events.urls import origin_of
from webmorph.projections.page.outline import is_html
from webmorph.projections.page.survey import refusal_of
from webmorph.projections.page.templates import template_of


class Crawler(Actor):
    name = "crawler"

    def __init__(self) -> None:
        super().__init__()
        self._started_at = self._wave_at = 0
        self._home = ""  # Where the start URL led.
        self._adopted: list[str] = []
        self._sitemap: tuple[str, ...] = ()
        self._wave = WaveOpened(number=0, visits=())
        self._visits: list[Visit] = []
        self._outcomes: dict[str, Outline | Failure] = {}
        self._outcomes_at: list[int] = []

    def remember(self, entry: Entry) -> None:
        match entry.event:
            case RunStarted():
                self._started_at = entry.position
            case HostAdopted(origin=origin):
                self._adopted.append(origin)
            case SitemapsRead(sample=sample):
                self._sitemap = sample
            case WaveOpened() as wave:
                self._wave, self._wave_at, self._outcomes_at = wave, entry.position, []
                self._visits += wave.visits
            case PageFetched(visit=Visit(depth=0), response=response):
                self._home = response.url
            case PageFailed(visit=visit, failure=outcome) | PageInspected(visit=visit, outline=outcome):
                self._outcomes[visit.url] = outcome
                self._outcomes_at.append(entry.position)

    def stages(self) -> Iterator[Sequence[Job]]:
        lost = SiteUnreachable(failure=Failure(ErrorCode.RUNTIME_ERROR, "Fetching the start URL kept failing."))
        yield [Job("start", partial(_start, self.settings), (self._started_at,), otherwise=(lost,))]
        if not self._home:
            return
        yield [Job("sitemaps", partial(read_sitemaps, self._home), (self._started_at,))]
        if not self._wave.visits:
            yield [settle()]
        yield [self._fetching(visit) for visit in self._wave.visits if visit.url not in self._outcomes and visit.depth]
        if all(visit.url in self._outcomes for visit in self._wave.visits):
            yield [self._opening(self._wave.number + 1)]

    def _fetching(self, visit: Visit) -> Job:
        lost = PageFailed(visit=visit, failure=Failure(ErrorCode.RUNTIME_ERROR, "Fetching it kept failing."))
        return Job(f"fetch {visit.url}", partial(_fetch, visit), (self._wave_at,), otherwise=(lost,))

    def _opening(self, number: int) -> Job:
        scope = Scope.typed_in(self.settings).including(*self._adopted)
        crawl = Crawl(self.settings, scope, [(v, self._outcomes[v.url]) for v in self._visits], self._sitemap)

        async def work(ports: Ports) -> Sequence[Event]:
            return [WaveOpened(number=number, visits=await ports.read(next_wave, crawl))]

        return Job(f"wave {number}", work, tuple(self._outcomes_at), otherwise=(WaveOpened(number=number, visits=()),))


async def _start(settings: Settings, ports: Ports) -> Sequence[Event]:
    try:
        page = await ports.web.fetch(Request(settings.url))
        refusal = await ports.read(refusal_of, page)
    except CallError as error:
        return [SiteUnreachable(failure=error.failure)]
    response = page.response
    if refusal is None and not is_html(page):
        kind = response.header("content-type").partition(";")[0] or "no HTML"
        refusal = Failure(
            ErrorCode.INPUT_INVALID, f"{response.url} is not a web page ({kind}). Start from one that is."
        )
    if refusal:
        return [SiteUnreachable(failure=refusal)]
    typed = Scope.typed_in(settings)
    twins = sorted({origin_of(url) for url in (*response.redirects, response.url) if url not in typed})
    visit = Visit(settings.url, template_of(settings.url))
    return [
        *(HostAdopted(origin=origin) for origin in twins),
        WaveOpened(number=0, visits=(visit,)),
        PageFetched(visit=visit, response=response),
    ]


async def _fetch(visit: Visit, ports: Ports) -> Sequence[Event]:
    try:
        page = await ports.web.fetch(Request(visit.url))
    except CallError as error:
        return [PageFailed(visit=visit, failure=error.failure)]
    return [PageFetched(visit=visit, response=page.response)]
