"""Where a request may carry GraphQL documents. Servers differ in which one they run, so all are found."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import parse_qsl

from webmorph.events.http import Request
from webmorph.events.urls import query_of

_OWN_KEYS = frozenset({"query", "variables", "operationName", "extensions"})
_FORM_TYPE = "application/x-www-form-urlencoded"
_MOST_PARTS = 1000  # Of a form or a batch. One with more is never plain.
_BOUNDARY = re.compile(r'boundary="?([^";\s]+)', re.I)
_PART_NAME = re.compile(r'\bname="?([^";\r\n]*)', re.I)
_JSON = json.JSONDecoder(object_pairs_hook=tuple, strict=False)  # A dict would hide the first of two equal keys.


class Envelope(NamedTuple):
    """One call, as the texts that stand where GraphQL has its document."""

    documents: tuple[str, ...] = ()
    is_plain: bool = False  # It has a document, and nothing that is not GraphQL's own.


def documents_in_url(url: str) -> tuple[str, ...]:
    return _envelope_of(query_of(url)).documents


def envelopes_in_body(request: Request) -> list[Envelope]:
    if not request.body:
        return [_envelope_of(request.form)] if request.form else []
    body = request.body.lstrip("\ufeff \t\r\n")
    content_type = dict(request.headers).get("content-type", _FORM_TYPE)
    media_type = content_type.partition(";")[0].strip().lower()
    if media_type.startswith("multipart/") and (boundary := _BOUNDARY.search(content_type)):
        return list(_in_multipart(body, boundary[1]))
    as_json = _in_json(body)
    if media_type == _FORM_TYPE:
        # Scripts send JSON under this type too, and the server may read it either way.
        as_form = _in_form(body)
        return as_json + [each for each in as_form if each.documents or not as_json]
    return as_json or [Envelope((body,), is_plain=media_type == "application/graphql")]


def _envelope_of(pairs: Iterable[tuple[str, object]]) -> Envelope:
    pairs = tuple(pairs)
    # Some servers match keys whatever their case.
    named = [value for key, value in pairs if key.lower() == "query"]
    documents = tuple(value for value in named if isinstance(value, str))
    return Envelope(documents, 0 < len(documents) == len(named) and all(key in _OWN_KEYS for key, _ in pairs))


def _in_json(text: str) -> list[Envelope]:
    """Empty if the text is no JSON."""
    try:
        value, end = _JSON.raw_decode(text)
    except (ValueError, RecursionError):
        return []
    if not isinstance(value, list | tuple):
        return []
    calls = value if isinstance(value, list) else [value]
    envelopes = [_envelope_of(call if isinstance(call, tuple) else ()) for call in calls[:_MOST_PARTS]]
    is_whole = 0 < len(calls) <= _MOST_PARTS and not text[end:].strip()
    return envelopes if is_whole else [*envelopes, Envelope()]


def _in_form(text: str) -> list[Envelope]:
    *fields, rest = f"{text}&".split("&", _MOST_PARTS)
    envelope = _envelope_of(parse_qsl("&".join(fields), keep_blank_values=True))
    return [envelope, Envelope()] if rest else [envelope]


def _in_multipart(text: str, boundary: str) -> Iterator[Envelope]:
    """As a form, or as the specification for uploads has it: calls in `operations`, and a `map` of the files."""
    fields = []
    for part in text.split(f"--{boundary}", _MOST_PARTS):
        head, _, content = part.partition("\r\n\r\n")
        if name := _PART_NAME.search(head):
            fields.append((name[1], content.strip()))
    for key, content in fields:
        if key == "operations":
            yield from _in_json(content) or [Envelope()]
    if others := [field for field in fields if field[0] not in ("operations", "map")]:
        yield _envelope_of(others)
