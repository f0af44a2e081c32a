"""Learning to read a page about one thing, by comparing a few pages of its kind."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from webmorph.events.base import Json
from webmorph.events.extractor import Detail, Field, Nothing
from webmorph.events.http import Page
from webmorph.projections.page.embedded.details import Embedded, learn_embedded
from webmorph.projections.page.embedded.merging import merged, without_internals
from webmorph.projections.page.embedded.reading import embedded_values
from webmorph.projections.page.lists.columns import Column
from webmorph.projections.page.lists.schema import finish
from webmorph.projections.page.markup.dom import HEADINGS, INLINE, Document, Node
from webmorph.projections.page.markup.furniture import read
from webmorph.projections.page.markup.selectors import shortest
from webmorph.projections.page.markup.slots import Slot
from webmorph.projections.page.refusals.nothing import NONSENSE, learn_nothing
from webmorph.projections.page.taking import read_values
from webmorph.projections.page.text.words import plain, vocabulary
from webmorph.projections.page.things.article import find_article
from webmorph.projections.page.things.detail_alone import learn_alone
from webmorph.projections.page.things.detail_fields import contradicts, shown_fields
from webmorph.projections.page.things.detail_price import with_own_price
from webmorph.projections.page.things.detail_widgets import widget_selectors, widgets_in

_PARAGRAPHS = INLINE | HEADINGS | vocabulary("p pre ul ol dl blockquote")


def learn_detail(pages: Sequence[Page], rows: Sequence[Json], missing: Page | None) -> Detail | None:
    """`rows` holds what a list said of each page. None if the pages have no title, or nothing besides."""
    documents = [read(page) for page in pages]
    detail = (_learn_by_comparing(documents, rows) if len(documents) > 1 else None) or learn_alone(documents, rows)
    return replace(detail, nothing=soft_404(missing, documents, detail.fields[0])) if detail and missing else detail


def _learn_by_comparing(documents: Sequence[Document], rows: Sequence[Json]) -> Detail | None:
    root = Slot.over([document.body for document in documents])
    title = _title_of(root, documents, [str(row["title"]) for row in rows])
    if title is None:
        return _learn_shell(documents, rows)
    headings = zip(documents, title.slot.nodes, strict=True)
    widgets = {part for page, node in headings for part in widgets_in(page, node, find_article(page, node))}
    not_prose = widgets.union(title.slot.nodes)
    content = _content_of(root, title.slot, not_prose)
    title_field = Field("title", _selector(title.slot, documents), own_text=title.field.own_text)
    fields = with_own_price(shown_fields(root, documents, rows, title, content), root, title, title_field, rows)
    found = [read_values([title_field, *fields], document) for document in documents]
    fields = finish(field for field in fields if not contradicts(field, found, rows))
    found = [read_values([title_field, *fields], document) for document in documents]
    embedded = _unrefuted(learn_embedded(documents, title.texts, are_shown=True), rows)
    has_prose = any(_prose_in(content, not_prose))
    # Scripts may draw all but the heading.
    is_embedded = not has_prose and (embedded.has_body or (not fields and embedded.is_substantial))
    if not (fields or has_prose or is_embedded):
        return None
    fields = merged(fields, found, embedded if is_embedded else without_internals(embedded, documents))
    found = [read_values([title_field, *fields], document) for document in documents]
    fixtures = (_selector(slot, documents) for slot in _fixtures(content))
    return Detail(
        fields=(title_field, *fields),
        frame=_selector(next((slot for slot in content.lineage() if slot is not content), content), documents),
        content=embedded.content if is_embedded else _selector(content, documents),
        omit=tuple(dict.fromkeys([*fixtures, *widget_selectors(content.nodes, widgets, documents)])),
        # Metadata may go while the thing stays, or stay when it has gone.
        expected=_always_found([field for field in fields if field.embedded == is_embedded], found),
        embedded=is_embedded,
    )


def _learn_shell(documents: Sequence[Document], rows: Sequence[Json]) -> Detail | None:
    """For pages that show nothing of their thing until scripts have run."""
    embedded = _unrefuted(learn_embedded(documents, [str(row["title"]) for row in rows], are_shown=False), rows)
    if embedded.title is None or not (embedded.fields or embedded.content):
        return None
    return Detail(
        fields=(embedded.title, *embedded.fields),
        frame="",
        content=embedded.content,
        expected=_always_found(embedded.fields, embedded.values),
        embedded=True,
    )


def _unrefuted(embedded: Embedded, rows: Sequence[Json]) -> Embedded:
    return embedded._replace(fields=[each for each in embedded.fields if not contradicts(each, embedded.values, rows)])


def _always_found(fields: Sequence[Field], found: Sequence[Json]) -> tuple[str, ...]:
    return tuple(field.name for field in fields if all(each[field.name] not in (None, []) for each in found))


def soft_404(missing: Page, documents: Sequence[Document], title: Field) -> Nothing:
    """The words by which a site says, with status 200, that it has no such thing. Failing those, that page's title."""
    if not missing.response.ok or missing.response.redirects:
        return Nothing()
    document = read(missing)
    if title.embedded:
        texts = [embedded_values([title], document, "")["title"]]
    else:
        texts = [node.text for node in document.select(title.selector)[:1]]
    titles = tuple(text for text in texts if text and NONSENSE not in text.lower())
    return Nothing(learn_nothing([document], documents).phrases or titles)


def _selector(slot: Slot, documents: Sequence[Document]) -> str:
    return shortest(slot.steps, slot.nodes, documents)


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


def _prose_in(slot: Slot, not_prose: Collection[Node]) -> list[int]:
    """For each page, how much running text the slot holds that the other pages do not."""
    texts = [
        [node.own_text for top in nodes for node in top.shown() if node not in not_prose and _is_prose(node)]
        for nodes in slot.by_owner
    ]
    pages_with = Counter(text for own in texts for text in set(own))
    return [sum(len(text) for text in own if pages_with[text] < slot.size) for own in texts]


def _is_prose(node: Node) -> bool:
    is_long = len(node.own_text) >= (15 if node.tag == "p" else 40) or (node.own_text and node.closest("pre"))
    return bool(is_long) and not node.furniture and not node.closest("a")


def _content_of(root: Slot, title: Slot, not_prose: Collection[Node]) -> Slot:
    """The innermost slot that holds nearly all of every page's own prose."""
    total = _prose_in(root, not_prose)
    if not any(total):
        return next((slot for slot in title.lineage() if _has_more_than(slot, title)), root)

    def holds_it(slot: Slot) -> bool:
        if slot.tag in _PARAGRAPHS or slot.nodes[0].hidden or any(len(nodes) != 1 for nodes in slot.by_owner):
            return False
        held = _prose_in(slot, not_prose)
        return sum(held) >= 0.9 * sum(total) and all(own >= whole / 2 for own, whole in zip(held, total, strict=True))

    content = root
    while inner := next(filter(holds_it, content.columns), None):
        content = inner
    return content


def _has_more_than(slot: Slot, title: Slot) -> bool:
    """Whether a slot around the title holds most of what the page itself says."""
    body = list(slot.lineage())[-1].nodes[0]
    return slot is not title and slot.nodes[0].shown_length >= 0.8 * body.shown_length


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
