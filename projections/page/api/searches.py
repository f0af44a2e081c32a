"""Searches that a site declares: in an OpenSearch description, or as a schema.org SearchAction."""

import html
import re

from msgspec.structs import replace

from webmorph.events.api import Operation, Origin
from webmorph.events.extractor import Syntax, Turning
from webmorph.events.outline import Pointer
from webmorph.events.wire import is_place
from webmorph.projections.page.api.inputs import prose
from webmorph.projections.page.api.operations import finished
from webmorph.projections.page.api.uri_templates import read_template

# No XML parser: a pattern cannot be made to expand entities, and forgives a bare `&` in a template.
_ROOT = re.compile(r"<(?:\w{1,20}:)?OpenSearchDescription\b")
_TAG = re.compile(r"<(?:\w{1,20}:)?(Url|Param|Parameter)\s([^<>]{1,4000})>")
_ATTRIBUTE = re.compile(r"""(?<![\w:])(?:\w+:)?(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_SUMMARY = re.compile(r"<(?:\w{1,20}:)?Description>([^<]{1,1000})")
_LONGEST = 100_000
_MOST_URLS = 10
# What OpenSearch 1.1 says to send for a parameter that is required and of no concern to the client.
_NEUTRAL = {"language": "*", "inputEncoding": "UTF-8", "outputEncoding": "UTF-8", "count": "20"}


def is_opensearch(text: str) -> bool:
    return bool(_ROOT.search(text[:2000]))


def operations_in_opensearch(text: str, url: str) -> tuple[Operation, ...]:
    summary = prose(found[1]) if (found := _SUMMARY.search(text[:_LONGEST])) else ""
    searches = (_opensearch(said, url) for said in _urls(text[:_LONGEST])[:_MOST_URLS])
    return finished(replace(search, summary=summary) for search in searches if search)


def operations_in_action(action: Pointer) -> tuple[Operation, ...]:
    search = _search(action.url.replace("{}", "{searchTerms}"), action.url, "search_action", "html")
    return finished([search] if search else [])


def _urls(text: str) -> list[dict[str, str]]:
    """The attributes of each `Url`, with any `Param` inside it written into its template."""
    urls: list[dict[str, str]] = []
    for tag, attributes in _TAG.findall(text):
        said = {name: _unescaped(double or single) for name, double, single in _ATTRIBUTE.findall(attributes)}
        if tag == "Url":
            urls.append({"template": ""} | said)
        elif urls and "name" in said:
            joint = "&" if "?" in urls[-1]["template"] else "?"
            urls[-1]["template"] += f"{joint}{said['name']}={said.get('value', '')}"
    return urls


def _unescaped(value: str) -> str:
    """`html.unescape` alone would take the start of `&region=` for an entity."""
    return re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), value)


def _opensearch(said: dict[str, str], base: str) -> Operation | None:
    syntax = _syntax_of(said.get("type", "").lower())
    if not syntax or said.get("method", "get").lower() != "get" or "results" not in said.get("rel", "results"):
        return None
    template = said["template"]
    for name, value in _NEUTRAL.items():
        template = template.replace(f"{{{name}}}", value)
    firsts = {"startPage": _number(said.get("pageOffset", "")), "startIndex": _number(said.get("indexOffset", ""))}
    return _search(template.replace("{searchTerms?}", "{searchTerms}"), base, "opensearch", syntax, firsts)


def _syntax_of(media_type: str) -> Syntax | None:
    if "suggestions" in media_type:
        return None
    if "atom" in media_type or "rss" in media_type or "feed+json" in media_type:
        return "feed"
    return "html" if "html" in media_type else "json" if "json" in media_type else None


def _number(text: str) -> int:
    return int(text) if text in ("0", "1") else 1


def _search(
    template: str, base: str, origin: Origin, syntax: Syntax, firsts: dict[str, int] | None = None
) -> Operation | None:
    """`firsts` has the first value of each variable that counts pages or hits."""
    if not (read := read_template(template, base)) or "searchTerms" not in read[1]:
        return None
    endpoint, variables = read
    words = replace(variables.pop("searchTerms"), name="query", role="search")
    turning = None
    for name, first in (firsts or {}).items():
        if (counter := variables.pop(name, None)) is None:
            continue
        if is_place(counter.key):
            endpoint = replace(endpoint, url=endpoint.url.replace(counter.key, str(first)))
            continue
        if counter.required:
            endpoint = replace(endpoint, constants=(*endpoint.constants, (counter.key, str(first))))
        turning = turning or Turning("page" if name == "startPage" else "offset", counter.key, first=first)
    needed = (variable for variable in variables.values() if variable.required)
    return Operation("search", origin, endpoint, (words, *needed), syntax=syntax, turning=turning)
