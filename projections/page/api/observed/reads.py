"""Which recorded requests are reads of data, and what each of them says."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from webmorph.events.base import Json
from webmorph.events.http import REDACTED, Page, Request
from webmorph.events.urls import query_of, resolve, segments_of, without_keys, without_query
from webmorph.events.wire import LITERAL, SEVERAL, is_place
from webmorph.projections.page.addresses.parameters import busts_caches
from webmorph.projections.page.addresses.risk import acting_part
from webmorph.projections.page.api.graphql.effects import graphql_effect
from webmorph.projections.page.data.answers import json_of
from webmorph.projections.page.data.json_pointers import escaped, leaves_of
from webmorph.projections.page.secrets.names import is_secret
from webmorph.projections.page.text.decoding import is_encodable
from webmorph.projections.page.text.words import vocabulary

_DEEPEST = 3  # Of variables. What is deeper is sent as it was seen.
_MOST_VALUES = 60
_MOST_BATCHED = 20
_LONGEST_BODY = 100_000
_TELEMETRY = vocabulary("analytics beacon collect health healthz heartbeat ping pixel rum telemetry tracking vitals")
_RECEIPT = vocabulary("accepted code error id message msg ok received result status success")


class Read(NamedTuple):
    request: Request
    page: Page
    answer: Any
    values: dict[str, str]  # By the keys that `wire.submission` takes.
    lists: frozenset[str]  # The keys that had a list.
    document: str  # Of a GraphQL query.
    operation: str  # Its name, where the body picks one by that.
    shape: frozenset[str]  # The pointers at which the answer has values.

    @property
    def says_something(self) -> bool:
        """Neither an empty list, nor the receipt for a report."""
        return any(pointer[1:].lower() not in _RECEIPT for pointer in self.shape)


def reads_in(request: Request, page: Page) -> Iterator[Read]:
    """Nothing for what fails, acts or reports, and several for a batch of queries."""
    url = resolve(request.url)
    if url is None or not page.response.ok or len(request.body) > _LONGEST_BODY or _is_no_read(url):
        return
    effect = graphql_effect(request)
    if effect == "write" or (request.method == "POST" and effect is None):
        return
    url = without_keys(url, (key for key, value in query_of(url) if busts_caches(key, value)))
    for call, answer in _calls_in(replace(request, url=url), json_of(page)):
        document = str(call.get("query") or dict(query_of(url)).get("query", "")) if effect else ""
        if isinstance(answer, dict | list) and (not effect or _is_answered(document, answer)):
            asked = replace(request, url=url, form=(), body=json.dumps(call) if call else "")
            values, lists = _values_of(asked)
            operation = name if isinstance(name := call.get("operationName"), str) and name.isidentifier() else ""
            shape = frozenset(pointer for pointer, _ in leaves_of(answer, depth=5))
            yield Read(asked, page, answer, values, lists, document, operation, shape)


def _is_no_read(url: str) -> bool:
    segments = segments_of(url)
    hands_out_secrets = bool(segments) and is_secret(segments[-1])
    reports = not _TELEMETRY.isdisjoint(segment.lower().lstrip("_") for segment in segments)
    return REDACTED in without_query(url) or hands_out_secrets or reports or bool(acting_part(url))


def _is_answered(document: str, answer: Any) -> bool:
    data = answer.get("data") if isinstance(answer, dict) else None
    is_usable = REDACTED not in document and is_encodable(document)
    return is_usable and isinstance(data, dict) and any(not key.startswith("__") for key in data)


def _calls_in(request: Request, answer: Any) -> list[tuple[Json, Any]]:
    """A POST's queries, each as the JSON body that every GraphQL server takes, and with its answer."""
    if request.method == "GET":
        return [({}, answer)]
    if form := dict(request.form):
        return [(form | {"variables": _decoded(form.get("variables", ""))}, answer)]
    body = _decoded(request.body)
    if isinstance(body, list):
        return list(zip(body[:_MOST_BATCHED], answer if isinstance(answer, list) else (), strict=False))
    if isinstance(body, dict):
        return [(body, answer)]
    return [({"query": request.body}, answer)] if "graphql" in dict(request.headers).get("content-type", "") else []


def _decoded(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def variables_of(request: Request) -> Json | None:
    """GraphQL's, in the body or the URL. A persisted query has them too."""
    if request.body:
        found = json.loads(request.body).get("variables")
    else:
        found = _decoded(dict(query_of(request.url)).get("variables", ""))
    return found if isinstance(found, dict) else None


def _values_of(request: Request) -> tuple[dict[str, str], frozenset[str]]:
    variables = variables_of(request)
    found: dict[str, list[str]] = {}
    for key, value in query_of(request.url):
        # A key with those marks would be taken for a place in JSON or in the path.
        if (key != "variables" or variables is None) and "#/" not in key and not is_place(key):
            found.setdefault(key, []).append(value)
    lists = {key for key, values in found.items() if len(values) > 1 or key.endswith("[]")}
    for pointer, given in _places_in(variables or {}, _DEEPEST):
        parts = given if isinstance(given, list) else [given]
        key = (
            ("#/variables" if request.body else "variables#") + pointer + ("" if isinstance(parts[0], str) else LITERAL)
        )
        found[key] = [part if isinstance(part, str) else json.dumps(part) for part in parts]
        lists |= {key} if isinstance(given, list) else set()
    joined = ((key, SEVERAL.join(values)) for key, values in list(found.items())[:_MOST_VALUES])
    kept = {key: value for key, value in joined if REDACTED not in key + value and is_encodable(key + value)}
    return kept, frozenset(lists)


def _is_flat(value: Any) -> bool:
    parts = value if isinstance(value, list) else [value]
    return bool(parts) and all(isinstance(part, str | int | float) for part in parts)


def _places_in(variables: Json, depth: int) -> Iterator[tuple[str, Any]]:
    for key, value in variables.items():
        if _is_flat(value):
            yield f"/{escaped(key)}", value
        elif isinstance(value, dict) and depth > 1:
            yield from ((f"/{escaped(key)}{pointer}", part) for pointer, part in _places_in(value, depth - 1))


def skeleton_of(variables: Json, depth: int = _DEEPEST) -> Json:
    """What is left of the variables without the values that can be set, and without secrets."""
    skeleton: Json = {}
    for key, value in variables.items():
        if isinstance(value, dict) and depth > 1:
            skeleton[key] = skeleton_of(value, depth - 1)
        elif not _is_flat(value) and REDACTED not in json.dumps(value):
            skeleton[key] = value
    return skeleton


def name_in(key: str) -> str:
    """What a value is called, without the way to it."""
    return re.sub(r".*#(/.*)?/", "", key).removesuffix(LITERAL)
