"""The study of a job that a person has shown. Their steps are repeated, and then done without wherever that works."""

from collections.abc import Sequence
from functools import partial

from webmorph.actors.actor import Job
from webmorph.actors.ports import Ports
from webmorph.actors.prober.site import CrawledSite
from webmorph.actors.prober.teaching.acting import study_action
from webmorph.actors.prober.teaching.lesson import Lesson, UntaughtError
from webmorph.actors.prober.teaching.lists import study_rows
from webmorph.actors.prober.teaching.things import study_thing
from webmorph.events.base import Event
from webmorph.events.discovery import SubjectDismissed
from webmorph.events.errors import CallError
from webmorph.events.teaching import Demonstration


def lesson_job(shown: Demonstration, site: CrawledSite, position: int) -> Job:
    lost = SubjectDismissed(subject=shown.name, reason="Its study kept failing; -v shows where.", observations=())
    return Job(f"learn {shown.name}", partial(_study, shown, site), (position,), (lost,))


async def _study(shown: Demonstration, site: CrawledSite, ports: Ports) -> Sequence[Event]:
    lesson = Lesson.of(shown, site, ports)
    try:
        lesson = await lesson.repeated()
        if shown.writes:
            return await study_action(lesson)
        return await (study_rows(lesson, shown.rows) if shown.rows else study_thing(lesson))
    except (UntaughtError, CallError) as error:
        return [lesson.lab.dismiss(str(error))]
