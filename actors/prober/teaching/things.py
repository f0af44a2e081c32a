"""The study of one thing's fields and text. The tool takes its URL, or finds it by the inputs that were shown."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from webmorph.actors.prober.apis.signature import needed_by
from webmorph.actors.prober.apis.values import Way as Calls
from webmorph.actors.prober.apis.values import calls_of, with_way
from webmorph.actors.prober.experiments.lab import Lab
from webmorph.actors.prober.experiments.traffic import needs_browser
from webmorph.actors.prober.teaching import ways
from webmorph.actors.prober.teaching.lesson import Lesson, UntaughtError
from webmorph.actors.prober.teaching.lists import study_records
from webmorph.events.base import Event, Pairs
from webmorph.events.discovery import GapFound, SourceProbed, ThingProbed
from webmorph.events.errors import CallError
from webmorph.events.extractor import Detail
from webmorph.events.harness import LookupProbed
from webmorph.events.http import Page
from webmorph.events.model import Endpoint, Getter, Lookup, Reading
from webmorph.events.outline import Item
from webmorph.events.urls import has_route
from webmorph.projections.page.addresses.templates import generalise
from webmorph.projections.page.extract import extract_detail
from webmorph.projections.page.guided.pointed import kin_of, pointed_detail, proven_detail
from webmorph.projections.page.outline import outline_of
from webmorph.projections.page.refusals.nothing import NONSENSE
from webmorph.projections.page.text.keywords import telling_words

_STUDIED = 3
_UNSEEN = 2
_MOST_WORDS = 3
_NO_KIN = "No page like it was seen, so there is nothing to try the tool on. Open the thing from a list of such things."


async def study_thing(lesson: Lesson) -> list[Event]:
    if not lesson.inputs:
        return await _by_url(lesson, await kin_in(lesson))
    last = len(lesson.moves) - 1
    if lesson.opens_hit(last) and (listing := await lesson.listing_with(last)):
        found = await study_records(lesson.part(0, last), listing.records)
        assert isinstance(found[0], SourceProbed), "the source comes before its gaps"
        others = [item.url for item in found[0].items if item.url not in ("", lesson.moves[last].link)]
        return [*found, *await _by_url(lesson, others)]
    return await _by_inputs(lesson)


async def kin_in(lesson: Lesson) -> list[str]:
    """The URLs of other things like the one that the lesson ends on."""
    opened = next((at for at, move in reversed(list(enumerate(lesson.moves))) if move.link), None)
    if opened is not None and (listing := await lesson.listing_with(opened)):
        return [item.url for item in listing.items if item.url not in ("", lesson.moves[opened].link)]
    return await lesson.lab.ports.read(kin_of, lesson.arrival, [scene.page for scene in lesson.scenes])


async def _by_url(lesson: Lesson, others: Sequence[str]) -> list[Event]:
    if not others:
        raise UntaughtError(_NO_KIN)
    urls, read = [lesson.arrival, *others[: _STUDIED - 1]], lesson.lab.ports.read
    unseen = tuple(Item("", url) for url in others[_STUDIED - 1 :][-_UNSEEN:])
    accepts = await read(generalise, [lesson.arrival, *others])
    failure = ""
    for drawn in (True,) if has_route(lesson.arrival) else (False, True):
        lab = lesson.lab.at(Endpoint(lesson.arrival, drawn=drawn))
        pages = [page for url in urls if (page := await lab.open("a thing", url)) and page.response.ok]
        try:
            detail = await _detail(lesson, lab, pages, None)
        except CallError as error:
            failure = error.failure.message
            continue
        studied = [Item((await read(extract_detail, page, detail))["title"], page.response.url) for page in pages]
        lookup = Lookup(accepts, Reading(detail, drawn), tuple(studied), unseen)
        return [LookupProbed(subject=lab.subject.id, lookup=lookup, observations=lab.observations)]
    raise UntaughtError(failure)


async def _by_inputs(lesson: Lesson) -> list[Event]:
    address, posted = ways.by_address(lesson), await ways.by_posted_form(lesson)
    plain = [address] if address and not has_route(address.endpoint.url) else []
    plain += [posted] if posted and lesson.site.settings.post_search else []
    outlines = [await lesson.lab.ports.read(outline_of, scene.page) for scene in lesson.scenes[1:-1]]
    words = telling_words(item.title for each in outlines for listing in each.listings for item in listing.items)
    failure = ""
    for way in (*plain, *ways.in_browser(lesson)):
        lab = lesson.lab.at(way.endpoint)
        try:
            getter = await _getter(lesson, lab, way, words[:_MOST_WORDS])
        except CallError as error:
            failure = error.failure.message
            continue
        name = lab.subject.id
        probed = ThingProbed(subject=name, operation=name, getter=getter, observations=lab.observations)
        return [probed, GapFound(gap=needs_browser(name, ()))] if way.endpoint.drawn else [probed]
    raise UntaughtError(failure)


async def _getter(lesson: Lesson, lab: Lab, way: ways.Way, words: Sequence[str]) -> Getter:
    operation = way.operation(lesson, words, is_list=False)
    answered: dict[Pairs, Page] = {}
    for call in calls_of(operation):
        page = await lab.ask(", ".join(value for _, value in call), call)
        if page and page.response.ok and len(answered) < 2 and await _has_them(lesson, page):
            answered[call] = page
    typed = [each.key for each in needed_by(operation) if each.spelling and each.type == "string"]
    lab.base = calls_of(operation)[0]
    missing = await lab.ask("a nonsense value", ((typed[0], NONSENSE),)) if typed else None
    detail = await _detail(lesson, lab, list(answered.values()), missing)
    parameters = with_way(operation, Calls(list(answered))).parameters
    return Getter(way.endpoint, tuple(replace(each, tried=each.examples) for each in parameters), detail)


async def _has_them(lesson: Lesson, page: Page) -> bool:
    with suppress(CallError):
        return bool(await lesson.lab.ports.read(pointed_detail, [page], None, lesson.shown.text, lesson.shown.fields))
    return False


async def _detail(lesson: Lesson, lab: Lab, pages: Sequence[Page], missing: Page | None) -> Detail:
    """Raises `CallError` unless the first page reads as the one that was shown, and another reads otherwise."""
    shown, read = lesson.shown, lab.ports.read
    # Steps open the first hit, which need not be the one that the person did.
    is_another = lab.endpoint.actions and any(map(lesson.opens_hit, range(len(lesson.moves))))
    model = pages[0] if pages and is_another else lesson.scenes[-1].page
    return await read(proven_detail, model, pages, missing, shown.text, shown.fields)
