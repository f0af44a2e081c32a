"""The command that prints the capability graph."""

import re
from argparse import Namespace
from collections.abc import Iterator

from webmorph.projections.graph import GRAPH_EVENTS, Connections, Edge, Graph, Node
from webmorph.runtime.cli.sites import opened
from webmorph.runtime.cli.terminal import command_line, say, say_json, say_table
from webmorph.runtime.log import fold

# All but words. An underscore at a word's edge is Markdown, and Mermaid obeys "direction LR" even within quotes.
_SYNTAX = re.compile(r"[^\w ]|(?<![^\W_])_|_(?![^\W_])|(?<=direction) ")


def graph(options: Namespace) -> None:
    with opened(options) as (site, log):
        found = fold(Connections(), log.read(types=GRAPH_EVENTS)).graph()
    if options.json:
        say_json(found)
    elif options.mermaid:
        say("\n".join(mermaid(found)))
    elif found.nodes:
        _say_graph(found)
    else:
        say(f"The site has no tools to connect. `{command_line(options, 'show', site)}` says why.")


def _say_graph(found: Graph) -> None:
    for entity in (*(each.name for each in found.entities), None):
        if nodes := [node for node in found.nodes if node.entity == entity]:
            say(" ".join((entity or "The site as a whole").split()))
            say_table(map(_row, nodes), "  ")
            say()
    say("What leads to what" if found.edges else "No tool is known to lead to another.")
    rows = (
        (f"{each.giver}.{each.field}", "->", f"{each.taker}.{each.input}", each.basis.replace("_", " "))
        for each in found.edges
    )
    say_table(rows, "  ")


def _row(node: Node) -> tuple[str, ...]:
    return f"{node.name}({', '.join(node.required)})", node.effect, node.status, ", then ".join(node.uses)


def mermaid(found: Graph) -> Iterator[str]:
    """Ids are numbers of ours, so a site's words stand only in labels."""
    ids = {node.name: f"n{number}" for number, node in enumerate(found.nodes)}
    yield "flowchart LR"
    for number, entity in enumerate(found.entities):
        yield f"    subgraph e{number} [{_label(entity.name)}]"
        yield from (f"        {ids[node.name]}{_shape(node)}" for node in found.nodes if node.entity == entity.name)
        yield "    end"
    yield from (f"    {ids[node.name]}{_shape(node)}" for node in found.nodes if node.entity is None)
    yield from (f"    {ids[edge.giver]} {_arrow(edge)} {ids[edge.taker]}" for edge in found.edges)
    for node in found.nodes:
        steps = enumerate(node.uses, start=1)
        yield from (f'    {ids[node.name]} ==>|"step {place}"| {ids[tool]}' for place, tool in steps if tool in ids)


def _shape(node: Node) -> str:
    return f"[{_label(node.name)}]" if node.effect == "read" else "{{" + _label(node.name) + "}}"


def _arrow(edge: Edge) -> str:
    passed = edge.field if edge.field == edge.input else f"{edge.field} as {edge.input}"
    return f"{'-->' if edge.basis == 'proven' else '-.->'}|{_label(passed)}|"


def _label(text: str) -> str:
    return '"' + _SYNTAX.sub(lambda mark: f"#{ord(mark[0])};", text) + '"'
