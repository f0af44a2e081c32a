"""An entry of the log in one line."""

from collections.abc import Iterator
from datetime import datetime

import msgspec

from webmorph.events.base import Entry, Event, Positions, tag_of
from webmorph.events.decisions import ToolEdited
from webmorph.events.discovery import GapFound, PageFetched, ToolValidated, WaveOpened
from webmorph.events.errors import Failure
from webmorph.events.harness import ModelAnswered
from webmorph.events.lifecycle import JobFinished, JobStarted, RequestAnswered, RequestFailed
from webmorph.events.skill import HandoffProven
from webmorph.events.upkeep import ToolRevalidated
from webmorph.projections.page.text.words import shorten, tidy

_LONGEST = 160
_DEEPEST = 3


class Line(msgspec.Struct, frozen=True, gc=False):
    position: int
    time: datetime
    run: int | None
    actor: str
    type: str
    gist: str
    causes: Positions
    is_trouble: bool


def line_of(entry: Entry) -> Line:
    gist = shorten(tidy(_gist(entry)[: 2 * _LONGEST]), _LONGEST)
    tag = tag_of(entry.event)
    return Line(entry.position, entry.time, entry.run, entry.actor, tag, gist, entry.causes, _is_trouble(entry.event))


def _gist(entry: Entry) -> str:
    match event := entry.event:
        case JobStarted() | JobFinished():
            return entry.job or ""
        case RequestAnswered(request=request, response=response):
            return f"{response.status} {request.method} {request.url}"
        case RequestFailed(request=request, failure=failure):
            return f"{failure.code} {request.method} {request.url}"
        case PageFetched(response=response):
            return f"{response.status} {response.url}"
        case WaveOpened(number=number, visits=visits):
            return f"wave {number}, of {len(visits)}"
        case ToolValidated(version=version, verdict=verdict):
            return f"{version.tool} {'passed' if verdict.passed else f'failed: {verdict.failures[0].note}'}"
        case ToolRevalidated(version=version, finding=finding):
            return f"{version.tool} is {finding}"
        case ToolEdited(tool=tool, name=name, description=description):
            changes = [f"is named {name}"] * bool(name) + ["has another description"] * (description is not None)
            return f"{tool} {' and '.join(changes)}"
        case HandoffProven(handoff=handoff):
            return f"{handoff.giver.tool}.{handoff.field} → {handoff.taker.tool}.{handoff.input}"
        case GapFound(gap=gap):
            return f"{gap.kind}: {gap.subject}"
        case ModelAnswered(reply=reply):
            return ", ".join(call.name for call in reply.calls) or reply.text
        case _:
            return next(_texts_in(event, _DEEPEST), "")


def _texts_in(value: object, depth: int) -> Iterator[str]:
    """An event's first text is what it is about: a name, an address or a reason."""
    if value and isinstance(value, str | Failure):
        yield str(value)
    elif depth and isinstance(value, msgspec.Struct):
        for part in msgspec.structs.astuple(value):
            yield from _texts_in(part, depth - 1)


def _is_trouble(event: Event) -> bool:
    if isinstance(event, ToolValidated | ToolRevalidated):
        return not event.verdict.passed
    return tag_of(event).endswith((".failed", ".stumbled", ".faltered", ".unreachable", ".missed"))
