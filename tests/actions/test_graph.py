"""The capability graph of a studied site."""

import re

from webmorph.events.model import Entity
from webmorph.projections.graph import Edge, Graph, Node
from webmorph.runtime.cli.graphs import mermaid


def test_the_graph_has_each_entitys_tools_and_actions_under_their_served_names(site, inside):
    inside.succeeds("edit", site.url, "get_recipe", "--name", "open_recipe")

    graph = inside.json("graph", site.url)

    assert {node["name"]: (node["entity"], node["effect"], node["status"]) for node in graph["nodes"]} == {
        "list_recipes": ("recipe", "read", "published"),
        "open_recipe": ("recipe", "read", "published"),
        "read_page": (None, "read", "published"),
        "post_review": ("recipe", "write", "approved"),
        "delete_recipe": ("recipe", "destructive", "found"),
    }
    assert [(edge["giver"], edge["taker"], edge["basis"]) for edge in graph["edges"]] == [
        ("list_recipes", "open_recipe", "proven"),
        ("open_recipe", "post_review", "same_page"),
        ("open_recipe", "delete_recipe", "same_page"),
    ]
    assert re.search(r"list_recipes.url +-> +open_recipe.url +proven", inside.succeeds("graph", site.url))
    assert 'n0 -->|"url"| n1' in inside.succeeds("graph", site.url, "--mermaid")


def test_a_sites_words_stay_within_mermaids_labels():
    words = '_a_"]\nend\nclick n0 "javascript:x" <img src=x> `b` %%{init}%% direction TB #35; 書'
    nodes = (Node(words, words, "write", "found", ()),)
    graph = Graph((Entity(words, words, ()),), nodes, (Edge(words, words, words, words, "proven", ()),))

    text = "\n".join(mermaid(graph))

    labels = re.findall(r'"((?:[^\W_]| |#\d+;)*)"', text)
    assert [re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label) for label in labels] == [words] * 3
    assert "direction TB" not in text
