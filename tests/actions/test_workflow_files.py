"""A workflow's file is read as people save it, and each mistake is found on its line before anything is sent."""

import json

import pytest

from webmorph.runtime.documents.parts import MistakeError, read_document
from webmorph.runtime.log.store import Store
from webmorph.runtime.operator import operations
from webmorph.runtime.workflows.making import make

FOUND = "steps:\n- {id: found, tool: list_recipes}\n"
OPEN = FOUND + "- tool: get_recipe\n  with:\n    url: "
EACH = FOUND + "- tool: get_recipe\n  with: {url: $item.url}\n  for_each: "
REVIEW = "- {id: %s, tool: post_review, with: {url: /recipes/1, your_name: Ann}}\n"
JSON = """{
\t// The first recipe.
\t"steps": [
\t\t{"id": "found", "tool": "list_recipes"},
\t\t{"tool": "get_recipe",
\t\t "with": {"url": "$found.items[0].url", "find": "\\ud83c\\udf72 a\\/b"},},
\t],
}"""
MISTAKES = [
    ("", 1, "no `steps`"),
    ("- tool: list_recipes", 1, "takes keys with values"),
    ("name: a b\n" + FOUND, 1, "A name is a letter"),
    (FOUND + "ouput: $found", 3, "Do you mean `output`?"),
    (FOUND + "steps: []", 3, "on line 1 too"),
    (FOUND + "\t- tool: get_recipe", 3, "Indent with spaces"),
    (FOUND + 'description: "open\nname: x\n', 3, "not YAML"),
    (FOUND + "- tool: get_recipes", 3, "Do you mean `get_recipe`?"),
    (FOUND + "- tool: delete_recipe", 3, "webmorph approve"),
    (FOUND + "- tool: get_recipe", 3, "requires `url`"),
    (FOUND + "- {id: found, tool: list_recipes}", 3, "another `id`"),
    (FOUND + "- tool: list_recipes\n  limit: 3", 4, "goes under `with`"),
    (FOUND + "- tool: list_recipes\n  with:\n    limit: many", 5, "whole number"),
    (FOUND + "- tool: list_recipes\n  with:\n    limt: 3", 5, "Do you mean `limit`?"),
    (FOUND + "- tool: list_recipes\n  with: {limit: $inputs.n}", 4, "`$inputs` has no `n`"),
    (OPEN + "$found.items.0.link", 5, "The choices are: title, url"),
    (OPEN + "$found.url", 5, "`$found.items.0.url`"),
    (OPEN + "$found.items.url", 5, "is a list"),
    (OPEN + "$found.items.0", 5, "Pick a field"),
    (OPEN + "$get_recipe.url", 5, "no result yet"),
    (OPEN + "$item.url", 5, "`for_each`"),
    (OPEN + "found.items[0].url", 5, "written as `$found.items.0.url`"),
    (OPEN + '"{{ steps.found.items[0].url }}"', 5, "written as `$found.items.0.url`"),
    (OPEN + "{{ found.items.0.url }}", 5, "no braces"),
    (OPEN + "${__import__('os').getcwd()}", 5, "Nothing in it is evaluated"),
    (OPEN + "$found.__class__", 5, "has no `__class__`"),
    (OPEN + "!!python/object/apply:os.getcwd []", 5, "no tags"),
    (OPEN + "/about", 5, "reads only pages like"),
    (OPEN + "$inputs.page\ninputs: {page: {required: false}}", 5, "Give it a `default`"),
    (OPEN + "$page\ninputs: [page]", 5, "written as `$inputs.page`"),
    (FOUND + "inputs:\n  word:", 4, "Nothing uses this input"),
    (EACH + "$found", 5, "as in `$found.items`"),
    (EACH + "$found.items\n  limit: 21", 6, "from 1 to 20"),
    (EACH + "$found.items\n  keep:\n  - colour", 7, "gives no `colour`"),
    (FOUND + "output:\n  a: $found.total\n  b: $found.size", 5, "has no `size`"),
    (FOUND + "output: $found.items", 3, "names its own"),
    (FOUND + REVIEW % "a" + REVIEW % "b", 4, "at most one action"),
    (FOUND + REVIEW % "a, for_each: $found.items", 3, "cannot be repeated"),
    ("name:\xa0a\nsteps: []", 2, "Line 1 has a no-break space"),
    ("a: &a [*a]", 1, "too deep"),
    (JSON.replace('"list_recipes"},', '"list_recipes"}'), 5, "not JSON"),
    (JSON.replace("].url", "].link"), 6, "has no `link`"),
    (JSON.replace('"with"', '"tool": "x",\n"with"'), 6, "on line 5 too"),
]


@pytest.fixture
def made(site, webmorph, tmp_path):
    store = Store(webmorph.store)
    with store.open(store.find(site.url)) as log:
        registry = operations.registry_of(log)

    def from_bytes(data):
        (path := tmp_path / "flow.txt").write_bytes(data)
        return make(read_document(path, "workflow"), registry, frozenset({"delete_recipe"})).tool

    return from_bytes


def test_every_mistake_names_its_line_and_the_way_out(made):
    for text, line, way_out in MISTAKES:
        with pytest.raises(MistakeError) as raised:
            made(text.encode())
        assert str(raised.value).startswith(f"flow.txt, line {line}: "), (text, raised.value)
        assert way_out in str(raised.value), text


def test_the_same_workflow_is_the_same_tool_however_it_was_saved(made):
    text = OPEN + "${found.items.0.url}  # The first.\n    find: 🍲 a/b\n"
    saved = [text.encode("utf-16"), f"---\n{text}".replace("\n", "\r\n").encode("utf-8-sig"), JSON.encode("utf-8-sig")]

    assert {made(each).version for each in saved} == {made(text.encode()).version}
    with pytest.raises(MistakeError, match=r"line 3: .*Save the file as UTF-8"):
        made(f"{FOUND}description: café".encode("latin-1"))


def test_unquoted_words_stay_as_they_were_typed(made):
    words = ["no", "007", "1.10", "12:30", "2026-01-31", "$5", "1e3"]

    tool = made(f"{FOUND}output: {{words: [{', '.join(words)}, 7, $$found]}}".encode())

    assert json.loads(str(dict(tool.program.workflow.output)["words"])) == [*words, 7, "$found"]
