"""Which of the values in the markup of a thing's page are fields of that thing."""

import re
from collections.abc import Sequence

from webmorph.events.base import Json
from webmorph.events.extractor import Field
from webmorph.projections.page.addresses.risk import acting_part
from webmorph.projections.page.fields import value_of
from webmorph.projections.page.lists.columns import Column, columns_of
from webmorph.projections.page.lists.naming import sure_name
from webmorph.projections.page.lists.schema import field_for, labelled_fields
from webmorph.projections.page.markup.dom import HEADINGS, Document, Node
from webmorph.projections.page.markup.labels import Labelled, labelled_values
from webmorph.projections.page.markup.selectors import shortest
from webmorph.projections.page.markup.slots import Slot
from webmorph.projections.page.text.words import identifier, plain, vocabulary
from webmorph.projections.page.things.belonging import is_anothers, own_labelled

# What is said under these is about a reply or an event, not about the thing itself.
_ASIDES = vocabulary("comment comments reply replies review reviews timeline event history next prev previous")
_LONGEST_FIELD = 200


def shown_fields(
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
            named[name] = field_for(column, name, field_selector(column, documents))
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


def field_selector(column: Column, documents: Sequence[Document]) -> str:
    """A sale puts another sum before the price, so a sum's place among its siblings counts only where it must."""
    slot = column.slot
    steps = slot.steps
    for index in reversed(range(len(steps)) if column.field.type == "money" else []):
        looser = [*steps[:index], re.sub(r":nth-of-type\(\d+\)$", "", steps[index]), *steps[index + 1 :]]
        if {node for document in documents for node in document.select(" > ".join(looser))} == set(slot.nodes):
            steps = looser
    return shortest(steps, slot.nodes, documents)


def contradicts(field: Field, found: Sequence[Json], rows: Sequence[Json]) -> bool:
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
