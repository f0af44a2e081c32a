"""Evidence that is at hand already: the operator's files, and the traffic that a browser recorded."""

from collections.abc import Sequence

from msgspec.structs import replace

from webmorph.actors.crawler.leads import Crawled
from webmorph.actors.crawler.reporting import described, unreadable
from webmorph.actors.ports import Ports
from webmorph.events.base import Event
from webmorph.events.browser import Exchange
from webmorph.events.errors import CallError
from webmorph.events.http import Page
from webmorph.events.lifecycle import EvidenceSupplied
from webmorph.events.urls import resolve
from webmorph.projections.page.api.descriptions import read_description
from webmorph.projections.page.api.graphql.signs import queries_among
from webmorph.projections.page.api.observed.operations import observed_operations
from webmorph.projections.page.api.openapi import Site

_MOST_PAGES = 200


def pages_in(evidence: EvidenceSupplied) -> list[str]:
    """The pages that the operator visited, which no link need lead to."""
    answers = (each.response for each in evidence.exchanges if evidence.kind == "har" and each.request.method == "GET")
    urls = (resolve(each.url) for each in answers if each.ok and "html" in each.content_type)
    return list(dict.fromkeys(filter(None, urls)))[:_MOST_PAGES]


async def read_supplied_description(file: EvidenceSupplied, crawled: Crawled, ports: Ports) -> Sequence[Event]:
    """The operator says that it describes this site, whichever servers it names."""
    home = crawled.start.url
    response, body = await ports.archive.load(file.exchanges[0].response)
    page = Page(replace(response, url=home), body)
    try:
        found = await ports.read(read_description, page, dict[str, Page](), Site(crawled.scope, home))
    except CallError as error:
        return [unreadable(file.name, error.failure.message)]
    if found.fault or not found.is_openapi:
        return [unreadable(file.name, found.fault or "It is not an OpenAPI description.")]
    return described(file.name, found.operations, crawled)


async def read_traffic(source: str, traffic: Sequence[Exchange], crawled: Crawled, ports: Ports) -> Sequence[Event]:
    own = (each for each in traffic if each.request.url in crawled.scope)
    exchanges = [(each.request, await ports.archive.load(each.response)) for each in own]
    try:
        return described(source, await ports.read(observed_operations, exchanges), crawled)
    except CallError as error:
        return [unreadable(source, error.failure.message)]


async def read_queries(traffic: Sequence[Exchange], crawled: Crawled, ports: Ports) -> Sequence[Event]:
    """The GraphQL that the crawled pages sent. The rest of their traffic is the prober's to lift."""
    queries = await ports.read(queries_among, traffic)
    return await read_traffic(crawled.start.url, queries, crawled, ports) if queries else []
