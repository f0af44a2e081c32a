"""Requests and responses as the log may hold them, whether we saw them live or in a file."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from webmorph.events.base import digest_of
from webmorph.events.errors import WebMorphError
from webmorph.events.http import REDACTED, Request, Response
from webmorph.projections.page.secrets import redact_text
from webmorph.projections.page.secrets.names import is_secret
from webmorph.runtime.credentials import revealing_parts


def is_credential(header: str) -> bool:
    return is_secret(header) or header.endswith("-key") or header == "cookie"


def credentials_in(headers: Iterable[tuple[str, str]]) -> list[str]:
    """The secrets in these headers, which an answer may repeat under any name."""
    return [part for name, value in headers if is_credential(name) for part in revealing_parts(value)]


def redacted_request(request: Request, known: Sequence[str] = ()) -> Request:
    """A body that is no JSON has no names to tell its secrets by, so none of it is kept."""
    body = request.body if request.body.lstrip().startswith(("{", "[")) else REDACTED * bool(request.body)
    return replace(
        request,
        url=redact_text(request.url, known),
        form=tuple((key, REDACTED if is_secret(key) else redact_text(value, known)) for key, value in request.form),
        headers=tuple(
            (name, REDACTED if is_credential(name) else redact_text(value, known)) for name, value in request.headers
        ),
        body=redact_text(body, known),
    )


def redacted_response(response: Response, clean_body: bytes, known: Sequence[str] = ()) -> Response:
    return replace(
        response,
        url=redact_text(response.url, known),
        headers=tuple((name, redact_text(value, known)) for name, value in response.headers),
        redirects=tuple(redact_text(url, known) for url in response.redirects),
        body=digest_of(clean_body),
    )


def storable(url: str) -> str:
    """For a start URL, which the log keeps as it is."""
    if "@" in url.split("/")[2] or redact_text(url) != url:
        raise WebMorphError(
            "The URL holds a password or token, which the log would keep for ever. "
            "Give it without; `webmorph credentials set` takes what goes in a header."
        )
    return url
