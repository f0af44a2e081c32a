"""Running today's actors against a run's recorded responses, with no network."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from http.cookiejar import CookieJar
from itertools import zip_longest
from typing import Any, NamedTuple

import msgspec

from webmorph.actors.ports import Scene
from webmorph.events import actions, discovery, harness, skill, upkeep
from webmorph.events.base import Entry, Json, fingerprint, tag_of
from webmorph.events.browser import Errand
from webmorph.events.dialogue import Prompt, Reply
from webmorph.events.errors import CallError, ErrorCode, NoBrowserError, WebMorphError
from webmorph.events.harness import ModelAnswered, ModelEngaged, ModelFailed, ModelForgone
from webmorph.events.http import Page, Request, Response
from webmorph.events.lifecycle import (
    ErrandFailed,
    ErrandRun,
    EvidenceSupplied,
    JobFailed,
    RequestAnswered,
    RequestFailed,
    RunStarted,
)
from webmorph.events.teaching import DemonstrationGiven
from webmorph.events.transfer import ToolsSupplied
from webmorph.projections.progress import JobId
from webmorph.runtime.discovery import new_actors
from webmorph.runtime.log import Batch
from webmorph.runtime.log.portable import History
from webmorph.runtime.log.sqlite import SqliteLog
from webmorph.runtime.policy import Policy
from webmorph.runtime.recording import World
from webmorph.runtime.supervisor import Supervisor
from webmorph.runtime.workers import Workers

_Exchange = RequestAnswered | RequestFailed | ErrandRun | ErrandFailed
_Brought = (
    EvidenceSupplied
    | ToolsSupplied
    | DemonstrationGiven
    | discovery.HostAdopted
    | discovery.GapFound
    | ModelEngaged
    | ModelForgone
    | upkeep.UpkeepRequested
)
_CONCLUDING = (discovery.__name__, harness.__name__, skill.__name__, upkeep.__name__, actions.__name__)


class Difference(NamedTuple):
    actor: str
    job: str
    event: str
    path: str  # Where in the event they first part; empty if only one side has the event.
    recorded: Any
    today: Any


class Comparison(NamedTuple):
    conclusions: int
    differences: list[Difference]


class _Recording:
    def __init__(self, history: History, policy: Policy) -> None:
        self._policy = policy
        self._blob = history.blob
        self._by_job: dict[tuple[JobId, str], deque[_Exchange]] = defaultdict(deque)
        self._by_question: dict[str, _Exchange] = {}
        self._replies: dict[JobId, ModelAnswered | ModelFailed] = {}
        for entry in history.entries:
            if isinstance(entry.event, ModelAnswered | ModelFailed):
                self._replies[entry.actor, entry.job or ""] = entry.event
            if isinstance(event := entry.event, _Exchange):
                question = fingerprint(event.errand if isinstance(event, ErrandRun | ErrandFailed) else event.request)
                self._by_job[(entry.actor, entry.job or ""), question].append(event)
                self._by_question.setdefault(question, event)

    def answer(self, job: JobId, question: Request | Errand) -> _Exchange:
        """As the site answered this job. A question that is new to the job gets any other job's answer."""
        own = self._by_job.get((job, fingerprint(question)))
        match own.popleft() if own else self._by_question.get(fingerprint(question)):
            case None:
                raise CallError(ErrorCode.RUNTIME_ERROR, "The recorded run never asked for that.")
            case ErrandFailed(failure=failure, no_browser=True):
                raise NoBrowserError(failure.code, failure.message)
            case RequestFailed(failure=failure) | ErrandFailed(failure=failure):
                raise CallError(failure.code, failure.message)
            case answer:
                return answer

    def reply(self, job: JobId) -> Reply:
        """What the model said in this turn, whatever today's actors have told it."""
        match self._replies.get(job):
            case None:
                raise CallError(ErrorCode.RUNTIME_ERROR, "The recorded run never took that turn.")
            case ModelFailed(failure=failure):
                raise CallError(failure.code, failure.message)
            case answered:
                return answered.reply

    def page(self, response: Response) -> Page:
        return Page(response, self._blob(response.body))

    def world_for(self, job: JobId) -> World:
        playback = _Playback(self, job)
        return World(playback, playback, self._policy.adopts, model=playback)


class _Playback:
    """The `Web`, `Browser` and `Model` of one job."""

    def __init__(self, recording: _Recording, job: JobId) -> None:
        self._recording = recording
        self._job = job

    async def fetch(self, request: Request, cookies: CookieJar | None = None) -> Page:
        answer = self._recording.answer(self._job, request)
        assert isinstance(answer, RequestAnswered)
        return self._recording.page(answer.response)

    async def reply(self, prompt: Prompt) -> Reply:
        return self._recording.reply(self._job)

    async def run(self, errand: Errand) -> Sequence[Scene]:
        answer, page = self._recording.answer(self._job, errand), self._recording.page
        assert isinstance(answer, ErrandRun)
        return [
            Scene(page(each.response), [(sent.request, page(sent.response)) for sent in each.traffic], each.widgets)
            for each in answer.snapshots
        ]


async def rerun(history: History) -> Comparison:
    """`history` holds one run."""
    started = next((entry.event for entry in history.entries if isinstance(entry.event, RunStarted)), None)
    if started is None:
        raise WebMorphError("These entries lack the start of their run. Use `webmorph export SITE --format log`.")
    with SqliteLog() as log:
        log.append(_opening(started, history))
        lease, recording = log.acquire(), _Recording(history, Policy(started.settings))
        requests = [entry.event for entry in history.entries if entry.actor == "operator"]
        async with Workers() as read:
            supervisor = Supervisor(log, lease, 1, new_actors(), recording.world_for, read)
            await supervisor.supervise()
            for request in requests:
                log.append(Batch([request], "operator", 1))
                await supervisor.supervise()
        recorded, today = _conclusions(history.entries), _conclusions(log.read())
    differences = [
        Difference(*key[:3], *_first_difference(recorded.get(key), today.get(key), ""))
        for key in recorded | today
        if recorded.get(key) != today.get(key)
    ]
    return Comparison(len(recorded), differences)


def _opening(started: RunStarted, history: History) -> Batch:
    """The start, with what the operator's files and flags brought to it."""
    own = (entry.event for entry in history.entries if entry.actor == "supervisor")
    brought = [event for event in own if isinstance(event, _Brought)]
    digests = [
        each.response.body for event in brought if isinstance(event, EvidenceSupplied) for each in event.exchanges
    ]
    return Batch([started, *brought], "supervisor", 1, blobs={digest: history.blob(digest) for digest in digests})


def _conclusions(entries: Iterable[Entry]) -> dict[tuple[str, str, str, int], Json]:
    found: dict[tuple[str, str, str, int], Json] = {}
    counts: dict[tuple[str, str, str], int] = defaultdict(int)
    for entry in entries:
        if entry.actor == "server":  # What served calls found is no part of any run.
            continue
        if type(entry.event).__module__ in _CONCLUDING or isinstance(entry.event, JobFailed):
            key = (entry.actor, entry.job or "", tag_of(entry.event))
            counts[key] += 1
            found[*key, counts[key]] = _without_evidence(msgspec.to_builtins(entry.event))
    return found


def _without_evidence(value: Any) -> Any:
    """Positions in the log depend on which of two jobs ended first."""
    if isinstance(value, dict):
        return {key: _without_evidence(part) for key, part in value.items() if key != "evidence"}
    return [_without_evidence(part) for part in value] if isinstance(value, list | tuple) else value


def _first_difference(recorded: Any, today: Any, path: str) -> tuple[str, Any, Any]:
    for step, one, other in _parts(recorded, today):
        if one != other:
            return _first_difference(one, other, f"{path}{step}")
    return path, recorded, today


def _parts(recorded: Any, today: Any) -> Iterator[tuple[str, Any, Any]]:
    if isinstance(recorded, dict) and isinstance(today, dict):
        yield from ((f".{key}", recorded.get(key), today.get(key)) for key in recorded | today)
    elif isinstance(recorded, list) and isinstance(today, list):
        yield from ((f"[{index}]", *pair) for index, pair in enumerate(zip_longest(recorded, today)))
