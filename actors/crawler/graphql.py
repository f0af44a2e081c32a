"""Finding a site's GraphQL servers, and asking each for its schema."""

from collections.abc import Sequence
from contextlib import suppress

from webmorph.actors.common.advice import credential_gap
from webmorph.actors.common.credentials import fetch_unlocking
from webmorph.actors.crawler.leads import Crawled
from webmorph.actors.crawler.reporting import described
from webmorph.actors.ports import Ports
from webmorph.events.base import Event
from webmorph.events.browser import Exchange
from webmorph.events.discovery import GapFound
from webmorph.events.errors import CallError
from webmorph.events.http import Request
from webmorph.events.urls import identity, origin_of, path_of, with_query, without_keys
from webmorph.projections.page.api.graphql.introspection import introspection_request, operations_in_schema
from webmorph.projections.page.api.graphql.signs import (
    SAYS_GRAPHQL,
    answers_as_graphql,
    endpoints_named_in,
    looks_like_endpoint,
    queries_among,
)

_MOST_SERVERS = 3
_MOST_CONSOLES = 2
_MOST_TRIED = 5
_ENVELOPE_KEYS = ("query", "variables", "operationName", "extensions")


async def read_schemas(crawled: Crawled, traffic: Sequence[Exchange], ports: Ports) -> Sequence[Event]:
    """A server that was seen to answer a query in `traffic` needs no other proof."""
    queries = await ports.read(queries_among, traffic)
    servers = [without_keys(each.request.url, _ENVELOPE_KEYS) for each in queries]
    named = await _named(crawled, ports)
    customary = [] if servers else [f"{origin_of(crawled.start.url)}/graphql"]
    events: list[Event] = []
    found = 0
    for url in _distinct([*servers, *named, *customary], crawled)[:_MOST_TRIED]:
        # Closed introspection is a server's right, and any other failure is in the log.
        with suppress(CallError):
            if found < _MOST_SERVERS and (url in servers or await _is_server(url, url in named, crawled, ports)):
                found += 1
                events += await _introspect(url, crawled, ports)
    return events


def _distinct(urls: Sequence[str], crawled: Crawled) -> list[str]:
    first: dict[object, str] = {}
    for url in urls:
        first.setdefault(identity(url), url)
    return [url for url in first.values() if url in crawled.scope]


async def _named(crawled: Crawled, ports: Ports) -> list[str]:
    """By the start page, by a console for queries, or by a link. A console may be its own endpoint."""
    home = crawled.start.url
    pointers = crawled.pointers("description", "documentation")
    pointed = [each.url for each in pointers if SAYS_GRAPHQL.search(f"{each.title} {path_of(each.url)}")]
    titled = [outline.url for outline in crawled.outlines if SAYS_GRAPHQL.search(outline.title)]
    consoles = _distinct([*pointed, *titled], crawled)[:_MOST_CONSOLES]
    named = [home] if looks_like_endpoint(home) else []
    for url in dict.fromkeys([home, *consoles]):
        with suppress(CallError):
            known = crawled.responses.get(url)
            page = await (ports.archive.load(known) if known else ports.web.fetch(Request(url)))
            named += await ports.read(endpoints_named_in, page)
    return [without_keys(url, _ENVELOPE_KEYS) for url in (*named, *consoles)]


async def _is_server(url: str, is_named: bool, crawled: Crawled, ports: Ports) -> bool:
    """Asked by GET, so that no POST goes to a site that shows no sign of GraphQL."""
    question = Request(with_query(url, (("query", "{__typename}"),)), headers=(("accept", "application/json"),))
    _, page = await fetch_unlocking(question, crawled.settings, ports)
    wants_post_or_key = is_named and looks_like_endpoint(url) and page.response.status in (400, 401, 405)
    return wants_post_or_key or await ports.read(answers_as_graphql, page)


async def _introspect(url: str, crawled: Crawled, ports: Ports) -> list[Event]:
    _, page = await fetch_unlocking(introspection_request(url), crawled.settings, ports)
    if page.response.status == 401:
        return [GapFound(gap=credential_gap(url))]
    return described(url, await ports.read(operations_in_schema, page, url), crawled)
