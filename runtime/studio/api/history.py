"""The log, a window at a time. No answer grows with its length."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice
from operator import attrgetter
from typing import Annotated

import msgspec
import trio

from webmorph.events.base import Entry, Event, Json
from webmorph.events.errors import WebMorphError
from webmorph.events.http import Page, Response
from webmorph.projections.consultation import Consultations
from webmorph.projections.page.text.words import shorten
from webmorph.runtime.log import fold
from webmorph.runtime.operator.operations import progress_of
from webmorph.runtime.studio import trials
from webmorph.runtime.studio.api.sites import ACTORS, moment_json
from webmorph.runtime.studio.lines import Line, line_of
from webmorph.runtime.studio.state import Site

WINDOW = 120
SLOTS = 160
_MOST_RELATED = 30
_LONGEST_EVENT = 30_000
_LONGEST_REMARK = 4_000
_BOOKKEEPING = ("job.started", "job.finished")
_POSITION = attrgetter("position")

Count = Annotated[int, msgspec.Meta(ge=0, lt=2**62)]


def _of_run(site: Site, run: int) -> list[Line]:
    with site.chronicle.present(site.log) as (_, lines):
        return [line for line in lines if line.run == run] if run else lines[:]


def _matching(lines: list[Line], actor: str, type: str, words: str, jobs: bool) -> list[Line]:
    if type or not jobs:
        lines = [line for line in lines if (line.type == type if type else line.type not in _BOOKKEEPING)]
    if actor:
        lines = [line for line in lines if line.actor == actor]
    for word in words.lower().split():
        lines = [line for line in lines if word in line.type or word in line.gist.lower()]
    return lines


def window(
    site: Site,
    run: Count = 0,
    actor: str = "",
    type: str = "",
    words: str = "",
    jobs: bool = False,
    start: Count = 0,
    around: Count = 0,
) -> Json:
    """From the index `start` among the lines that match, or else `around` a position."""
    lines = _matching(_of_run(site, run), actor, type, words, jobs)
    nearest = min(bisect_left(lines, around, key=_POSITION), len(lines) - 1)
    start = max(0, nearest - WINDOW // 2) if around else start
    return {"total": len(lines), "start": start, "nearest": nearest, "lines": lines[start : start + WINDOW]}


def lanes(site: Site, run: Count = 0, actor: str = "", type: str = "", words: str = "", jobs: bool = False) -> Json:
    """Slots divide positions and not time, or the weeks between two runs would leave no room for either."""
    lines = _of_run(site, run)
    first, last = (lines[0].position, lines[-1].position) if lines else (0, 0)
    slots = min(SLOTS, last - first + 1)
    counts: dict[str, list[int]] = defaultdict(lambda: [0] * slots)
    troubles: dict[str, set[int]] = defaultdict(set)
    for line in _matching(lines, actor, type, words, jobs):
        slot = (line.position - first) * slots // (last - first + 1)
        counts[line.actor][slot] += 1
        if line.is_trouble:
            troubles[line.actor].add(slot)
    actors = [*ACTORS, *sorted({line.actor for line in lines}.difference(ACTORS))]
    return {
        "first": first,
        "last": last,
        "lanes": [{"actor": name, "counts": counts[name], "troubles": troubles[name]} for name in actors],
        "types": dict(sorted(Counter(line.type for line in lines).items())),
    }


def _entry_at(site: Site, position: int) -> Entry:
    if found := next(site.log.read(max(0, position - 1)), None):
        return found
    raise WebMorphError(f"The log has no event {position}. Choose one from the list.")


def entry(site: Site, position: Count) -> Json:
    found, lines = _entry_at(site, position), _of_run(site, 0)
    later = lines[bisect_left(lines, found.position, key=_POSITION) :]
    effects = (line for line in later if found.position in line.causes and line.type not in _BOOKKEEPING)
    return {
        "line": line_of(found),
        "job": found.job,
        "event": shorten(msgspec.json.format(msgspec.json.encode(found.event)).decode(), _LONGEST_EVENT),
        "causes": _at(lines, found.causes[:_MOST_RELATED]),
        "effects": list(islice(effects, _MOST_RELATED)),
        "has_page": _response_of(found.event) is not None,
    }


def _at(lines: list[Line], positions: Sequence[int]) -> list[Line]:
    indexes = (bisect_left(lines, position, key=_POSITION) for position in positions)
    return [lines[index] for index in indexes if index < len(lines)]


def _response_of(event: Event) -> Response | None:
    holders = (event, getattr(event, "snapshot", None), *getattr(event, "snapshots", ())[-1:])
    return next((found for each in holders if isinstance(found := getattr(each, "response", None), Response)), None)


async def page(site: Site, position: Count) -> Json:
    def stored() -> Page:
        found = _entry_at(site, position)
        if (response := _response_of(found.event)) is None:
            raise WebMorphError("This event has no page. Choose one that fetched something.")
        if found.run and progress_of(site.log).runs[found.run].is_pruned:
            raise WebMorphError(f"The pages of run {found.run} were pruned. Look at a later run.")
        return Page(response, site.log.blob(response.body))

    return await trials.shown(site.studio, await trio.to_thread.run_sync(stored))


def moment(site: Site, position: Count) -> Json:
    then = site.chronicle.moment_at(site.log, position)
    runs = then.progress.runs
    run = runs.get(_entry_at(site, position).run or max(runs, default=0))
    return moment_json(then, run, is_running=bool(run and run.status == "unfinished"))


def dialogue(site: Site, run: Count) -> Json:
    consultations = fold(Consultations(), site.log.read(run=run))
    held = [
        {
            "model": each.terms.model.id,
            "goal": each.terms.goal,
            "tokens": each.usage.total,
            "ending": each.ending,
            "turns": [
                {
                    "told": shorten(turn.told, _LONGEST_REMARK),
                    "said": shorten(turn.reply.text, _LONGEST_REMARK),
                    "calls": turn.reply.calls,
                    "results": [shorten(result.text, _LONGEST_REMARK) for result in turn.results],
                }
                for turn in each.turns
            ],
        }
        for each in consultations.held
    ]
    return {"held": held, "forgone": consultations.forgone}
