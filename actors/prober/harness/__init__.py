"""The prober's jobs for a language model: its browsing, and the study of its proposals."""

from collections.abc import Sequence
from functools import partial

from webmorph.actors.actor import Job
from webmorph.actors.ports import Ports
from webmorph.actors.prober.harness.proposals import study_proposal
from webmorph.events.base import Entry, Event
from webmorph.events.browser import Errand
from webmorph.events.discovery import SourceProbed, SubjectDismissed
from webmorph.events.errors import CallError, ErrorCode, Failure
from webmorph.events.harness import AskFailed, BrowsingDone, BrowsingRequested, CapabilityProposed
from webmorph.events.outline import Item


class HarnessJobs:
    def __init__(self) -> None:
        self.jobs: list[Job] = []
        self._items: dict[str, Sequence[Item]] = {}  # By subject.

    def apply(self, entry: Entry) -> None:
        key, causes = f"errand {len(self.jobs) + 1} for the model", (entry.position,)
        match entry.event:
            case SourceProbed(subject=subject, items=items):
                self._items[subject] = items
            case BrowsingRequested(errand=errand):
                lost = AskFailed(failure=Failure(ErrorCode.RUNTIME_ERROR, "The browser kept failing."))
                self.jobs.append(Job(key, partial(_browse, errand), causes, (lost,)))
            case CapabilityProposed(proposal=proposal):
                subject = f"proposal {proposal.name}"
                dismissed = SubjectDismissed(subject=subject, reason="Its study kept failing.", observations=())
                links = {item.title: item.url for _, items in sorted(self._items.items()) for item in items if item.url}
                self.jobs.append(Job(key, partial(study_proposal, subject, proposal, links), causes, (dismissed,)))


async def _browse(errand: Errand, ports: Ports) -> Sequence[Event]:
    try:
        scenes = await ports.browser.run(errand)
    except CallError as error:
        return [AskFailed(failure=error.failure)]
    return [BrowsingDone(errand=errand, snapshot=scenes[-1].snapshot)]
