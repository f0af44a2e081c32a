"""Finding, in the answers that a page's scripts got, the data that the page then showed."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from webmorph.events.base import Json
from webmorph.events.extractor import Data, Detail, Field, Records
from webmorph.events.http import Page
from webmorph.projections.page.data.answers import as_markdown, elements_of, json_of, plain_text
from webmorph.projections.page.data.columns import Columns, columns_in, fields_of
from webmorph.projections.page.data.extract import extract_data
from webmorph.projections.page.data.json_pointers import ABSENT, at, containers
from webmorph.projections.page.data.shaping import MOST_LIST_FIELDS, MOST_STUDIED, lists_in, record_fields
from webmorph.projections.page.extract import extract_detail
from webmorph.projections.page.lists.records import find_listings
from webmorph.projections.page.markup.furniture import read
from webmorph.projections.page.text.decoding import text_of
from webmorph.projections.page.text.words import plain

_TITLE_KEYS = ("title", "name", "label", "subject", "headline", "text")


def lift_records(page: Page, links: Mapping[str, str], shown: Page, word: str = "") -> Records | None:
    """The records in an answer, if they are those whose titles and URLs `links` has, or else hits for `word`."""
    known = {plain(title): url for title, url in links.items()}
    data = json_of(page)
    if data is ABSENT:
        listings = find_listings(read(page))
        fitting = (each for each in listings if _support([item.title for item in each.items], known, word, page) > 0.5)
        return next((listing.records for listing in fitting), None)
    best: tuple[float, Records, str, Columns] | None = None
    for records in lists_in(data):
        columns = columns_in((elements_of(data, records) or [])[:MOST_STUDIED])
        for key, values in columns.items():
            promise = _support(values, known, word, page) + 0.1 * (key.lower().endswith(_TITLE_KEYS))
            if promise > max(0.55, best[0] if best else 0):
                best = (promise, records, key, columns)
    if best is None:
        return None
    _, records, title, columns = best
    return replace(records, fields=record_fields(columns, title, known, _text_of([shown]), page), syntax="json")


def _support(values: Sequence[Any], known: Mapping[str, str], word: str, page: Page) -> float:
    """How surely a column is the titles: above a half is sure enough."""
    titles = {plain(plain_text(value, page)) for value in values if isinstance(value, str) and len(value) < 300}
    if not titles or len(titles) < len(values) / 2:
        return 0
    seen = len(titles & known.keys())
    if word:
        has_word = any(plain(word) in title for title in titles)
        return 0.51 * has_word + seen / len(titles) * (1 if has_word else 0.4)
    return seen / min(len(titles), len(known)) if seen > 1 else 0


def _text_of(pages: Sequence[Page]) -> str:
    return " ".join(["", *(plain(read(page).body.text) for page in pages)])


def lift_data(answers: Sequence[Page], rows: Sequence[Json], shown: Sequence[Page]) -> Data | None:
    """What one request says about each of a few things, whose rows and drawn pages these are."""
    documents = [json_of(answer) for answer in answers]
    if any(not isinstance(document, dict | list) for document in documents):
        texts = [text_of(answer) for answer in answers]
        return Data(content="", is_json=False) if _is_content(texts, shown, answers[0]) else None
    best: tuple[str, str, Columns] | None = None
    for pointer, _ in containers(documents[0]):
        objects = [at(document, pointer) for document in documents]
        if all(isinstance(each, dict) for each in objects):
            columns: Columns = {key: values for key, values in columns_in(objects).items() if ABSENT not in values}
            title = _title_among(columns, rows)
            if title and (best is None or len(columns) > len(best[2])):
                best = (pointer, title, columns)
    everything = columns_in(documents)
    prose = [key for key, values in everything.items() if _is_content(values, shown, answers[0])]
    content = max(prose, key=lambda key: sum(len(value) for value in everything[key]), default=None)
    if best is None:
        return Data(content=content) if content else None
    pointer, title, columns = best
    others = {key: values for key, values in columns.items() if key != title and pointer + key != content}
    fields = (Field("title", title), *fields_of(others, title, _text_of(shown), MOST_LIST_FIELDS))
    fields = tuple(replace(field, selector=pointer + field.selector) for field in fields)
    return Data(_named_as_listed(fields, answers, rows), content, root=pointer)


def _title_among(columns: Mapping[str, list[Any]], rows: Sequence[Json]) -> str | None:
    """The object's own key for the rows' titles. A slug reads the same, so it counts only for want of better."""
    titles = [str(row["title"]) for row in rows]
    own = {key: list(map(str, values)) for key, values in columns.items() if key.count("/") == 1}
    alike = [key for key, values in own.items() if list(map(plain, values)) == list(map(plain, titles))]
    return max(alike, key=lambda key: own[key] == titles, default=None)


def _named_as_listed(fields: Sequence[Field], answers: Sequence[Page], rows: Sequence[Json]) -> tuple[Field, ...]:
    """A value keeps the name that it has in the list."""
    found = [extract_data(answer, Data(tuple(fields))) for answer in answers]
    taken = {field.name for field in fields}
    renamed = [fields[0]]
    for field in fields[1:]:
        pairs = list(zip(found, rows, strict=True))
        same = (
            name
            for name in rows[0]
            if name not in {*taken, "url"} and all(own[field.name] == row.get(name) for own, row in pairs)
        )
        renamed.append(replace(field, name=next(same, field.name)))
        taken.add(renamed[-1].name)
    return tuple(renamed)


def _is_content(values: Sequence[Any], shown: Sequence[Page], page: Page) -> bool:
    """Whether these are running texts of which the drawn pages show the most."""
    if not all(isinstance(value, str) for value in values) or len(set(values)) < 2:
        return False
    texts = [plain(as_markdown(value, page)).split() for value in values]
    drawn = [set(plain(read(each).body.text).split()) for each in shown]
    are_shown = all(
        sum(word in own for word in words) >= 0.7 * len(words) for words, own in zip(texts, drawn, strict=True)
    )
    return are_shown and sum(map(len, texts)) >= 8 * len(texts)


def aligned(fields: Sequence[Field], rows: Sequence[Json], lifted: Sequence[Json]) -> tuple[Field, ...]:
    """A drawn page's fields under the names that the same values have in the lifted data. The others are dropped."""
    twins = {plain(str(row["title"])): row for row in lifted}
    pairs = [(row, twins[plain(str(row["title"]))]) for row in rows if plain(str(row["title"])) in twins]
    kept = {field.name: field for field in fields if field.name in ("title", "url")}
    for field in fields:
        agreeing = (name for name in (pairs[0][1] if pairs else ()) if all(r[field.name] == t[name] for r, t in pairs))
        if field.name not in ("title", "url") and (name := next(agreeing, None)) and any(t[name] for _, t in pairs):
            kept.setdefault(name, replace(field, name=name))
    return tuple(kept.values())


def aligned_detail(detail: Detail, pages: Sequence[Page], data: Data, answers: Sequence[Page]) -> Detail:
    lifted = [extract_data(answer, data) for answer in answers]
    rows = [extract_detail(page, detail) for page in pages]
    fields = aligned(detail.fields, rows, lifted)
    expected = {replace(field, name="") for field in detail.fields if field.name in detail.expected}
    return replace(detail, fields=fields, expected=tuple(f.name for f in fields if replace(f, name="") in expected))
