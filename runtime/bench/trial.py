"""One site of a suite: a run as `run` makes it, and then a call of each tool as a server makes it."""

from collections.abc import Sequence
from dataclasses import dataclass

import structlog
from msgspec.structs import replace

from webmorph.actors.ports import Reader
from webmorph.events.errors import CallError, ErrorCode, Failure, WebMorphError, first_of
from webmorph.events.harness import ModelEngaged, ModelForgone
from webmorph.events.model import Gap
from webmorph.events.settings import Settings
from webmorph.events.tool import PAGE_READER, Tool
from webmorph.projections.consultation import Consultations
from webmorph.projections.progress import Progress
from webmorph.projections.registry import Listed
from webmorph.projections.website import Website
from webmorph.runtime.bench.results import Outcome, SiteResult, ToolResult, is_right
from webmorph.runtime.bench.suite import Site
from webmorph.runtime.calls.toolbox import Toolbox, open_toolbox
from webmorph.runtime.log import Log, UnreachableError, fold
from webmorph.runtime.log.store import Store, site_id
from webmorph.runtime.operator.operations import has_published, registry_of
from webmorph.runtime.runs import discovery
from webmorph.runtime.runs.supervisor import reason_of

diagnostics = structlog.get_logger()


@dataclass(frozen=True)
class Bench:
    """What a suite's sites share."""

    store: Store
    engagement: ModelEngaged | ModelForgone
    read: Reader

    async def try_site(self, site: Site, settings: Settings, watch: discovery.Watch) -> SiteResult:
        """Whatever goes wrong is the site's result, unless the store is away: no other site would get past that."""
        try:
            with self.store.open(site_id(settings.url)) as log:
                _check_unpublished(log)
                number = await discovery.start(
                    log, settings, watch, credentials=self.store.credentials, engagement=self.engagement, read=self.read
                )
                return _result(site, log, number, await self._call_tools(log, number))
        except Exception as errors:
            error = first_of(errors)
            if isinstance(error, UnreachableError):
                raise error from None
            diagnostics.debug("site crashed", site=site.name, exc_info=errors)
            reason = str(error) if isinstance(error, WebMorphError) else f"WebMorph failed. {reason_of(error)}"
            return SiteResult(site.name, site.tier, site.url, "failed", right=False, reason=reason)

    async def _call_tools(self, log: Log, number: int) -> list[ToolResult]:
        """The site's own, as agents see them: not `read_page`, nor a browser tool that stands behind an HTTP one."""
        registry = registry_of(log)
        of_run = (each for each in registry.tools if each.latest.run == number)
        made = [each for each in of_run if each.id != PAGE_READER and not registry.fronted_by(each)]
        async with open_toolbox(log, credentials=self.store.credentials, read=self.read) as toolbox:
            return [
                await _called(listed, registry.as_served(listed), toolbox) if listed.passes else _uncalled(listed)
                for listed in made
            ]


def _check_unpublished(log: Log) -> None:
    """A run's settings hold for the site's served tools, and a failed call counts against their health."""
    if has_published(log):
        raise WebMorphError(
            "It has published tools in this store, which a run would disturb. "
            "Give another store, or leave out --out and --store."
        )


def _uncalled(listed: Listed) -> ToolResult:
    tool, verdict = listed.latest.tool, listed.latest.verdict
    failures = (f"Failed the check {check.name}: {check.note}" for check in (verdict.failures if verdict else ()))
    return ToolResult(listed.id, tool.transport, tool.version.contract, listed.passes, failure=next(failures, None))


async def _called(listed: Listed, served: Tool, toolbox: Toolbox) -> ToolResult:
    try:
        await toolbox.call(served, next(iter(served.examples), {}))
    except CallError as error:
        return replace(_uncalled(listed), failure=str(error))
    return replace(_uncalled(listed), answered=True)


def _result(site: Site, log: Log, number: int, tools: Sequence[ToolResult]) -> SiteResult:
    entries = list(log.read(run=number))
    run, gaps = fold(Progress(), entries).runs[number], fold(Website(), entries).gaps
    outcome, reason = _outcome(run.failure, tools, gaps)
    consultations = fold(Consultations(), entries).held
    return SiteResult(
        name=site.name,
        tier=site.tier,
        url=site.url,
        outcome=outcome,
        right=is_right(site.tier, outcome),
        reason=reason,
        tools=tuple(tools),
        gaps=tuple(gaps),
        seconds=round((run.updated - run.started).total_seconds(), 1),
        requests=run.requests,
        tokens=sum(held.usage.total for held in consultations),
        model_failure=next((str(held.failure) for held in consultations if held.failure), None),
    )


def _outcome(failure: Failure | None, tools: Sequence[ToolResult], gaps: Sequence[Gap]) -> tuple[Outcome, str | None]:
    if failure:
        is_blocked = failure.code == ErrorCode.BLOCKED and not failure.is_of_outage
        return "blocked" if is_blocked else "failed", str(failure)
    if silent := next((tool for tool in tools if tool.validated and not tool.answered), None):
        return "faulty", f"{silent.name} passed validation, and then gave {silent.failure}"
    if any(tool.validated for tool in tools):
        return "working", None
    if wall := next((gap for gap in gaps if gap.kind == "blocked"), None):
        return "blocked", f"{wall.subject}: {wall.reason}"
    return "empty", "No tool passed validation." if tools else "No tool could be made."
