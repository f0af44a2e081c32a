"""Finding the lists of a page."""

from collections.abc import Sequence
from itertools import islice, takewhile

from msgspec.structs import replace

from webmorph.events.extractor import Field, Records
from webmorph.events.outline import Item, Listing
from webmorph.projections.page.lists.galleries import gallery_in
from webmorph.projections.page.lists.runs import Run, merely_groups, runs_below
from webmorph.projections.page.lists.schema import Record, record_fields
from webmorph.projections.page.markup.dom import HEADINGS, Document, Node
from webmorph.projections.page.markup.selectors import shortest
from webmorph.projections.page.markup.slots import Slot
from webmorph.projections.page.markup.tables import is_header_row
from webmorph.projections.page.taking import read_rows, records_in
from webmorph.projections.page.text.words import shorten, words_of

_MOST_LISTINGS = 3
MOST_ITEMS = 200
MAIN_SHARE = 0.3  # Of a page's text. A list with less only accompanies something else.
_MOST_RUNS = 15
_MOST_STUDIED = 120  # Records that fields are learnt from.


def find_listings(document: Document) -> list[Listing]:
    """The likeliest lists of a page, best first."""
    promising = (run for run in runs_below(Slot.over([document.body]), document) if run.score)
    runs = sorted(promising, key=lambda run: -run.score)[:_MOST_RUNS]
    chosen: list[Run] = []
    listings: list[Listing] = []
    for run in runs:
        if len(listings) == _MOST_LISTINGS or any(merely_groups(run, inner) for inner in runs):
            continue
        if not any(run.text_within(outer)[0] for outer in chosen) and (listing := _describe(run)):
            chosen.append(run)
            listings.append(listing)
    return _as_gallery(document) or listings


def _as_gallery(document: Document) -> list[Listing]:
    records = gallery_in(document) if len(document.select("a img[alt]")) > 2 else None
    items = tuple(map(item_of, read_rows(records, document)[:MOST_ITEMS])) if records else ()
    return [Listing(records, items, sum(len(item.title) for item in items), share=1)] if records and items else []


def _describe(run: Run) -> Listing | None:
    document = run.document
    selector = shortest(run.slot.steps, run.slot.nodes, [document], least=2)
    first = run.slot.nodes[0]
    if first.tag == "tr" and first.nth_child == 1 and is_header_row(first) and first.find_all("td"):
        selector += ":not(:first-child)"
    span = max(map(len, run.records))
    records = refine(Records(selector, (), span), [document])
    rows = read_rows(records, document) if records.fields else []
    if len(rows) < 2:
        return None
    main_text = document.body.shown_length
    own_text = sum(part.shown_length for record in run.records for part in record)
    return Listing(
        records=records,
        items=tuple(map(item_of, rows[:MOST_ITEMS])),
        score=round(run.score),
        share=round(own_text / max(1, main_text), 2),
        markup_words=_markup_words(run),
        heading=_heading_before(run.records[0][0], document),
    )


def item_of(row: dict[str, object]) -> Item:
    return Item(shorten(str(row["title"]), 120), str(row.get("url") or ""))


def refine(records: Records, documents: Sequence[Document]) -> Records:
    """Learn the fields again from every page at hand: what is constant on one may vary across several."""
    found: list[Record] = []
    homes: list[Document] = []
    seen: set[str] = set()
    for document in documents:
        heads = [node for node in document.select(records.selector) if not (node.tag == "tr" and is_header_row(node))]
        for record in records_in(heads, records.span):
            text = " ".join(node.text for node in record)
            if text.strip() and text not in seen and len(found) < _MOST_STUDIED:
                seen.add(text)
                found.append(record)
                homes.append(document)
    fields = record_fields(found, homes, records.selector) if found else ()
    if fields and (link := clicked_link(records)):
        fields = (fields[0], link, *(field for field in fields[1:] if field.name != "url"))
    return replace(records, fields=fields or records.fields)


def clicked_link(records: Records) -> Field | None:
    """A rule for the records' URLs that was learnt by clicking them, and that their markup alone would not give."""
    links = (field for field in records.fields if field.name == "url" and field.attribute != "href")
    return next(links, None) if records.syntax == "html" else None


def _markup_words(run: Run) -> tuple[str, ...]:
    head = run.records[0][0]
    nodes = [head, *head.elements[:1], *islice(head.lineage(), 1, 2)]
    words = [word for node in nodes for word in [*words_of(node.get("itemtype"))[-1:], *node.markup_words]]
    # A list's switches, as in `show-notes`, say what else it could hold.
    switched = {word for name in nodes[-1].classes if name.startswith(("show-", "hide-")) for word in words_of(name)}
    switched -= set(head.markup_words)
    return tuple(word for word in dict.fromkeys(words) if word.isalpha() and word not in switched)[:20]


def _heading_before(first: Node, document: Document) -> str:
    before = takewhile(lambda node: node is not first, document.body.shown())
    headings = [node.text for node in before if node.tag in HEADINGS and len(node.text) > 2]
    return shorten(headings[-1], 80) if headings else ""


def shows_list(listings: Sequence[Listing]) -> bool:
    return any(listing.share >= MAIN_SHARE and len(listing.items) > 2 for listing in listings)
