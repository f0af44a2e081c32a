"""The columns of aligned records or pages: each place that holds one value."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from webmorph.events.extractor import Field
from webmorph.projections.page.fields import text_at, type_of
from webmorph.projections.page.markup.dom import CONTROLS, HEADINGS, INLINE, Document, Node
from webmorph.projections.page.markup.images import image_source
from webmorph.projections.page.markup.slots import Slot
from webmorph.projections.page.prices.current import current_price_text, is_former_price, is_price_box

_FEWEST_TO_SORT = 4
_DECORATION = re.compile(r"avatar|icon|logo|badge|flag|star|emoji|spacer")
_USEFUL_PROPERTY = re.compile(r"date\w+|\w+Date|price|ratingValue|sku|brand|author")
_PREFIX = re.compile(r"[^\d:：]{1,30}(: |： ?)|((posted|written) )?by |(posted in|filed under) ", re.I)


class Column:
    """`documents` holds the document of each of the slot's owners."""

    def __init__(self, slot: Slot, documents: Sequence[Document], attribute: str = "", own_text: bool = False) -> None:
        self.slot = slot
        self.documents = documents
        self._reading = Field("", attribute=attribute, own_text=own_text)

    @cached_property
    def texts(self) -> list[str]:
        """One for each owner; empty where it has none."""
        return [", ".join(filter(None, (text_at(n, self._reading) for n in nodes))) for nodes in self.slot.by_owner]

    @cached_property
    def present(self) -> list[str]:
        return list(filter(None, self.texts))

    @cached_property
    def links(self) -> list[str]:
        """Where each owner's value leads; empty where it is no link."""
        anchors = (nodes[0].closest("a") if nodes else None for nodes in self.slot.by_owner)
        pairs = zip(anchors, self.documents, strict=True)
        return [(anchor and document.link_of(anchor)) or "" for anchor, document in pairs]

    @property
    def coverage(self) -> float:
        return len(self.present) / self.slot.size

    @property
    def varies(self) -> bool:
        if self._reading.own_text:
            return len({node.own_text for node in self.slot.nodes} - {""}) > 1  # A caption said twice is still one.
        return len(set(self.present)) > 1

    @property
    def length(self) -> float:
        return sum(map(len, self.present)) / max(1, len(self.present))

    @property
    def repeats(self) -> bool:
        return any(len(nodes) > 1 for nodes in self.slot.by_owner)

    @property
    def is_image(self) -> bool:
        return self._reading.attribute == "src"

    @cached_property
    def field(self) -> Field:
        """How to read the value, still without a name and a selector."""
        if self.is_image:
            return replace(self._reading, type="url")
        texts = [current_price_text(node, text_at(node, self._reading)) for node in self.slot.nodes]
        # An attribute is written for programs, whatever the page's language.
        field = typed(self._reading, texts, "" if self._reading.attribute else self.documents[0].language)
        return replace(field, former=field.type == "money" and all(map(is_former_price, self.slot.nodes)))


def typed(field: Field, texts: Sequence[str], language: str) -> Field:
    kind, notation = type_of(texts, language)
    return replace(field, type=kind, notation=notation, prefix=_common_prefix(texts) if kind == "text" else "")


def _common_prefix(texts: Sequence[str]) -> str:
    prefixes = {match[0] if (match := _PREFIX.match(text)) else "" for text in texts if text}
    return prefixes.pop() if len(prefixes) == 1 else ""


def columns_of(slot: Slot, documents: Sequence[Document]) -> Iterator[Column]:
    """In document order."""
    if not (slot.nodes[0].hidden or slot.tag in CONTROLS):
        yield from columns_within(slot, documents)


def columns_within(slot: Slot, documents: Sequence[Document]) -> Iterator[Column]:
    """Even if the slot itself is hidden."""
    node = slot.nodes[0]
    if attribute := _value_attribute(slot):
        yield Column(slot, documents, attribute)
    elif slot.parent and all(map(is_price_box, slot.nodes)):
        yield Column(slot, documents)
        inner = (column for below in slot.columns for column in columns_of(below, documents))
        yield from (column for column in inner if column.field.former and not is_former_price(node))
    elif _reads_whole(slot):
        yield (whole := Column(slot, documents))
        yield from _by_type(slot, documents) if whole.repeats and whole.field.type == "text" else ()
        yield from (Column(image, documents, "src") for image in slot.columns if _value_attribute(image) == "src")
    else:
        if any(_has_words(node.own_text) for node in slot.nodes):
            yield Column(slot, documents, own_text=True)
        for below in slot.columns:
            yield from columns_of(below, documents)


def _by_type(slot: Slot, documents: Sequence[Document]) -> Iterator[Column]:
    """Among bare siblings of which some are optional, a sum or a date has no place of its own, but it has its type."""
    if slot.size < _FEWEST_TO_SORT or slot.tag == "a":
        return
    types = {node: type_of([node.text], documents[0].language)[0] for node in slot.nodes if len(node.text) <= 30}
    for kind in ("money", "date"):
        owners = {node: slot.owners[node] for node, own in types.items() if own == kind}
        if len(owners) == len(set(owners.values())) >= slot.size / 2 and len(types) == len(slot.nodes):
            yield Column(Slot(owners, slot.size, slot.parent, slot.position), documents)


def _value_attribute(slot: Slot) -> str:
    node = slot.nodes[0]
    if node.tag == "img":
        small = node.get("width").isdecimal() and int(node.get("width")[:6]) <= 64
        return "" if small or _DECORATION.search(f"{node.get('class')} {image_source(node)}") else "src"
    if all(each.get("datetime") for each in slot.nodes):
        return "datetime"
    is_unseen_value = all(each.get("content") and not each.text for each in slot.nodes)
    return "content" if is_unseen_value and _USEFUL_PROPERTY.fullmatch(node.get("itemprop")) else ""


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


def _reads_whole(slot: Slot) -> bool:
    """Whether the slot's text is one value, whatever markup it has inside."""
    nodes = [node for node in slot.nodes if node.text]
    if not nodes:
        return False
    parts = [part for node in nodes for part in node.elements if part.text and not part.hidden]
    if not parts:
        return True
    if slot.tag == "a":
        return not any(_is_card(node) for node in nodes)
    if _is_prose(nodes, parts):
        return True
    own = Counter(node.own_text for node in nodes if _has_words(node.own_text))
    structured = any(part.tag not in INLINE or part.find_all("a", "time") for part in parts)
    return (len(own) > 1 or slot.tag in HEADINGS) and not structured and not _have_lead_in(nodes)


def _have_lead_in(nodes: list[Node]) -> bool:
    """Whether each starts with a value of its own, such as a sender. A marked search word is the same in many."""
    firsts = [next(part for part in node.children if not isinstance(part, str) or part.strip()) for node in nodes]
    leads = [first for first in firsts if isinstance(first, Node) and first.classes and first.text]
    return len(leads) == len(nodes) > 4 and len({lead.text.lower() for lead in leads}) > 3


def _is_card(link: Node) -> bool:
    """A link that wraps several values."""
    texts = [node for node in link.shown() if node.own_text]
    return len(texts) > 1 and (not link.own_text or bool(link.find_all(*HEADINGS)))


def _is_prose(nodes: list[Node], parts: list[Node]) -> bool:
    total = sum(len(node.text) for node in nodes)
    own = sum(len(node.own_text) for node in nodes)
    if own >= 0.6 * total and own >= 40 * len(nodes) and len({node.own_text for node in nodes}) > 1:
        return True
    paragraphs = sum(len(part.text) for part in parts if part.tag == "p" and not (part.classes or _is_cells(part)))
    has_title = any(part.tag in HEADINGS or part.tag == "a" or part.find_all("h1") for part in parts)
    return paragraphs >= 0.8 * total and paragraphs >= 60 * len(nodes) and not has_title


def _is_cells(paragraph: Node) -> bool:
    """Whether it only lines up values that each have a name, as a table's row would."""
    names = {part.classes[0] for part in paragraph.elements if part.classes and part.text}
    return len(names) > 2 and not _has_words(paragraph.own_text)
