"""Taking the values of records and things out of markup, and telling which elements gave them."""

import re
from collections.abc import Sequence
from itertools import islice, takewhile
from typing import Any, NamedTuple

import msgspec

from webmorph.events.base import Json
from webmorph.events.extractor import Field, Records
from webmorph.projections.page.embedded.reading import embedded_values
from webmorph.projections.page.fields import (
    LONGEST_TEASER,
    LONGEST_UNLINKED,
    LONGEST_VALUE,
    MOST_VALUES,
    text_at,
    value_of,
)
from webmorph.projections.page.lists.adverts import without_adverts
from webmorph.projections.page.lists.files import file_in, without_file_note
from webmorph.projections.page.lists.lead import nodes_for
from webmorph.projections.page.markup.dom import Document, Node
from webmorph.projections.page.markup.labels import Labelled, labelled_values, value_labelled
from webmorph.projections.page.text.words import shorten
from webmorph.projections.page.things.belonging import own_labelled

_WAY_UP = re.compile(r"\.\./?|parent (directory|folder)/?", re.I)  # The first row of a folder's listing.


class Taken(NamedTuple):
    """A record or a thing, with the elements that it was read from."""

    values: Json
    sources: dict[str, list[Node]]  # By field.
    parts: Sequence[Node] = ()  # Of a record.


def read_values(fields: Sequence[Field], document: Document) -> Json:
    """The fields of a page about one thing. The first is its title."""
    return take_values(fields, document).values


def take_values(fields: Sequence[Field], document: Document) -> Taken:
    shown = [field for field in fields if not field.embedded]
    found = [document.select(field.selector) if field.selector else [] for field in shown]
    labelled = own_labelled(document, found[0][:1]) if any(field.label for field in shown) else {}
    values, sources = dict[str, Any](), dict[str, list[Node]]()
    for field, nodes in zip(shown, found, strict=True):
        values[field.name], sources[field.name] = _value(field, nodes, labelled, document)
    values |= embedded_values([field for field in fields if field.embedded], document, values.get("title") or "")
    return Taken({field.name: values[field.name] for field in fields}, sources)


def records_on(document: Document, records: Records) -> list[list[Node]]:
    """The elements of each record."""
    return records_in(document.select(records.selector), records.span)


def records_in(heads: Sequence[Node], span: int) -> list[list[Node]]:
    """Each head with the siblings that belong to it."""
    members = set(heads)
    return [[head, *islice(takewhile(lambda node: node not in members, head.following()), span - 1)] for head in heads]


def read_rows(records: Records, document: Document) -> list[Json]:
    return [each.values for each in take_rows(records, document)]


def take_rows(records: Records, document: Document) -> list[Taken]:
    found = records_on(document, records)
    owners = {node: index for index, record in enumerate(found) for node in record}
    by_label = any(field.label for field in records.fields)
    labelled = [labelled_values(record) if by_label else {} for record in found]
    linked = any(field.name == "url" for field in records.fields)
    longest = LONGEST_TEASER if linked else LONGEST_UNLINKED
    taken = [Taken({}, {}, record) for record in found]
    for field in records.fields:
        if field.of_file:
            for row, _, record in taken:
                row[field.name] = file_in(record, document).get(field.name)
                row["title"] = row["title"] and without_file_note(row["title"])
            continue
        matches: list[list[Node]] = [[] for _ in found]
        is_placed = field.selector or not field.label
        for node in document.select(f"{records.selector} {field.selector}".strip()) if is_placed else []:
            if (owner := next((owners[above] for above in node.lineage() if above in owners), None)) is not None:
                matches[owner].append(node)
        for (row, sources, _), nodes, pairs in zip(taken, matches, labelled, strict=True):
            own = labelled_values(nodes) if field.label and field.selector else pairs
            row[field.name], sources[field.name] = _value(field, nodes, own, document, longest)
    kept = {id(each.values): each for each in taken if _is_record(each.values, each.parts[0], linked)}
    rows = without_adverts([each.values for each in kept.values()], [each.parts for each in kept.values()])
    distinct: dict[object, Taken] = {}
    for index, row in enumerate(rows):
        key = row["url"] if records.distinct and row.get("url") else msgspec.json.encode(row) if linked else index
        distinct.setdefault(key, kept[id(row)])
    return [*_lead_of(records, document, {each.values.get("url") for each in taken}), *distinct.values()]


def _lead_of(records: Records, document: Document, urls: set[str | None]) -> list[Taken]:
    lead = document.first(records.lead) if records.lead else None
    if lead is None or not urls:  # Without the list beside it, it might hide that the list's markup has changed.
        return []
    labelled = labelled_values([lead])
    row, sources, _ = taken = Taken({}, {}, [lead])
    for field in records.fields:
        nodes = nodes_for(field, lead, document)
        row[field.name], sources[field.name] = _value(field, nodes, labelled, document, LONGEST_TEASER)
    return [taken] if row["title"] and row.get("url") not in {*urls, None} else []


def _is_record(row: Json, head: Node, linked: bool) -> bool:
    """Headers, adverts and "no results" rows can share the records' markup, but not their fields."""
    if not row["title"] or _WAY_UP.fullmatch(row["title"]) or (head.tag == "tr" and not head.find_all("td")):
        return False
    filled = sum(value not in (None, []) for value in row.values())
    return bool(row["url"]) if linked else filled >= min(2, len(row))


def _value(
    field: Field, nodes: list[Node], labelled: dict[str, Labelled], document: Document, longest: int = LONGEST_VALUE
) -> tuple[Any, list[Node]]:
    """With the elements that it came from."""
    if field.label:
        texts = [found] if (found := value_labelled(field.label, labelled)) else []
    else:
        links = field.attribute == "href"
        texts = [
            Labelled((document.link_of(node) or "") if links else text_at(node, field), node)
            for node in nodes[:MOST_VALUES]
        ]
    sources: dict[Any, Node] = {}
    for text, node in texts:
        if (value := value_of(text, field, document)) is not None:
            sources.setdefault(value, node)
    values, used = list(sources), list(sources.values())
    if field.many:
        return [shorten(str(value), 100) for value in values], used
    if not values:
        return None, []
    if field.type != "text":
        return values[0], used[:1]
    if field.name == "title":
        return shorten(str(values[0]), longest), used[:1]
    return shorten(", ".join(map(str, values)), longest), used
