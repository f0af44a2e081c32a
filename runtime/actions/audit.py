"""The record of actions. It is also what keeps one consent from being used twice, by whichever process."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

from webmorph.events.actions import ActionBegun
from webmorph.events.base import Json
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.tool import Version
from webmorph.projections.audit import AUDIT_EVENTS, Audit, Use
from webmorph.projections.registry import REGISTRY_EVENTS
from webmorph.runtime.actions.consent import refusal
from webmorph.runtime.log import Batch, ConflictError, Expected, Log, fold
from webmorph.runtime.operator.operations import registry_of

_RECENT = timedelta(hours=1)
_ATTEMPTS = 5
_ENDINGS = {
    "shown": "and the site answered",
    "unknown": "and its outcome is unknown",
    "unsent": "and nothing reached the site",
}


def uses_in(log: Log) -> Audit:
    return fold(Audit(), log.read(types=AUDIT_EVENTS))


def warning_for(log: Log, version: Version, arguments: Json) -> str:
    """An agent that saw no answer may ask for the same again, and the person may not remember."""
    same = (use for use in reversed(uses_in(log).uses.values()) if use.begun.version == version)
    last = next((use for use in same if use.begun.arguments == arguments and use.ending != "unsent"), None)
    if last is None or datetime.now(UTC) - last.time > _RECENT:
        return ""
    return f"Careful: the same was confirmed {_story_of(last)}. This would send it again."


def _story_of(use: Use) -> str:
    return f"at {use.time.astimezone():%H:%M:%S}, {_ENDINGS[use.ending]}"


def check_unused(audit: Audit, ticket: str) -> None:
    if earlier := audit.uses.get(ticket):
        message = f"That confirmation was used {_story_of(earlier)}. An action is never sent twice."
        raise CallError(ErrorCode.PERMISSION_DENIED, message)


def begin(log: Log, begun: ActionBegun) -> None:
    """Puts the call on the record. If it raises `CallError` or `StoreError`, nothing may be sent."""
    for _ in range(_ATTEMPTS):
        audit, registry = uses_in(log), registry_of(log)
        check_unused(audit, begun.ticket)
        approved = {each.published.tool.version for each in registry.tools if each.published}
        if not approved >= {begun.version, begun.within or begun.version}:
            raise refusal("The action's approval was withdrawn or replaced while the person was being asked.")
        with suppress(ConflictError):
            expected = Expected(max(audit.position, registry.position), (*AUDIT_EVENTS, *REGISTRY_EVENTS))
            return log.append(Batch([begun], "server"), expected=expected)
    raise refusal("The site's log is too busy to record the action.")
