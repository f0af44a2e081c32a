"""Workflows that only read: as a file, and as a tool among the others."""

import json

import jsonschema_rs
import pytest

from tests.actions.guestbook import Guestbook
from tests.discovery.recipes import RECIPES, titles
from tests.support.server import Reply
from webmorph.events.errors import CallError
from webmorph.runtime.workflows.terms import reference_to
from webmorph.runtime.workflows.trimming import trimmed
from webmorph.runtime.workflows.values import argument, value_of

FIRST = """
name: first_recipe
inputs:
  words: {example: minutes}
steps:
  - {id: found, tool: list_recipes}
  - id: recipe
    tool: get_recipe
    with: {url: $found.items.0.url, find: $inputs.words}
output:
  said: $recipe.title takes ${found.items.0.minutes}m.
  text: $recipe.content
  all: $found.items
"""
EACH = """
name: recipes_in_full
steps:
  - {id: found, tool: list_recipes}
  - {tool: get_recipe, for_each: $found.items, limit: 6, with: {url: $item.url}, keep: [content]}
"""


def test_results_pass_from_step_to_step_as_data_and_a_failure_names_its_step(site, inside, written):
    site.app.recipes = (RECIPES[0]._replace(title="$inputs.words"), *RECIPES[1:])
    flow = written(FIRST)

    result = inside.json("workflow", "run", flow, "words=room")

    assert result["said"] == "Roasted lentils takes 27m."
    assert "do not leave the room" in result["text"]
    assert result["all"][0]["title"] == "$inputs.words"
    assert result["incomplete"].startswith("There is more of all than")
    assert inside.fails("workflow", "run", flow).startswith("INPUT_INVALID: `words` is required")
    site.app = Guestbook(recipes=(RECIPES[0]._replace(id=999), *RECIPES[1:]))
    assert inside.fails("workflow", "run", flow, "words=a").startswith("NOT_FOUND: Step `recipe` (get_recipe): ")


def test_the_first_hit_of_none_is_an_error_and_so_is_a_filter_that_has_no_value():
    with pytest.raises(CallError, match=r"NOT_FOUND: It needs `\$found.items.0.url`, and `\$found.items` is empty"):
        value_of(reference_to("found.items.0.url"), {"found": {"items": []}})
    with pytest.raises(CallError, match="has no value"):
        argument(reference_to("book.author"), {"book": {"author": None}})


def test_a_for_each_is_bounded_and_is_published_as_a_list_like_any_other(site, inside, written):
    tool = inside.json("workflow", "validate", written(EACH), "--publish")
    site.app.reads.clear()

    first = inside.json("call", site.url, "recipes_in_full")
    opened = [path for path in site.app.reads if path.startswith("/recipes/")]
    second = inside.json("call", site.url, "recipes_in_full", f"cursor={first['next_cursor']}")

    assert (tool["status"], len(opened), second["next_cursor"]) == ("published", 6, None)
    assert [item["title"] for item in first["items"] + second["items"]] == titles()[:10]
    assert first["items"][0].keys() == {"title", "url", "content"}
    assert jsonschema_rs.is_valid(tool["output_schema"], first)


def test_a_workflow_follows_the_tools_that_it_uses(site, inside, written, tmp_path):
    def standing():
        tool = inside.json("tools", site.url, "first_recipe")
        return tool["status"], tool["notice"]

    call = ("call", site.url, "first_recipe", "words=room")
    inside.succeeds("workflow", "validate", written(FIRST), "--publish")
    inside.succeeds("edit", site.url, "get_recipe", "--name", "open_recipe")
    assert inside.json(*call)["said"]
    assert "then open_recipe" in inside.succeeds("graph", site.url)
    assert "made the tool get_recipe" in inside.succeeds("why", site.url, "first_recipe")
    assert "first_recipe" not in inside.succeeds("export", site.url)
    inside.succeeds("skill", site.url, "--to", tmp_path)
    assert "`first_recipe`: Call list_recipes, then open_recipe" in next(tmp_path.glob("*/SKILL.md")).read_text()

    inside.succeeds("unpublish", site.url, "open_recipe")
    site.app.reads.clear()
    assert standing() == ("degraded", "Step `recipe` cannot be taken: open_recipe is unpublished")
    assert inside.fails(*call).startswith("PERMISSION_DENIED: Step `recipe`")
    assert site.app.reads == []
    inside.succeeds("publish", site.url, "open_recipe")
    assert standing() == ("published", None)


def test_a_repair_of_its_tools_mends_a_workflow(site, inside, written):
    def redesigned(asked, app=site.app):
        page = app(asked)
        return page if page is None or isinstance(page, Reply) else page.replace('id="found"', 'id="hits"')

    version = inside.json("workflow", "validate", written(FIRST), "--publish")["version"]
    site.app = redesigned

    broken = json.loads(inside("revalidate", site.url, "first_recipe", "--json").out)["tools"]
    assert {each["name"]: each["status"] for each in broken if each["finding"] == "broken"} == {
        "list_recipes": "degraded",
        "first_recipe": "degraded",
    }
    assert inside.fails("call", site.url, "first_recipe", "words=a").startswith("SITE_CHANGED: Step `found`")

    assert inside.json("repair", site.url, "first_recipe", "--publish")["tools"][-1]["finding"] == "sound"
    assert inside.json("tools", site.url, "first_recipe")["version"] == version


def test_a_result_of_many_long_parts_is_cut_to_fit_and_keeps_its_urls():
    rows = [{"url": f"https://shop.example/{'x' * 200}/{n}", "content": "語" * 9000} for n in range(20)]

    shown = trimmed({"rows": rows, "tags": ["a"] * 50_000})

    assert len(json.dumps(shown, ensure_ascii=False).encode()) < 20_000
    assert [row["url"] for row in shown["rows"]] == [row["url"] for row in rows]


def test_an_imported_tool_cannot_bring_a_workflow_with_it(site, inside, written, tmp_path):
    exported = json.loads(inside.succeeds("export", site.url))
    program = inside.json("workflow", "check", written(FIRST))["program"]
    exported["tools"][0]["tool"]["program"]["workflow"] = program["workflow"]
    (path := tmp_path / "tools.json").write_text(json.dumps(exported))

    assert "A workflow is not imported" in inside.fails("import", path, site.url, "--allow-private")
