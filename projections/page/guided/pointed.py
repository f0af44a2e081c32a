"""Extractors from what a person pointed at on one page, checked against others."""

from collections.abc import Sequence

from msgspec.structs import replace

from webmorph.events.base import Json
from webmorph.events.extractor import Detail, Field, Nothing
from webmorph.events.http import Page
from webmorph.events.urls import identity, origin_of
from webmorph.projections.page.addresses.templates import generalise
from webmorph.projections.page.extract import extract_detail
from webmorph.projections.page.guided.extractors import title_in, typed_fields
from webmorph.projections.page.guided.selecting import amiss, some_matches_of
from webmorph.projections.page.markup.dom import Document
from webmorph.projections.page.markup.furniture import read
from webmorph.projections.page.outline import outline_of
from webmorph.projections.page.refusals.nothing import says_nothing
from webmorph.projections.page.taking import read_values
from webmorph.projections.page.things.detail import soft_404

_MOST_KIN = 20
_NO_ELEMENT = "html > html"


def pointed_detail(pages: Sequence[Page], missing: Page | None, text: str, fields: Sequence[Field]) -> Detail:
    """Without `text`, a thing has no content. Raises `CallError` unless the first page has all that was pointed at."""
    documents = [read(page) for page in pages]
    for selector in filter(None, [text, *(field.selector for field in fields)]):
        some_matches_of(selector, documents[0])
    title = [] if any(field.name == "title" for field in fields) else [_title(documents, fields)]
    labels = {field.name: field.label for field in fields}
    placed = typed_fields([*title, *(replace(field, label="") for field in fields)], documents, "")
    own = (placed[0], *(_by_label(each, labels.get(each.name, ""), placed[0], documents[0]) for each in placed[1:]))
    found = [read_values(own, document) for document in documents]
    expected = tuple(each.name for each in own[1:] if all(values[each.name] is not None for values in found))
    frame = text or fields[0].selector
    detail = Detail(own, frame, text or _NO_ELEMENT, expected=expected)
    nothing = soft_404(missing, documents, own[0]) if missing else Nothing()
    # Its title may be one that every answer has.
    return detail if says_nothing(documents[0], nothing) else replace(detail, nothing=nothing)


def _title(documents: Sequence[Document], fields: Sequence[Field]) -> Field:
    """A page that answers a form may have one headline, whatever it finds."""
    headline = title_in(documents[0])
    is_constant = len(documents) > 1 and len({read_values([headline], each)["title"] for each in documents}) == 1
    return Field("title", fields[0].selector) if is_constant and fields else headline


def _by_label(field: Field, label: str, title: Field, document: Document) -> Field:
    """A label outlasts a place in a table, whose rows differ from thing to thing."""
    labelled = replace(field, selector="", label=label)
    return (
        labelled
        if label and read_values([title, labelled], document) == read_values([title, field], document)
        else field
    )


def proven_detail(
    shown: Page, pages: Sequence[Page], missing: Page | None, text: str, fields: Sequence[Field]
) -> Detail:
    """Raises `CallError` unless the first page reads as the one that was shown, and another reads otherwise."""
    if len(pages) < 2:
        raise amiss("No other value led to a page with what was pointed at. Give one that does.")
    detail = pointed_detail(pages, missing, text, fields)
    expected, first, *others = (_reading(page, detail) for page in (shown, *pages))
    if first["title"] != expected["title"] or any(
        first[name] is None for name in expected if expected[name] is not None
    ):
        raise amiss(f"Opened afresh, {pages[0].response.url} does not show what was pointed at.")
    if all(other == first for other in others):
        raise amiss("What was pointed at is the same for every value that was tried.")
    return detail


def _reading(page: Page, detail: Detail) -> Json:
    return {name: value for name, value in extract_detail(page, detail).items() if name not in ("url", "next_cursor")}


def kin_of(url: str, pages: Sequence[Page]) -> list[str]:
    """The links of these pages that differ from the URL only in the name of their thing."""
    links = dict.fromkeys(link.url for page in pages for link in outline_of(page).links if not link.acts)
    others = (each for each in links if origin_of(each) == origin_of(url) and identity(each) != identity(url))
    return [each for each in others if _are_kin(url, each)][:_MOST_KIN]


def _are_kin(url: str, other: str) -> bool:
    rule = generalise([url, other])
    return len(rule.templates) == 1 and not rule.keys and rule.templates[0].count("{") == 1
