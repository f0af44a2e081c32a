"""Values that a page labels itself: in a table, a definition list, or after a colon."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from webmorph.projections.page.markup.dom import Node
from webmorph.projections.page.markup.moments import exact_text
from webmorph.projections.page.markup.tables import cells_of, rows_of
from webmorph.projections.page.text.words import stem

_LONGEST_LABEL = 40
_LABEL_THEN_VALUE = re.compile(r"([^\W\d_][^:：.!?\d]{0,30}?) ?(?:: |：)(.{1,120})")


class Labelled(NamedTuple):
    text: str
    node: Node


def labelled_values(roots: Iterable[Node]) -> dict[str, Labelled]:
    """By label. Where one comes twice, the first stands."""
    return labelled_among((node for root in roots for node in root.shown()), lambda _: True)


def labelled_among(nodes: Iterable[Node], is_wanted: Callable[[Node], bool]) -> dict[str, Labelled]:
    found: dict[str, Labelled] = {}
    for node in nodes:
        for label, value in _pairs_at(node):
            name = label.rstrip(":： ")
            is_name = 0 < len(name) <= _LONGEST_LABEL and any(map(str.isalpha, name))
            if is_name and name not in found and is_wanted(value.node):
                found[name] = value._replace(text=exact_text(value.node, value.text))
    return found


def value_labelled(label: str, found: dict[str, Labelled]) -> Labelled | None:
    """A label turns plural where it has several values."""
    return found.get(label) or next((value for name, value in found.items() if stem(name) == stem(label)), None)


def _pairs_at(node: Node) -> Iterator[tuple[str, Labelled]]:
    if node.tag == "table":
        yield from _table_pairs(rows_of(node))
    elif node.tag == "dt":
        value = next(node.following(), None)
        if value and value.tag == "dd" and not node.find_all("a"):
            yield node.text, Labelled(value.text, value)
    elif node.tag in ("li", "p", "div", "span") and len(node.text) < 160:
        match = _LABEL_THEN_VALUE.fullmatch(node.text)
        if match and _has_one_label(node, match[2]) and len(match[1].split()) <= 3 and _is_one_pair(node, match[1]):
            entries = [entry.text for entry in node.find_all("li") if entry is not node]
            yield match[1], Labelled(", ".join(entries) or match[2], node)


def _has_one_label(node: Node, value: str) -> bool:
    """A value may have a colon of its own, if the markup sets it apart from the label as a whole."""
    parts = [part.text for part in node.elements if part.text]
    return ": " not in value or (len(parts) == 2 and parts[1] == value)


def _is_one_pair(node: Node, label: str) -> bool:
    """Whether the node holds a label and its value, and nothing else."""
    parts = [part for part in node.elements if part.text]
    if any(part.text == node.text for part in parts):
        return False
    blocks = [part for part in parts if part.tag in ("div", "p", "ul", "ol", "table")]
    in_link = bool(parts) and parts[0].tag == "a" and parts[0].text.startswith(label) and parts[0].text != label
    return len(blocks) <= 2 and not in_link and not node.closest("a", "h1", "h2", "h3", "h4")


def _table_pairs(rows: list[Node]) -> Iterator[tuple[str, Labelled]]:
    cells = [cells_of(row) for row in rows]
    if len(cells) == 2 and len(cells[0]) == len(cells[1]) > 1 and all(cell.tag == "th" for cell in cells[0]):
        for head, cell in zip(*cells, strict=True):
            yield head.text, Labelled(cell.text, cell)
        return
    for row in cells:
        for head, cell in zip(row[::2], row[1::2], strict=False):
            is_label = head.tag == "th" or head.text.endswith((":", "：")) or len(row) == 2
            is_layout = head.find_all("table", "form") or len(head.find_all("a")) > 1  # A menu beside the content.
            if is_label and cell.tag == "td" and len(row) % 2 == 0 and not is_layout:
                yield head.text, Labelled(cell.text, cell)
