"""The study of rows that a person pointed at, by the cheapest way that gives the same ones."""

from collections.abc import AsyncGenerator, Mapping, Sequence
from contextlib import aclosing
from typing import NamedTuple

from msgspec.structs import replace

from webmorph.actors.prober.apis.signature import needed_by, search_parameter
from webmorph.actors.prober.apis.studies import probe_operation
from webmorph.actors.prober.apis.values import calls_of
from webmorph.actors.prober.experiments.lab import Lab, links_in
from webmorph.actors.prober.experiments.traffic import ask_alone, find_records, needs_browser
from webmorph.actors.prober.searches.paging import ask_for_more, paged_in_browser, paged_over_http, richest_word
from webmorph.actors.prober.teaching import ways
from webmorph.actors.prober.teaching.lesson import Lesson, UntaughtError
from webmorph.actors.prober.teaching.ways import Way
from webmorph.events.base import Event
from webmorph.events.discovery import GapFound, SourceProbed, SubjectDismissed
from webmorph.events.errors import CallError
from webmorph.events.extractor import Records
from webmorph.events.model import Gap
from webmorph.events.outline import Listing
from webmorph.events.teaching import QUERY
from webmorph.events.urls import has_route
from webmorph.projections.page.guided.extractors import proposed_records
from webmorph.projections.page.lists.survey import survey
from webmorph.projections.page.lists.turning import learn_turning
from webmorph.projections.page.media import is_html
from webmorph.projections.page.outline import outline_of
from webmorph.projections.page.refusals.nothing import NONSENSE
from webmorph.projections.page.text.keywords import telling_words

_MOST_WORDS = 4
_POSTS = "Its form is sent by POST, so it needs a browser. If it only reads, add --post-search."


class _Lead(NamedTuple):
    way: Way
    records: Records


async def study_rows(lesson: Lesson, selector: str) -> list[Event]:
    try:
        records = await lesson.lab.ports.read(proposed_records, lesson.scenes[-1].page, selector, (), {})
    except CallError as error:
        raise UntaughtError(
            f"When the steps were repeated, {lesson.arrival} had no such rows with a title and one more value. "
            f"They were {selector!r}."
        ) from error
    return await study_records(lesson, records)


async def study_records(lesson: Lesson, records: Records) -> list[Event]:
    """The source first, and then its gaps."""
    rows = (await lesson.lab.ports.read(survey, lesson.scenes[-1].page, records)).rows
    study = _Study(lesson, records, links_in(rows))
    reason = "No address or step leads there."
    async with aclosing(study.leads()) as leads:
        async for lead in leads:
            outcome = await study.probe(lead)
            if isinstance(outcome, SourceProbed):
                return [outcome, *(GapFound(gap=gap) for gap in study.gaps_of(outcome))]
            reason = outcome.reason
    raise UntaughtError(reason)


class _Study:
    def __init__(self, lesson: Lesson, records: Records, links: Mapping[str, str]) -> None:
        self._lesson, self._records, self._links = lesson, records, links
        self._obstacles: list[Gap] = []

    async def leads(self) -> AsyncGenerator[_Lead, None]:
        lesson, records = self._lesson, self._records
        address = ways.by_address(lesson)
        if address and not has_route(address.endpoint.url) and await self._shows_them(address):
            yield _Lead(address, records)
        if lifted := await self._lifted():
            yield lifted
        if posted := await ways.by_posted_form(lesson):
            if not lesson.site.settings.post_search:
                self._obstacles.append(Gap("post_search", lesson.shown.name, _POSTS))
            elif await self._shows_them(posted):
                yield _Lead(posted, records)
        for way in ways.in_browser(lesson):
            if way.endpoint.actions or await self._shows_them(way):
                yield _Lead(way, records)

    async def _shows_them(self, way: Way) -> bool:
        """A step that leaves no trace in the address may have changed the rows, and so may have paging."""
        seen = await self._lesson.lab.at(way.endpoint).see("as it was shown", way.values(self._lesson), self._records)
        titles = {row["title"] for row in seen.survey.rows} if seen else set()
        pages = [
            await self._lesson.lab.look(scene.page, self._records)
            for scene in self._lesson.scenes[self._before_paging :]
        ]
        return bool(titles) and any(
            _agree(titles, {row["title"] for row in each.survey.rows}) for each in pages if each
        )

    @property
    def _before_paging(self) -> int:
        """The first scene that was at the last page's address, but for its page number."""
        lesson = self._lesson
        parts = ((at, ways.by_address(lesson.part(0, at))) for at in range(len(lesson.moves)))
        last = ways.by_address(lesson)
        turned = (at for at, way in parts if way and way == last and lesson.url_after(at) != lesson.arrival)
        return next(turned, len(lesson.moves))

    async def _lifted(self) -> _Lead | None:
        """The latest request of a script that has these rows and every input."""
        lesson, last = self._lesson, self._lesson.scenes[-1]
        for scene in reversed(lesson.scenes):
            carrying = [(request, page) for request, page in scene.traffic if ways.by_request(request, lesson)]
            found = await find_records(lesson.lab, last._replace(traffic=carrying), self._links)
            if found is None or (way := ways.by_request(found.request, lesson)) is None:
                continue
            lab = lesson.lab.at(way.endpoint)
            seen = await ask_alone(lab, found, way.values(lesson), lesson.site)
            if seen is None or isinstance(seen, Gap):
                self._obstacles += filter(None, [seen])
                return None
            turning = await lab.ports.read(learn_turning, found.request, found.page, None, 0)
            return _Lead(way._replace(endpoint=lab.endpoint), replace(found.records, turning=turning))
        return None

    async def probe(self, lead: _Lead) -> SourceProbed | SubjectDismissed:
        lesson, (way, records) = self._lesson, lead
        operation = way.operation(lesson, telling_words(self._links)[:_MOST_WORDS], is_list=True)
        lab = lesson.lab.at(way.endpoint)
        lab.base = calls_of(operation)[0]
        query, needed = search_parameter(operation), needed_by(operation)
        if not query and (typed := next((each for each in needed if each.spelling and each.type == "string"), None)):
            blank = await lab.see("a nonsense value", ((typed.key, NONSENSE),), records)
            lab.empty += [blank.page] if blank and blank.page.response.ok and not blank.survey.rows else []
        probed = await probe_operation(lab, operation, Listing.of(records), self._links, insists=True)
        if isinstance(probed, SubjectDismissed):
            return probed
        if needed and not query and len(probed.source.parameters[0].examples) < 2:
            names = " and ".join(each.name for each in needed)
            return lab.dismiss(f"No other value of {names} that was tried gave other rows. Give one that does.")
        return await self._with_more(probed, lab) if query and not probed.source.paged else probed

    async def _with_more(self, probed: SourceProbed, lab: Lab) -> SourceProbed:
        """A script may bring a search's later hits, by a button or as the page is scrolled."""
        fullest = max(lab.full, key=lambda seen: len(seen.survey.rows))
        is_served = lab.is_plain and is_html(fullest.page)
        if is_served and (await lab.ports.read(outline_of, fullest.page)).scripted != "paging":
            return probed
        way = list(ways.in_browser(self._lesson))[0 if not lab.endpoint.actions else -1]
        page_lab = lab if lab.endpoint.drawn else lab.at(way.endpoint)
        if not lab.endpoint.drawn:
            page_lab.base = tuple(pair for pair in way.values(self._lesson) if pair[0] in self._needed_keys(way))
        more = await ask_for_more(page_lab, way.keys[QUERY], await richest_word(lab, probed))
        if lab.endpoint.drawn:
            return await paged_in_browser(probed, more, lab)
        return await paged_over_http(probed, more, lab, set(await more.added(page_lab, self._records)))

    def _needed_keys(self, way: Way) -> Sequence[str]:
        return [each.key for each in needed_by(way.operation(self._lesson, (), is_list=True))]

    def gaps_of(self, probed: SourceProbed) -> list[Gap]:
        name, source = self._lesson.shown.name, probed.source
        idle = [each.name for each in source.parameters if each.role not in ("search", "filter", "sort")]
        gaps = [
            Gap("unproven", f"{each} of {name}", "No value of it changed the rows, so it is no input.") for each in idle
        ]
        return [*gaps, needs_browser(name, self._obstacles)] if source.endpoint.drawn else gaps


def _agree(ours: set[str], shown: set[str]) -> bool:
    """The page may have drawn more since, and a lively site gains and loses a few."""
    return len(ours & shown) >= 0.8 * len(ours)
