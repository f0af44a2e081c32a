"""What becomes of a proposal: a capability if its study bore it out, and then the validator's verdict."""

from typing import TypeAlias

from webmorph.actors.modeller.harness.briefing import tool_in_full
from webmorph.actors.modeller.harness.catalogue import Catalogue
from webmorph.events.base import Json
from webmorph.events.discovery import SourceProbed, SubjectDismissed, ThingProbed
from webmorph.events.harness import LookupProbed, Proposal
from webmorph.events.model import Capability
from webmorph.events.tool import BROWSER_SUFFIX
from webmorph.projections.registry import with_summary

Proof: TypeAlias = SourceProbed | ThingProbed | LookupProbed

_LEFT_OUT = (
    "An input was left out. It changed nothing; or the site ignores values that it does not know, "
    "and then the input needs its `choices`."
)


def proven_capability(proposal: Proposal, proof: Proof, position: int, catalogue: Catalogue) -> Capability:
    noun = proposal.name.removesuffix(BROWSER_SUFFIX).partition("_")[2]
    if proposal.entity:
        entity = catalogue.entity(proposal.entity)
        noun = entity.name if proposal.verb == "get" else entity.plural
    return Capability(
        name=proposal.name,
        verb=proposal.verb,
        entity=proposal.entity or proposal.name,
        subject=noun.replace("_", " "),
        rank=len(catalogue.website.capabilities),
        sources=(proof.source,) if isinstance(proof, SourceProbed) else (),
        getter=proof.getter if isinstance(proof, ThingProbed) else None,
        lookup=proof.lookup if isinstance(proof, LookupProbed) else None,
        evidence=(position, *proposal.evidence),
    )


def requests_of(study: Proof | SubjectDismissed) -> list[str]:
    return [f"{seen.question}: {seen.url} -> {seen.outcome}" for seen in study.observations]


def report_on(proposal: Proposal, proof: Proof, catalogue: Catalogue) -> tuple[bool, Json]:
    """Whether it passed, and the particulars."""
    listed = next((each for each in catalogue.registry.tools if each.id == proposal.name), None)
    verdict = listed.latest.verdict if listed else None
    if listed is None or verdict is None:
        return False, {"why": "No tool could be made of it.", "requests": requests_of(proof)}
    if not verdict.passed:
        return False, {
            "why": [f"{check.name}: {check.note}" for check in verdict.failures],
            "requests": requests_of(proof),
        }
    report = {
        key: part for key, part in tool_in_full(listed, catalogue).items() if key not in ("checks", "sample_titles")
    }
    report["description"] = with_summary(report["description"], proposal.summary)
    optional = sum(not each.required for each in proposal.parameters)
    if len(report["inputs"].keys() - listed.latest.tool.input_schema["required"]) < optional:
        report |= {"note": _LEFT_OUT, "requests": requests_of(proof)}
    return True, report
