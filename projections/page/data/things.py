"""Finding the one thing that an answer for programs is about."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from webmorph.events.extractor import Data, Field, Records
from webmorph.events.http import Page
from webmorph.projections.page.data.answers import elements_of, json_of, markdown_data, plain_text
from webmorph.projections.page.data.columns import NAME_KEYS, Columns, columns_in, fields_of, is_filled, last_key
from webmorph.projections.page.data.json_pointers import at, containers
from webmorph.projections.page.data.shaping import PROSE, given_link, title_among, words_in
from webmorph.projections.page.text.words import plain, vocabulary, words_of

MOST_DETAIL_FIELDS = 24
_PROSE_KEYS = vocabulary("body content description html markdown notes readme text")


def is_one_thing(page: Page, records: Records, within: str = "") -> bool:
    """Whether an answer has an id or a name of its own, and these records are only a small part of it."""
    answer = json_of(page)
    root = _unwrapped([answer], within)
    thing = at(answer, root)
    if not isinstance(thing, dict) or f"{root}/".startswith(f"{records.selector}/"):
        return False
    if not any(last_key(key) in ("id", *NAME_KEYS) for key in thing):
        return len(records.fields) == 1 and sum(not isinstance(part, int) for part in thing.values()) > 1
    elements = elements_of(answer, records) or []
    return len(elements) < 3 or len(records.fields) < 3 or len(thing) > len(elements)


def _unwrapped(answers: Sequence[Any], pointer: str) -> str:
    """Past envelopes such as `{"data": {…}, "status": "ok"}` and arrays of one."""
    for own, value in containers(at(answers[0], pointer), pointer, depth=3):
        if isinstance(value, dict) and all(isinstance(at(answer, own), dict) for answer in answers):
            has_name = any(last_key(key) in ("id", *NAME_KEYS) for key in value)
            is_envelope = len(value) <= 4 and any(isinstance(part, dict | list) and part for part in value.values())
            if has_name or not is_envelope:
                return own if has_name else pointer
    return pointer


def shape_thing(pages: Sequence[Page], titles: Sequence[str] = (), within: str = "") -> Data | None:
    """How to read answers that are each about one thing. If their `titles` are known, they must have them."""
    answers = [json_of(page) for page in pages]
    root = _unwrapped(answers, within)
    things = [at(answer, root) for answer in answers]
    if not all(isinstance(thing, dict | list | str | int | float) for thing in things):
        return None
    columns = columns_in(things) if all(isinstance(thing, dict) for thing in things) else {}
    title = _own_title(columns, titles, pages[0])
    if title is None and titles:
        return None
    content = content_among({key: values for key, values in columns.items() if key != title})
    others = {key: values for key, values in columns.items() if key != content}
    link = given_link(columns, title or "")
    fields = [Field("title", title)] if title else []
    fields += [Field("url", link, type="url")] if link else []
    fields += fields_of(
        {key: values for key, values in others.items() if key != link}, title or "", "", MOST_DETAIL_FIELDS
    )
    # An answer with no name may have other keys each time, so all of it is given.
    text = root + content if content and (title or len(columns) == 1) else None if title else root
    return Data(tuple(replace(field, selector=root + field.selector) for field in fields), text, root=root)


def shape_text(pages: Sequence[Page], titles: Sequence[str]) -> Data | None:
    """How to read Markdown pages, if they are headed much as their list calls them."""
    headings = [plain(markdown_data(page)["title"]) for page in pages]
    pairs = zip(headings, map(plain, titles), strict=True)
    are_alike = all(headings) and sum(ours in theirs or theirs in ours for ours, theirs in pairs) >= len(pages) / 2
    return Data((Field("title", "/title"),), "/content", markdown=True) if are_alike else None


def _own_title(columns: Columns, titles: Sequence[str], page: Page) -> str | None:
    if titles:
        wanted = [plain(title)[:100] for title in titles]
        same = {key: own for key, own in columns.items() if [plain(plain_text(v, page))[:100] for v in own] == wanted}
        return title_among(same)
    named = {
        pointer: own
        for pointer, own in columns.items()
        if pointer.count("/") < 3 and is_filled(own) and {"id", *NAME_KEYS}.intersection(words_of(pointer))
    }
    return title_among(named)


def content_among(columns: Columns) -> str | None:
    """The longest running text that is the thing's own."""
    lengths = {
        pointer: words_in(values)
        for pointer, values in columns.items()
        if "*" not in pointer and pointer.count("/") < 3 and all(isinstance(value, str) for value in values)
    }
    prose = (key for key, words in lengths.items() if words >= PROSE or _PROSE_KEYS.intersection(words_of(key)[-1:]))
    return max(prose, key=lengths.__getitem__, default=None)
