"""Differences between two runs' models of a site. None breaks a caller: callers know only the tools."""

from collections.abc import Iterator, Mapping

from webmorph.events.base import Json
from webmorph.events.model import Capability, Parameter
from webmorph.projections.changes.change import Change, Part, differences
from webmorph.projections.website import Website


def website_changes(before: Website, after: Website) -> list[Change]:
    old, new = _outline(before), _outline(after)
    return [change for part in old for change in differences(part, "", old[part], new[part])]


def _outline(website: Website) -> Mapping[Part, Json]:
    """What the model says of the site, without what depends on the pages that a run happened to read."""
    return {
        "template": {template: template for template in sorted(website.templates)},
        "entity": {
            each.name: {"fields": sorted(each.fields), "templates": sorted(each.templates)} for each in website.entities
        },
        "capability": {each.name: _capability(each) for each in website.capabilities},
    }


def _capability(capability: Capability) -> Json:
    roles = {each.name: each.role for each in _parameters(capability)}
    return {"entity": capability.entity, "urls": sorted(set(_urls(capability))), "parameters": roles}


def _urls(capability: Capability) -> Iterator[str]:
    yield from (source.endpoint.url for source in capability.sources)
    if capability.getter:
        yield capability.getter.endpoint.url
    if capability.lookup:
        yield from capability.lookup.accepts.templates
        yield from (part.url for part in capability.lookup.reading.parts)


def _parameters(capability: Capability) -> Iterator[Parameter]:
    yield from (parameter for source in capability.sources for parameter in source.parameters)
    if capability.getter:
        yield from capability.getter.parameters
