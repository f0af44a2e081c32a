"""Lifting the request behind a page out of its traffic, so that a tool can ask without a browser."""

import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from webmorph.actors.common.advice import command_allowing, credential_gap
from webmorph.actors.ports import Scene
from webmorph.actors.prober.experiments.lab import Lab, Sighting
from webmorph.actors.prober.site import CrawledSite
from webmorph.events.base import Pairs
from webmorph.events.browser import Widget
from webmorph.events.discovery import SourceProbed
from webmorph.events.extractor import Records
from webmorph.events.http import REDACTED, Page, Request
from webmorph.events.model import Endpoint, Gap
from webmorph.events.urls import origin_of, query_of, without_keys, without_query
from webmorph.events.wire import overlaid, submission
from webmorph.projections.page.addresses.parameters import busts_caches, turns_pages
from webmorph.projections.page.addresses.templates import with_opening
from webmorph.projections.page.api.graphql.effects import graphql_effect
from webmorph.projections.page.data.answers import values_in
from webmorph.projections.page.data.lifting import aligned, lift_records
from webmorph.projections.page.lists.turning import learn_turning

_Answer = TypeVar("_Answer")
MOST_EXAMINED = 12
_FORGERY_TOKEN = re.compile(r"[cx]srf")  # It belongs to one visit, and no operator has one to set.


class Found(NamedTuple):
    request: Request
    page: Page
    records: Records


async def find_records(lab: Lab, scene: Scene, links: Mapping[str, str], word: str = "") -> Found | None:
    """The request whose answer holds the rows with these titles, or the hits for a word that it carries."""
    answered = [(request, page) for request, page in scene.traffic if page.response.ok and page.body]
    traffic = [(request, page) for request, page in answered if not word or key_of(request, word) is not None]
    largest = sorted(traffic, key=lambda pair: -len(pair[1].body))[:MOST_EXAMINED]
    for request, page in largest:
        if records := await lab.ports.read(lift_records, page, links, scene.page, word):
            return _earliest(Found(request, page, records), traffic)
    return None


def _earliest(found: Found, traffic: Sequence[tuple[Request, Page]]) -> Found:
    """A page that its first records do not fill asks for the next at once, and that answer may be the larger."""
    request, page = next(pair for pair in traffic if _place_of(pair[0]) == _place_of(found.request))
    return Found(request, page, found.records)


def _place_of(request: Request) -> object:
    """Equal for the pages of one list."""
    values = {(key, value) for key, value in values_in(request) if not (_counts(key) or busts_caches(key, value))}
    return request.method, without_query(request.url), values


def _counts(key: str) -> bool:
    return turns_pages(key.rpartition("/")[2])


async def wound_back(lab: Lab, later: Found, size: int) -> Found | None:
    """The request for a list's first page, from that for its second, if it counts pages or records."""
    keys = [key for key, _ in values_in(later.request)]
    blank = _with_values(later.request, tuple((key, "") for key in list(filter(_counts, keys)) or keys))
    turning = await lab.ports.read(learn_turning, _without_blanks(blank), later.page, later.request, size)
    if turning is None or turning.by not in ("page", "offset"):
        return None
    first = _with_values(later.request, ((turning.key, str(turning.first)),))
    return Found(first, later.page, replace(later.records, turning=turning))


def _with_values(request: Request, values: Pairs) -> Request:
    return submission(request, overlaid(request.form, values))


def _without_blanks(request: Request) -> Request:
    url = without_keys(request.url, (key for key, value in query_of(request.url) if not value))
    return replace(request, url=url, form=tuple(pair for pair in request.form if pair[1]))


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
    settings, effect = site.settings, graphql_effect(request)
    needs_flag = request.method == "POST" and (effect != "query" or settings.strict_methods)
    if not site.may_call(request.url):
        command = command_allowing(origin_of(request.url), settings, post=needs_flag)
        return Gap("host", subject, f"Another host answers it. To allow that: {command}")
    if effect == "write":
        return Gap("writes", subject, "Its request is a GraphQL mutation, which no tool sends.")
    if needs_flag and not settings.post_search:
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


async def _without_browser(lab: Lab, values: Pairs, records: Records) -> Sighting | None:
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


async def ask_alone(lab: Lab, found: Found, values: Pairs, site: CrawledSite) -> Sighting | Gap | None:
    """The answer that a tool would get, or what the operator could do about getting none."""
    request = found.request
    if gap := obstacle_to(request, lab.subject.id, site):
        return gap
    seen = await _without_browser(lab, values, found.records)
    secrets = [name for name, value in request.headers if REDACTED in value and not _FORGERY_TOKEN.search(name)]
    if seen or not secrets:
        return seen
    if not (credential := site.settings.credential_for(request.url)):
        return credential_gap(request.url, secrets[0])
    lab.endpoint = replace(lab.endpoint, credential=credential)
    return await _without_browser(lab, values, found.records)


def with_fallback(lifted: SourceProbed, over: Lab, drawn: SourceProbed, under: Lab) -> SourceProbed:
    """The lifted source, with the page behind it under the same field names. `over` and `under` are their labs."""
    lacks_urls = any(item.url for item in lifted.items) and not any(item.url for item in drawn.items)
    if lacks_urls or not drawn.source.follows_next:  # Its answer would pass for the tool's, and be less.
        return replace(lifted, headings=drawn.headings, markup_words=drawn.markup_words)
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


def needs_browser(subject: str, obstacles: Sequence[Gap]) -> Gap:
    reason = "No request behind it gives its records without a browser, so its tool needs one."
    return obstacles[0] if obstacles else Gap("browser", subject, reason)
