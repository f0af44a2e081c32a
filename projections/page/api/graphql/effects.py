"""Whether a request is GraphQL, and whether it reads or writes. Its method tells neither."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, TypeAlias

from webmorph.events.http import Request
from webmorph.projections.page.api.graphql.envelopes import documents_in_url, envelopes_in_body

if TYPE_CHECKING:
    from graphql import DocumentNode

Effect: TypeAlias = Literal["query", "write"]

# For all of a request's documents together, because the policy asks on the event loop.
_MOST_CHARACTERS = 100_000
_MOST_TOKENS = 10_000
_IGNORED = r"(?:[\s,\ufeff]++|#[^\r\n]*+)*+"
# JSON opens with a brace too, but then comes a quote.
_OPENING = re.compile(rf"{_IGNORED}(?:\{{{_IGNORED}[A-Za-z_.]|(?:query|mutation|subscription|fragment)\b)")
_WRITING_WORD = re.compile(r"(?<![\w$])(?:mutation|subscription)\b")


def graphql_effect(request: Request) -> Effect | None:
    """It is "write" if any document could, and "query" if the request is queries and nothing else."""
    in_url, envelopes = documents_in_url(request.url), envelopes_in_body(request)
    documents = {*in_url, *(text for envelope in envelopes for text in envelope.documents)}
    can_parse = sum(map(len, documents)) <= _MOST_CHARACTERS
    effects = {_effect_of(text, _MOST_TOKENS // len(documents)) if can_parse else _guess(text) for text in documents}
    if "write" in effects:
        return "write"
    # Otherwise any write could earn a pass by adding a query.
    is_plain = request.method == "GET" or (bool(envelopes) and all(envelope.is_plain for envelope in envelopes))
    return "query" if is_plain and effects == {"query"} else None


def _parse_document(text: str, most_tokens: int = _MOST_TOKENS) -> "DocumentNode | None":
    """None if it is no GraphQL, or is too large."""
    if "{" not in text or not (_OPENING.match(text) or _WRITING_WORD.search(text)):
        return None
    from graphql import GraphQLError, parse  # Slow to import, and most sites never need it.

    try:
        return parse(text, no_location=True, max_tokens=most_tokens)
    except (GraphQLError, RecursionError):
        return None


@lru_cache(maxsize=64)  # A tool sends the same document at every call.
def _effect_of(text: str, most_tokens: int) -> Effect | None:
    document = _parse_document(text, most_tokens)
    if document is None:
        return _guess(text)
    from graphql import OperationDefinitionNode

    kinds = {each.operation.value for each in document.definitions if isinstance(each, OperationDefinitionNode)}
    return "write" if kinds - {"query"} else "query" if kinds else None


def _guess(text: str) -> Effect | None:
    """A server may run what we cannot parse, so that is never a query, and is a write on suspicion."""
    return "write" if "{" in text and _OPENING.match(text) and _WRITING_WORD.search(text) else None
