"""The read-only tools that a page declares through WebMCP are imported."""

import json

from tests.discovery.apps import DATA
from tests.discovery.recipes import CUISINES, layout, titles

SCRIPT = """
const all = %s.slice();
const declare = (name, properties, required, execute, readOnlyHint = true) => document.modelContext.registerTool(
  {name, description: `About ${name}.`, inputSchema: {type: "object", properties, required}, execute,
   annotations: {readOnlyHint}});
const text = {type: "string"};
declare("search", {query: text}, ["query"], ({query}) => all.filter((r) => r.title.toLowerCase().includes(query)));
declare("listRecipes", {cuisines: {type: "array", items: {type: "string", enum: %s}}}, [],
  ({cuisines}) => ({recipes: all.filter((r) => !cuisines || cuisines.some((each) => each === r.cuisine))}));
declare("getRecipe", {id: {type: "integer"}}, ["id"], ({id}) => all.find((r) => r.id === id) ?? null);
declare("opening_hours", {}, [], () => ({content: [{type: "text", text: "From nine to five."}]}));
declare("track_parcel", {parcel_code: text}, ["parcel_code"], () => null);
declare("quote", {}, [], () => fetch("/ordered", {method: "POST"}).then(() => "Done."));
declare("delete_menu", {}, [], () => fetch("/ordered"));
declare("order_dish", {}, [], () => fetch("/ordered"), false);
"""


async def test_each_read_only_tool_is_imported_or_is_a_gap_and_no_other_is_called(study):
    page = layout(
        "Recipes", f"<p>{'Ask your agent. ' * 40}<script>{SCRIPT % (json.dumps(DATA), json.dumps(CUISINES))}</script>"
    )
    result = await study(lambda asked: page if asked.path == "/" else None)

    names = ("search_recipes", "list_recipes", "get_recipe", "opening_hours")
    assert set(result.tools) == {f"{name}_browser" for name in names}
    assert await result.titles("search_recipes_browser", query="walnuts") == titles(lambda r: "walnuts" in r.title)
    assert await result.titles("list_recipes_browser", cuisines=[CUISINES[0]]) == titles(
        lambda r: r.cuisine == CUISINES[0]
    )
    assert (await result.call("get_recipe_browser", id=DATA[9]["id"]))["title"] == DATA[9]["title"]
    assert (await result.error("get_recipe_browser", id=9999)).startswith("NOT_FOUND")
    assert (await result.call("opening_hours_browser"))["content"] == "From nine to five."
    assert {gap.subject.split()[-1] for gap in result.website.gaps} >= {"track_parcel", "quote"}
    assert {candidate.name for candidate in result.website.candidates} == {"track_parcel_browser", "quote_browser"}
    assert "order_dish" in result.gaps["writes"].subject
    assert "/ordered" not in result.site.targets
