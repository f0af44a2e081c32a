"""Which of a tool's answers are in doubt, and what settles each doubt. An ordinary answer costs no further request."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from webmorph.actors.baseline import Baseline, records_of
from webmorph.actors.outages import is_outage
from webmorph.actors.ports import Called, Tools
from webmorph.actors.validator.checkup import Checkup
from webmorph.events.base import Json
from webmorph.events.errors import CallError, ErrorCode, Failure
from webmorph.events.tool import OWN_INPUTS, Tool
from webmorph.events.upkeep import Case
from webmorph.runtime.health.foils import Foils
from webmorph.runtime.interpreter.contract import checked_arguments

# Some changes leave no mark on an answer, as when two columns of names swap on a page of unknown things.
_TRUST_LASTS = timedelta(hours=1)
_CALLERS_FAULTS = (ErrorCode.INPUT_INVALID, ErrorCode.OUT_OF_SCOPE)


class BrokenError(Exception):
    """The tool fails on its known examples too, so the site is the cause. `failure` is for the caller."""

    def __init__(self, finding: str, failure: Failure | None = None) -> None:
        super().__init__(finding)
        self.finding = finding
        self.failure = failure or Failure(ErrorCode.SITE_CHANGED, f"The site has changed. {finding}")


class Watch:
    """Over one version of one tool."""

    def __init__(self, case: Case, others: Sequence[Case], proven: datetime | None, tools: Tools) -> None:
        self.case, self.version = case, case.tool.version
        self._baseline = Baseline(case)
        self._checkup = Checkup(self._baseline, others, tools)
        self._foils = Foils(case, self._checkup)
        self._trusted_since = proven

    async def call(self, tool: Tool, arguments: Json, tools: Tools) -> Json:
        """Raises `BrokenError`, or the `CallError` of this call or of one that had to vouch for it.

        `tools` make only this call. Those that vouch for it must not disturb a page that the caller keeps open.
        """
        given = checked_arguments(tool, arguments)
        asked = {name: value for name, value in given.items() if name not in OWN_INPUTS and value is not False}
        try:
            called = await tools.call(tool, arguments)
        except CallError as error:
            if not is_outage(error) and error.failure.code not in _CALLERS_FAULTS:
                await self._blame(error, asked)
            raise
        if finding := await self._finding(asked, called, is_later_page="cursor" in given):
            raise BrokenError(finding)
        return called.result

    async def _blame(self, error: CallError, asked: Json) -> None:
        if finding := await self._reading(asked):
            # A thing that is not found may well exist, somewhere else.
            raise BrokenError(finding, None if error.failure.code == ErrorCode.NOT_FOUND else error.failure) from error

    async def _finding(self, asked: Json, called: Called, is_later_page: bool) -> str:
        baseline, records = self._baseline, records_of(called.untrimmed)
        if is_later_page and not records_of(called.result):
            return await self._checkup.paging() if self.case.paged else ""
        if (not records or baseline.is_odd(records)) and (finding := await self._reading(asked)):
            return finding
        if baseline.may_be_cut_short(called.result | called.untrimmed) and (finding := await self._checkup.paging()):
            return finding
        if records and not is_later_page and (finding := await self._foils.ignored(asked, called.untrimmed)):
            return finding
        if self._trusted_since is None or datetime.now(UTC) - self._trusted_since > _TRUST_LASTS:
            with suppress(CallError):  # Nothing speaks against this answer.
                return await self._reading(asked)
        return ""

    async def _reading(self, asked: Json) -> str:
        finding = await self._checkup.reading(asked)
        self._trusted_since = None if finding else datetime.now(UTC)
        return finding
