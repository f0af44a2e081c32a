"""Lifting the request behind a page out of its traffic, so that a tool can ask without a browser."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from webmorph.actors.advice import command_allowing
from webmorph.actors.ports import Scene
from webmorph.actors.prober.lab import Lab, Sighting
from webmorph.actors.prober.site import CrawledSite
from webmorph.events.base import Pairs
from webmorph.events.browser import Widget
from webmorph.events.discovery import SourceProbed
from webmorph.events.extractor import Records
from webmorph.events.http import REDACTED, Page, Request
from webmorph.events.model import Endpoint, Gap
from webmorph.events.urls import origin_of, query_of, without_keys, without_query
from webmorph.projections.page.api.documents import graphql_effect
from webmorph.projections.page.data import values_in
from webmorph.projections.page.lifting import aligned, lift_records
from webmorph.projections.page.parameters import busts_caches
from webmorph.projections.page.templates import with_opening

_Answer = TypeVar("_Answer")
_MOST_EXAMINED = 12


class Found(NamedTuple):
    request: Request
    page: Page
    records: Records


async def find_records(lab: Lab, scene: Scene, links: Mapping[str, str], word: str = "") -> Found | None:
    """The request whose answer holds the rows with these titles, or the hits for a word that it carries."""
    traffic = [(request, page) for request, page in scene.traffic if page.response.ok and page.body]
    for request, page in sorted(traffic, key=lambda pair: -len(pair[1].body))[:_MOST_EXAMINED]:
        if word and key_of(request, word) is None:
            continue
        if records := await lab.ports.read(lift_records, page, links, scene.page, word):
            return Found(request, page, records)
    return None


def pager_among(widgets: Sequence[Widget]) -> Widget | None:
    return next(
        (each for each in widgets if each.purpose in ("more", "next") and each.risk == "read" and each.button), None
    )


def key_of(request: Request, value: str) -> str | None:
    """Where a typed value went. Empty for a path segment."""
    key = next((key for key, own in values_in(request) if own == value), None)
    return "" if key is None and with_opening(without_query(request.url), value) else key


def endpoint_of(request: Request, segment: str = "") -> Endpoint:
    """`segment` is a value in the URL that is to be left open."""
    # The time of day, sent to get past caches, would make every run's program another.
    url = without_keys(request.url, (key for key, value in query_of(request.url) if busts_caches(key, value)))
    url = (with_opening(url, segment) if segment else None) or url
    # A credential that we saw is never used.
    headers = tuple(header for header in request.headers if REDACTED not in header[1])
    return Endpoint(url, request.method, request.form, headers=headers, body=request.body)


def obstacle_to(request: Request, subject: str, site: CrawledSite) -> Gap | None:
    """Why a tool may not send this request itself."""
    settings = site.settings
    if not site.may_call(request.url):
        command = command_allowing(origin_of(request.url), settings, post=request.method == "POST")
        return Gap("host", subject, f"Another host answers it. To allow that: {command}")
    effect = graphql_effect(request)
    if effect == "write":
        return Gap("writes", subject, "Its request is a GraphQL mutation, which no tool sends.")
    may_post = settings.post_search or (effect == "query" and not settings.strict_methods)
    if request.method == "POST" and not may_post:
        return Gap(
            "post_search",
            subject,
            "Its script asks by POST, so it needs a browser. If it only reads, add --post-search.",
        )
    return None


async def with_fewest_headers(
    headers: Pairs, attempt: Callable[[Pairs], Awaitable[_Answer | None]], essential: Pairs = ()
) -> tuple[Pairs, _Answer] | None:
    """The headers that a request cannot do without, and its answer with just those."""
    if answer := await attempt(essential):
        return essential, answer
    if headers == essential or not (answer := await attempt(headers)):
        return None
    for header in [each for each in headers if each not in essential]:
        fewer = tuple(other for other in headers if other != header)
        if fewer != essential and (leaner := await attempt(fewer)):
            headers, answer = fewer, leaner
    return headers, answer


async def without_browser(lab: Lab, values: Pairs, records: Records) -> Sighting | None:
    """Ask with no cookie, and strip the lab's endpoint to the headers that it needs."""

    async def attempt(headers: Pairs) -> Sighting | None:
        names = ", ".join(name for name, _ in headers)
        trial = lab.at(replace(lab.endpoint, headers=headers))
        seen = await trial.see(f"without a browser, with {names or 'no headers'}", values, records)
        return seen if seen and seen.survey.rows else None

    headers = lab.endpoint.headers
    essential = tuple(header for header in headers if header[0] == "content-type" and lab.endpoint.body)
    found = await with_fewest_headers(headers, attempt, essential)
    if found is None:
        return None
    lab.endpoint = replace(lab.endpoint, headers=found[0])
    return found[1]


def with_fallback(lifted: SourceProbed, over: Lab, drawn: SourceProbed, under: Lab) -> SourceProbed:
    """The lifted source, with the page behind it under the same field names. `over` and `under` are their labs."""
    lifted_rows, drawn_rows = ([row for seen in lab.full for row in seen.survey.rows] for lab in (over, under))
    fields = [field for field in drawn.source.records.fields if all(field.name in row for row in drawn_rows)]
    records = replace(drawn.source.records, fields=aligned(fields, drawn_rows, lifted_rows))
    return replace(
        lifted,
        source=replace(lifted.source, fallback=replace(drawn.source, records=records)),
        headings=drawn.headings,
        markup_words=drawn.markup_words,
        observations=max(lifted.observations, drawn.observations, key=len),
    )


def needs_browser(subject: str, gaps: Sequence[Gap]) -> Gap:
    reason = "No request behind it gives its records without a browser, so its tool needs one."
    return gaps[0] if gaps else Gap("browser", subject, reason)
