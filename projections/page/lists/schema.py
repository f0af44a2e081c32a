"""From aligned records to named, typed fields."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from webmorph.events.extractor import Field
from webmorph.events.urls import identity
from webmorph.projections.page.addresses.risk import acting_part, acts
from webmorph.projections.page.fields import STAND_INS, value_of, with_unit
from webmorph.projections.page.lists.columns import Column, columns_of, columns_within, typed
from webmorph.projections.page.lists.endings import with_endings
from webmorph.projections.page.lists.folds import folds_among
from webmorph.projections.page.lists.hints import hinted_name
from webmorph.projections.page.lists.naming import guessed_name, name_for, part_name, sure_name
from webmorph.projections.page.markup.dom import HEADINGS, Document, Node
from webmorph.projections.page.markup.labels import Labelled, labelled_values
from webmorph.projections.page.markup.selectors import shortest
from webmorph.projections.page.markup.slots import Slot
from webmorph.projections.page.markup.tables import header_of
from webmorph.projections.page.sets import group_by
from webmorph.projections.page.text.words import free_name, identifier, vocabulary

MOST_FIELDS = 24
_STAND_INS = STAND_INS | {"currency": "unit"}  # In markup, a currency is read from its sum.
_TITLE_WORDS = vocabulary("title name subject headline heading titel titre nom nombre")
_STATES = vocabulary("availability status")
_LIST_NAMES = vocabulary("tags labels")

Record = list[Node]  # Its first element, and the siblings that belong to it.


def record_fields(records: Sequence[Record], documents: Sequence[Document], selector: str) -> tuple[Field, ...]:
    """`documents` holds each record's document. No fields means that these are not records."""
    locator = _Locator(records, documents, selector)
    columns = [column for root in locator.roots for column in columns_of(root, documents) if column.present]
    link = _own_link(locator.roots, documents)
    title = _title_column(columns, link)
    if title is None:
        return ()
    fields = [Field("title", locator.of(title.slot), own_text=title.field.own_text)]
    if any(title.links) and _are_own(title.links):
        link = Column(next(slot for slot in title.slot.lineage() if slot.tag == "a"), documents)
    if link:
        fields.append(Field("url", locator.of(link.slot), attribute="href", type="url"))
    named, covered = _labelled_in(records, documents, title)
    for fold in [] if link else folds_among(locator.roots):
        folded, also_covered = _labelled_in(fold.by_owner, documents, title)
        named += (replace(field, selector=locator.of(fold)) for field in folded)
        covered |= also_covered
        columns += (column for column in columns_within(fold, documents) if column.varies)
    seen = [title.texts]
    for column in columns:
        is_told = _values_of(column) in seen or not covered.isdisjoint(column.slot.nodes[0].lineage())
        if is_told or (link and _spells_out(column, link)):
            continue
        if name := _record_field_name(column, {field.name for field in named}):
            seen.append(_values_of(column))
            named.append(field_for(column, name, locator.of(column.slot)))
    own, *endings = with_endings(fields[0], title)
    if {field.name for field in named}.isdisjoint(field.name for field in endings):
        fields[0], named = own, [*endings, *named]
    return (*fields, *finish(named))


def every_field(records: Sequence[Record], documents: Sequence[Document], selector: str) -> list[Field]:
    """Without names, one for each place and label that holds a value, however unpromising."""
    if not records:
        return []
    locator = _Locator(records, documents, selector)
    columns = (column for root in locator.roots for column in columns_of(root, documents) if column.present)
    labels = dict.fromkeys(label for record in records for label in labelled_values(record))
    placed = (replace(column.field, selector=locator.of(column.slot)) for column in columns)
    return [*placed, *(Field("", label=label) for label in labels)]


def _labelled_in(
    parts: Sequence[Record], documents: Sequence[Document], title: Column
) -> tuple[list[Field], set[Node]]:
    labelled = [labelled_values(nodes) for nodes in parts]
    return labelled_fields(labelled, documents[0].language, least=max(2, len(parts) // 4), title=title.texts)


def _values_of(column: Column) -> list[str]:
    """Equal for columns that say the same, as a date does that is written in two ways."""
    if column.field.type != "date":
        return column.texts
    pairs = zip(column.texts, column.documents, strict=True)
    return [str(value_of(text, column.field, document)) for text, document in pairs]


def _spells_out(column: Column, link: Column) -> bool:
    """Whether its text is only the record's own address."""
    pairs = zip(column.texts, column.links, link.links, strict=True)
    return all(text.startswith(("/", "http")) and url == own and own.endswith(text) for text, url, own in pairs)


def field_for(column: Column, name: str, selector: str) -> Field:
    many = column.field.type == "text" and ((column.repeats and column.length < 80) or name in _LIST_NAMES)
    return replace(column.field, name=with_unit(name, column.field, column.present), selector=selector, many=many)


def labelled_fields(
    labelled: Sequence[dict[str, Labelled]], language: str, least: int, title: Sequence[str]
) -> tuple[list[Field], set[Node]]:
    """Fields for the labels that at least so many owners have, and the elements that these account for."""
    fields, covered = [], set()
    for label, count in Counter(label for pairs in labelled for label in pairs).items():
        values = [pairs[label] for pairs in labelled if label in pairs]
        texts = [value.text for value in values]
        is_title = any(label in own for own in title) or set(texts) <= set(title)
        if count >= least and identifier(label) and any(texts) and not is_title:
            field = typed(Field("", label=label), texts, language)
            name = "author" if identifier(label) == "by" else name_for(label, values[0].node)
            if name == "author" and field.type == "date":
                continue  # "By: Ann on 3 May" is two values, which its columns give.
            fields.append(replace(field, name=with_unit(name, field, texts)))
            covered |= {value.node for value in values}
    return fields, covered


def finish(fields: Iterable[Field]) -> list[Field]:
    """Make names unique, and put a currency beside the price, or else the first sum of money."""
    kept = list(fields)[:MOST_FIELDS]
    sums = (field for field in kept if field.type == "money")
    chief = min(sums, key=lambda field: (field.former, field.name != "price"), default=None)
    finished: list[Field] = []
    for field in kept:
        name = free_name(_STAND_INS.get(field.name, field.name), {other.name for other in finished})
        finished.append(replace(field, name=name))
        if field is chief:
            finished.append(replace(field, name="currency", type="currency"))
    return finished


class _Locator:
    """Writes selectors relative to a record."""

    def __init__(self, records: Sequence[Record], documents: Sequence[Document], selector: str) -> None:
        self._documents = list(dict.fromkeys(documents))
        self._selector = selector
        head = Slot.over([record[0] for record in records])
        self._starts = {head: ""}
        followers = {
            node: (owner, offset) for owner, r in enumerate(records) for offset, node in enumerate(r) if offset
        }
        for kind in group_by(followers, lambda node: (node.tag, *node.classes[:1])):
            once_each = len({followers[node][0] for node in kind}) == len(kind) and kind[0].tag != head.tag
            for nodes in [kind] if once_each else group_by(kind, lambda node: followers[node][1]):
                slot = Slot({node: followers[node][0] for node in nodes}, len(records))
                steps = "+ * " * (followers[nodes[0]][1] - 1) + f"+ {slot.tag}"
                self._starts[slot] = f"~ {slot.step}" if once_each else steps
        self.roots = list(self._starts)

    def of(self, slot: Slot) -> str:
        *below, root = slot.lineage()
        start = self._starts[root]
        steps = [part.step for part in reversed(below)]
        return f"{start} {shortest(steps, slot.nodes, self._documents, f'{self._selector} {start}')}".strip()


def _are_own(links: Sequence[str]) -> bool:
    """Whether most records link somewhere of their own."""
    places = {identity(link) for link in links if link}
    return len(places) >= 0.6 * len(links) and not any(acting_part(link) for link in links[:3] if link)


def _own_link(roots: Sequence[Slot], documents: Sequence[Document]) -> Column | None:
    waiting = list(reversed(roots))
    while waiting:
        slot = waiting.pop()
        if slot.tag == "a" and _are_own((column := Column(slot, documents)).links):
            return column
        waiting.extend(reversed(slot.columns))
    return None


def _title_column(columns: Sequence[Column], link: Column | None) -> Column | None:
    def promise(column: Column) -> float:
        around = [slot.nodes[0] for slot in column.slot.lineage()][:3]
        cell = column.slot.nodes[0].closest("td", "th")
        words = {*identifier(header_of(cell) if cell else "").split("_")}
        words.update(word for node in around[:2] for word in node.markup_words)
        return (
            4 * len(set(column.present)) / column.slot.size
            + 2 * _are_own(column.links)
            + 1 * (link is not None and column.links == link.links)
            + 2 * any(node.tag in HEADINGS for node in around)
            + 2 * bool(_TITLE_WORDS & words)
            - 5 * (column.field.type != "text")
            - 3 * (column.length > 110)
            - 3 * (column.length < 3)
            - 2 * column.repeats
            + min(column.length, 40) / 40
        )

    candidates = [column for column in columns if column.coverage >= 0.6 and not column.field.attribute]
    return max((column for column in candidates if column.varies or column.slot.size == 1), key=promise, default=None)


def _record_field_name(column: Column, taken: set[str]) -> str:
    """Nothing for a column that is a caption, a button or noise."""
    is_link = any(column.links)
    if is_link and any(acts(link, column.present[0]) for link in column.links[:3] if link):
        return ""
    if column.is_image:
        return "image" if column.varies and column.coverage >= 0.3 and "image" not in taken else ""
    if not column.varies and (column.field.own_text or column.present[0].endswith(":")):
        return ""
    cell = next((slot.nodes[0] for slot in column.slot.lineage() if slot.tag in ("td", "th")), None)
    header = name_for(header_of(cell).replace("#", "number"), cell) if cell else ""
    if header and header not in taken:
        return header
    name = sure_name(column) if column.coverage >= 0.1 else ""
    if not column.varies:
        # The same in every record today: a value if it is typed, a link or a state, and otherwise a caption.
        return name if column.field.type != "text" or is_link or name in _STATES else ""
    if header and name and name in (*taken, "date"):
        return f"{header}_{name}"
    if name in taken and (name == "author" or column.field.type == "date"):
        # A number would not say whose it is, or of what.
        part = part_name(column)
        return f"{part}_{name}" if part not in ("", name) and f"{part}_{name}" not in taken else ""
    if name:
        return name
    if column.coverage >= 0.5 and (hint := hinted_name(column)) and hint not in taken:
        return hint
    if all(re.fullmatch(r"\d+[.)]", text) for text in column.present):
        return ""  # Its place in the list.
    is_value = column.coverage >= 0.5 and not column.repeats and any(map(str.isalnum, "".join(column.present)))
    return guess if is_value and (guess := guessed_name(column)) not in taken else ""
