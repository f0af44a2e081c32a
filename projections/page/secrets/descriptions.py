"""Replacing secrets in an OpenAPI description in YAML, and leaving the rest of its text as it was."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from webmorph.projections.page.secrets.data import findings, opaque_values
from webmorph.projections.page.secrets.echoes import without_echoes
from webmorph.projections.page.secrets.text import redact_manual

_VERSION_LINE = re.compile(rb"""(?:\A\xef\xbb\xbf|^)["']?(?:openapi|swagger)["']? ?: +["']?\d""", re.M)
_MARKUP = re.compile(rb"(?:\xef\xbb\xbf)?\s*<")
_COMMENT = re.compile(r"#.*")
_NO_TEXT = frozenset({"true", "false", "null", "~", ""})
_DEEPEST = 200


class _Span(NamedTuple):
    start: int
    end: int
    anchor: str


class _Scalar(str):
    """A text that knows where it was written."""

    span: _Span


def redact_yaml_description(body: bytes) -> bytes | None:
    """None if the body is no such description."""
    if _MARKUP.match(body) or not _VERSION_LINE.search(body):
        return None
    import yaml  # Slow to import, and most sites never need it.

    try:
        text = body.decode("utf-8-sig")
        documents, spans = _parsed(text)
    except (yaml.YAMLError, ValueError):
        return redact_manual(body)
    found = list(findings(documents, redact_manual))
    replacements = {holder[key].span: replacement for holder, key, replacement in found}
    clean = "".join(_rewritten(text, spans, replacements))
    return body if clean == text else without_echoes(clean.encode(), opaque_values(found))


def _parsed(text: str) -> tuple[list[Any], list[_Span]]:
    """The documents, and where each scalar is. Aliases are not followed, so nothing here can multiply."""
    import yaml

    spans: list[_Span] = []
    stack: list[list[Any]] = [[]]
    for event in yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
        if isinstance(event, yaml.CollectionStartEvent):
            stack.append([])
            if len(stack) > _DEEPEST:
                raise ValueError("nested too deeply")
        elif isinstance(event, yaml.CollectionEndEvent):
            parts = stack.pop()
            is_mapping = isinstance(event, yaml.MappingEndEvent)
            stack[-1].append(dict(zip(map(str, parts[::2]), parts[1::2], strict=True)) if is_mapping else parts)
        elif isinstance(event, yaml.ScalarEvent) and event.start_mark and event.end_mark:
            scalar = _Scalar(event.value)
            scalar.span = _Span(event.start_mark.index, event.end_mark.index, event.anchor or "")
            spans.append(scalar.span)
            stack[-1].append(None if not event.style and scalar.lower() in _NO_TEXT else scalar)
        elif isinstance(event, yaml.AliasEvent):
            stack[-1].append(None)
    return stack[0], spans


def _rewritten(text: str, spans: list[_Span], replacements: dict[_Span, str]) -> Iterator[str]:
    done = 0
    for span in spans:
        yield _with_clean_comments(text[done : span.start])
        written = text[span.start : span.end]
        if span in replacements:
            # A JSON string is YAML too. A block of text owns the line breaks after it, which must stay.
            anchor = f"&{span.anchor} " if span.anchor else ""
            written = anchor + json.dumps(replacements[span], ensure_ascii=False) + written[len(written.rstrip()) :]
        yield written
        done = span.end
    yield _with_clean_comments(text[done:])


def _with_clean_comments(between: str) -> str:
    return _COMMENT.sub(lambda comment: redact_manual(comment[0].encode()).decode(), between)
