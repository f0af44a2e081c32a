"""One task of a site's agenda, from wherever the last worker left it."""

import trio

from webmorph.events.discovery import ToolValidated
from webmorph.events.lifecycle import RunResumed
from webmorph.events.queue import RunQueued
from webmorph.projections.agenda import Task
from webmorph.projections.progress import RUN_EVENTS, Progress, Run
from webmorph.runtime.credentials import CredentialFile
from webmorph.runtime.log import Log, fold
from webmorph.runtime.operator.operations import has_published, progress_of, registry_of
from webmorph.runtime.runs.findings import outcomes_of, try_workflows
from webmorph.runtime.runs.runner import Runner
from webmorph.runtime.runs.supervisor import keep_lease
from webmorph.runtime.runs.upkeep import upkeep_request


async def perform(task: Task, runner: Runner, credentials: CredentialFile) -> str:
    """Returns what went wrong with the site, if anything did."""
    if task.kind == "revalidate" and not task.run and (cause := _cause_of_having_no_tools(runner.log)):
        return cause
    number = task.run or _open(task, runner)
    if not progress_of(runner.log).runs[number].is_over:
        if task.run:
            runner.note(number, RunResumed())
        await runner.carry_out(number)
    if task.kind == "run":
        return _failure_of(result_of(runner.log, number))
    async with trio.open_nursery() as nursery:
        nursery.start_soon(keep_lease, runner.log, runner.lease)
        found = outcomes_of(runner.log, number) | await try_workflows(runner.log, number, (), credentials)
        nursery.cancel_scope.cancel()
    failed = {tool for tool, outcome in found.items() if not (outcome.is_sound or outcome.repair)}
    names = [listed.name for listed in registry_of(runner.log).tools if listed.id in failed]
    return f"Revalidation did not pass {', '.join(names)}. `webmorph revalidate SITE` says why." if names else ""


def _cause_of_having_no_tools(log: Log) -> str:
    """A turn of upkeep would report only that nothing is published, in place of this."""
    run = progress_of(log).standing
    return _failure_of(result_of(log, run.number)) if run and run.is_over and not has_published(log) else ""


def _open(task: Task, runner: Runner) -> int:
    request, causes = task.request, (task.position,)
    if isinstance(request, RunQueued):
        return runner.open_study(request.settings, request.engagement, causes=causes)
    upkeep = upkeep_request(runner.log, (), "unattended" if request.repairs else "none")
    return runner.open_upkeep(upkeep, publishes=request.repairs, causes=causes)


def result_of(log: Log, number: int) -> Run:
    """With its status and the tools that passed, and no other counts."""
    return fold(Progress(), log.read(run=number, types=(*RUN_EVENTS, ToolValidated))).runs[number]


def _failure_of(run: Run) -> str:
    if run.failure:
        return str(run.failure)
    return "" if run.passed else "No tool could be made and validated. `webmorph show SITE` lists the gaps."
