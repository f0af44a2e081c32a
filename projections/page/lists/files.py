"""Rows that link to documents and data files, which are named and measured. Only plain text is ever fetched."""

import re
from collections import Counter
from collections.abc import Sequence

from webmorph.events.base import Json
from webmorph.events.extractor import Field
from webmorph.events.urls import path_of, query_of
from webmorph.projections.page.markup.dom import Document, Node

_TYPES = "csv|docx?|epub|geojson|gz|mp3|mp4|od[pst]|pdf|pptx?|rtf|tsv|xlsx?|zip|7z"
_ENDING = re.compile(rf"(?:^|\.)({_TYPES}|json|txt|xml)$", re.I)
_NAMED = re.compile(rf"(?:^|[(\[]|\bdownload |\bas )({_TYPES})(?:$|[,;)\]]| file| ?\(| ?[-–·|] | \d)", re.I)
_NAMESPACE = re.compile(r"[^\W\d_]+(:|%3A)")  # `File:Plan.pdf` is a page about a file.
_HANDS_OUT = re.compile(r"download|attachment|export|\bfiles?\b", re.I)
_MEDIA_TYPES = {"application/pdf": "pdf", "text/csv": "csv", "application/zip": "zip"}
_SIZE = r"\d[\d.,]* ?(?:[KMGT]i?B|[KMG]o|bytes)\b"
_SIZE_IN_TEXT = re.compile(rf"(?<![\w.,]){_SIZE}", re.I)
_NOTE = re.compile(rf"\s*[(\[](?:(?:{_TYPES})(?: file)?|{_SIZE}|[\s,;|·–-])+[)\]]$", re.I)
_UNIT_NAME = re.compile(rf"(({_TYPES})_)?([kmg]i?_?b|bytes)")  # Of a size that was taken for a count.
_SIZE_NAME = re.compile(r"(^|_)size(_|$)")


def with_file_fields(
    fields: Sequence[Field], records: Sequence[tuple[Sequence[Node], Document]], rows: Sequence[Json]
) -> tuple[Field, ...]:
    """These fields, and a file's if a good part of the records link to one."""
    files = [found for record, document in records if (found := file_in(record, document))]
    if len(files) < max(1, len(records) / 3):
        return tuple(fields)
    names, own = {name for row in rows for name in row}, {row.get("url") for row in rows}
    counts = Counter(part for found in files for part, value in found.items() if value)
    wanted = {
        "file_url": any(found["file_url"] not in own for found in files),
        "file_type": True,
        "file_size": counts["file_size"] and not any(map(_SIZE_NAME.search, names)),
    }
    kept = (name for name, is_wanted in wanted.items() if is_wanted and name not in names)
    added = (Field(name, type="url" if name == "file_url" else "text", of_file=True) for name in kept)
    return (*(field for field in fields if not _is_superseded(field, rows)), *added)


def _is_superseded(field: Field, rows: Sequence[Json]) -> bool:
    """A bare size, or the caption of the link."""
    values = {str(row[field.name]) for row in rows}
    is_caption = len(values) == 1 < len(rows) and field.type == "text" and _HANDS_OUT.match(values.pop())
    return bool(is_caption or _UNIT_NAME.fullmatch(field.name))


def file_in(record: Sequence[Node], document: Document) -> dict[str, str | None]:
    """Of the record's first file. Nothing if it links to none."""
    links = [(node, url) for part in record for node in part.find_all("a") if (url := document.link_of(node))]
    files = [(node, url, kind) for node, url in links if (kind := type_at(node, url))]
    if not files:
        return {}
    link, url, kind = files[0]
    is_alone = len({url for _, url, _ in files}) == 1
    return {"file_url": url, "file_type": kind, "file_size": _size_beside(link, record if is_alone else ())}


def type_in(url: str) -> str:
    """What the URL says that its file is. Nothing for a page."""
    path = path_of(url).rpartition("/")[2]
    names = [
        path if "." in path and not _NAMESPACE.match(path) else "",
        *(value for key, value in query_of(url) if _names_file(key)),
    ]
    return next(filter(None, map(_ending_of, names)), "")


def _ending_of(name: str) -> str:
    return match[1].lower() if (match := _ENDING.search(name)) else ""


def _names_file(key: str) -> bool:
    return key.lower() in ("file", "filename", "format", "download", "attachment")


def type_at(link: Node, url: str) -> str:
    """What a link says that its file is. A label alone proves nothing: "PDF" may be a topic."""
    declared = _MEDIA_TYPES.get(link.get("type").lower()) or _ending_of(link.get("download"))
    named = _NAMED.search(link.text)
    is_offered = named and (_SIZE_IN_TEXT.search(link.text) or _HANDS_OUT.search(f"{link.text} {path_of(url)}"))
    is_packed = link.text == "zip" and "zip" in dict(query_of(url))  # A whole folder, on demand.
    return declared or type_in(url) or (named[1].lower() if named and (is_offered or is_packed) else "")


def _size_beside(link: Node, record: Sequence[Node]) -> str | None:
    """As the site writes it, because a kilobyte is 1,000 bytes on some sites and 1,024 on others."""
    for text in (link.text, " ".join(part.text for part in record)):
        if len(sizes := set(_SIZE_IN_TEXT.findall(text))) == 1:
            return str(sizes.pop())
    return None


def without_file_note(title: str) -> str:
    """Less a closing "(PDF, 2 MB)", which has fields of its own."""
    return _NOTE.sub("", title) or title


def is_file(row: Json) -> bool:
    """Whether the row's own link leads to a file that is neither a page nor plain text."""
    url = row.get("url") or ""
    is_named = row.get("file_type") not in (None, "txt") and row.get("file_url", url) == url
    return is_named or type_in(url) not in ("", "json", "txt", "xml")
