"""The website model's graph: what can be done with each entity, and what leads to what."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from webmorph.events.actions import ActionsListed, Sighted
from webmorph.events.base import Entry, Json, Value
from webmorph.events.model import Entity
from webmorph.events.program import CallerUrl, Http, UrlRule
from webmorph.events.skill import Handoff, HandoffProven
from webmorph.events.tool import PAGE_READER, Tool
from webmorph.projections.progress import RUN_EVENTS, Progress
from webmorph.projections.registry import REGISTRY_EVENTS, Listed, Registry
from webmorph.projections.standing import status_of, steps_of, tool_of
from webmorph.projections.website import MODEL_EVENTS, Website

GRAPH_EVENTS = (*RUN_EVENTS, *REGISTRY_EVENTS, *MODEL_EVENTS, ActionsListed, HandoffProven)


class Node(Value, frozen=True):
    """A tool under its served name, or an action that was found and has none yet."""

    name: str
    entity: str | None  # None for what belongs to the site as a whole.
    effect: str
    status: str
    required: tuple[str, ...]
    uses: tuple[str, ...] = ()  # A workflow's tools, in order.


class Edge(Value, frozen=True):
    """A field of the giver's result is a value for the taker's input."""

    giver: str
    field: str
    taker: str
    input: str
    # Validation proves one giver for an input, and others list the `same_things` as that one. No action is called to
    # prove anything, but it is known to stand on the `same_page` as the giver reads.
    basis: Literal["proven", "same_things", "same_page"]
    evidence: tuple[int, ...]


class Graph(Value, frozen=True):
    entities: tuple[Entity, ...]
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]


class _Placed(NamedTuple):
    node: Node
    pages: frozenset[str]  # The templates of the `url` that it takes.
    evidence: tuple[int, ...]
    item_fields: frozenset[str] = frozenset()  # Of a list.


class Connections:
    def __init__(self) -> None:
        self._registry, self._progress = Registry(), Progress()
        self._websites: dict[int | None, Website] = defaultdict(Website)  # By run, as are the actions.
        self._actions: dict[int | None, Sequence[Sighted]] = {}
        self._handoffs: dict[int, Handoff] = {}  # By position.

    def apply(self, entry: Entry) -> None:
        for projection in (self._registry, self._progress, self._websites[entry.run]):
            projection.apply(entry)
        match entry.event:
            case ActionsListed(actions=actions):
                self._actions[entry.run] = actions
            case HandoffProven(handoff=handoff):
                self._handoffs[entry.position] = handoff

    def graph(self) -> Graph:
        registry, run = self._registry, self._progress.studied
        number = run.number if run else None
        passed = (each for each in registry.tools if each.status not in ("pending", "failed"))
        tools = [each for each in passed if not registry.fronted_by(each)]
        made = {each.id for each in tools}
        placed = [self._of_tool(each, number) for each in tools]
        placed += [_of_sighted(each) for each in self._actions.get(number, ()) if each.name not in made]
        readers = [each for each in placed if each.node.effect == "read"]
        nodes, edges = [each.node for each in readers], self._proven(tools)
        edges += list(_from_kin(edges, readers))
        for action in (each for each in placed if each.node.effect != "read"):
            kin = [each.node for each in readers if each.pages & action.pages]
            name = action.node.name
            nodes.append(replace(action.node, entity=kin[0].entity if kin else None))
            edges += [Edge(each.name, "url", name, "url", "same_page", action.evidence) for each in kin]
        return Graph(tuple(self._entities(nodes, number)), tuple(nodes), tuple(edges))

    def _of_tool(self, listed: Listed, run: int | None) -> _Placed:
        tool = listed.current.tool
        # A published tool may be older than the run that speaks for the site.
        known = (each for number in (run, listed.made_in) for each in self._websites[number].capabilities)
        entity = next((each.entity for each in known if each.name == listed.id), None)
        uses = tuple(tool_of(step, self._registry).name for step in steps_of(tool))
        node = Node(
            listed.name, entity, tool.effect, status_of(listed, self._registry), _required(tool.input_schema), uses
        )
        pages = _templates([] if listed.id == PAGE_READER else list(_url_rules(tool)))
        return _Placed(node, pages, tool.evidence, _item_fields(tool))

    def _proven(self, tools: Sequence[Listed]) -> list[Edge]:
        """A proof holds for the exact tools that it was made with. An input keeps its latest."""
        names = {each.current.tool.version: each.name for each in tools}
        edges = {
            (each.taker, each.input): Edge(
                names[each.giver], each.field, names[each.taker], each.input, "proven", (position,)
            )
            for position, each in self._handoffs.items()
            if each.giver in names and each.taker in names
        }
        return list(edges.values())

    def _entities(self, nodes: Sequence[Node], run: int | None) -> Iterator[Entity]:
        websites = (*self._websites.values(), self._websites[run])
        known = {entity.name: entity for website in websites for entity in website.entities}
        for name in dict.fromkeys(node.entity for node in nodes if node.entity):
            yield known.get(name, Entity(name, name, ()))


def _from_kin(proven: Sequence[Edge], readers: Sequence[_Placed]) -> Iterator[Edge]:
    entities = {each.node.name: each.node.entity for each in readers}
    for edge in proven:
        if (entity := entities[edge.giver]) and entity == entities[edge.taker]:
            kin = (each.node for each in readers if each.node.entity == entity and edge.field in each.item_fields)
            others = (each.name for each in kin if each.name not in (edge.giver, edge.taker))
            yield from (replace(edge, giver=name, basis="same_things") for name in others)


def _item_fields(tool: Tool) -> frozenset[str]:
    return frozenset(tool.output_schema["properties"].get("items", {}).get("items", {}).get("properties", ()))


def _of_sighted(action: Sighted) -> _Placed:
    node = Node(action.name, None, action.risk, "found", _required(action.schema))
    return _Placed(node, _templates([action.accepts] if action.accepts else []), action.evidence)


def _required(schema: Json) -> tuple[str, ...]:
    return tuple(schema["required"])


def _url_rules(tool: Tool) -> Iterator[UrlRule]:
    steps = (step for route in tool.program.routes for step in route.steps)
    return (step.url.accepts for step in steps if isinstance(step, Http) and isinstance(step.url, CallerUrl))


def _templates(rules: Sequence[UrlRule]) -> frozenset[str]:
    return frozenset(template for rule in rules for template in rule.templates)
