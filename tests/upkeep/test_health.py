"""A changed site gives an error and never a wrong answer, and only a changed site counts against a tool."""

from dataclasses import replace

from tests.support.server import Reply, redirect
from tests.upkeep.nursery import PAGE, PLANTS, STRANGERS, Nursery
from webmorph.events.upkeep import ToolFaltered

SIGN_IN = "<h1>Sign in</h1><form method=post><input name=user><input type=password name=password></form>"

# What changes, a call that it would make wrong, and what the error must say.
CHANGES = [
    ({"is_redesigned": True}, "search_plants", {"query": "holly"}, "neither the list"),
    ({"is_redesigned": True}, "get_plant", {"url": "/plants/20"}, "not laid out"),
    ({"keys": {"supplier": "vendor"}}, "list_seeds", {}, "`supplier` is no longer found"),
    ({"keys": {"name": "label"}}, "get_seed", {"id": 20}, "`title` is no longer found"),
    ({"keys": {"supplier": "kind", "kind": "supplier"}}, "get_seed", {"id": 20}, "now has the values of"),
    ({"columns": ("origin", "grower", "price")}, "search_plants", {"query": "laurel"}, "another order"),
    ({"columns": ("origin", "grower", "price"), "plants": STRANGERS}, "list_plants", {}, "another order"),
    ({"columns": ("origin", "grower", "price"), "has_headings": False}, "list_plants", {}, "now has the values of"),
    ({"price_factor": 100}, "get_plant", {"url": "/plants/20"}, "on another scale"),
    ({"price_factor": 1 / 12}, "search_plants", {"query": "sedge"}, "on another scale"),
    ({"teaser": "Members only."}, "get_plant", {"url": "/plants/20"}, "one and the same text"),
    ({"hides_pager": True}, "list_plants", {}, "though the site has more"),
    ({"marks_some": True}, "list_plants", {"family": "Ferns"}, "markup that it does not read"),
    ({"words_key": "term"}, "search_plants", {"query": "laurel"}, "ignores `query`"),
    ({"family_key": "group"}, "list_plants", {"family": "Shrubs"}, "ignores `family`"),
    ({"family_key": "group"}, "search_plants", {"query": "dwarf", "family": "Ferns"}, "ignores `family`"),
    ({"search_path": "/find"}, "search_plants", {"query": "holly"}, "now give nothing"),
    ({"plants_path": "/stock/"}, "get_plant", {"url": "/plants/20"}, "now give nothing"),
    ({"has_index": False}, "search_plants", {"query": "holly"}, "now give nothing"),
]


async def test_no_change_of_the_site_gives_a_false_success(site, served):
    for change, tool, arguments, cause in CHANGES:
        site.app = replace(Nursery(), **change)
        said = await served.error(tool, **arguments)
        assert said.startswith("SITE_CHANGED: "), change
        assert cause in said, change
        assert f"webmorph repair {site.url}" in said
        assert served.condition(tool).failures == 1

        site.app = Nursery()
        await served.call(tool, **arguments)
        assert served.condition(tool).failures == 0


async def test_a_page_parameter_that_the_site_now_ignores_does_not_end_the_list_early(site, served):
    cursor = (await served.call("list_seeds"))["next_cursor"]
    site.app.page_key = "p"

    assert "next page is now its first again" in await served.error("list_seeds", cursor=cursor)


async def test_outages_and_walls_are_errors_that_count_for_nothing(site, served):
    def sign_in_first(asked):
        return SIGN_IN if asked.path == "/login" else redirect("/login")

    def hang_up(_):
        return Reply("<h1>Pla", headers={"Content-Length": "900"})

    at_once = {"Retry-After": "0"}
    for code, app in (
        ("RUNTIME_ERROR", Nursery(instead="<h1>Down for maintenance</h1><p>We will be back shortly.")),
        ("RUNTIME_ERROR", Nursery(instead=Reply("", 503, at_once))),
        ("BLOCKED", Nursery(instead=Reply("", 429, at_once))),
        ("PERMISSION_DENIED", Nursery(instead=SIGN_IN)),
        ("PERMISSION_DENIED", sign_in_first),
        ("RUNTIME_ERROR", hang_up),
    ):
        site.app = app
        for tool, arguments in (("search_plants", {"query": "holly"}), ("get_plant", {"url": "/plants/3"})):
            assert (await served.error(tool, **arguments)).startswith(code), app

    assert list(served.log.read(types=[ToolFaltered])) == []


async def test_a_callers_bad_luck_counts_for_nothing_even_when_every_known_thing_is_gone(site, served):
    for plants in (PLANTS, STRANGERS):
        site.app.plants = plants
        assert (await served.call("search_plants", query="cactus"))["items"] == []
        assert (await served.error("get_plant", url="/plants/999")).startswith("NOT_FOUND")
        assert (await served.error("list_plants", family="Trees")).startswith("INPUT_INVALID")
        assert (await served.error("get_seed", id=999)).startswith("NOT_FOUND")

    assert list(served.log.read(types=[ToolFaltered])) == []


async def test_a_list_that_the_site_calls_empty_is_empty_and_one_left_to_scripts_is_not(site, served):
    site.app.plants = []
    assert (await served.call("list_plants"))["items"] == []
    assert (await served.keep_up("list_plants"))["list_plants"].revalidated.finding == "empty"

    site.app.instead = "<main><h1>Plants</h1><table class=plants><tbody></table></main><script>draw()</script>"
    assert (await served.error("list_plants")).startswith("SITE_CHANGED")


async def test_ordinary_changes_of_content_are_no_fault(site, served):
    site.app.plants = [each for each in PLANTS if each["family"] == "Grasses"][:PAGE]
    assert len((await served.call("list_plants"))["items"]) == PAGE
    for family in ("Ferns", "Shrubs"):
        assert (await served.call("list_plants", family=family))["items"] == []
    assert (await served.keep_up("list_plants"))["list_plants"].is_sound

    site.app.plants = [*STRANGERS[:2], *(each | {"price": each["price"] + 1} for each in PLANTS)]
    assert (await served.call("list_plants"))["items"][2]["price"] == PLANTS[0]["price"] + 1

    site.app.plants = [
        each | {"title": "Renamed", "grower": "A newcomer"} if each["id"] == 1 else each for each in PLANTS
    ]
    assert (await served.call("get_plant", url="/plants/1"))["title"] == "Renamed"
    assert len((await served.call("search_plants", query="watering"))["items"]) > 1


async def test_an_answer_that_raises_no_doubt_costs_one_request(site, served):
    await served.call("list_plants", family="Ferns")
    site.asked.clear()

    await served.call("search_plants", query="laurel")
    await served.call("list_plants", family="Shrubs")
    await served.call("get_plant", url="/plants/20")
    await served.call("get_seed", id=20)

    assert len(site.asked) == 4, site.targets


async def test_two_failures_degrade_a_tool_for_every_process_until_it_is_revalidated(site, served, webmorph):
    site.app.is_redesigned = True
    await served.error("search_plants", query="my secret wish")
    webmorph.fails("call", site.url, "search_plants", "query=holly")
    site.app.is_redesigned = False
    site.asked.clear()

    said = await served.error("search_plants", query="holly")

    assert said.startswith("SITE_CHANGED: search_plants is degraded")
    assert "webmorph revalidate" in said
    assert site.asked == []
    assert "secret" not in str(list(served.log.read(types=[ToolFaltered])))
    assert (await served.keep_up("search_plants"))["search_plants"].is_sound
    assert (await served.call("search_plants", query="holly"))["items"]
