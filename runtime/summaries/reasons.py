"""The probes and pages behind a tool."""

from webmorph.events.base import Json
from webmorph.projections.provenance import Provenance, Reason
from webmorph.projections.registry import Listed, Registry
from webmorph.projections.standing import steps_of, tool_of
from webmorph.runtime.log import Log


def reason_for(listed: Listed, registry: Registry, log: Log) -> Reason:
    edition = listed.current
    if listed.is_workflow:
        used = {step.tool: tool_of(step, registry) for step in steps_of(edition.tool)}
        because = tuple(reason_for(each, registry, log) for each in used.values())
        return Reason(edition.position, "operator", f"wrote the workflow {listed.name} in {edition.file}", (), because)
    reason = Provenance(log.read(run=edition.run)).explain(edition.position)
    assert reason, "an edition is the entry that generated it"
    return reason


def reason_json(reason: Reason) -> Json:
    return reason._asdict() | {"because": [reason_json(cause) for cause in reason.because]}
