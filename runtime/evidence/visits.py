"""What a run may keep of a recorded visit: the site's own reads, and nothing of the visitor."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote

import msgspec
from msgspec.structs import replace

from webmorph.events.errors import CallError
from webmorph.events.http import Page, Request
from webmorph.events.settings import Scope, Settings
from webmorph.events.urls import absolute, authority_of, identity, is_address, origin_of, query_of, without_keys
from webmorph.projections.page.api.graphql.effects import graphql_effect
from webmorph.projections.page.secrets import redact
from webmorph.projections.page.secrets.data import findings, opaque_values
from webmorph.projections.page.secrets.echoes import echoed_in
from webmorph.projections.page.secrets.names import is_secret
from webmorph.runtime.evidence.har import Captured
from webmorph.runtime.evidence.shapes import shape_of, words_asked
from webmorph.runtime.policy import Policy
from webmorph.runtime.redaction import credentials_in, redacted_request, redacted_response

MOST_READS = 500
_ASKS_FOR_KEY = (401, 403)
_LARGEST_GRANT = 1 << 16  # An answer that hands out a token is small.
_MAY_GRANT = re.compile(rb"token|key|secret|session|auth|pass|credential|jwt|[cx]srf", re.I)


class Visit(NamedTuple):
    reads: list[tuple[Request, Page]]
    adopted: list[str]  # Origins of the site's owner that its pages asked for JSON.
    elsewhere: list[str]  # Other origins that gave JSON, the busiest first.
    left_out: int  # Reads past the limit.


def scoped(captured: Sequence[Captured], settings: Settings, known: Sequence[str] = ()) -> Visit:
    """`known` are secrets from outside the file."""
    reads = [each for each in captured if _is_read(each)]
    policy = Policy(settings)
    data = [each for each in reads if _is_json(each)]
    called = {origin_of(each.request.url) for each in data if _is_from_site(each, settings)}
    adopted = [origin for origin in sorted(called) if policy.adopts(origin)]
    scope = Scope.typed_in(settings).including(*adopted)
    others = Counter(origin_of(each.request.url) for each in data if each.request.url not in scope)
    own = _distinct([each for each in reads if _is_allowed(each.request, policy)])
    kept = cleaned(own[:MOST_READS], [*known, *secrets_in(captured)])
    return Visit(kept, adopted, [origin for origin, _ in others.most_common()], len(own) - len(kept))


def cleaned(reads: Sequence[Captured], known: Sequence[str]) -> list[tuple[Request, Page]]:
    """Redacted as live traffic is. And since the visitor may have been signed in, of an answer only its shape stays."""
    asked = words_asked(each.request for each in reads)
    shapes = [shape_of(each.page.body, asked) if _is_json(each) else b"" for each in reads]
    known = echoed_in([*shapes, *(msgspec.json.encode((each.request, each.page.response)) for each in reads)], known)
    bodies = (redact(shape, known)[0] for shape in shapes)
    return [
        (redacted_request(each.request, known), Page(redacted_response(each.page.response, body, known), body))
        for each, body in zip(reads, bodies, strict=True)
    ]


def secrets_in(captured: Sequence[Captured]) -> list[str]:
    """From every entry, because a token that one host grants may be sent to another, under any name."""
    values = {spelling for each in captured for value in _secrets_of(each) for spelling in (value, unquote(value))}
    # A cookie may remember a page or a host, which must not vanish from every URL.
    origins = " ".join({origin_of(each.request.url) for each in captured})
    return sorted(value.strip('"') for value in values if not is_address(unquote(value)) and value not in origins)


def _secrets_of(each: Captured) -> Iterator[str]:
    yield from each.cookies
    yield from credentials_in(header for header in each.headers if header[0] != "cookie")
    yield from (value for key, value in (*query_of(each.request.url), *each.request.form) if is_secret(key))
    for text in (each.request.body.encode(), each.page.body):
        if len(text) <= _LARGEST_GRANT and _MAY_GRANT.search(text):
            with suppress(ValueError, RecursionError):
                yield from opaque_values(list(findings(json.loads(text), lambda same: same)))


def _is_read(each: Captured) -> bool:
    response, effect = each.page.response, graphql_effect(each.request)
    asks_only = effect != "write" if each.method == "GET" else each.method == "POST" and effect == "query"
    if _is_json(each):
        return asks_only and (response.ok or response.status in _ASKS_FOR_KEY)
    return asks_only and response.ok and "html" in response.content_type


def _is_json(each: Captured) -> bool:
    return "json" in each.page.response.content_type


def _is_from_site(each: Captured, settings: Settings) -> bool:
    """Whether a page of the site sent it. A proxy's file also holds whatever else its owner had open."""
    page = absolute(each.header("origin") or each.header("referer"))
    if page is None:
        return False
    hosts = {authority_of(url)[0].removeprefix("www.") for url in (page, settings.url)}
    return len(hosts) == 1 or page in Scope.typed_in(settings)


def _is_allowed(request: Request, policy: Policy) -> bool:
    try:
        policy.check(request)
    except CallError:
        # A token in the query makes a URL look like a write's. It will be replaced, so judge the rest.
        bare = without_keys(request.url, (key for key, _ in query_of(request.url) if is_secret(key)))
        return bare != request.url and _is_allowed(replace(request, url=bare), policy)
    return True


def _distinct(reads: Sequence[Captured]) -> list[Captured]:
    """Of equal requests, the one with the best answer. Data comes before pages, which the crawl finds anyway."""
    best: dict[object, Captured] = {}
    for each in reads:
        key = (identity(each.request.url), each.request.form, each.request.body, _is_json(each))
        best[key] = max(best.get(key, each), each, key=lambda one: (one.page.response.ok, bool(one.page.body)))
    return sorted(best.values(), key=lambda each: not _is_json(each))
