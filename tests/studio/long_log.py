"""A log of one enormous run, in which a model has a word at the end."""

from webmorph.events.dialogue import Call, ModelChoice, Reply, Result
from webmorph.events.discovery import PageFetched, Visit
from webmorph.events.harness import Budget, CallAnswered, ModelAnswered, ModelEngaged, ModelTold, Terms
from webmorph.events.http import Request, Response
from webmorph.events.lifecycle import JobFinished, JobStarted, RequestAnswered, RunFinished, RunStarted
from webmorph.events.settings import Settings
from webmorph.runtime.log import Batch

SITE = "long.example"
EVENTS = 100_000
_DIALOGUE = (
    ModelEngaged(terms=Terms(ModelChoice("openai", "scripted"), Budget(1, 1, 1, 1, 1))),
    ModelTold(text="Here is the site."),
    ModelAnswered(reply=Reply("I will look at <b>one</b> page.", (Call("1", "fetch_page", '{"url": "/0/0"}'),))),
    CallAnswered(result=Result("1", '{"status": 200}')),
)


def write_long_log(store):
    """Each job takes 50 positions, for its start, its end and 24 pages. The run's own events come on top."""
    with store.open(SITE) as log:
        log.append(Batch([RunStarted(settings=Settings(f"https://{SITE}/", EVENTS, 0), webmorph="0")], "supervisor", 1))
        for job in range(EVENTS // 50):
            events = [JobStarted(attempt=1)]
            for url in (f"https://{SITE}/{job}/{number}" for number in range(24)):
                response = Response(url, 200, (("content-type", "text/html"),), "", 0.1)
                events += [RequestAnswered(request=Request(url), response=response)]
                events += [PageFetched(visit=Visit(url, "/{n}/{n}"), response=response)]
            log.append(Batch([*events, JobFinished()], "crawler", 1, f"fetch {job}", (max(1, job * 50),)))
        log.append(Batch(_DIALOGUE, "modeller", 1))
        log.append(Batch([RunFinished()], "supervisor", 1))
