"""A thing's page for programs: as JSON, or its text as Markdown."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from webmorph.actors.common.credentials import fetch_unlocking
from webmorph.actors.ports import Ports
from webmorph.actors.prober.apis.signature import names_one_thing, needed_by
from webmorph.actors.prober.apis.values import alignment
from webmorph.actors.prober.site import CrawledSite
from webmorph.events.api import Operation
from webmorph.events.discovery import Sample, Twin
from webmorph.events.errors import CallError
from webmorph.events.extractor import Data
from webmorph.events.http import Page, Request
from webmorph.events.model import Part
from webmorph.events.outline import Pointer
from webmorph.events.program import UrlRule
from webmorph.events.urls import has_route, segments_of, stem_of, with_query
from webmorph.events.wire import is_place
from webmorph.projections.page.addresses.templates import key_in, twin_of, with_opening
from webmorph.projections.page.data.things import shape_text, shape_thing
from webmorph.projections.page.media import is_html
from webmorph.projections.page.outline import outline_of

_AS_EITHER = (("accept", "application/json, text/markdown;q=0.9"),)
_MOST_TRIES = 4


class _Guess(NamedTuple):
    part: Part  # Without its data yet.
    operation: str = ""
    within: str = ""


class TwinFinder:
    def __init__(self, site: CrawledSite, operations: Sequence[Operation], rule: UrlRule, ports: Ports) -> None:
        self._site, self._operations, self._rule, self._ports = site, operations, rule, ports

    async def find(self, samples: Sequence[Sample], pages: Sequence[Page]) -> Twin | None:
        """One that has the right title for every sample. `pages` are the samples' own."""
        if not is_html(pages[0]):
            return await self._twin(_Guess(Part("", Data())), pages, samples)
        pointers = (await self._ports.read(outline_of, pages[0])).pointers
        for guess in islice(self._guesses(samples[0].row["url"], pointers), _MOST_TRIES):
            with suppress(CallError):
                guess, page = await self._first_answer(guess, samples[0])
                if await self._twin(guess, [page], samples[:1]):
                    others = [await self._ports.web.fetch(self._request(guess.part, each)) for each in samples[1:]]
                    if twin := await self._twin(guess, [page, *others], samples):
                        return twin
        return None

    async def _first_answer(self, guess: _Guess, sample: Sample) -> tuple[_Guess, Page]:
        request, page = await fetch_unlocking(self._request(guess.part, sample), self._site.settings, self._ports)
        return guess._replace(part=replace(guess.part, credential=request.credential)), page

    def _request(self, part: Part, sample: Sample) -> Request:
        url = twin_of(sample.row["url"], self._rule, part.url)
        return Request(url, headers=part.headers, credential=part.credential)

    async def _twin(self, guess: _Guess, pages: Sequence[Page], samples: Sequence[Sample]) -> Twin | None:
        if not all(page.response.ok and not is_html(page) for page in pages):
            return None
        titles, read = [sample.row["title"] for sample in samples], self._ports.read
        data = await read(shape_thing, pages, titles, guess.within) or await read(shape_text, pages, titles)
        if data is None:
            return None
        # The URL that the caller gave stands.
        data = replace(data, fields=tuple(field for field in data.fields if field.name != "url"))
        return Twin(replace(guess.part, data=data), tuple(page.response for page in pages), guess.operation)

    def _guesses(self, url: str, pointers: Sequence[Pointer]) -> Iterator[_Guess]:
        yield from islice(self._described(url), 2)
        for pointer in pointers:
            if pointer.kind in ("json", "markdown") and (template := self._template(url, pointer.url)):
                yield _Guess(Part(template, Data(), _AS_EITHER))
        if has_route(url):
            return
        yield _Guess(Part("", Data(), _AS_EITHER))
        if any(each.origin == "llms" for each in self._operations):  # Its convention for a page's Markdown.
            ending = url.removeprefix(stem_of(url))
            endings = ["/index.md", ".md"] if ending == "/" else dict.fromkeys([f"{ending}.md", ".md"])
            yield from (_Guess(Part(f"{{page}}{each}", Data())) for each in endings if "?" not in each)

    def _described(self, url: str) -> Iterator[_Guess]:
        """Operations whose every place can be filled from the page's URL. Paths that end alike are first."""
        reads = [each for each in self._operations if names_one_thing(each) and each.endpoint.method == "GET"]
        usable = [each for each in reads if all(is_place(p.key) for p in needed_by(each)) and not each.endpoint.drawn]
        aligned = [(each, places) for each in usable if (places := alignment(each, url))]
        single = [
            (each, dict[str, int]()) for each in usable if len(needed_by(each)) == 1 and len(usable) <= _MOST_TRIES
        ]
        for operation, places in (*aligned, *single) if len(self._rule.templates) == 1 else ():
            endpoint = operation.endpoint
            template = with_query(endpoint.url, endpoint.constants)
            for parameter in needed_by(operation):
                is_last = places.get(parameter.key, 0) in (0, len(segments_of(url))) and key_in(url, self._rule)
                template = template.replace(parameter.key, "{}" if is_last else f"{{{places.get(parameter.key)}}}")
            yield _Guess(Part(template, Data(), endpoint.headers), operation.id, operation.answer)

    def _template(self, url: str, twin: str) -> str | None:
        if twin.startswith(stem_of(url)) and "?" not in url:
            return f"{{page}}{twin.removeprefix(stem_of(url))}"
        # Any other part of the URL that varies would be lost.
        has_one_name = len(self._rule.templates) == 1 and self._rule.templates[0].count("{") == 1
        return with_opening(twin, key_in(url, self._rule) or "") if has_one_name and twin in self._site.scope else None
