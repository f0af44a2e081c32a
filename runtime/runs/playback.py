"""A run's recorded responses, in place of the site and the model."""

from collections import defaultdict, deque
from collections.abc import Sequence
from http.cookiejar import CookieJar

from webmorph.actors.ports import Scene
from webmorph.events.base import fingerprint
from webmorph.events.browser import Errand
from webmorph.events.dialogue import Prompt, Reply
from webmorph.events.errors import CallError, ErrorCode, NoBrowserError
from webmorph.events.harness import ModelAnswered, ModelFailed
from webmorph.events.http import Page, Request, Response
from webmorph.events.lifecycle import (
    ErrandFailed,
    ErrandRun,
    RequestAnswered,
    RequestFailed,
)
from webmorph.projections.progress import JobId
from webmorph.runtime.log.portable import History
from webmorph.runtime.policy import Policy
from webmorph.runtime.runs.traffic import World

_Exchange = RequestAnswered | RequestFailed | ErrandRun | ErrandFailed


class Recording:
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

    def __init__(self, recording: Recording, job: JobId) -> None:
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
