"""Tools and the website model, as text. `summaries` has them as JSON."""

from collections.abc import Sequence

from webmorph.events.api import Candidate
from webmorph.events.base import Json
from webmorph.events.model import Capability, Gap
from webmorph.events.workflow import Use
from webmorph.projections.registry import Listed, Registry
from webmorph.projections.standing import status_of, steps_of, tool_of
from webmorph.projections.website import Website
from webmorph.runtime.cli.terminal import counted, say, say_table, say_wrapped
from webmorph.runtime.summaries.sites import candidate_json
from webmorph.runtime.summaries.tools import notice_of, stability_json

_MARKS = {"sound": "+", "broken": "x"}


def stability_of(listed: Listed, registry: Registry) -> str:
    """As in `passed 5 of 6 revalidations since 2026-03-01  +++x++`."""
    facts = stability_json(listed, registry)
    if not facts["revalidations"]:
        return ""
    since = f"{facts['since'].astimezone():%Y-%m-%d}"
    marks = "".join(_MARKS.get(finding, "?") for finding in facts["recent"])
    return f"passed {facts['passed']} of {counted(facts['revalidations'], 'revalidation')} since {since} {marks}"


def signature(schema: Json) -> str:
    return ", ".join(name if name in schema["required"] else f"[{name}]" for name in schema["properties"])


def say_tools(registry: Registry, indent: str = "") -> None:
    if not registry.tools:
        say(f"{indent}No tools.")
    rows = []
    for each in registry.tools:
        front = registry.fronted_by(each)
        inputs = f"(fallback of {front.name})" if front else signature(each.current.tool.input_schema)
        rows.append((each.name, status_of(each, registry), inputs, notice_of(each, registry)))
    say_table(rows, indent)


def at_latest(listed: Listed) -> Listed:
    """To show its newest edition, and not an earlier one that is still served."""
    return Listed(listed.latest, listed.name, description=listed.description)


def say_tool(listed: Listed, registry: Registry) -> None:
    tool, verdict = registry.as_served(listed), listed.current.verdict
    heading = f"{tool.name}: {status_of(listed, registry)}, from {listed.current.origin}"
    say(f"{heading}; {notice}" if (notice := notice_of(listed, registry)) else heading)
    if stability := stability_of(listed, registry):
        say(f"  It has {stability}")
    say_wrapped(tool.description, "  ")
    for precondition in tool.preconditions:
        say_wrapped(f"Needs: {precondition}", "  ")
    say("\nInputs")
    for name, schema in tool.input_schema["properties"].items():
        say(f"  {name} ({schema['type']}{', required' if name in tool.input_schema['required'] else ''})")
        values = schema.get("items", schema).get("enum")
        choices = f" One of: {', '.join(values)}." if values else ""
        say_wrapped(schema["description"] + choices, "      ")
    if steps := steps_of(tool):
        say("\nSteps")
        say_table(((step.name, tool_of(step, registry).name, _passed_in(step)) for step in steps), "  ")
    if verdict:
        say(f"\nChecks (the slowest call took {verdict.seconds * 1000:.0f} ms)")
        say_table(((check.outcome, check.name, check.note) for check in verdict.checks), "  ")


def _passed_in(step: Use) -> str:
    loop = f"for up to {step.loop.limit} of {step.loop.over}: " if step.loop else ""
    return loop + ", ".join(f"{name}={term}" for name, term in step.arguments)


def say_candidates(candidates: Sequence[Candidate]) -> None:
    if not candidates:
        say("No candidates.")
    say_table((each["name"], ", ".join(each["required"]), each["summary"]) for each in map(candidate_json, candidates))


def say_candidate_count(website: Website) -> None:
    if website.candidates:
        count = counted(len(website.candidates), "more operation")
        say(f"\nThe site describes {count}. `webmorph tools SITE --candidates` lists them.")


def say_gaps(gaps: Sequence[Gap]) -> None:
    if gaps:
        say("\nGaps")
    for gap in gaps:
        say_wrapped(f"{gap.kind}: {gap.subject}", "  ")
        say_wrapped(gap.reason, "      ")


def say_website(website: Website) -> None:
    say(f"{website.url}  {website.title}".rstrip())
    if website.purpose:
        say_wrapped(website.purpose)
    pages = sum(map(len, website.templates.values()))
    sitemaps = f"; its sitemaps have {counted(website.sitemap_urls, 'URL')}" if website.sitemap_urls else ""
    say(f"\nTemplates ({counted(pages, 'page')} read{sitemaps})")
    say_table(((len(urls), template) for template, urls in sorted(website.templates.items())), "  ")
    if website.entities:
        say("\nEntities")
        say_table(((entity.name, ", ".join(entity.fields)) for entity in website.entities), "  ")
        say("\nCapabilities")
        say_table((row for capability in website.capabilities for row in _capability_rows(capability)), "  ")
    say_candidate_count(website)
    say_gaps(website.gaps)
    if website.hypotheses:
        say("\nA model's hypotheses")
    for hypothesis in website.hypotheses:
        say_wrapped(hypothesis, "  ")


def _capability_rows(capability: Capability) -> list[tuple[str, str, str]]:
    if capability.getter:
        return [(capability.name, capability.getter.endpoint.url, "")]
    if lookup := capability.lookup:
        return [(capability.name, lookup.accepts.templates[0], " ".join(part.url for part in lookup.reading.parts))]
    return [
        (
            "" if index else capability.name,
            source.endpoint.url,
            ", ".join(
                f"{each.name}: {'no effect' if each.role == 'nothing' else each.role}" for each in source.parameters
            ),
        )
        for index, source in enumerate(capability.sources)
    ]
