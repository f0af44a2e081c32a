import json
from base64 import b64encode

from tests.discovery.recipes import RECIPES, layout, titles
from tests.harness.kitchen import FINISH, search
from tests.support.models import calls


async def test_tools_follow_their_entitys_new_name_and_an_idle_entity_is_dropped(consult):
    run = await consult(
        ("rename_entity", {"entity": "recipe", "name": "dish", "plural": "dishes"}),
        ("add_entity", {"name": "pan", "plural": "pans"}),
        ("record_hypothesis", {"text": "It may sell pans.", "evidence": ["/"]}),
        search(name="search_dishes", entity="dish"),
    )

    assert set(run.tools) == {"list_dishes", "get_dish", "search_dishes"}
    assert run.tools["list_dishes"].description.startswith("List dishes on 127.0.0.1. Each item has")
    assert "to get_dish to read it" in run.tools["search_dishes"].description
    assert [entity.name for entity in run.website.entities] == ["dish"]
    assert run.website.hypotheses == ["It may sell pans."]


async def test_a_dropped_tool_is_not_published_and_half_of_them_stay(consult):
    drops = (("drop_capability", {"name": name, "reason": "It is junk."}) for name in ("get_recipe", "list_recipes"))

    run = await consult(*drops)

    assert run.codes == ["done", "PERMISSION_DENIED", "done"]
    assert run.registry.find("get_recipe").status == "dropped"
    assert list(run.tools) == ["list_recipes"]
    assert "get_recipe" not in run.tools["list_recipes"].description


async def test_without_the_harness_one_call_names_and_describes(consult):
    revisions = [
        {"name": "list_recipes", "new_name": "list_dishes", "summary": "Every dish"},
        {"name": "get_recipe", "new_name": "delete_dish"},
        {"name": "get_nothing", "new_name": "get_pan"},
    ]
    script = [calls(("describe_site", {"purpose": "A cookbook.", "tools": revisions}))]

    run = await consult(script=script, terms={"only_describes": True}, afresh=True, inspections=9)

    assert [heard.tools for heard in run.heard] == [["describe_site"]]
    assert set(run.tools) == {"list_dishes", "get_recipe"}
    assert run.website.purpose == "A cookbook."


async def test_it_can_send_the_browser_to_a_page_that_the_heuristics_thought_plain(consult):
    rows = "".join(f"<li><b>{each.title}</b> <i>{each.cuisine}</i> <u>{each.minutes}</u>" for each in RECIPES)
    prose = "<p>We cook with what the season brings, and write down whatever turns out well.</p>" * 8
    script = "<div></div><script>document.currentScript.previousSibling.innerHTML = atob('{}')</script>"
    drawing = script.format(b64encode(f"<ul>{rows}</ul>".encode()).decode())

    def app(asked):
        return layout("Dishes", prose + drawing) if asked.path == "/" else None

    def model(heard):
        if heard.tools != ["choose_pages"]:
            return calls(FINISH)
        offered = [page["url"] for page in json.loads(heard.text)["site_data"]]
        return calls(("choose_pages", {"urls": [*offered, "https://elsewhere.example/"]}))

    without = await consult(FINISH, app=app, afresh=True)
    run = await consult(script=model, app=app, afresh=True, inspections=4)

    assert without.tools == {}
    assert await run.titles("list_dishes_browser") == titles()
    assert run.consultation.inspections == 1
