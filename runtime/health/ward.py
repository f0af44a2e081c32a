"""A site's served tools under watch. What is found goes into the log, so that every process knows it."""

import shlex
from collections.abc import Callable, Sequence

import structlog
import trio

from webmorph.actors.ports import Tools
from webmorph.events.base import Event, Json
from webmorph.events.errors import CallError, ErrorCode, StoreError
from webmorph.events.tool import PAGE_READER, Tool
from webmorph.events.upkeep import ToolFaltered, ToolRecovered
from webmorph.projections.cases import Cases
from webmorph.projections.page.secrets import redact_text
from webmorph.projections.registry import Listed
from webmorph.runtime.health.watch import BrokenError, Watch
from webmorph.runtime.log import Batch, Log
from webmorph.runtime.web.pacing import site_time

diagnostics = structlog.get_logger()


class Ward:
    def __init__(self, log: Log, cases: Cases, url: str, tools: Tools, secrets: Callable[[], Sequence[str]]) -> None:
        """Its owner keeps `cases` up with the log."""
        self._log, self._cases, self._tools, self._secrets = log, cases, tools, secrets
        self._health = cases.registry.health
        self._watches: dict[str, Watch] = {}
        site = shlex.quote(url)
        self._remedy = (
            f"Its operator should run `webmorph repair {site}`, or `webmorph revalidate {site}` if it is back."
        )

    async def call(self, listed: Listed, tool: Tool, arguments: Json, tools: Tools) -> Json:
        """Raises `CallError`, or `trio.TooSlowError` after the tool's timeout."""
        watch = self._watch(listed)
        if (condition := self._health.of(watch.version)).is_degraded:
            refusal = f"{tool.name} is degraded, because the site has changed. {condition.cause}"
            raise CallError(ErrorCode.SITE_CHANGED, f"{refusal} {self._remedy}")
        try:
            with site_time(tool.timeout):
                if listed.id == PAGE_READER:  # It depends on no layout, so a changed page is just another page.
                    return (await tools.call(tool, arguments)).result
                result = await watch.call(tool, arguments, tools)
        except BrokenError as error:
            await self._note(ToolFaltered(version=watch.version, cause=redact_text(error.finding, self._secrets())))
            raise CallError(error.failure.code, f"{error.failure.message} {self._remedy}") from error
        if self._health.of(watch.version).failures:
            await self._note(ToolRecovered(version=watch.version))
        return result

    def _watch(self, listed: Listed) -> Watch:
        case, watch = self._cases.of(listed.current), self._watches.get(listed.id)
        if watch is None or watch.case != case:
            watch = self._watches[listed.id] = Watch(case, self._cases.published(), self._health, self._tools)
        return watch

    async def _note(self, event: Event) -> None:
        """A store that cannot be written must not cost the caller its answer."""
        try:
            await trio.to_thread.run_sync(self._log.append, Batch([event], "server"))
        except StoreError as error:
            diagnostics.warning("a tool's health could not be recorded", cause=str(error))
