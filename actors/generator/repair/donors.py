"""The tools that a fresh study would make, which may lend a broken one their requests."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from webmorph.actors.generator.making import made_of
from webmorph.actors.generator.screening import InstructingError
from webmorph.actors.generator.tools import Made
from webmorph.events.model import Capability
from webmorph.events.tool import BROWSER_SUFFIX, Tool
from webmorph.events.upkeep import Case

_MOST_DONORS = 4


def plain_name(tool: Tool) -> str:
    return tool.name.removesuffix(BROWSER_SUFFIX)


def donors_for(case: Case, capabilities: Sequence[Capability]) -> list[Made]:
    """The likeliest first. A selection of the site's may start like the whole list, so it stands in only for itself."""
    broken = case.tool
    fitting = [
        (tool, trials)
        for capability in _with_rivals(capabilities)
        for tool, trials in _made(capability, capabilities)
        if _kind_of(tool) == _kind_of(broken) and (not capability.is_partial or plain_name(tool) == plain_name(broken))
        # A name that promises a browser keeps to one.
        if tool.transport == "browser" or not broken.name.endswith(BROWSER_SUFFIX)
    ]

    def distance(made: Made) -> tuple[bool, int, bool, int]:
        tool = made[0]
        lacking = broken.input_schema["properties"].keys() - tool.input_schema["properties"].keys()
        return plain_name(tool) != plain_name(broken), len(lacking), tool.transport != "http", tool.rank

    return sorted(fitting, key=distance)[:_MOST_DONORS]


def _with_rivals(capabilities: Sequence[Capability]) -> Iterator[Capability]:
    for capability in capabilities:
        yield capability
        yield from _with_rivals([capability.rival] if capability.rival else [])


def _made(capability: Capability, capabilities: Sequence[Capability]) -> list[Made]:
    with suppress(InstructingError):
        return made_of(capability, capabilities)
    return []


def _kind_of(tool: Tool) -> tuple[bool, bool, bool]:
    required = tool.input_schema["required"]
    return tool.reads_one, "query" in required, "url" in required
