"""Telling a table from a plain list, and finding its column of URLs. Both are judged from the first rows."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import NamedTuple

from webmorph.events.errors import WebMorphError
from webmorph.projections.page.text.words import vocabulary, words_of
from webmorph.runtime.site_list.entries import bare, has_scheme, is_ip_address, is_site, url_of

_DELIMITERS = "\t;,|"
_SAMPLE_ROWS = 200
_MOST_LINES_IN_A_ROW = 200
_EXCEL_DELIMITER = re.compile(r'"?sep=(.)"?\s*', re.I)
_COMMENT = re.compile(r"\s*(?:#(?![,;])|//)")  # A column of numbers may be headed `#`.
_HEADINGS = (  # The surest first.
    vocabulary("url urls uri"),
    vocabulary("website websites site sites homepage web link links"),
    vocabulary("domain domains host hosts hostname address"),
)
_FILLERS = vocabulary("start name page")


class _Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Table:
    lines: list[str]
    delimiter: str
    header: _Row  # Without one, no cells at line 0.
    column: int

    def rows(self) -> Iterator[_Row]:
        """Files that were joined repeat their header."""
        rows = _rows_of(self.lines, self.delimiter)
        return (row for row in rows if row.line > self.header.line and row.cells != self.header.cells)

    def url_in(self, cells: list[str]) -> str:
        if not (entry := _entry_at(self.column, cells)):
            raise WebMorphError(f"It has no URL in column {self.column + 1}. Add one, or remove the line.")
        if self.header.cells and any(map(bare, cells[len(self.header.cells) :])):
            raise WebMorphError(f"It has more cells than the header. Quote any that holds a {self.delimiter!r}.")
        return url_of(entry)


def table_in(lines: list[str]) -> Table | None:
    """None for a plain list. Raises `WebMorphError` where either reading, or either of two columns, may be meant."""
    declared = _EXCEL_DELIMITER.fullmatch(lines[0])
    for delimiter in declared[1] if declared else _by_likelihood(lines):
        rows = list(islice(_rows_of(lines, delimiter), _SAMPLE_ROWS))
        header = _header_of(rows) or _Row(1 if declared else 0, [])
        body = [row for row in rows if row.line > header.line]
        if declared or any(map(_heading_rank, header.cells)) or _is_parted(body, lines, delimiter):
            column = _url_column(header.cells, [row.cells for row in body])
            if column is not None:
                return Table(lines, delimiter, header, column)
    return None


def is_heading(text: str) -> bool:
    """Such as `URL` or `Websites:`, and not `web.link`."""
    return bool(re.fullmatch(r"[\w ]+:?", text)) and _heading_rank(text) > 1


def _heading_rank(cell: str) -> int:
    """`Website` says more than `Logo URL`, and that more than `Name`."""
    words = set(words_of(cell)) - _FILLERS
    ranks = [next((4 - place for place, kind in enumerate(_HEADINGS) if word in kind), 0) for word in words]
    return max(ranks, default=0) if all(ranks) else int(any(ranks))


def _by_likelihood(lines: list[str]) -> list[str]:
    sample = list(islice((line for line in lines if line.strip() and not _COMMENT.match(line)), _SAMPLE_ROWS))
    counts = {delimiter: sum(delimiter in line for line in sample) for delimiter in _DELIMITERS}
    return sorted(filter(counts.get, counts), key=lambda delimiter: -counts[delimiter])


def _rows_of(lines: list[str], delimiter: str) -> Iterator[_Row]:
    at = 0
    while at < len(lines):
        cells, length = ([], 1) if _COMMENT.match(lines[at]) else _cells_at(at, lines, delimiter)
        if any(cell.strip() for cell in cells):
            yield _Row(at + 1, cells)
        at += length


def _cells_at(at: int, lines: list[str], delimiter: str) -> tuple[list[str], int]:
    """And the number of lines that they take. A quote that is never closed must not swallow the rows after it."""
    if '"' not in lines[at]:
        return lines[at].split(delimiter), 1
    within_reach = (f"{line}\n" for line in lines[at : at + _MOST_LINES_IN_A_ROW])
    try:
        reader = csv.reader(within_reach, delimiter=delimiter, skipinitialspace=True, strict=True)
        return next(reader), reader.line_num
    except (csv.Error, ValueError):
        return lines[at].split(delimiter), 1


def _header_of(rows: list[_Row]) -> _Row | None:
    """It comes before any site, and perhaps after a title."""
    above = takewhile(lambda row: not any("://" in cell or is_site(bare(cell)) for cell in row.cells), rows)
    wide = [row for row in above if sum(bool(bare(cell)) for cell in row.cells) > 1]
    return max(wide, key=lambda row: max(map(_heading_rank, row.cells)), default=None)


def _is_parted(rows: list[_Row], lines: list[str], delimiter: str) -> bool:
    """Whether the delimiter stands between cells. It may as well stand in a URL or a comment."""
    entries = [bare(lines[row.line - 1]) for row in rows if len(row.cells) > 1]
    if 2 * len(entries) <= len(rows):
        return False
    # A real URL hardly ever has a delimiter right after a slash.
    if 2 * sum(not is_site(entry) or f"/{delimiter}" in entry for entry in entries) >= len(entries):
        return True
    is_even = len({len(row.cells) for row in rows}) == 1
    if len(rows) > 1 and is_even and all(delimiter in entry for entry in entries):
        raise WebMorphError(
            f"Line {rows[0].line} and those after it have a {delimiter!r}, which may part two columns or belong to "
            f"the URL. Add a first line that names the columns: `url{delimiter}name`, or only `url`."
        )
    return False


def _entry_at(column: int, cells: list[str]) -> str:
    return bare(cells[column]) if column < len(cells) else ""


def _url_column(header: list[str], rows: list[list[str]]) -> int | None:
    """Other columns may hold sites too: a logo's URL, or a firm that is named after its domain."""
    merits = {}
    for column in range(min(max(map(len, rows), default=0), _SAMPLE_ROWS)):
        entries = [_entry_at(column, cells) for cells in rows]
        if sites := [entry for entry in entries if has_scheme(entry) or is_site(entry)]:
            named = [site for site in sites if not is_ip_address(site)]  # A version number may read as an address.
            is_full = 2 * len(sites) > len(rows)
            heading = _heading_rank(_entry_at(column, header))
            merits[column] = (heading, is_full, bool(named), 2 * sum(map(has_scheme, sites)) > len(sites), len(named))
    best = [column for column, merit in merits.items() if merit == max(merits.values())]
    if len(best) > 1:
        raise WebMorphError(
            f"Columns {best[0] + 1} and {best[1] + 1} of the list both hold sites. "
            "Head the one that you mean `url`, or put one site on a line."
        )
    return best[0] if best else None
