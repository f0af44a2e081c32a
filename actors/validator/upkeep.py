"""The validator's part in upkeep: published tools again, and the repairs of those that are broken."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from webmorph.actors.actor import Job
from webmorph.actors.common.baseline import Baseline
from webmorph.actors.common.outages import is_outage
from webmorph.actors.ports import Ports
from webmorph.actors.validator.examination import LOST, Examination
from webmorph.actors.validator.examples import fresh_examples, givers_of, has_run_dry, is_search
from webmorph.actors.validator.leads import Sampled
from webmorph.actors.validator.rehearsal import rehearse
from webmorph.events.base import Entry, Event, Json
from webmorph.events.discovery import ToolValidated
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.skill import ToolSampled
from webmorph.events.tool import BROWSER_SUFFIX, PAGE_READER, Trials, Verdict
from webmorph.events.upkeep import Case, ExamplesRenewed, Finding, RepairDrafted, ToolRevalidated, UpkeepRequested

# A tool that works fails these too, once the things that its examples name are gone.
_AGEING = ("runs", "not_empty", "unseen_inputs", "different_answers")


class Upkeep:
    def __init__(self) -> None:
        self._cases: dict[str, Case] = {}
        self._drafts: dict[str, RepairDrafted] = {}
        self.jobs: list[Job] = []
        self.repaired: dict[str, Case] = {}

    def apply(self, entry: Entry) -> None:
        match entry.event:
            case UpkeepRequested(cases=cases, examined=examined):
                self._cases = {case.tool.name: case for case in cases}
                for case in map(self._cases.__getitem__, examined):
                    lost = ToolRevalidated(version=case.tool.version, verdict=LOST, finding="unreachable")
                    work = partial(_revalidate, case, cases) if case.tool.effect == "read" else partial(_rehearse, case)
                    self.jobs.append(Job(f"revalidate {case.tool.name}", work, (entry.position,), (lost,)))
            case RepairDrafted(tool=tool) as draft:
                self._drafts[tool.name] = draft
                key, failed = f"validate after {entry.job}", ToolValidated(version=tool.version, verdict=LOST)
                self.jobs.append(
                    Job(key, partial(_validate, draft, self._cases[tool.name]), (entry.position,), (failed,))
                )
            case ToolSampled(version=version, calls=calls) if version.tool in self._drafts:
                passed = self._drafts[version.tool]
                self.repaired[version.tool] = Case(passed.tool, passed.trials, calls)

    def sampled(self) -> Iterator[Sampled]:
        """The tools that agents would see, with the repairs in place."""
        for name, case in (self._cases | self.repaired).items():
            if not (name.endswith(BROWSER_SUFFIX) and name.removesuffix(BROWSER_SUFFIX) in self._cases):
                yield Sampled(case.tool, case.calls, is_new=name in self.repaired)


async def _revalidate(case: Case, others: Sequence[Case], ports: Ports) -> Sequence[Event]:
    version, baseline = case.tool.version, None if case.tool.name == PAGE_READER else Baseline(case)
    examination = Examination(case.tool, case.trials, ports.tools, baseline)
    verdict = await examination.verdict()
    finding, failed = _finding(verdict, examination.errors()), {check.name for check in verdict.failures}
    may_have_aged = finding == "broken" and failed.intersection(_AGEING) and "as_before" not in failed
    events: list[Event] = []
    try:
        if may_have_aged and await has_run_dry([case, *givers_of(case, others)], ports.tools):
            finding = "empty"
        elif may_have_aged and (fresh := await fresh_examples(case, givers_of(case, others), ports.tools)):
            renewed = ExamplesRenewed(version=version, examples=tuple(fresh[:2]), trials=_trials_with(fresh, case))
            examination = Examination(case.tool.with_examples(renewed.examples), renewed.trials, ports.tools, baseline)
            verdict = await examination.verdict()
            finding = _finding(verdict, examination.errors())
            events += [renewed] if verdict.passed else []
    except CallError as error:
        finding = _finding(verdict, [error])
    if verdict.passed and (calls := examination.calls()) != case.calls:
        events.append(ToolSampled(version=version, calls=calls))
    return [*events, ToolRevalidated(version=version, verdict=verdict, finding=finding)]


async def _rehearse(case: Case, ports: Ports) -> Sequence[Event]:
    verdict, errors = await rehearse(case.tool, case.trials, ports.tools)
    is_gone = any(error.failure.code == ErrorCode.NOT_FOUND for error in errors) and case.trials.control
    # Its one example may have been sold, which says nothing of other things' pages.
    finding = "empty" if is_gone else _finding(verdict, errors)
    return [ToolRevalidated(version=case.tool.version, verdict=verdict, finding=finding)]


def _trials_with(fresh: Sequence[Json], case: Case) -> Trials:
    if is_search(case):
        return replace(case.trials, control=fresh[0], known_words=tuple(each["query"] for each in fresh[:2]))
    return replace(case.trials, control=fresh[0], unseen=tuple(fresh[2:]))


def _finding(verdict: Verdict, errors: Collection[CallError]) -> Finding:
    if verdict.passed:
        return "sound"
    outages = {error.failure.code for error in errors if is_outage(error)}
    if outages == {ErrorCode.PERMISSION_DENIED}:
        return "closed"
    return "unreachable" if outages or [check.name for check in verdict.failures] == ["timely"] else "broken"


async def _validate(draft: RepairDrafted, broken: Case, ports: Ports) -> Sequence[Event]:
    examination = Examination(draft.tool, draft.trials, ports.tools, Baseline(broken, without=draft.lost))
    return await examination.conclusions()
