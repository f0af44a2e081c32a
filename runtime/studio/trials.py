"""Calling a tool for a person, who sees each page beside what was read from it."""

from collections.abc import Awaitable, Callable
from typing import TypeVar, TypeVarTuple

import trio

from webmorph.actors.ports import Reader
from webmorph.events.base import Entry, Json
from webmorph.events.errors import CallError
from webmorph.events.extractor import AnyPage, Data, Detail, Records
from webmorph.events.http import Page
from webmorph.events.lifecycle import ErrandFailed, ErrandRun, RequestAnswered, RequestFailed
from webmorph.events.tool import Tool
from webmorph.runtime.calls.toolbox import open_toolbox
from webmorph.runtime.interpreter import Interpreter
from webmorph.runtime.log.portable import History
from webmorph.runtime.operator.operations import progress_of
from webmorph.runtime.policy import Policy
from webmorph.runtime.runs.playback import Recording
from webmorph.runtime.studio.exhibits import Reading, exhibit
from webmorph.runtime.studio.state import Site, Studio

_MOST_PAGES = 6

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


class _Witness:
    """A `Reader` that notes each page to which an extractor is applied."""

    def __init__(self, read: Reader) -> None:
        self._read = read
        self.seen: dict[tuple[Page, Reading], None] = {}  # An ordered set.

    async def __call__(self, function: Callable[[*_Arguments], _Result], /, *arguments: *_Arguments) -> _Result:
        given: tuple[object, ...] = arguments
        match given:
            case (Page() as page, Records() | Detail() | Data() | AnyPage() as reading, *_):
                self.seen[page, reading] = None
        return await self._read(function, *arguments)


async def try_live(site: Site, tool: Tool, arguments: Json) -> Json:
    """As `webmorph call` does it. Nobody can confirm an action here, so one is refused."""
    studio, witness = site.studio, _Witness(site.studio.read)
    async with open_toolbox(site.log, credentials=studio.store.credentials, read=studio.read, witness=witness) as tools:
        started = trio.current_time()
        outcome = await _outcome(tools.call(tool, arguments))
        seconds = trio.current_time() - started
    return outcome | {"arguments": arguments, "seconds": seconds, "pages": await _pages(studio, witness, outcome)}


async def try_recorded(site: Site, tool: Tool, judged: Entry) -> Json | None:
    """The tool's first example, on the pages that this verdict was given on. None if they lack it."""

    def recording() -> Recording:
        exchanges = site.log.read(run=judged.run, types=(RequestAnswered, RequestFailed, ErrandRun, ErrandFailed))
        history = History([entry for entry in exchanges if entry.actor == judged.actor], site.log.blob)
        return Recording(history, Policy(progress_of(site.log).runs[judged.run or 0].settings))

    async def call() -> Json:
        return (await Interpreter(world.web, world.browser, witness).call(tool, arguments)).result

    world = (await trio.to_thread.run_sync(recording)).world_for((judged.actor, judged.job or ""))
    witness, arguments = _Witness(site.studio.read), next(iter(tool.examples), {})
    outcome = await _outcome(call())
    if not witness.seen:
        return None
    pages = await _pages(site.studio, witness, outcome)
    return outcome | {"arguments": arguments, "recorded": judged.time, "pages": pages}


async def _outcome(call: Awaitable[Json]) -> Json:
    try:
        return {"result": await call, "failure": None}
    except CallError as error:
        return {"result": None, "failure": error.failure}


async def _pages(studio: Studio, witness: _Witness, outcome: Json) -> list[Json]:
    return [await shown(studio, page, reading, outcome["result"]) for page, reading in [*witness.seen][-_MOST_PAGES:]]


async def shown(studio: Studio, page: Page, reading: Reading | None = None, result: Json | None = None) -> Json:
    """A page that is too much to show must not cost the person the result beside it."""
    facts = {"url": page.response.url, "status": page.response.status}
    try:
        found = await studio.read(exhibit, page, reading, result or {})
    except CallError as error:
        return facts | {"frame": None, "failure": error.failure.message}
    marks = {"items": found.items, "fields": found.fields, "start": found.start}
    return facts | marks | {"frame": studio.frames.keep(found.body)}
