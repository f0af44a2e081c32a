"""What may be said of an action, from the requests that its page made. The page looks much the same after a failure."""

import json

from webmorph.events.actions import Ending
from webmorph.events.base import Json
from webmorph.events.errors import CallError, ErrorCode
from webmorph.projections.page.text.words import shorten
from webmorph.runtime.browser.writing import Permit

UNKNOWN = "The action may have been carried out: its outcome is unknown. Look on the site before you try it again."
_REFUSALS = {401: ErrorCode.PERMISSION_DENIED, 403: ErrorCode.PERMISSION_DENIED, 429: ErrorCode.BLOCKED}
_LONGEST_QUOTATION = 300


def _quoted(text: str) -> str:
    return json.dumps(shorten(text, _LONGEST_QUOTATION), ensure_ascii=False)


def _statuses(permit: Permit) -> list[int]:
    own = [each for each in permit.writes if not each.is_beacon] or permit.writes
    return [each.status for each in own if each.status not in (307, 308)] or [0] * bool(own)


def ending_of(permit: Permit, was_seen: bool) -> Ending:
    """It is known only if the site took every write, or refused every one."""
    if not (statuses := _statuses(permit)):
        return "unknown" if permit.may_have_written else "unsent"
    is_clear = all(0 < each < 400 for each in statuses) or all(400 <= each < 500 for each in statuses)
    return "shown" if was_seen and is_clear else "unknown"


def with_dialogs(shown: Json, permit: Permit) -> Json:
    asked = (
        f"The page asked {_quoted(text)}, and was told {'yes' if yes else 'no'}." for text, yes in permit.dialogs[:3]
    )
    return shown | {"notices": [*shown["notices"], *asked]}


def complaint_of(permit: Permit, shown: Json) -> CallError | None:
    quotation = f"The page then said: {_quoted(' '.join(shown['notices']) or shown['content'])}"
    match ending_of(permit, was_seen=True):
        case "unsent":
            return CallError(ErrorCode.INPUT_INVALID, f"Nothing was sent: the page made no request. {quotation}")
        case "unknown":
            seen = ", ".join(map(str, permit.writes)) or "no request that is known to write"
            return CallError(ErrorCode.RUNTIME_ERROR, f"The page sent {seen}. {UNKNOWN} {quotation}")
    if (status := _statuses(permit)[0]) < 400:
        return None
    message = f"It was sent once, and the site refused it with status {status}. {quotation}"
    return CallError(_REFUSALS.get(status, ErrorCode.INPUT_INVALID), message)
