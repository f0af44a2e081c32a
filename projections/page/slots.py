"""Aligning trees, so that elements which play the same part share a slot.

One walk serves three ends. Over a page, a slot with many elements is a run of records (as in MDR). Over records,
slots are columns (DEPTA). Over pages of one template, a slot whose text never varies is furniture (RoadRunner).
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TypeVar

from webmorph.projections.page.dom import INLINE, Node
from webmorph.projections.page.selectors import id_of, names_of, step_for

_T = TypeVar("_T")
_MOST_KINDS = 200  # Beyond this many kinds of sibling, no more are merged: comparing them is quadratic.
_REPEATERS = ("li", "tr", "article")
_PARALLEL_VALUES = re.compile(r"tag|label|categor|keyword|author")


class Slot:
    """The elements in one place. `owners` gives each the index of the record or page that it belongs to."""

    def __init__(self, owners: dict[Node, int], size: int, parent: "Slot | None" = None, position: str = "") -> None:
        self.owners = owners
        self.size = size
        self.parent = parent
        self.position = position  # A CSS pseudo-class, where only their place sets these elements apart.
        self.nodes = list(owners)
        self.tag = self.nodes[0].tag

    @classmethod
    def over(cls, roots: Sequence[Node]) -> "Slot":
        return cls({root: index for index, root in enumerate(roots)}, len(roots))

    @cached_property
    def by_owner(self) -> list[list[Node]]:
        groups: list[list[Node]] = [[] for _ in range(self.size)]
        for node, owner in self.owners.items():
            groups[owner].append(node)
        return groups

    @cached_property
    def step(self) -> str:
        """CSS that picks these elements from among their siblings."""
        return step_for(self.nodes, self.position)

    @cached_property
    def runs(self) -> list["Slot"]:
        """The slots one level down, with like siblings together."""
        children = [child for node in self.nodes for child in node.elements]
        return [self._below(nodes, position) for kind in _kinds(children) for nodes, position in _split_unlike(kind)]

    @cached_property
    def columns(self) -> list["Slot"]:
        """Like `runs`, but a few like siblings that every parent has are told apart."""
        return [self._below(*part) for run in self.runs for part in _split_fixed(run.nodes, run.position)]

    def _below(self, nodes: list[Node], position: str) -> "Slot":
        return Slot({node: self.owners[node.parent] for node in nodes if node.parent}, self.size, self, position)

    def lineage(self) -> Iterator["Slot"]:
        slot: Slot | None = self
        while slot:
            yield slot
            slot = slot.parent


def group_by(things: Iterable[_T], key: Callable[[_T], Hashable]) -> list[list[_T]]:
    groups: dict[Hashable, list[_T]] = defaultdict(list)
    for thing in things:
        groups[key(thing)].append(thing)
    return list(groups.values())


def overlap(one: frozenset[_T], other: frozenset[_T]) -> float:
    return len(one & other) / len(one | other) if one or other else 1.0


def shape_of(node: Node, depth: int = 3) -> frozenset[str]:
    """The tag paths just below an element, without the inline markup that varies with the text."""
    if depth == 0:
        return frozenset()
    paths = set()
    for child in node.elements:
        if child.tag == "a" or child.tag not in INLINE:
            name = f"td{child.nth_child}" if child.tag == "td" else child.tag
            paths |= {name, *(f"{name}/{path}" for path in shape_of(child, depth - 1))}
    return frozenset(paths)


def _signature(node: Node) -> Hashable:
    if node.tag in ("td", "th"):
        return node.tag, node.nth_child
    return node.tag, node.furniture, node.hidden, frozenset(names_of(node)), id_of(node)


def _kinds(nodes: list[Node]) -> list[list[Node]]:
    groups = group_by(nodes, _signature)
    # Ids that differ set sections apart, unless there are so many that they must name records.
    ids = Counter((group[0].tag, *names_of(group[0])) for group in groups if id_of(group[0]))
    kinds: list[list[Node]] = []
    for group in groups:
        many_ids = ids[(group[0].tag, *names_of(group[0]))] >= 4 and bool(group[0].classes)
        kin = next((kind for kind in kinds[:_MOST_KINDS] if _alike(kind[0], group[0], many_ids)), None)
        if kin is None:
            kinds.append(group)
        else:
            kin.extend(group)
    order = {node: index for index, node in enumerate(nodes)}
    return [sorted(kind, key=order.__getitem__) for kind in kinds]


def _alike(one: Node, other: Node, many_ids: bool) -> bool:
    if (one.tag, one.furniture, one.hidden) != (other.tag, other.furniture, other.hidden) or one.tag in ("td", "th"):
        return False
    if id_of(one) != id_of(other) and not many_ids:
        return False
    if id_of(one) and not many_ids:
        return True
    names, others = frozenset(names_of(one)), frozenset(names_of(other))
    if names and others and (names <= others or others <= names or overlap(names, others) >= 0.5):
        return True
    return one.tag in _REPEATERS and overlap(shape_of(one), shape_of(other)) >= 0.6


def _split_unlike(nodes: list[Node]) -> list[tuple[list[Node], str]]:
    """Siblings that share a name but not a shape: the parts of a layout, or the rows of a two-row record."""
    if nodes[0].tag in ("td", "th"):
        return [(nodes, f":nth-child({nodes[0].nth_child})")]
    siblings = max(group_by(nodes, lambda node: node.parent), key=len)
    if len(siblings) < 2 or nodes[0].tag not in ("div", "section", "table", "tr", "ul"):
        return [(nodes, "")]
    shapes = [shape_of(node) for node in siblings[:12]]

    def repeats_every(period: int) -> bool:
        likeness = [overlap(one, other) for one, other in zip(shapes, shapes[period:], strict=False)]
        return sum(value >= 0.5 for value in likeness) >= 0.5 * len(likeness)

    if repeats_every(1):
        return [(nodes, "")]
    for period in (2, 3):
        if len(siblings) >= 3 * period and repeats_every(period):
            groups = group_by(nodes, lambda node: node.nth_of_type % period)  # noqa: B023 - called at once
            return [(group, f":nth-of-type({period}n+{group[0].nth_of_type % period})") for group in groups]
    return _by_position(nodes) if len(siblings) <= 6 else [(nodes, "")]


def _split_fixed(nodes: list[Node], position: str) -> list[tuple[list[Node], str]]:
    families = group_by(nodes, lambda node: node.parent)
    if position or all(len(family) == 1 for family in families):
        return [(nodes, position)]
    exact = group_by(nodes, _signature)
    if len(exact) > 1 and all(len({node.parent for node in group}) == len(group) for group in exact):
        return [(group, "") for group in exact]
    counts = {len(family) for family in families}
    first = nodes[0]
    names = " ".join([first.get("rel"), *first.classes, *(first.parent.classes if first.parent else [])])
    if len(counts) == 1 and max(counts) <= 8 and not _PARALLEL_VALUES.search(names):
        return _by_position(nodes)
    return [(nodes, "")]


def _by_position(nodes: list[Node]) -> list[tuple[list[Node], str]]:
    groups = group_by(nodes, lambda node: node.nth_of_type)
    return [(group, f":nth-of-type({group[0].nth_of_type})") for group in groups]
