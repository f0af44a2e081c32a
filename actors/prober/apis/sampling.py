"""A first call of an operation, to see what it gives."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from webmorph.actors.ports import Ports
from webmorph.actors.prober.apis.shown import Shown
from webmorph.actors.prober.apis.signature import (
    identifies,
    needed_by,
    nouns_of,
    only_searches,
    query_of,
    with_parameter,
)
from webmorph.actors.prober.apis.values import Known, Way, calls_of, ways_to_call, with_way
from webmorph.actors.prober.lab import Lab
from webmorph.events.api import Operation
from webmorph.events.base import Json, Pairs
from webmorph.events.discovery import Subject
from webmorph.events.extractor import Records, Turning
from webmorph.events.http import Page
from webmorph.events.settings import Settings
from webmorph.events.wire import is_place
from webmorph.projections.page.data import values_in
from webmorph.projections.page.data_paging import counts_more, paging_in, speaks_of_more
from webmorph.projections.page.data_values import read_json_rows
from webmorph.projections.page.keywords import common_word, telling_words
from webmorph.projections.page.parameters import sizes_pages
from webmorph.projections.page.shaping import is_one_thing, shape_records, shape_thing
from webmorph.projections.page.turning import following

_MOST_WAYS = 2
_MOST_WORDS = 5
_ROUND = 5  # Pages mostly hold a multiple of this many records.


class Sample(NamedTuple):
    operation: Operation  # With the values that worked as its examples.
    records: Records | None = None  # None if it gives one thing.
    rows: Sequence[Json] = ()
    is_whole: bool = False  # It seems to have no other records.

    @property
    def known(self) -> Known:
        return Known(self.rows, self.operation, calls_of(self.operation)[0], self.is_whole)


def lab_for(operation: Operation, ports: Ports) -> Lab:
    return Lab(Subject(operation.id, operation.endpoint.url, operation.endpoint), ports)


async def ask_with_key(lab: Lab, question: str, values: Pairs, operation: Operation, settings: Settings) -> Page | None:
    """A credential is sent only if the site wants one. The lab's endpoint then names it."""
    page = await lab.ask(question, values)
    name = settings.credential_for(lab.endpoint.url)
    if page and name and not lab.endpoint.credential and wants_key(page, operation):
        lab.endpoint = replace(lab.endpoint, credential=name)
        page = await lab.ask(f"{question}, with the credential", values)
    return page


def wants_key(page: Page, operation: Operation) -> bool:
    return page.response.status == 401 or (page.response.status == 403 and bool(operation.key_header))


class Sampler:
    """Remembers the lists that it has seen, whose records fill the parameters of later operations."""

    def __init__(self, shown: Shown, ports: Ports) -> None:
        self._shown, self._ports = shown, ports
        self.samples: list[Sample] = []
        self.locked: list[Operation] = []  # For want of a credential that works.
        self.reason = ""  # Why the latest gave no sample.

    @property
    def lists(self) -> list[Known]:
        return [*(sample.known for sample in self.samples if sample.rows), *self._shown.lists]

    def ways(self, operation: Operation) -> list[Way]:
        return list(islice(ways_to_call(operation, self.lists, self._shown.urls), _MOST_WAYS))

    def words_for(self, operation: Operation, rows: Sequence[Json] = ()) -> tuple[str, ...]:
        nouns, query = set(nouns_of(operation)), query_of(operation)
        kin = (each.rows for each in self.samples if each.rows and nouns & set(nouns_of(each.operation)))
        others = (row for each in self.samples for row in each.rows)
        own = telling_words(row["title"] for row in rows or next(kin, ()))
        given = query.examples[:2] if query else ()
        rest = [*self._shown.words[:3], *telling_words(row["title"] for row in others)]
        return tuple(dict.fromkeys([*given, *own[:_MOST_WORDS], *rest]))[:_MOST_WORDS]

    async def sample(self, operation: Operation) -> Sample | None:
        names = ", ".join(each.name for each in needed_by(operation))
        self.reason = f"No value is known for {names}."
        for filled in self._fillings(operation):
            if sample := await self._try(filled):
                self.samples.append(sample)
                return sample
            if self.locked[-1:] == [filled]:
                break
        return None

    def _fillings(self, operation: Operation) -> Iterator[Operation]:
        yield from (with_way(operation, way) for way in self.ways(operation))
        match needed_by(operation):
            case [text] if text.type == "string" and not (text.options or identifies(text) or query_of(operation)):
                if not is_place(text.key):  # Whatever it is called, it may take words.
                    yield with_parameter(operation, replace(text, role="search", required=True))

    async def _try(self, operation: Operation) -> Sample | None:
        lab, query = lab_for(operation, self._ports), query_of(operation)
        lab.base = calls_of(operation)[0]
        words = self.words_for(operation) if only_searches(operation) else ("",)
        self.reason = "The site has no words to search for."
        for word in words:
            values = ((query.key, word),) if query and word else ()
            page = await ask_with_key(lab, "a first call", values, operation, self._shown.site.settings)
            if page is None or page.response.status not in (200, 404 if word else 200):
                self.reason = f"It answered with status {page.response.status}." if page else str(lab.error)
                self.locked += [operation] if page and wants_key(page, operation) else []
                return None
            self.reason = "Its answer holds no records."
            if sample := await self._shape(replace(operation, endpoint=lab.endpoint), page, lab):
                return sample
        return None

    async def _shape(self, operation: Operation, page: Page, lab: Lab) -> Sample | None:
        read, within, query = self._ports.read, operation.answer, query_of(operation)
        may_be_one = operation.syntax == "json" and not only_searches(operation)
        records = await read(shape_records, page, operation.syntax, self._shown.links, within)
        if may_be_one and (records is None or await read(is_one_thing, page, records, within)):
            data = await read(shape_thing, [page], (), within)
            return Sample(operation) if data else None
        rows = await read(read_json_rows, records, page) if records else None
        if not records or not rows:
            return None
        if query and only_searches(operation) and (word := common_word(rows, ())):
            # Only an answer with many hits shows how it pages.
            broad = await lab.ask(f"the common word {word}", ((query.key, word),))
            more = await read(read_json_rows, records, broad) if broad else None
            page, rows = (broad, more) if broad and more and len(more) > len(rows) else (page, rows)
        turning = await self._turning(operation, page, records)
        if turning and turning.by == "page" and not operation.turning:
            turning = replace(turning, first=await self._first_number(turning, page, records, lab))
        operation = replace(operation, page_size=_page_size(operation, len(rows)))
        is_whole = not await read(following, page, replace(records, turning=turning), len(rows))
        is_short = turning and turning.by in ("page", "offset") and len(rows) % _ROUND
        is_whole = (is_whole or bool(is_short)) and not await read(counts_more, page, records)
        return Sample(operation, replace(records, turning=turning), rows, is_whole)

    async def _turning(self, operation: Operation, page: Page, records: Records) -> Turning | None:
        read = self._ports.read
        turning = operation.turning or await read(paging_in, page, records, operation.parameters)
        if operation.endpoint.drawn:
            return replace(turning, carried=True) if turning and turning.key else None
        if turning or operation.endpoint.method != "GET" or await read(speaks_of_more, page, records):
            return turning
        return Turning("header")  # A list that fits on one page today may say so there later.

    async def _first_number(self, turning: Turning, page: Page, records: Records, lab: Lab) -> int:
        """Counting from 1 where the site counts from 0 would skip a page."""
        if not turning.first:
            return 0
        control = await lab.look(page, records)
        seen = await lab.see("page 1", (*lab.values_behind(page), (turning.key, "1")), records)
        return int(not (seen and control and seen.page.response.ok and seen.survey.keys != control.survey.keys))


def _page_size(operation: Operation, count: int) -> int:
    """Where a limit has no stated default, a round number of records is taken for it."""
    said = [(each.name, each.default) for each in operation.parameters]
    said += [(key.rpartition("/")[2], value) for key, value in values_in(operation.endpoint.request)]
    sizes = [value for name, value in (*operation.endpoint.constants, *said) if sizes_pages(name) or name == "first"]
    guess = count if sizes and count % _ROUND == 0 else 0
    return next((int(size) for size in sizes if re.fullmatch(r"[1-9]\d{0,5}", size, re.ASCII)), guess)
