"""One call of an action, from the question to the record of how it ended."""

import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

import trio

from webmorph.events.actions import ActionBegun, ActionEnded
from webmorph.events.base import Json
from webmorph.events.browser import commits_in
from webmorph.events.errors import CallError, ErrorCode, StoreError
from webmorph.events.program import Browse, CallerUrl
from webmorph.events.tool import Tool, Version
from webmorph.projections.page.secrets import redact_text
from webmorph.runtime.actions import audit
from webmorph.runtime.actions.consent import Confirm, Question, refusal
from webmorph.runtime.actions.endings import UNKNOWN, complaint_of, ending_of, with_dialogs
from webmorph.runtime.browser.writing import Permit
from webmorph.runtime.interpreter.contract import checked_arguments
from webmorph.runtime.interpreter.requests import caller_url
from webmorph.runtime.log import Batch, Log
from webmorph.runtime.web.pacing import site_time

# Runs a tool's program in a browser that holds the permit.
Perform: TypeAlias = Callable[[Tool, Json, Permit], Awaitable[Json]]


class Sender:
    def __init__(self, log: Log, site: str, secrets: Callable[[], Sequence[str]]) -> None:
        self._log, self._site, self._secrets = log, site, secrets

    async def call(
        self,
        tool: Tool,
        version: Version,
        arguments: Json,
        confirm: Confirm,
        perform: Perform,
        within: Version | None = None,
    ) -> Json:
        """Raises `CallError`, whose text says whether anything was sent. If cancelled, it still records the ending."""
        given = _as_sent(tool, arguments)
        kept = {name: self._redacted(value) for name, value in given.items()}
        warning = await trio.to_thread.run_sync(audit.warning_for, self._log, version, kept)
        left = tuple(name for name in tool.input_schema["properties"] if name not in given)
        question = Question(self._site, tool.name, version, tool.effect, _buttons(tool), given, left, warning)
        consent = await confirm(question)
        begun = ActionBegun(
            version=version, ticket=consent.ticket, arguments=kept, asked_by=consent.asked_by, within=within
        )
        try:
            await trio.to_thread.run_sync(audit.begin, self._log, begun)
        except StoreError as error:
            raise refusal(f"The action could not be recorded. {error}") from error
        permit, failure, was_seen = Permit(), "The call was cancelled.", False
        try:
            with site_time(tool.timeout):
                shown = with_dialogs(await perform(tool, given, permit), permit)
            was_seen, error_shown = True, complaint_of(permit, shown)
        except Exception as error:  # Whatever went wrong, the caller must hear whether anything was sent.
            cause = _as_call_error(error, tool)
            failure = cause.failure.message
            after = UNKNOWN if ending_of(permit, was_seen=False) == "unknown" else "Nothing was sent."
            raise CallError(cause.failure.code, f"{failure} {after}") from error
        else:
            failure = error_shown.failure.message if error_shown else ""
            if error_shown:
                raise error_shown
            return shown
        finally:
            await self._end(consent.ticket, permit, was_seen, failure)

    async def check_unused(self, ticket: str) -> None:
        if ticket:
            audit.check_unused(await trio.to_thread.run_sync(audit.uses_in, self._log), ticket)

    async def _end(self, ticket: str, permit: Permit, was_seen: bool, failure: str) -> None:
        sent, ending = tuple(self._redacted(str(each)) for each in permit.writes), ending_of(permit, was_seen)
        ended = ActionEnded(ticket=ticket, ending=ending, sent=sent, failure=self._redacted(failure))
        # Without this event the record reads "unknown", which is still true.
        with trio.CancelScope(shield=True), suppress(StoreError):
            await trio.to_thread.run_sync(self._log.append, Batch([ended], "server"))

    def _redacted(self, value: Any) -> Any:
        return redact_text(value, self._secrets()) if isinstance(value, str) else value


def _as_sent(tool: Tool, arguments: Json) -> Json:
    """The person is shown just what will be sent, and is not asked about a call that could never be made."""
    given = checked_arguments(tool, arguments)
    first = tool.program.routes[0].steps[0]
    if isinstance(first, Browse) and isinstance(first.url, CallerUrl):
        given[first.url.input] = caller_url(first, given)
    return given


def _buttons(tool: Tool) -> tuple[str, ...]:
    steps = (step for route in tool.program.routes for step in route.steps if isinstance(step, Browse))
    return tuple(commit.target.fingerprint.name for step in steps for commit in commits_in(step.actions))


def _as_call_error(error: Exception, tool: Tool) -> CallError:
    if isinstance(error, trio.TooSlowError):
        return CallError(ErrorCode.TIMEOUT, f"There was no answer in {tool.timeout:g} s.")
    if not isinstance(error, CallError):
        return CallError(ErrorCode.RUNTIME_ERROR, f"WebMorph failed ({error}).")
    # The usual advice is for reads.
    return CallError(error.failure.code, re.sub(r" Try again( later)?\.$", "", error.failure.message))
