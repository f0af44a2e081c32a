"""Measuring how much of an element is running text, and how much is links and scraps."""

import re
from collections.abc import Callable
from typing import NamedTuple

from webmorph.projections.page.markup.dom import CONTROLS, HEADINGS, INLINE, Node, leads_away

_WIDE = re.compile("[\u2e80-\u9fff\uac00-\ud7af]")  # One such character says as much as a few letters.
_SENTENCE_END = re.compile(r"[.!?…。！？؟।:][\"'”’»)]?$")
_CUT_SHORT = re.compile(r"(\.\.\.|…)\W*(\w+ \w+\W*)?$")  # Perhaps with a "Read more".
_LONG_LINE = 80
_SHORT_SENTENCE = 25


class Mass(NamedTuple):
    """Amounts of text, in letters."""

    prose: int = 0
    linked: int = 0  # In lines that are mostly links.
    scraps: int = 0  # In short lines: labels, headings, cells.

    @property
    def total(self) -> int:
        return self.prose + self.linked + self.scraps


def _length_of(text: str) -> int:
    return len(text) + 2 * len(_WIDE.findall(text))


class Scales:
    """Weighs every element below `root` once, leaving out those that `skips` picks."""

    def __init__(self, root: Node, skips: Callable[[Node], bool]) -> None:
        self._skips = skips
        self.lines: dict[Node, Mass] = {}  # What a block holds itself, outside the blocks within it.
        self.masses: dict[Node, Mass] = {}
        self._weigh(root)

    def of(self, node: Node) -> Mass:
        return self.masses.get(node, Mass())

    def _weigh(self, block: Node) -> Mass:
        texts: list[str] = []
        links: list[str] = []
        inner: list[Mass] = []

        def gather(node: Node, in_link: bool) -> None:
            for child in node.children:
                if isinstance(child, str):
                    texts.append(child)
                    links.append(child if in_link else "")
                elif child.hidden or child.tag in CONTROLS or self._skips(child):
                    continue
                elif child.tag == "br" or _is_within_line(child):
                    gather(child, in_link or _is_link(child))
                else:
                    inner.append(self._weigh(child))

        gather(block, any(map(_is_link, block.lineage())))
        line = self.lines[block] = _mass_of(block, *(" ".join("".join(parts).split()) for parts in (texts, links)))
        mass = self.masses[block] = Mass(*map(sum, zip(line, *inner, strict=True)))
        return mass


def _is_link(node: Node) -> bool:
    return node.tag == "a" and leads_away(node.get("href"))


def _is_within_line(node: Node) -> bool:
    """An inline element that wraps blocks is a block too."""
    return node.tag in INLINE and all(part.tag in ("br", "img") or _is_within_line(part) for part in node.elements)


def _mass_of(block: Node, text: str, linked_text: str) -> Mass:
    length, linked = _length_of(text), _length_of(linked_text)
    is_teaser = linked and text.startswith(linked_text[:20]) and _CUT_SHORT.search(text[-30:])
    if is_teaser or (linked > 0.7 * length and length - linked < 40):
        return Mass(linked=length)
    is_sentence = length >= _SHORT_SENTENCE and _SENTENCE_END.search(text)
    is_prose = block.tag == "pre" or (block.tag not in HEADINGS and (length >= _LONG_LINE or is_sentence))
    return Mass(prose=length) if is_prose else Mass(scraps=length)
