"""What the model is told of its job, and of the site."""

from webmorph.actors.common.consulting import DATA_RULE
from webmorph.actors.modeller.harness.catalogue import Catalogue
from webmorph.events.base import Json
from webmorph.events.model import Capability
from webmorph.events.tool import OWN_INPUTS
from webmorph.events.urls import origin_of
from webmorph.projections.page.guided.digest import abridged
from webmorph.projections.registry import Listed

_SETTING = (
    "WebMorph turns a website into a few read-only tools for AI agents. Its heuristics have crawled the site, and "
    "made and validated the tools that the overview lists. They find mechanics and understand nothing."
)
HARNESS_INSTRUCTIONS = f"""{_SETTING} Improve on them.

1. Work out what visitors come to this site for, and serve the operator's `goal` first if there is one.
2. Look in the gaps and the pages for what no tool covers. Read before you propose, and take examples from the site.
3. Propose it. Code tries every proposal against the live site, and says why one failed, so that you can mend it.
4. Give entities and tools the site's own words, and drop tools that are junk. A few good tools beat many.
5. Call finish. If the tools are good already, do so soon.

You cannot leave the site, change it, sign in, consent, use a credential or publish, and trying costs a turn.
Every answer says what is left of your budget. {DATA_RULE}"""
DESCRIBING_INSTRUCTIONS = (
    f"{_SETTING} You have one turn: call describe_site once. Keep the verb of each name, use the site's own nouns, and "
    f"claim nothing that the overview does not show. {DATA_RULE}"
)


def overview_of(catalogue: Catalogue) -> Json:
    website = catalogue.website
    origin = origin_of(website.url)

    def line(url: str, label: str) -> str:
        return f"{url.removeprefix(origin)} {label[:50]}".strip()

    firsts = (catalogue.outlines[urls[0]] for _, urls in sorted(website.templates.items()))
    return {
        "url": website.url,
        "title": website.title,
        "entities": [entity.name for entity in website.entities],
        "tools": [_in_brief(listed, catalogue) for listed in catalogue.tools],
        "gaps": [f"{gap.kind}: {gap.subject}. {gap.reason}" for gap in website.gaps],
        "crawled_pages": [line(page.url, page.heading or page.title) for page in firsts],
        "unread_links": [line(link.url, link.text) for link in catalogue.unread_links()],
        "hypotheses": website.hypotheses,
    }


def _in_brief(listed: Listed, catalogue: Catalogue) -> Json:
    tool, capability = catalogue.registry.as_served(listed), catalogue.capability_of(listed)
    return {
        "name": tool.name,
        "status": listed.status,
        "entity": capability.entity,
        "description": tool.description,
        "inputs": [name for name in tool.input_schema["properties"] if name not in OWN_INPUTS],
        "asks": _places_of(capability),
        "sample_titles": [row["title"] for row in catalogue.rows_of(listed)[:2]],
    }


def tool_in_full(listed: Listed, catalogue: Catalogue) -> Json:
    tool, verdict = catalogue.registry.as_served(listed), listed.latest.verdict
    sources = catalogue.capability_of(listed).sources
    return _in_brief(listed, catalogue) | {
        "inputs": {name: each for name, each in tool.input_schema["properties"].items() if name not in OWN_INPUTS},
        "selector": [source.records.selector for source in sources],
        "sample_rows": [abridged(row) for row in catalogue.rows_of(listed)[:2]],
        "checks": [f"{check.name} {check.outcome}: {check.note}" for check in verdict.checks] if verdict else [],
    }


def _places_of(capability: Capability) -> list[str]:
    if capability.lookup:
        return list(capability.lookup.accepts.templates[:1])
    return [way.endpoint.url for way in (*capability.sources, capability.getter) if way]
