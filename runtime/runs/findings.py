"""What came of a run of upkeep, for its tools and for the workflows that use them."""

from collections.abc import Sequence

from webmorph.projections.registry import Listed
from webmorph.projections.standing import steps_of
from webmorph.projections.upkeep import UPKEEP_EVENTS, Outcome, Outcomes
from webmorph.runtime.calls.toolbox import open_toolbox
from webmorph.runtime.credentials import CredentialFile
from webmorph.runtime.log import Batch, Log, fold
from webmorph.runtime.operator.operations import registry_of
from webmorph.runtime.runs.upkeep import workflows_among
from webmorph.runtime.workflows.validation import revalidated


def outcomes_of(log: Log, number: int) -> dict[str, Outcome]:
    return fold(Outcomes(), log.read(run=number, types=UPKEEP_EVENTS)).by_tool


async def try_workflows(log: Log, number: int, names: Sequence[str], credentials: CredentialFile) -> dict[str, Outcome]:
    """But for one whose step has a repair that is not served yet: it could only fail, and the repair is the news."""
    registry, by_tool, outcomes = registry_of(log), outcomes_of(log, number), dict[str, Outcome]()
    mended = (each for each in registry.tools if each.id in by_tool and by_tool[each.id].repair)
    waiting = {each.id for each in mended if not is_served(each, by_tool[each.id])}
    for listed in workflows_among(registry, names):
        if waiting.isdisjoint(step.tool for step in steps_of(listed.current.tool)):
            async with open_toolbox(log, credentials=credentials) as toolbox:
                event = await revalidated(listed.current.tool, registry, toolbox)
            log.append(Batch([event], "operator"))
            outcomes[listed.id] = Outcome(listed.current.tool, event)
    return outcomes


def is_served(listed: Listed, outcome: Outcome) -> bool:
    return bool(outcome.repair and listed.published and listed.published.tool.version == outcome.repair.tool.version)
