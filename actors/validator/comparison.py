"""The check of a revalidation or repair against what the tool was known to give. A served call judges alike."""

from collections.abc import Sequence

from msgspec.structs import replace

from webmorph.actors.common.baseline import Baseline, records_of
from webmorph.actors.ports import Caller
from webmorph.actors.validator.checkup import Checkup
from webmorph.events.base import Json
from webmorph.events.errors import CallError
from webmorph.events.tool import Check, Tool

_FEWEST_ALONE = 3  # Items that a route must give for its own fields to be judged.


async def as_before(tool: Tool, baseline: Baseline, answered: Sequence[tuple[Json, Json]], caller: Caller) -> Check:
    """`answered` has the arguments and result of each call that validation made for a first page."""
    own = [pair for pair in answered if tool.program.language_input not in pair[0]]
    values, checkup = baseline.values, Checkup(Baseline(replace(baseline.case, tool=tool)), (), caller)
    findings = [
        values.misreading([record for _, result in own for record in records_of(result)]),
        *(values.misreading(result["items"]) for _, result in own if len(result.get("items", ())) >= _FEWEST_ALONE),
        *([] if tool.version == baseline.case.tool.version else [_lost_paging(baseline, own)]),
    ]
    try:
        finding = next(filter(None, findings), "") or await checkup.paging() or await checkup.coverage()
    except CallError as error:
        finding = str(error)
    return Check("as_before", "failed" if finding else "passed", finding or "Known things still have their values.")


def _lost_paging(baseline: Baseline, answered: Sequence[tuple[Json, Json]]) -> str:
    """An old cursor means nothing to a new program, so it cannot show whether the list has really shrunk."""
    went_on = [call for call in baseline.calls if call.cursor and baseline.case.paged]
    ended = [
        (arguments, len(result["items"]))
        for arguments, result in answered
        if "items" in result and not result["next_cursor"]
    ]
    is_lost = any(
        arguments == call.arguments and size <= len(call.keys) for arguments, size in ended for call in went_on
    )
    return "Its next page is no longer found." if is_lost else ""
