"""Whether one route to a thing tells what another tells."""

from collections.abc import Iterator, Sequence

from webmorph.events.base import Json
from webmorph.events.extractor import Data, Detail
from webmorph.events.http import Page
from webmorph.projections.page.data.extract import extract_data
from webmorph.projections.page.extract import extract_detail
from webmorph.projections.page.text.words import plain

_ENOUGH = 0.8


def tells_as_much(answers: Sequence[Page], data: Data, pages: Sequence[Page], detail: Detail) -> bool:
    """Whether the twins of a few pages say what those pages say."""
    ours = [
        extract_data(answer, data) | {"url": page.response.url} for answer, page in zip(answers, pages, strict=True)
    ]
    return covers(ours, [extract_detail(page, detail) for page in pages])


def covers(ours: Sequence[Json], theirs: Sequence[Json]) -> bool:
    """Whether our records have most of the values of theirs, under any names. The two are in step."""
    found = [
        _has(our, name, value)
        for our, their in zip(ours, theirs, strict=True)
        for name, value in their.items()
        if value not in (None, "", []) and name not in ("title", "currency", "next_cursor")
    ]
    has_links = all(our.get("url") for our, their in zip(ours, theirs, strict=True) if their.get("url"))
    has_text = all(_has(our, "content", their.get("content") or "") for our, their in zip(ours, theirs, strict=True))
    return has_links and has_text and sum(found) >= _ENOUGH * len(found)


def _has(record: Json, name: str, value: object) -> bool:
    own = list(_texts(list(record.values())))
    if name == "content" or len(str(value).split()) > 8:
        words, known = (
            plain(str(value)).split(),
            {word for text in (*own, *map(plain, record)) for word in text.split()},
        )
        return sum(word in known for word in words) >= _ENOUGH * len(words)
    # A page may give the day of a time.
    return all(any(f"{text} ".startswith(f"{part} ") for text in own) for part in _texts([value]))


def _texts(values: Sequence[object]) -> Iterator[str]:
    for value in values:
        for part in value if isinstance(value, list) else [value]:
            yield plain(f"{part:.15g}" if isinstance(part, float) else str(part))
