"""APIs that describe themselves: by a table of routes, a map of names to URLs, or typed links."""

import re
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from webmorph.events.api import Operation
from webmorph.events.model import Endpoint, Parameter
from webmorph.events.outline import Pointer
from webmorph.events.urls import is_address, resolve
from webmorph.projections.page.addresses.link_header import TypedLink
from webmorph.projections.page.api.inputs import parameter_of, prose, query_parameters
from webmorph.projections.page.api.operations import (
    LONGEST_PATH,
    MOST_PARAMETERS,
    PLACE,
    finished,
    name_from_path,
    name_of,
)
from webmorph.projections.page.api.references import Part
from webmorph.projections.page.api.uri_templates import endpoint_at, read_template, resolve_template
from webmorph.projections.page.pointers import pointer_in
from webmorph.projections.page.text.words import identifier, vocabulary

_ACCEPT = (("accept", "application/json"),)
_MOST_LINKS = 2000
_GROUP = re.compile(r"\(\?P?<(\w+)>")
_REGEX_TOKEN = re.compile(r"\\.|\[(?:\\.|[^\]\\])*+\]?|[()]")
_OPTIONAL_SEGMENT = re.compile(r"\{/[^{}]*\}")
_FILE = re.compile(r"\.(css|gif|html?|ico|jpe?g|js|md|pdf|png|svg|txt|webp|xml|zip)$", re.I)
# These relate a document to itself, its neighbours or its paperwork, and name nothing that the API holds.
_NO_RESOURCE = vocabulary(
    """about alternate author avatar canonical conformance curies docs documentation first help home homepage icon last
    license logo next parent prev previous profile root self up url"""
)
_VAGUE = vocabulary("child data item related")


def operations_in_index(root: Part) -> tuple[Operation, ...]:
    return finished(_routes(root["routes"] or root)) or finished(_resources(root))


def operation_at(url: str) -> Operation:
    """For data that names nothing else, and so is all that its API is known to offer."""
    return Operation(name_from_path(url), "index", replace(endpoint_at(url), headers=_ACCEPT))


def pointers_in_index(root: Part) -> Iterator[Pointer]:
    """To fuller descriptions. A catalogue of APIs, as in RFC 9727, holds nothing else."""
    for context in root["linkset"].elements():
        for relation, targets in context.entries():
            for target in targets.elements():
                # Each item of a catalogue is the root of an API.
                yield from _pointed_at(_link("service-desc" if relation == "item" else relation, target), root.url)
    for link in islice(_links(root), _MOST_LINKS):
        yield from _pointed_at(link, root.url)


def _pointed_at(link: TypedLink, base: str) -> Iterator[Pointer]:
    url = link.url and "{" not in link.url and resolve(link.url, base)
    if url and (pointer := pointer_in(link._replace(url=url))) and pointer.kind not in ("json", "markdown"):
        yield pointer


def _routes(table: Part) -> Iterator[Operation]:
    routes = {
        route: part for route, part in table.entries() if route.startswith(("/", "^")) and len(route) <= LONGEST_PATH
    }
    # An index of some of the routes is itself one of them.
    base = table.url.rstrip("/")
    base = base.removesuffix(max((route for route in routes if base.endswith(route)), key=len, default=""))
    for route, part in routes.items():
        ways = [*part["endpoints"].elements(), part]
        get = next((way for way in ways if "GET" in map(str.upper, (way["methods"] or way["method"]).texts)), None)
        path = _as_template(route)
        if get is not None and path and (url := resolve_template(f"{base}/{path}", None)):
            parameters = tuple(_arguments(get["args"] or get["parameters"] or get["params"], PLACE.findall(path)))
            summary = prose(get["description"].text or part["description"].text)
            yield Operation(name_from_path(f"/{path}"), "index", Endpoint(url, headers=_ACCEPT), parameters, summary)


def _as_template(route: str) -> str:
    """With `{name}` for each named group, `:name` or `<name>`. Nothing if any other pattern is left in it."""
    while group := _GROUP.search(route):
        route = f"{route[: group.start()]}{{{group[1]}}}{route[_end_of_group(route, group.start()) :]}"
    route = re.sub(r"(?<=/):(\w+)|<(?:\w+:)?(\w+)>", lambda place: f"{{{place[1] or place[2]}}}", route)
    route = PLACE.sub(lambda place: f"{{{identifier(place[1]) or 'id'}}}", route)
    route = route.lstrip("^/").removesuffix("$").removesuffix("?").replace("\\.", ".")
    return "" if re.search(r"[\\()\[\]*+?|]", route) else route


def _end_of_group(pattern: str, start: int) -> int:
    depth = 0
    for token in _REGEX_TOKEN.finditer(pattern, start):
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if depth == 0:
            return token.end()
    return len(pattern)


def _arguments(schemas: Part, places: list[str]) -> Iterator[Parameter]:
    declared = dict(islice(schemas.entries(), MOST_PARAMETERS))
    keys = {identifier(key): key for key in declared}
    for place in places:
        yield parameter_of(schemas[keys.get(place, place)], f"{{{place}}}", ",", True)
    for key, schema in declared.items():
        if identifier(key) not in places:
            yield from query_parameters(schema, key)


def _resources(root: Part) -> Iterator[Operation]:
    seen = {root.url}
    for link in islice(_links(root), _MOST_LINKS):
        relation = min(link.relations, default="")
        name = name_of(re.split(r"[:/#]", relation.rstrip("/"))[-1]).removesuffix("_url")
        is_json = "json" in link.media_type or not (link.media_type or _FILE.search(link.url))
        if name in _NO_RESOURCE or not (link.url and is_json) or pointer_in(link):
            continue
        # `/books{/id}` is both a list and the way to one of its things.
        for template, own in ((_OPTIONAL_SEGMENT.sub("", link.url), "" if name in _VAGUE else name), (link.url, "")):
            if template not in seen and (read := read_template(template, root.url)):
                seen.add(template)
                endpoint, parameters = replace(read[0], headers=_ACCEPT), tuple(read[1].values())
                yield Operation(own or name_from_path(endpoint.url), "index", endpoint, parameters, prose(link.title))


def _links(root: Part) -> Iterator[TypedLink]:
    for holder in (root["_links"], root["links"], root["endpoints"], root["resources"]):
        if isinstance(holder.value, list):
            yield from (_link(each["rel"].text or each["name"].text, each) for each in holder.elements())
        for relation, targets in holder.entries():
            yield from (_link(relation, target) for target in targets.elements())
    # A record has a URL or two among its values, and an index has little else.
    addresses = {name: part for name, part in root.entries() if is_address(part.text)}
    if addresses and 2 * len(addresses) > len(root.value):
        yield from (_link(name, part) for name, part in addresses.items())


def _link(relation: str, target: Part) -> TypedLink:
    """Its URL is as it was written, and is empty if the link is no read."""
    href = target.text or target["href"].text or target["href-template"].text or target["url"].text
    is_read = target["method"].text.upper() in ("", "GET") and "deprecation" not in target
    is_usable = is_read and (is_address(href) or not target.text)
    return TypedLink(
        href if is_usable else "", frozenset([relation]), target["type"].text.lower(), target["title"].text
    )
