"""Inspecting the pages in an HTML or HAR file. Nothing here can make a request."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.parse import quote

import structlog
import trio
from msgspec.structs import replace

from webmorph.actors.ports import Reader
from webmorph.events.base import digest_of
from webmorph.events.errors import CallError, ErrorCode, Failure, WebMorphError
from webmorph.events.http import Page, Response
from webmorph.events.urls import absolute
from webmorph.projections.page.markup.dom import Document
from webmorph.projections.page.media import is_html
from webmorph.runtime.evidence.har import MAX_HAR_BYTES, read_har
from webmorph.runtime.files import decoded, read_bytes
from webmorph.runtime.inspection.report import Report, report_on, unread
from webmorph.runtime.readers.pool import Readers
from webmorph.runtime.web.exchange import MAX_PAGE_BYTES

_NOWHERE = "https://file.invalid/"  # Relative links need a base, and this name can be nobody's.
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+)")
_NO_BODY = Failure(
    ErrorCode.RUNTIME_ERROR, f"The file has no body for this page, or one of more than {MAX_PAGE_BYTES >> 20} MiB."
)

diagnostics = structlog.get_logger()


def pages_in(path: Path) -> list[Page]:
    if ".har" in path.suffixes:
        return _pages_in_har(path)
    body = read_bytes(path, MAX_HAR_BYTES)
    opening = decoded(body[:1024]).lstrip()
    if opening.startswith("{"):
        return _pages_in_har(path)
    if not body.strip():
        raise WebMorphError(f"{path} is empty. Save the page again.")
    if "\0" in opening or opening.startswith("%PDF") or b"<" not in body:
        raise WebMorphError(f"{path} is no HTML. Give an HTML or HAR file.")
    if len(body) > MAX_PAGE_BYTES:
        raise WebMorphError(f"{path} has more than {MAX_PAGE_BYTES >> 20} MiB, which is the most that a page may have.")
    url = _NOWHERE + quote(path.name, errors="replace")
    response = Response(url, 200, (("content-type", "text/html"),), digest_of(body), 0)
    return [Page(response, body)]


def _pages_in_har(path: Path) -> list[Page]:
    if pages := [entry.page for entry in read_har(path) if is_html(entry.page)]:
        return pages
    raise WebMorphError(f"{path} holds no HTML page. Record the visit again, from before the page loads.")


async def inspect_saved(pages: Sequence[Page], show: Callable[[Report], None]) -> None:
    """Reads several pages at a time, and shows them in order."""

    async def take_turn(page: Page, before: trio.Event, shown: trio.Event) -> None:
        report = await _report_or_failure(page, read)
        await before.wait()
        show(report)
        shown.set()

    turns = [trio.Event() for _ in range(len(pages) + 1)]
    turns[0].set()
    async with Readers() as read, trio.open_nursery() as nursery:
        for page, before, shown in zip(pages, turns, turns[1:], strict=False):
            nursery.start_soon(take_turn, page, before, shown)
            await trio.lowlevel.checkpoint()  # Tasks that start together would queue for a reader in any order.


async def _report_or_failure(page: Page, read: Reader) -> Report:
    url = page.response.url
    if not page.body and page.response.ok:
        return unread(url, _NO_BODY)
    try:
        return await read(_report_on_saved, page)
    except CallError as error:
        return unread(url, error.failure)
    except RuntimeError as fault:  # Our own mistake must not cost the other pages either.
        diagnostics.debug("fault", url=url, where="".join(getattr(fault, "__notes__", ())))
        return unread(url, Failure(ErrorCode.RUNTIME_ERROR, f"Reading the page failed ({fault}). -v shows where."))


def _report_on_saved(page: Page) -> Report:
    if page.response.url.startswith(_NOWHERE) and (url := _own_address(Document(page))):
        page = Page(replace(page.response, url=url), page.body)
    return report_on(page)


def _own_address(document: Document) -> str | None:
    """Where a saved page says that it came from."""
    nodes = document.select("link[rel=canonical], meta[property='og:url'], base[href]")
    claims = [*_SAVED_FROM.findall(document.html[:1000]), *(node.get("href") or node.get("content") for node in nodes)]
    return next(filter(None, map(absolute, claims)), None)
