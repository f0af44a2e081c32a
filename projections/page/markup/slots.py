"""Aligning trees, so that elements which play the same part share a slot.

One walk serves three ends. Over a page, a slot with many elements is a run of records (as in MDR). Over records,
slots are columns (DEPTA). Over pages of one template, a slot whose text never varies is furniture (RoadRunner).
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from webmorph.projections.page.markup.dom import INLINE, Node
from webmorph.projections.page.markup.selectors import id_of, names_of, step_for
from webmorph.projections.page.sets import group_by, overlap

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

    @property
    def steps(self) -> list[str]:
        """Those of the slots from the outermost down to this one."""
        return [slot.step for slot in self.lineage()][::-1]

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
    return node.tag, node.furniture, node.hidden, frozenset(names_of(node))


def _part_names(nodes: list[Node]) -> dict[Node, str]:
    """The ids that name a part of the layout. Others name one record or one page, and must not set it apart."""
    parents = {node.parent for node in nodes}
    named = [node for node in nodes if id_of(node)]
    if len(parents) > 1:
        uses = Counter(map(id_of, named))
        return {node: id_of(node) for node in named if uses[id_of(node)] > 1}
    likes = Counter(map(_signature, named))
    return {
        node: id_of(node)
        for node in named
        if likes[_signature(node)] < 4 or not (node.classes or node.tag in _REPEATERS)
    }


def _kinds(nodes: list[Node]) -> list[list[Node]]:
    parts = _part_names(nodes)
    kinds: list[list[Node]] = []

    def is_like(one: Node, other: Node) -> bool:
        return one.tag == other.tag and parts.get(one) == parts.get(other) and (one in parts or _alike(one, other))

    for group in group_by(nodes, lambda node: (_signature(node), parts.get(node))):
        is_column = group[0].tag in ("td", "th") and group[0] not in parts  # Like no other, however wide the table.
        others = [] if is_column else kinds[:_MOST_KINDS]
        akin = (kind for kind in others if is_like(kind[0], group[0]) or is_like(kind[-1], group[0]))
        if kin := next(akin, None):
            kin.extend(group)
        else:
            kinds.append(group)
    order = {node: index for index, node in enumerate(nodes)}
    return [sorted(kind, key=order.__getitem__) for kind in kinds]


def _alike(one: Node, other: Node) -> bool:
    if (one.furniture, one.hidden) != (other.furniture, other.hidden) or one.tag in ("td", "th"):
        return False
    names, others = frozenset(names_of(one)), frozenset(names_of(other))
    if names and others and (names <= others or others <= names or overlap(names, others) >= 0.5):
        return True
    if one.parent is not other.parent and _is_marked_by_value(one, other):
        return True
    # Records often carry their own tags and categories as classes, so then only their shape shows them alike.
    shape = shape_of(one)
    is_kin = bool(names & others) or (one.tag in _REPEATERS and (len(shape) > 2 or not (names and others)))
    return is_kin and bool(shape) and overlap(shape, shape_of(other)) >= 0.6


def _is_marked_by_value(one: Node, other: Node) -> bool:
    """Whether each is all that its parent holds, under a class such as `state-open` or `state-closed`."""
    stems = [{name.rpartition("-")[0] for name in node.classes} - {""} for node in (one, other)]
    are_alone = all(not node.elements and node.parent and len(node.parent.elements) == 1 for node in (one, other))
    return are_alone and bool(stems[0] & stems[1])


def _split_unlike(nodes: list[Node]) -> list[tuple[list[Node], str]]:
    """Siblings that share a name but not a shape: the parts of a layout, or the rows of a two-row record."""
    if nodes[0].tag in ("td", "th"):
        return [(nodes, f":nth-child({nodes[0].nth_child})")]
    siblings = max(group_by(nodes, lambda node: node.parent), key=len)
    if len(siblings) < 2 or nodes[0].tag not in ("div", "section", "table", "tr", "ul"):
        return [(nodes, "")]
    if turns := _taking_turns(nodes, siblings):
        return turns
    shapes = [shape_of(node) for node in siblings]
    if len(siblings) > 6 or sum(overlap(*pair) >= 0.5 for pair in pairwise(shapes)) >= (len(shapes) - 1) / 2:
        return [(nodes, "")]
    return _by_position(nodes)


def _taking_turns(nodes: list[Node], siblings: list[Node]) -> list[tuple[list[Node], str]]:
    """The parts of a record, if siblings of two or three shapes follow each other in a fixed round."""
    for period in (2, 3):
        places = [node.nth_of_type % period for node in siblings[:18]]
        shapes = [Counter(shape_of(n) for n, at in zip(siblings, places, strict=False) if at == p) for p in set(places)]
        usual = [each.most_common(1)[0] for each in shapes]
        is_steady = all(count >= max(3, 0.8 * each.total()) for (_, count), each in zip(usual, shapes, strict=True))
        if is_steady and len({shape for shape, _ in usual}) == len(usual) > 1:
            groups = {place: [node for node in nodes if node.nth_of_type % period == place] for place in range(period)}
            return [(group, f":nth-of-type({period}n+{place})") for place, group in groups.items() if group]
    return []


def _split_fixed(nodes: list[Node], position: str) -> list[tuple[list[Node], str]]:
    families = group_by(nodes, lambda node: node.parent)
    if position or all(len(family) == 1 for family in families):
        return [(nodes, position)]
    if all(map(_spell_a_path, families)):  # However deep each is, the last step is the thing.
        steps = [node for family in families for node in family[:-1]]
        return [(steps, ":not(:last-of-type)"), ([family[-1] for family in families], ":last-of-type")]
    exact = group_by(nodes, _signature)
    if len(exact) > 1 and all(len({node.parent for node in group}) == len(group) for group in exact):
        return [(group, "") for group in exact]
    counts = {len(family) for family in families}
    first = nodes[0]
    names = " ".join([first.get("rel"), *first.classes, *(first.parent.classes if first.parent else [])])
    is_parallel = _PARALLEL_VALUES.search(names) and not all(map(_lead_apart, families))
    if len(counts) == 1 and max(counts) <= 8 and not is_parallel:
        return _by_position(nodes)
    return (_by_ends(families) if counts == {2, 3} and not is_parallel else []) or [(nodes, "")]


def _spell_a_path(links: list[Node]) -> bool:
    """Whether each of these siblings links into the folder that the one before it links to."""
    hrefs = [link.get("href") for link in links]
    are_last = not any(node.tag == "a" for node in links[-1].following())
    return all(hrefs) and are_last and all(a.endswith("/") and b.startswith(a) and a != b for a, b in pairwise(hrefs))


def _lead_apart(links: list[Node]) -> bool:
    """Whether siblings link to different parts of the site, as a byline does to a person and to a day."""
    paths = [link.get("href").partition("?")[0].strip("/").split("/") for link in links if link.get("href")[:1] == "/"]
    return len({(path[0] if len(path) > 1 else "") for path in paths}) == len(links) > 1


def _by_ends(families: list[list[Node]]) -> list[tuple[list[Node], str]]:
    """Two values and an optional one between, if each place has values of its own."""
    parts = [
        ([family[0] for family in families], ":first-of-type"),
        ([family[1] for family in families if len(family) == 3], ":not(:first-of-type):not(:last-of-type)"),
        ([family[-1] for family in families], ":last-of-type"),
    ]
    values = [{node.text for node in nodes} for nodes, _ in parts]
    are_apart = sum(map(len, values)) == len(set().union(*values))
    # Values that never recur would be apart in any order.
    recur = min(len(values[0]), len(values[2])) <= len(families) / 2
    are_all = all(sum(n.tag == f[0].tag for n in f[0].parent.elements) == len(f) for f in families if f[0].parent)
    return parts if are_apart and recur and are_all and len(families) > 3 else []


def _by_position(nodes: list[Node]) -> list[tuple[list[Node], str]]:
    groups = group_by(nodes, lambda node: node.nth_of_type)
    return [(group, f":nth-of-type({group[0].nth_of_type})") for group in groups]
