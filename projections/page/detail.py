"""Learning to read a page about one thing, by comparing a few pages of its kind."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from webmorph.events.base import Json
from webmorph.events.extractor import Detail, Field, Nothing
from webmorph.events.http import Page
from webmorph.projections.page.belonging import is_anothers, own_labelled
from webmorph.projections.page.columns import Column, columns_of
from webmorph.projections.page.dom import HEADINGS, INLINE, Document, Node
from webmorph.projections.page.extract import read_values
from webmorph.projections.page.fields import value_of
from webmorph.projections.page.furniture import read
from webmorph.projections.page.labels import Labelled, labelled_values
from webmorph.projections.page.naming import sure_name
from webmorph.projections.page.nothing import NONSENSE, learn_nothing
from webmorph.projections.page.risk import acting_part
from webmorph.projections.page.schema import field_for, finish, labelled_fields
from webmorph.projections.page.selectors import shortest
from webmorph.projections.page.slots import Slot
from webmorph.projections.page.words import identifier, plain, vocabulary

_PARAGRAPHS = INLINE | HEADINGS | vocabulary("p pre ul ol dl blockquote")
# What is said under these is about a reply or an event, not about the thing itself.
_ASIDES = vocabulary("comment comments reply replies review reviews timeline event history next prev previous")
_LONGEST_FIELD = 200


def learn_detail(pages: Sequence[Page], rows: Sequence[Json], missing: Page | None) -> Detail | None:
    """`rows` holds what a list said of each page. None if the pages have no title, or nothing besides."""
    documents = [read(page) for page in pages]
    root = Slot.over([document.body for document in documents])
    title = _title_of(root, documents, [str(row["title"]) for row in rows])
    if title is None:
        return None
    content = _content_of(root, documents, title.slot)
    title_field = Field("title", _selector(title.slot, documents), own_text=title.field.own_text)
    fields = _fields_of(root, documents, rows, title, content)
    found = [read_values([title_field, *fields], document) for document in documents]
    fields = finish(field for field in fields if not _contradicts(field, found, rows))
    if not fields and not any(_prose_in(content, documents, title.slot)):
        return None
    found = [read_values([title_field, *fields], document) for document in documents]
    return Detail(
        fields=(title_field, *fields),
        frame=_selector(next((slot for slot in content.lineage() if slot is not content), content), documents),
        content=_selector(content, documents),
        omit=tuple(dict.fromkeys(_selector(slot, documents) for slot in _fixtures(content))),
        nothing=_soft_404(missing, documents, title_field) if missing else Nothing(),
        expected=tuple(field.name for field in fields if all(each[field.name] not in (None, []) for each in found)),
    )


def _contradicts(field: Field, found: Sequence[Json], rows: Sequence[Json]) -> bool:
    """Whether the list gives another value under the same name. It may give less: a day, a teaser, a thumbnail."""
    for values, row in zip(found, rows, strict=True):
        ours, theirs = values[field.name], row.get(field.name)
        if isinstance(ours, int | float) and isinstance(theirs, int | float):
            # A count may have moved on since the list was read, if only by our own visit.
            if abs(ours - theirs) > (2 if field.type == "number" and isinstance(ours, int) else 0):
                return True
        elif field.type == "date" and ours and re.match(r"\d{4}-\d\d-\d\d", str(theirs)):
            if ours[:10] != str(theirs)[:10]:
                return True
        elif field.type == "text" and ours and theirs:
            one, other = (set(plain(str(value)).split()) for value in (ours, theirs))
            if len(one & other) < 0.6 * min(len(one), len(other)):
                return True
    return False


def _soft_404(missing: Page, documents: Sequence[Document], title: Field) -> Nothing:
    """The words by which a site says, with status 200, that it has no such thing. Failing those, that page's title."""
    if not missing.response.ok or missing.response.redirects:
        return Nothing()
    document = read(missing)
    titles = (node.text for node in document.select(title.selector)[:1] if NONSENSE not in node.text.lower())
    return Nothing(learn_nothing([document], documents).phrases or tuple(filter(None, titles)))


def _selector(slot: Slot, documents: Sequence[Document]) -> str:
    return shortest([part.step for part in reversed(list(slot.lineage()))], slot.nodes, documents)


def _field_selector(column: Column, documents: Sequence[Document]) -> str:
    """A sale puts another sum before the price, so a sum's place among its siblings counts only where it must."""
    slot = column.slot
    steps = [part.step for part in reversed(list(slot.lineage()))]
    for index in reversed(range(len(steps)) if column.field.type == "money" else []):
        looser = [*steps[:index], re.sub(r":nth-of-type\(\d+\)$", "", steps[index]), *steps[index + 1 :]]
        if {node for document in documents for node in document.select(" > ".join(looser))} == set(slot.nodes):
            steps = looser
    return shortest(steps, slot.nodes, documents)


def _slots_below(slot: Slot) -> Iterator[Slot]:
    for below in slot.columns:
        if not below.nodes[0].hidden:
            yield below
            yield from _slots_below(below)


def _title_of(root: Slot, documents: Sequence[Document], titles: Sequence[str]) -> Column | None:
    wanted = [plain(title) for title in titles]

    def promise(column: Column) -> float:
        texts = [plain(text) for text in column.texts]
        same = sum(map(str.__eq__, texts, wanted)) / len(wanted)
        near = sum(bool(a) and (a in b or b in a) for a, b in zip(texts, wanted, strict=True)) / len(wanted)
        in_heading = {node.tag for node in column.slot.nodes[0].lineage()} & HEADINGS
        is_heading = 3 if column.slot.tag == "h1" else 1 if in_heading else 0
        # The whole text is safer than the part of it that is outside child elements.
        return 4 * same + 2 * near + is_heading - 2 * column.slot.nodes[0].furniture - 0.1 * column.field.own_text

    slots = (slot for slot in _slots_below(root) if all(len(nodes) == 1 for nodes in slot.by_owner))
    short = (slot for slot in slots if all(0 < len(node.text) < 300 for node in slot.nodes))
    columns = (Column(slot, documents, own_text=own) for slot in short for own in (False, True))
    best = max((column for column in columns if column.coverage == 1 and column.varies), key=promise, default=None)
    return best if best and promise(best) >= 3 else None


def _prose_in(slot: Slot, documents: Sequence[Document], title: Slot) -> list[int]:
    """For each page, how much running text the slot holds that the other pages do not."""
    texts = [
        [node.own_text for top in nodes for node in top.shown() if _is_prose(node, title)] for nodes in slot.by_owner
    ]
    pages_with = Counter(text for own in texts for text in set(own))
    return [sum(len(text) for text in own if pages_with[text] < len(documents)) for own in texts]


def _is_prose(node: Node, title: Slot) -> bool:
    is_long = len(node.own_text) >= (15 if node.tag == "p" else 40) or (node.own_text and node.closest("pre"))
    return bool(is_long) and not node.furniture and node not in title.owners and not node.closest("a")


def _content_of(root: Slot, documents: Sequence[Document], title: Slot) -> Slot:
    """The innermost slot that holds nearly all of every page's own prose."""
    total = _prose_in(root, documents, title)
    if not any(total):
        return next((slot for slot in title.lineage() if _has_more_than(slot, title)), root)
    slot = root
    while True:
        inner = (below for below in slot.columns if below.tag not in _PARAGRAPHS and not below.nodes[0].hidden)
        for below in inner:
            held = _prose_in(below, documents, title)
            is_single = all(len(nodes) == 1 for nodes in below.by_owner)
            if (
                is_single
                and sum(held) >= 0.9 * sum(total)
                and all(h >= t / 2 for h, t in zip(held, total, strict=True))
            ):
                slot = below
                break
        else:
            return slot


def _has_more_than(slot: Slot, title: Slot) -> bool:
    """Whether a slot around the title holds most of what the page itself says."""
    body = list(slot.lineage())[-1].nodes[0]
    here, whole = (sum(len(node.own_text) for node in top.shown()) for top in (slot.nodes[0], body))
    return slot is not title and here >= 0.8 * whole


def _fixtures(content: Slot) -> Iterator[Slot]:
    """Links inside the content that read the same on every page, such as "[edit]" or "Write a review"."""
    for slot in content.runs:
        texts = {node.text for node in slot.nodes}
        on_every_page = all(slot.by_owner) and len(texts) == 1 and len(texts.pop()) < 120
        # A bare tag would also match other pages' own paragraphs and links.
        is_named = any(mark in slot.step for mark in ".#")
        if on_every_page and is_named and all(node.text and node.find_all("a") for node in slot.nodes):
            yield slot
        elif not slot.nodes[0].furniture:
            yield from _fixtures(slot)


def _fields_of(
    root: Slot, documents: Sequence[Document], rows: Sequence[Json], title: Column, content: Slot
) -> list[Field]:
    labelled = _labelled_in(documents, rows, title, content)
    fields, covered = labelled_fields(labelled, documents[0].language, least=1, title=title.texts)
    named: dict[str, Field] = {}
    seen = [title.texts]
    columns = [column for column in columns_of(root, documents) if _may_be_field(column, covered, content)]
    for column in sorted(columns, key=lambda column: (_is_aside(column), column.slot.nodes[0].furniture)):
        listed, own = _name_in_list(column, rows), "" if _is_aside(column) else sure_name(column)
        name = own or listed if listed in ("date", "info") else listed or own
        is_new = name not in named and column.texts not in seen and all(name != field.name for field in fields)
        if name and name not in ("title", "summary") and is_new and (listed or _is_own(column, name, title)):
            seen.append(column.texts)
            named[name] = field_for(column, name, _field_selector(column, documents))
    return [*named.values(), *fields]


def _labelled_in(
    documents: Sequence[Document], rows: Sequence[Json], title: Column, content: Slot
) -> list[dict[str, Labelled]]:
    pages = [own_labelled(document, nodes) for document, nodes in zip(documents, title.slot.by_owner, strict=True)]
    # A page with a single reply does not show that its labels are a reply's. The others do.
    others = {
        label
        for document, own in zip(documents, pages, strict=True)
        for label in labelled_values([document.body]).keys() - own.keys()
    }

    def is_data(label: str, value: Labelled, row: Json) -> bool:
        texts = [own[label].text for own in pages if label in own]
        is_listed = identifier(label) in row
        if len(texts) < 2 and not is_listed:
            return False
        if value.node.furniture:
            return len(set(texts)) > 1 or is_listed or value.text in row.values()
        return value.node not in content.owners and label not in others

    return [
        {label: value for label, value in own.items() if is_data(label, value, row)}
        for own, row in zip(pages, rows, strict=True)
    ]


def _may_be_field(column: Column, covered: set[Node], content: Slot) -> bool:
    node = column.slot.nodes[0]
    if column.coverage < 0.6 or column.length > _LONGEST_FIELD or not covered.isdisjoint(node.lineage()):
        return False
    in_prose = any(above.tag == "p" and len(above.own_text) > 80 for above in node.lineage())
    return not in_prose and column.slot is not content and not any(acting_part(link) for link in column.links if link)


def _is_aside(column: Column) -> bool:
    above = (node for node in column.slot.nodes[0].lineage() if node.tag not in ("body", "html"))
    return any(_ASIDES.intersection(node.markup_words) for node in above)


def _is_own(column: Column, name: str, title: Column) -> bool:
    if not _is_data(column, name):
        return False
    places = zip(column.slot.by_owner, title.slot.by_owner, column.documents, strict=True)
    return not any(is_anothers(nodes[0], titles, document) for nodes, titles, document in places if nodes)


def _is_data(column: Column, name: str) -> bool:
    """Among furniture, only a page's own date and its place in the site are about the thing."""
    if _is_shared(column) or (column.repeats and column.field.type != "text"):
        return False
    if column.slot.nodes[0].furniture:
        return column.varies and (name == "category" or (column.field.type == "date" and not any(column.links)))
    is_caption = column.field.own_text or column.present[0].endswith(":") or column.slot.tag in HEADINGS
    return column.varies or not (is_caption or column.is_image)


def _is_shared(column: Column) -> bool:
    return column.repeats and column.slot.nodes[0].furniture


def _name_in_list(column: Column, rows: Sequence[Json]) -> str:
    """The list's name for this value, where the two agree on every page."""
    if not column.varies:
        return ""
    values = [value_of(text, column.field, home) for text, home in zip(column.texts, column.documents, strict=True)]
    for name in rows[0] if any(value is not None for value in values) and not _is_shared(column) else ():
        if all(row.get(name) in (value, [value]) for row, value in zip(rows, values, strict=True)):
            return name
    return ""
