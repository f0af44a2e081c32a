"""A list of sites, as people save one: a line for each, or a table with a column of URLs."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from webmorph.events.errors import WebMorphError
from webmorph.runtime.files import TooLargeError, decoded, read_bytes, read_stream
from webmorph.runtime.log.store import site_id
from webmorph.runtime.site_list.entries import bare, url_of
from webmorph.runtime.site_list.tables import is_heading, table_in

MOST_BYTES = 256 << 20
MOST_LINES = 5_000_000
_SPREADSHEETS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DOCUMENTS = (b"%PDF-", b"{\\rtf")
_CONTROL = re.compile("[\x00-\x08]")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"|\s*\[\s*"')  # Its commas would make it a table, of mangled URLs.
_SHAPE = "Give one URL a line, or a CSV file with a column of them."
_SPLIT_IT = "Split it, and run each part."


class SiteList(NamedTuple):
    urls: list[str]
    duplicates: int
    mistakes: list[str]


def read_site_list(path: Path) -> SiteList:
    """`-` is standard input. Raises `WebMorphError` unless there is at least one site."""
    name = "Standard input" if str(path) == "-" else str(path)
    lines = _lines_of(_content(path, name), name)
    table = table_in(lines)
    urls: dict[str, str] = {}
    found, mistakes = 0, []
    for number, entry in table.rows() if table else _entries_in(lines):
        try:
            url = table.url_in(entry) if table else url_of(entry[0])
        except WebMorphError as error:
            mistakes.append(f"Line {number}: {error}")
        else:
            urls.setdefault(site_id(url), url)
            found += 1
    if not urls:
        raise WebMorphError(" ".join([f"{name} lists no site. {_SHAPE}", *mistakes[:1]]))
    return SiteList(list(urls.values()), found - len(urls), mistakes)


def _content(path: Path, name: str) -> bytes:
    try:
        if str(path) != "-":
            return read_bytes(path, MOST_BYTES)
        with open(sys.stdin.fileno(), "rb", closefd=False) as stream:
            return read_stream(stream, name, MOST_BYTES)
    except OSError as error:
        raise WebMorphError(f"{name} cannot be read: {error.strerror}. Check its path.") from error
    except TooLargeError as error:
        raise TooLargeError(f"{error} {_SPLIT_IT}") from error


def _lines_of(data: bytes, name: str) -> list[str]:
    if data.startswith(_SPREADSHEETS):
        raise WebMorphError(f"{name} is a spreadsheet or an archive. Save the sheet as CSV, or unpack the list.")
    text = decoded(data)
    if data.startswith(_DOCUMENTS) or _CONTROL.search(text):
        raise WebMorphError(f"{name} is not plain text. {_SHAPE}")
    if _JSON.match(text):
        raise WebMorphError(f"{name} is JSON. {_SHAPE}")
    # Not `splitlines`, which breaks at more than an editor does, and would number the lines otherwise.
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\n")
    if text.count("\n") >= MOST_LINES:
        raise TooLargeError(f"{name} has more than the limit of {MOST_LINES:,} lines. {_SPLIT_IT}")
    return text.split("\n")


def _entries_in(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """As the rows of a table with one column, which may have a heading."""
    entries = ((number, bare(line)) for number, line in enumerate(lines, 1))
    return ((number, [entry]) for number, entry in entries if entry and not is_heading(entry))
