"""The prober learns what each input does, by varying one at a time against a control."""

from collections.abc import Iterator, Sequence
from functools import partial

from webmorph.actors.actor import Actor, Job, settle
from webmorph.actors.ports import Ports
from webmorph.actors.prober.apis.jobs import ApiStudy
from webmorph.actors.prober.harness import HarnessJobs
from webmorph.actors.prober.items.kinds import kinds_of
from webmorph.actors.prober.items.opening import open_items
from webmorph.actors.prober.lists.scripted import study_scripted_list
from webmorph.actors.prober.lists.served import study_list
from webmorph.actors.prober.planning import plan
from webmorph.actors.prober.searches.scripted import study_search
from webmorph.actors.prober.site import CrawledPage, CrawledSite
from webmorph.actors.prober.teaching import lesson_job
from webmorph.actors.prober.translating import translation_jobs
from webmorph.events.base import Entry, Event
from webmorph.events.discovery import (
    ListFound,
    PageFetched,
    PageInspected,
    PagesCompared,
    ProbesPlanned,
    SitemapsRead,
    SourceProbed,
    Subject,
)
from webmorph.events.http import Response
from webmorph.events.outline import Listing
from webmorph.events.teaching import DemonstrationGiven


class Prober(Actor):
    name = "prober"

    def __init__(self) -> None:
        super().__init__()
        self._sitemap: tuple[str, ...] = ()
        self._responses: dict[str, Response] = {}
        self._inspected: dict[str, tuple[PageInspected, int]] = {}
        self._lists: dict[str, Listing] = {}
        self._site: CrawledSite | None = None
        self._compared_at = self._planned_at = 0
        self._subjects: tuple[Subject, ...] = ()
        self._probed: dict[str, tuple[SourceProbed, int]] = {}
        self._apis = ApiStudy()
        self._harness = HarnessJobs()
        self._lessons: list[Job] = []

    def remember(self, entry: Entry) -> None:
        self._apis.apply(entry)
        self._harness.apply(entry)
        match entry.event:
            case SitemapsRead(sample=sample):
                self._sitemap = sample
            case PageFetched(visit=visit, response=response):
                self._responses[visit.url] = response
            case PageInspected() as inspected:
                self._inspected[inspected.visit.url] = (inspected, entry.position)
            case ListFound(url=url, listing=listing):
                self._lists[url] = listing
            case PagesCompared():
                self._site, self._compared_at = self._crawled_site(), entry.position
            case DemonstrationGiven(demonstration=shown):
                self._lessons = [lesson_job(shown, self._crawled_site(), entry.position)]
            case ProbesPlanned(subjects=subjects):
                self._subjects, self._planned_at = subjects, entry.position
            case SourceProbed(subject=subject) as probed:
                self._probed[subject] = (probed, entry.position)

    def _crawled_site(self) -> CrawledSite:
        pages: dict[str, CrawledPage] = {}
        for seen, position in sorted(
            self._inspected.values(), key=lambda pair: (pair[0].visit.depth, pair[0].visit.url)
        ):
            url, snapshot = seen.outline.url, seen.snapshot
            response = snapshot.response if snapshot and seen.drawn else self._responses[seen.visit.url]
            page = CrawledPage(
                seen.visit.depth, response, seen.outline, self._lists.get(url), position, snapshot, seen.drawn
            )
            pages.setdefault(url, page)
        return CrawledSite(self.settings, self.scope, pages, self._sitemap)

    def stages(self) -> Iterator[Sequence[Job]]:
        if self.is_taught:
            yield from (self._lessons, [settle()])
        site = self._site
        if site is None:
            return
        yield [Job("plan", partial(_plan, site), (self._compared_at,))]
        yield [self._studying(subject, site) for subject in self._subjects]
        of_pages = self._studied(self._subjects)
        yield from self._apis.stages(site, of_pages, self._planned_at)
        yield [
            Job(
                f"open {kind.id}",
                partial(open_items, kind, site, self._apis.operations),
                tuple(self._probed[p.subject][1] for p in kind.probed),
            )
            for kind in kinds_of([*of_pages, *self._studied(self._apis.subjects)])
        ]
        yield translation_jobs(of_pages, site, tuple(self._probed[subject.id][1] for subject, _ in of_pages))
        yield list(self._apis.getters(site, self._probed))
        yield from self._apis.requests(site, of_pages)
        yield [settle(self.round)]

    def afterwards(self) -> Sequence[Job]:
        return self._harness.jobs

    def _studied(self, subjects: Sequence[Subject]) -> list[tuple[Subject, SourceProbed]]:
        return [(subject, self._probed[subject.id][0]) for subject in subjects if subject.id in self._probed]

    def _studying(self, subject: Subject, site: CrawledSite) -> Job:
        page = site.pages[subject.page]
        if subject.is_search:
            work = partial(study_search, subject, [other for other in self._subjects if not other.is_search], site)
        elif page.drawn or (page.snapshot and page.outline.scripted == "paging"):
            work = partial(study_scripted_list, subject, site)
        else:
            work = partial(study_list, subject, site)
        return Job(subject.id, work, (*subject.evidence, self._planned_at))


async def _plan(site: CrawledSite, ports: Ports) -> Sequence[Event]:
    return await ports.read(plan, site)
