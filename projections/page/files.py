"""Rows that link to documents and data files, which are named and measured but never fetched."""

import re
from collections import Counter
from collections.abc import Sequence

from webmorph.events.base import Json
from webmorph.events.extractor import Field
from webmorph.events.urls import path_of, query_of
from webmorph.projections.page.dom import Document, Node

_TYPES = "csv|docx?|epub|geojson|gz|mp3|mp4|od[pst]|pdf|pptx?|rtf|tsv|xlsx?|zip|7z"
_ENDING = re.compile(rf"(?:^|\.)({_TYPES}|json|txt|xml)$", re.I)
_NAMED = re.compile(rf"(?:^|[(\[]|\bdownload |\bas )({_TYPES})(?:$|[,;)\]]| file| ?\(| ?[-–·|] | \d)", re.I)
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
    return (*(field for field in fields if not _UNIT_NAME.fullmatch(field.name)), *added)


def file_in(record: Sequence[Node], document: Document) -> dict[str, str | None]:
    """Of the record's first file. Nothing if it links to none."""
    links = [(node, url) for part in record for node in part.find_all("a") if (url := document.link_of(node))]
    files = [(node, url, kind) for node, url in links if (kind := _type_at(node, url))]
    if not files:
        return {}
    link, url, kind = files[0]
    is_alone = len({url for _, url, _ in files}) == 1
    return {"file_url": url, "file_type": kind, "file_size": _size_beside(link, record if is_alone else ())}


def type_in(url: str) -> str:
    """What the URL says that its file is. Nothing for a page."""
    path = path_of(url).rpartition("/")[2]
    names = [path if "." in path else "", *(value for key, value in query_of(url) if _names_file(key))]
    return next((match[1].lower() for name in names if (match := _ENDING.search(name))), "")


def _names_file(key: str) -> bool:
    return key.lower() in ("file", "filename", "format", "download", "attachment")


def _type_at(link: Node, url: str) -> str:
    declared = _MEDIA_TYPES.get(link.get("type").lower()) or type_in(f"http://site/{link.get('download')}")
    return declared or type_in(url) or (match[1].lower() if (match := _NAMED.search(link.text)) else "")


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
    """Whether the row's own link leads to a file, and to no page."""
    url = row.get("url") or ""
    return bool(
        type_in(url) not in ("", "json", "txt", "xml") or (row.get("file_type") and row.get("file_url", url) == url)
    )
