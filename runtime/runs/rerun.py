"""Running today's actors against a run's recorded responses, with no network."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

import msgspec

from webmorph.events import actions, discovery, harness, skill, upkeep
from webmorph.events.base import Entry, Json, tag_of
from webmorph.events.errors import WebMorphError
from webmorph.events.harness import ModelEngaged, ModelForgone
from webmorph.events.lifecycle import (
    EvidenceSupplied,
    JobFailed,
    RunStarted,
)
from webmorph.events.teaching import DemonstrationGiven
from webmorph.events.transfer import ToolsSupplied
from webmorph.runtime.log import Batch
from webmorph.runtime.log.portable import History
from webmorph.runtime.log.sqlite import SqliteLog
from webmorph.runtime.policy import Policy
from webmorph.runtime.readers.pool import Readers
from webmorph.runtime.runs.playback import Recording
from webmorph.runtime.runs.runner import new_actors
from webmorph.runtime.runs.supervisor import Supervisor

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


async def rerun(history: History) -> Comparison:
    """`history` holds one run."""
    started = next((entry.event for entry in history.entries if isinstance(entry.event, RunStarted)), None)
    if started is None:
        raise WebMorphError("These entries lack the start of their run. Use `webmorph export SITE --format log`.")
    with SqliteLog() as log:
        log.append(_opening(started, history))
        lease, recording = log.acquire(), Recording(history, Policy(started.settings))
        requests = [entry.event for entry in history.entries if entry.actor == "operator"]
        async with Readers() as read:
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
