"""The first request of a run, which decides whether there is a site to study."""

import re
from collections.abc import Sequence

from webmorph.actors.common.credentials import fetch_unlocking
from webmorph.actors.ports import Ports
from webmorph.events.base import Event
from webmorph.events.discovery import HostAdopted, PageFetched, SiteUnreachable, Visit, WaveOpened
from webmorph.events.errors import CallError, ErrorCode, Failure
from webmorph.events.http import Page, Request, Response
from webmorph.events.settings import Scope, Settings
from webmorph.events.urls import origin_of, path_of
from webmorph.projections.page.addresses.templates import template_of
from webmorph.projections.page.api.graphql.signs import looks_like_endpoint
from webmorph.projections.page.media import is_html
from webmorph.projections.page.refusals.walls import refusal_of


def is_data(response: Response) -> bool:
    """Whether it is JSON or YAML: the root of an API, or its description."""
    media_type = response.content_type
    is_named = path_of(response.url).endswith((".json", ".yaml", ".yml")) and "html" not in media_type
    return response.ok and (is_named or bool(re.search("json|yaml|openapi", media_type)))


async def start(settings: Settings, has_evidence: bool, ports: Ports) -> Sequence[Event]:
    """With the operator's evidence there is work to do, whatever the start URL answers."""
    try:
        _, page = await fetch_unlocking(Request(settings.url), settings, ports)
        refusal = None if has_evidence else await ports.read(_refusal_of, page)
    except CallError as error:
        return [SiteUnreachable(failure=error.failure)]
    if refusal:
        return [SiteUnreachable(failure=refusal)]
    response, typed = page.response, Scope.typed_in(settings)
    twins = sorted({origin_of(url) for url in (*response.redirects, response.url) if url not in typed})
    visit = Visit(settings.url, template_of(settings.url))
    return [
        *(HostAdopted(origin=origin) for origin in twins),
        WaveOpened(number=0, visits=(visit,)),
        PageFetched(visit=visit, response=response),
    ]


def _refusal_of(page: Page) -> Failure | None:
    # A GraphQL server has no answer to a request without a query.
    if is_data(page.response) or (page.response.status in (400, 405) and looks_like_endpoint(page.response.url)):
        return None
    # Many an API has nothing at its root, and a description at a customary path.
    if page.response.status == 404 and "json" in page.response.content_type and path_of(page.response.url) == "/":
        return None
    if (refusal := refusal_of(page)) or is_html(page):
        return refusal
    kind = page.response.content_type.partition(";")[0] or "no HTML"
    return Failure(ErrorCode.INPUT_INVALID, f"{page.response.url} is not a web page ({kind}). Start from one that is.")
