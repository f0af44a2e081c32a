"""Which of a tool's answers are in doubt, and what settles each doubt. An ordinary answer costs no further request."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from webmorph.actors.common.baseline import Baseline, records_of
from webmorph.actors.common.outages import is_outage
from webmorph.actors.ports import Called, Caller
from webmorph.actors.validator.checkup import Checkup
from webmorph.events.base import Json
from webmorph.events.errors import CallError, ErrorCode, Failure
from webmorph.events.tool import OWN_INPUTS, Tool
from webmorph.events.upkeep import Case
from webmorph.projections.health import Health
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

    def __init__(self, case: Case, others: Sequence[Case], health: Health, tools: Caller) -> None:
        self.case, self.version = case, case.tool.version
        self._baseline = Baseline(case)
        self._checkup = Checkup(self._baseline, others, tools)
        self._foils = Foils(case, self._checkup)
        self._health, self._trusted_since = health, health.of(self.version).proven
        self._cleared: set[object] = set()  # Oddities of a page that were looked into, and need not be each time.

    async def call(self, tool: Tool, arguments: Json, tools: Caller) -> Json:
        """Raises `BrokenError`, or the `CallError` of this call or of one that had to vouch for it.

        `tools` make only this call. Those that vouch for it must not disturb a page that the caller keeps open.
        """
        given = checked_arguments(tool, arguments)
        asked = {name: value for name, value in given.items() if name not in OWN_INPUTS}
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
        baseline, records, page = self._baseline, records_of(called.untrimmed), called.result | called.untrimmed
        if is_later_page and not records_of(called.result):
            return await self._checkup.paging() if records else ""
        is_odd = not records or baseline.values.is_odd(records) or baseline.is_stub(page)
        if is_odd and (finding := await self._reading(asked)):
            return finding
        if not is_later_page and baseline.may_be_cut_short(asked, page) and (finding := await self._checkup.paging()):
            return finding
        if finding := await self._page_finding(called):
            return finding
        if records and not is_later_page and (finding := await self._foils.ignored(asked, called.untrimmed)):
            return finding
        if not self._is_trusted():
            self._cleared.clear()
            with suppress(CallError):  # Nothing speaks against this answer.
                return await self._reading(asked) or await self._checkup.paging()
        return ""

    async def _page_finding(self, called: Called) -> str:
        """For a page of another size than was seen, or with links to things that are not among its items."""
        page = called.result | called.untrimmed
        is_whole = len(records_of(called.result)) == len(records_of(page))
        size = len(page["items"]) if is_whole and self._baseline.has_odd_size(page) else None
        oddity = (size, self._baseline.are_things(called.unread))
        if not any(oddity) or oddity in self._cleared:
            return ""
        finding = await self._checkup.coverage() or await self._checkup.paging()
        self._cleared |= set() if finding else {oddity}
        return finding

    def _is_trusted(self) -> bool:
        """Not if any tool of the site has failed since, because a redesign seldom touches one page alone."""
        since, trouble = self._trusted_since, self._health.last_trouble
        return since is not None and datetime.now(UTC) - since < _TRUST_LASTS and (trouble is None or trouble < since)

    async def _reading(self, asked: Json) -> str:
        finding = await self._checkup.reading(asked)
        self._trusted_since = None if finding else datetime.now(UTC)
        return finding
