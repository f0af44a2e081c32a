"""Fitting a program's extractors to today's pages, so that they give a broken tool's fields."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from webmorph.actors.common.outages import suppress_unless_outage
from webmorph.actors.ports import Fetched, Ports
from webmorph.events.base import Json
from webmorph.events.browser import Wait
from webmorph.events.extractor import Data, Detail, Extractor, Field, Records, Tokens
from webmorph.events.program import Browse, Extract, Program, Route, Step
from webmorph.events.tool import Tool
from webmorph.projections.page.relearning.lists import refitted, refound
from webmorph.projections.page.relearning.matching import Lesson
from webmorph.projections.page.relearning.things import refitted_data, refitted_detail, refound_detail


class UnfitError(Exception):
    """This way gives no tool that keeps the contract. The text says why."""


class Question(NamedTuple):
    arguments: Json
    known: Sequence[Json]  # The records that it gave before.
    is_void: bool = False  # It asks for what does not exist.


class Answer(NamedTuple):
    question: Question
    fetched: Fetched


def routes_in(program: Program) -> list[Route]:
    return [*program.routes, *(route for each in program.translations for route in each.routes)]


def fields_in(routes: Sequence[Route]) -> list[Field]:
    steps = (step for route in routes for step in route.steps if isinstance(step, Extract) and not step.optional)
    readers = (step.extractor for step in steps if isinstance(step.extractor, Records | Detail | Data))
    firsts: dict[str, Field] = {}
    for field in (field for reader in readers for field in reader.fields):
        firsts.setdefault(field.name, field)
    return list(firsts.values())


async def ask(tool: Tool, questions: Sequence[Question], ports: Ports) -> list[Answer]:
    """Less the questions that get no page."""
    answers = []
    for question in questions:
        with suppress_unless_outage():
            fetched = await ports.tools.fetch(tool, question.arguments)
            if question.is_void or list(fetched.pages.values())[-1].response.ok:
                answers.append(Answer(question, fetched))
    return answers


class Refitting:
    """Of the routes of one draft. The extractors of `fresh` ones were learnt today, and only need our fields' names."""

    def __init__(self, broken: Tool, answers: Sequence[Answer], fresh: Sequence[Route], ports: Ports) -> None:
        self._broken, self._answers, self._fresh, self._read = broken, answers, fresh, ports.read

    async def program(self, program: Program) -> Program:
        routes = [await self._route(route) for route in program.routes]
        translations = [
            replace(each, routes=tuple([await self._route(route) for route in each.routes]))
            for each in program.translations
        ]
        return replace(program, routes=tuple(routes), translations=tuple(translations))

    async def _route(self, route: Route) -> Route:
        answers = [answer for answer in self._answers if answer.fetched.route == route]
        if all(answer.question.is_void for answer in answers):
            raise UnfitError(f"Its request{f' for `{route.when}`' * bool(route.when)} no longer gets a page.")
        ours = routes_in(self._broken.program)
        wanted = fields_in([each for each in ours if each.when == route.when] or ours)
        steps: list[Step] = []
        for step in route.steps:
            if isinstance(step, Extract) and not isinstance(step.extractor, Tokens):
                done = {field.name for field in fields_in([replace(route, steps=tuple(steps))])}
                left = wanted[:1] if step.optional else [field for field in wanted if field.name not in done]
                step = replace(step, extractor=await self._extractor(step, left, answers, route in self._fresh))
            steps.append(step)
        return replace(route, steps=tuple(_awaiting_records(steps)))

    async def _extractor(
        self, step: Extract, wanted: Sequence[Field], answers: Sequence[Answer], is_fresh: bool
    ) -> Extractor:
        pages = [(question, fetched.pages[step.page]) for question, fetched in answers]
        lessons = [
            Lesson(page, question.known) for question, page in pages if page.response.ok and not question.is_void
        ]
        voids = [page for question, page in pages if question.is_void]
        found: Records | Detail | None
        match step.extractor:
            case Records() as records:
                found = records if is_fresh else await self._read(refound, records, lessons, voids)
                known = [record for answer in self._answers for record in answer.question.known]
                found = found and await self._read(refitted, found, wanted, [each.page for each in lessons], known)
            case Detail() as detail if lessons:
                found = (
                    detail if is_fresh else await self._read(refound_detail, detail, lessons, next(iter(voids), None))
                )
                found = found and await self._read(refitted_detail, found, wanted, lessons)
            case Data() as data if lessons:
                return await self._read(refitted_data, data, wanted, lessons)
            case _:
                return step.extractor
        if found is None or [field.name for field in found.fields[:1]] != ["title"]:
            raise UnfitError("Its known values are not in today's pages.")
        return found


def _awaiting_records(steps: Sequence[Step]) -> Iterator[Step]:
    """A browser that waited for the old markup would give the page all its time, on every call."""
    last = steps[-1]
    records = last.extractor if isinstance(last, Extract) and isinstance(last.extractor, Records) else None
    for step in steps:
        if records and isinstance(step, Browse):
            wait = Wait(records.selector, records.nothing.phrases)
            yield replace(step, actions=tuple(wait if isinstance(each, Wait) else each for each in step.actions))
        else:
            yield step
