"""The operator's own files, as the events that a run starts with."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from webmorph.events.base import Event, digest_of
from webmorph.events.browser import Exchange
from webmorph.events.discovery import GapFound, HostAdopted
from webmorph.events.errors import WebMorphError
from webmorph.events.http import Request, Response
from webmorph.events.lifecycle import EvidenceSupplied
from webmorph.events.model import Gap, GapKind
from webmorph.events.settings import Settings
from webmorph.projections.page.secrets import redact
from webmorph.runtime.evidence.har import read_har
from webmorph.runtime.evidence.visits import MOST_READS, scoped
from webmorph.runtime.files import DamagedError, TooLargeError, read_text
from webmorph.runtime.web.exchange import MAX_DESCRIPTION_BYTES

_MOST_NAMED = 5
_VERSION_FIELD = re.compile(r"""\b(openapi|swagger)["']?\s*:""")


class Evidence(NamedTuple):
    events: Sequence[Event]
    blobs: Mapping[str, bytes]


NO_EVIDENCE = Evidence((), {})


def read_evidence(
    settings: Settings, hars: Sequence[Path] = (), descriptions: Sequence[Path] = (), known: Sequence[str] = ()
) -> Evidence:
    """`known` are secrets that the files may repeat. Raises if a file is missing, or a HAR file is none."""
    parts = []
    for flag, read, paths in (("--har", _from_har, hars), ("--openapi", _from_description, descriptions)):
        for path in dict.fromkeys(paths):
            try:
                parts.append(read(path, settings, known))
            except OSError as error:
                wanted = "a file's path" if flag == "--har" else "a file's path, or a URL with its https://"
                raise WebMorphError(f"{path} cannot be read: {error.strerror}. {flag} takes {wanted}") from error
    events = [event for part in parts for event in part.events]
    return Evidence(events, {digest: body for part in parts for digest, body in part.blobs.items()})


def _from_har(path: Path, settings: Settings, known: Sequence[str]) -> Evidence:
    visit, name = scoped(read_har(path), settings, known), _name_of(path)
    exchanges = tuple(Exchange(request, page.response) for request, page in visit.reads)
    events: list[Event] = [HostAdopted(origin=origin) for origin in visit.adopted]
    events.append(EvidenceSupplied(kind="har", name=name, exchanges=exchanges))
    if not exchanges:
        events.append(_gap("description", name, "It holds no page or JSON that was read from this site."))
    if visit.left_out:
        reason = f"Only {MOST_READS} of its reads are used, and {visit.left_out:,} are not. Record a shorter visit."
        events.append(_gap("budget", name, reason))
    if visit.elsewhere:
        reason = f"{name} has JSON from these hosts, which was left out. To add one, run again with --allow-host "
        events.append(_gap("host", ", ".join(visit.elsewhere[:_MOST_NAMED]), reason + visit.elsewhere[0]))
    return Evidence(events, {page.response.body: page.body for _, page in visit.reads})


def _from_description(path: Path, settings: Settings, known: Sequence[str]) -> Evidence:
    name = _name_of(path)
    try:
        text = read_text(path, MAX_DESCRIPTION_BYTES)
    except TooLargeError as error:
        return Evidence([_gap("description", name, f"{error} Give one with only the paths that you need.")], {})
    except DamagedError as error:
        return Evidence([_gap("description", name, f"{error} Save it again.")], {})
    if not _VERSION_FIELD.search(text):  # It could be any file, with secrets that we would not know by their names.
        reason = (
            "It is no OpenAPI description: it has no `openapi` or `swagger` field. Check that it is the right file."
        )
        return Evidence([_gap("description", name, reason)], {})
    body, _ = redact(text.encode(), known)
    media_type = "application/json" if text.lstrip().startswith("{") else "application/yaml"
    response = Response(settings.url, 200, (("content-type", f"{media_type}; charset=utf-8"),), digest_of(body), 0.0)
    exchange = Exchange(Request(settings.url, purpose="description"), response)
    return Evidence([EvidenceSupplied(kind="openapi", name=name, exchanges=(exchange,))], {response.body: body})


def _name_of(path: Path) -> str:
    """A file's name need not be valid text."""
    return path.name.encode(errors="replace").decode()


def _gap(kind: GapKind, subject: str, reason: str) -> GapFound:
    return GapFound(gap=Gap(kind, subject, reason))
