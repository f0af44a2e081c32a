"""Runs of like siblings, and how much each looks like a list of things."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile

from webmorph.events.urls import identity, path_of, query_of
from webmorph.projections.page.addresses.parameters import sorts
from webmorph.projections.page.addresses.risk import acting_part
from webmorph.projections.page.lists.paging import PAGE_IN_PATH
from webmorph.projections.page.lists.schema import Record
from webmorph.projections.page.markup.dom import CONTROLS, HEADINGS, INLINE, Document, Node
from webmorph.projections.page.markup.labels import labelled_values
from webmorph.projections.page.markup.slots import Slot, shape_of
from webmorph.projections.page.markup.tables import is_header_row
from webmorph.projections.page.sets import overlap
from webmorph.projections.page.taking import records_in

_LONGEST_SPAN = 6
_NEVER_RECORDS = (INLINE | CONTROLS | {"td", "th", "tbody", "option", "label", "br", "img"}) - {"a"}


@dataclass(eq=False)
class Run:
    slot: Slot
    records: list[Record]
    document: Document

    @cached_property
    def lengths(self) -> list[int]:
        return [sum(len(node.text) for node in record) for record in self.records]

    @cached_property
    def linked(self) -> float:
        """The share of records that have a link of their own."""
        links = [{*self._links_in(record)} for record in self.records]
        counts = Counter(link for own in links for link in own)
        return sum(any(counts[link] <= 2 - (len(links) < 4) for link in own) for own in links) / len(links)

    def _links_in(self, record: Record) -> Iterator[str]:
        for anchor in islice((node for part in record for node in part.walk() if node.tag == "a"), 8):
            url = self.document.link_of(anchor)
            if url and _may_be_item(url, self.document.url):
                yield url

    @cached_property
    def score(self) -> float:
        sample = self.records[:20]
        shapes = [shape_of(record[0]) for record in sample]
        regularity = sum(map(overlap, shapes, shapes[1:])) / (len(shapes) - 1)
        parts = sum(bool(node.own_text) for r in sample for part in r for node in part.shown()) / len(sample)
        mass = sum(min(length, 300) ** 0.8 for length in self.lengths) * (0.5 + regularity / 2)
        if self.linked >= 0.6 and self._leads_with_links():
            return float(mass)
        is_table = len(sample) >= 3 and parts >= 2 and regularity >= 0.7 and sum(self.lengths) < 800 * len(self.records)
        return mass / 2 if is_table and not self._is_prose_or_labels() else 0

    def _leads_with_links(self) -> bool:
        """Paragraphs and sections of an article have links too, but in passing."""
        heads = [record[0] for record in self.records[:10]]
        if self.slot.tag == "a":
            if max(Counter(head.text for head in heads).values()) == len({head.parent for head in heads}) > 2:
                return False  # Each parent is the record, with a title and a button such as "Reserve".
            around = {head.parent for head in heads if head.parent}
            return sum(map(str.isalpha, "".join(parent.own_text for parent in around))) < 2 * len(heads) + 15
        if self.slot.tag in HEADINGS or self.slot.tag in ("p", "section"):
            heads = [next(iter(head.find_all(*HEADINGS)), head) for head in heads]
        elif any(head.tag != "li" or len(head.own_text) < 60 for head in heads):
            return True
        first_links = [next((link.text for link in head.find_all("a") if len(link.text) > 1), "\0") for head in heads]
        return sum(map(str.startswith, (head.text for head in heads), first_links)) >= 0.6 * len(heads)

    def _is_prose_or_labels(self) -> bool:
        head = self.records[0][0]
        if head.tag in HEADINGS or head.tag in ("p", "section", "pre") or (head.tag == "li" and head.own_text):
            return True
        heads = (record[0] for record in self.records)
        holders = {each.closest("table", "dl") if each.tag in ("tr", "dt") else each.parent for each in heads}
        labels = sum(len(labelled_values([holder])) for holder in holders if holder and not _has_header(holder))
        return 0.6 * len(self.records) <= labels <= len(self.records) * 2

    def text_within(self, other: "Run") -> tuple[int, int]:
        """How many of this run's records lie inside the other's, and how much text they have."""
        theirs = {node for record in other.records for node in record}
        inside = [
            size for r, size in zip(self.records, self.lengths, strict=True) if theirs.intersection(r[0].lineage())
        ]
        return len(inside), sum(inside)


def _has_header(holder: Node) -> bool:
    return any(is_header_row(row) and len(row.elements) > 1 for row in holder.find_all("tr")[:1])


def _may_be_item(url: str, page: str) -> bool:
    if identity(url) == identity(page) or acting_part(url) or PAGE_IN_PATH.search(path_of(url)):
        return False
    return path_of(url) != path_of(page) or not any(sorts(key) for key, _ in set(query_of(url)) - set(query_of(page)))


def runs_below(slot: Slot, document: Document) -> Iterator[Run]:
    for below in slot.runs:
        if below.nodes[0].furniture or below.nodes[0].hidden or below.tag in CONTROLS:
            continue
        heads = [node for node in below.nodes if node.text and not (node.tag == "tr" and is_header_row(node))]
        if len(heads) > 1 and below.tag not in _NEVER_RECORDS:
            span = _span_of(heads)
            yield Run(below, records_in(heads, span), document)
        yield from runs_below(below, document)


def _span_of(heads: list[Node]) -> int:
    """How many siblings make a record, when each head is followed by the same kind of tail."""
    if len({head.parent for head in heads}) > len(heads) / 2:
        return 1  # Each has a parent of its own, which is then the record.
    members = set(heads)
    tails = [list(islice(takewhile(lambda n: n not in members, head.following()), _LONGEST_SPAN)) for head in heads]
    kinds = [tuple(node.tag for node in tail if node.text) for tail in tails]
    usual, count = Counter(kind[:1] for kind in kinds[:-1]).most_common(1)[0]
    longest = max(map(len, tails[:-1]))
    # If the last head lacks the tail, the record begins with what we took for its tail.
    ends_alike = len(kinds[-1]) >= min(map(len, kinds[:-1])) and kinds[-1][:1] == usual
    return longest + 1 if usual and count >= 0.7 * (len(heads) - 1) and ends_alike and longest < _LONGEST_SPAN else 1


def merely_groups(outer: Run, inner: Run) -> bool:
    """Whether `outer` only holds the real records, as rows hold cards or initials hold entries."""
    if inner is outer or inner.linked < 0.6 or len(list(inner.slot.lineage())) <= len(list(outer.slot.lineage())):
        return False
    count, length = inner.text_within(outer)
    share = length / sum(outer.lengths)
    is_entry = count >= len(outer.records) and inner.slot.tag in ("li", "tr") and share >= 0.8
    return is_entry or (count > 1.3 * len(outer.records) and share >= 0.7)
