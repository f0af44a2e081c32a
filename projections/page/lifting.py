"""Finding, in the answers that a page's scripts got, the data that the page then showed."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import quote

from msgspec.structs import replace

from webmorph.events.base import Json
from webmorph.events.extractor import Data, Detail, Field, FieldType, Records
from webmorph.events.http import REDACTED, Page
from webmorph.events.urls import resolve
from webmorph.projections.page.data import ABSENT, as_markdown, at, is_encodable, json_of, leaves_of, plain_text
from webmorph.projections.page.dates import read_date
from webmorph.projections.page.dom import text_of
from webmorph.projections.page.extract import extract_data, extract_detail
from webmorph.projections.page.furniture import read
from webmorph.projections.page.records import find_listings
from webmorph.projections.page.schema import finish
from webmorph.projections.page.words import identifier, plain, vocabulary, words_of

_DEEPEST = 5
_MOST_FIELDS = 14
_MOST_STUDIED = 60
_TITLE_KEYS = ("title", "name", "label", "subject", "headline", "text")
_NAMES_ITS_PARENT = vocabulary("name title label login username display_name value text rendered")
_NOISE_WORDS = vocabulary("avatar checksum etag gravatar hash icon integrity permissions sha shasum typename uuid")
_OPAQUE = re.compile(rf"data:.*|[0-9a-f-]{{24,}}|{REDACTED}", re.S)


def _containers(value: Any, pointer: str = "", depth: int = _DEEPEST) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict | list):
        yield pointer, value
        parts = value.items() if isinstance(value, dict) else enumerate(value) if len(value) == 1 else ()
        for key, part in list(parts)[:100] if depth else ():
            yield from _containers(part, f"{pointer}/{str(key).replace('~', '~0').replace('/', '~1')}", depth - 1)


def _columns(objects: Sequence[Any]) -> dict[str, list[Any]]:
    """The values under each pointer that at least half of the objects have."""
    pointers = Counter(pointer for each in objects for pointer in dict(leaves_of(each)))
    common = (pointer for pointer, count in pointers.items() if count > len(objects) / 2 or count == len(objects))
    return {pointer: [at(each, pointer) for each in objects] for pointer in common if is_encodable(pointer)}


def lift_records(page: Page, links: Mapping[str, str], shown: Page, word: str = "") -> Records | None:
    """The records in an answer, if they are those whose titles and URLs `links` has, or else hits for `word`."""
    known = {plain(title): url for title, url in links.items()}
    data = json_of(page)
    if data is ABSENT:
        listings = find_listings(read(page))
        fitting = (each for each in listings if _support([item.title for item in each.items], known, word, page) > 0.5)
        return next((listing.records for listing in fitting), None)
    best: tuple[float, str, str, dict[str, list[Any]]] | None = None
    for pointer, array in _containers(data):
        if isinstance(array, list) and array and isinstance(array[0], dict) and is_encodable(pointer):
            columns = _columns(array[:_MOST_STUDIED])
            for key, values in columns.items():
                promise = _support(values, known, word, page) + 0.1 * (key.lower().endswith(_TITLE_KEYS))
                if promise > max(0.55, best[0] if best else 0):
                    best = (promise, pointer, key, columns)
    if best is None:
        return None
    _, pointer, title, columns = best
    urls = [known.get(plain(plain_text(value, page)), "") for value in columns[title]]
    link = _link_field(columns, urls, page)
    others = {
        key: values
        for key, values in columns.items()
        if key != title and (not link or link.template or key != link.selector)
    }
    fields = (Field("title", title), *([link] if link else []), *_fields(others, columns[title], [shown], page))
    return Records(pointer, fields, syntax="json")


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


def _link_field(columns: Mapping[str, list[Any]], urls: Sequence[str], page: Page) -> Field | None:
    """The value that gives each record's link as the page had it."""
    for pointer, values in columns.items():
        pairs = [
            (str(value), url) for value, url in zip(values, urls, strict=True) if url and isinstance(value, str | int)
        ]
        if not pairs or not all(is_encodable(value) for value, _ in pairs):
            continue
        if all(resolve(value, page.response.url) == url for value, url in pairs):
            return Field("url", pointer, type="url")
        templates = {with_opening(url, value) for value, url in pairs}
        if len(templates) == 1 and (template := templates.pop()):
            return Field("url", pointer, type="url", template=template)
    given = (pointer for pointer in columns if pointer.lower() in ("/url", "/link", "/href", "/permalink"))
    return next((Field("url", pointer, type="url") for pointer in given), None)


def with_opening(url: str, value: str) -> str | None:
    """The URL with `{}` for the last whole segment or parameter that is this value."""
    spellings = "|".join(map(re.escape, {value, quote(value, safe=""), quote(value, safe="").replace("%20", "+")}))
    start = url.find("/", len("https://"))
    matches = list(re.compile(rf"(?<=[/=])({spellings})(?=$|[/?&]|\.[a-z]+($|\?))").finditer(url, start))
    return f"{url[: matches[-1].start()]}{{}}{url[matches[-1].end() :]}" if matches else None


def _fields(columns: Mapping[str, list[Any]], titles: list[Any], shown: Sequence[Page], page: Page) -> list[Field]:
    """Those that the site chose to show come first, and take the plainest names."""
    text = " ".join(plain(read(each).body.text) for each in shown)
    ranked: list[tuple[bool, int, Field]] = []
    seen = [titles]
    for pointer, values in sorted(columns.items(), key=lambda column: column[0].count("/")):
        flat = [part for value in values for part in (value if isinstance(value, list) else [value])]
        flat = [value for value in flat if isinstance(value, str | int | float) and value != ""]
        many = "*" in pointer
        kind = _type_of(flat, pointer)
        if values not in seen and flat and not _is_noise(pointer, flat) and (kind == "text" or not many):
            seen.append(values)
            is_shown = any(f" {plain(plain_text(value, page))[:60]}" in text for value in flat[:10])
            ranked.append((not is_shown, len(ranked), Field(_name_of(pointer), pointer, type=kind, many=many)))
    return finish(field for _, _, field in sorted(ranked)[:_MOST_FIELDS] if field.name)


def _is_noise(pointer: str, values: Sequence[Any]) -> bool:
    is_private = "/_" in pointer or bool(_NOISE_WORDS.intersection(words_of(pointer)))
    return is_private or any(isinstance(value, str) and _OPAQUE.fullmatch(value) for value in values)


def _type_of(values: Sequence[Any], pointer: str) -> FieldType:
    if all(isinstance(value, bool) for value in values):
        return "boolean"
    is_price = "price" in words_of(pointer) and all(re.fullmatch(r"\d+(\.\d+)?", str(value)) for value in values)
    if is_price or all(isinstance(value, int | float) for value in values):
        return "number"
    return "date" if all(len(str(value)) < 40 and read_date(str(value), "standard", "") for value in values) else "text"


def _name_of(pointer: str) -> str:
    *parents, last = (identifier(step) for step in pointer.split("/")[1:] if step != "*")
    if not parents:
        return last
    return parents[-1] if last in _NAMES_ITS_PARENT else identifier(f"{parents[-1]} {last}")


def lift_data(answers: Sequence[Page], rows: Sequence[Json], shown: Sequence[Page]) -> Data | None:
    """What one request says about each of a few things, whose rows and drawn pages these are."""
    documents = [json_of(answer) for answer in answers]
    if any(not isinstance(document, dict | list) for document in documents):
        texts = [text_of(answer) for answer in answers]
        return Data(content="", is_json=False) if _is_content(texts, shown, answers[0]) else None
    best: tuple[str, str, dict[str, list[Any]]] | None = None
    for pointer, _ in _containers(documents[0]):
        objects = [at(document, pointer) for document in documents]
        if all(isinstance(each, dict) for each in objects) and is_encodable(pointer):
            columns = {key: values for key, values in _columns(objects).items() if ABSENT not in values}
            title = _title_among(columns, rows)
            if title and (best is None or len(columns) > len(best[2])):
                best = (pointer, title, columns)
    everything = _columns(documents)
    prose = [key for key, values in everything.items() if _is_content(values, shown, answers[0])]
    content = max(prose, key=lambda key: sum(len(value) for value in everything[key]), default=None)
    if best is None:
        return Data(content=content) if content else None
    pointer, title, columns = best
    others = {key: values for key, values in columns.items() if key != title and pointer + key != content}
    fields = (Field("title", title), *_fields(others, columns[title], shown, answers[0]))
    fields = tuple(replace(field, selector=pointer + field.selector) for field in fields)
    return Data(_named_as_listed(fields, answers, rows), content)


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
