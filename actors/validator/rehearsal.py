"""The validation of an action, which stops before its first step that is not a read."""

from msgspec.structs import replace

from webmorph.actors.ports import Tools
from webmorph.events.errors import CallError
from webmorph.events.tool import Check, Tool, Trials, Verdict

_UNTRIED = Check("sends", "inapplicable", "Validation never sends an action, so what it does is unproven.")


async def rehearse(tool: Tool, trials: Trials, tools: Tools) -> tuple[Verdict, list[CallError]]:
    """An actor's browser only ever finds the controls of a step that writes, so no values are needed for those."""
    bare = replace(tool, input_schema=tool.input_schema | {"required": list(trials.control)})
    try:
        called = await tools.call(bare, trials.control)
    except CallError as error:
        return Verdict((Check("controls", "failed", str(error)),), 0), [error]
    found = Check("controls", "passed", "Its page has each of its controls, with the fingerprint that it had.")
    return Verdict((found, _UNTRIED), round(called.seconds, 3)), []
