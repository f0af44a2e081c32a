"""A hand-off is logged only if a real call shows it, and costs the site at most one more."""

from tests.discovery.recipes import CUISINES, RECIPES, cookbook, layout, listing, one_page
from tests.discovery.services import Museum
from webmorph.actors.common.samples import in_short
from webmorph.actors.ports import Called
from webmorph.actors.validator.handoffs import prove
from webmorph.actors.validator.leads import Sampled
from webmorph.events.discovery import CandidatesListed
from webmorph.events.lifecycle import RequestAnswered
from webmorph.events.program import Program
from webmorph.events.skill import HandoffProven, ToolSampled
from webmorph.events.tool import Tool
from webmorph.runtime.runs import discovery
from webmorph.runtime.web.transport import Network


def proven(found):
    handoffs = (entry.event.handoff for entry in found.log.read(types=[HandoffProven]))
    return [(each.giver.tool, each.field, each.taker.tool, each.input) for each in handoffs]


def requests_for_handoffs(found):
    return [entry for entry in found.log.read(types=[RequestAnswered]) if "hand-offs" in entry.job]


async def test_the_calls_of_validation_prove_hand_offs_and_give_examples(study):
    def content(asked):
        menu = "".join(f'<a href="?k={n}">{cuisine}</a> ' for n, cuisine in enumerate(CUISINES))
        chosen = [CUISINES[int(asked.query["k"])]] if "k" in asked.query else CUISINES
        return f"<nav>{menu}</nav>{listing(asked, [each for each in RECIPES if each.cuisine in chosen])}"

    found = await study(one_page(content))

    assert ("list_recipes", "url", "get_recipe", "url") in proven(found)
    assert requests_for_handoffs(found) == []
    examples = {entry.event.version.tool: entry.event.calls[0] for entry in found.log.read(types=[ToolSampled])}
    assert examples["list_recipes"].records[0] == (await found.call("list_recipes"))["items"][0]
    example = examples["get_recipe"]
    assert example.records[0]["title"] == (await found.call("get_recipe", **example.arguments))["title"]


async def test_a_url_that_gives_another_title_is_no_hand_off(study):
    def site(asked):
        page = cookbook(lambda _: (asked.path == "/" and layout("Recipes", listing(asked))) or None)(asked)
        if not asked.path.startswith("/recipes/") or page is None:
            return page
        number = int(asked.path[9:])
        return page.replace(RECIPES[number - 1].title, RECIPES[number - 7].title)

    found = await study(site)

    assert "get_recipe" in found.tools
    assert proven(found) == []
    assert len(requests_for_handoffs(found)) == 1


async def test_a_later_round_proves_only_what_its_tool_adds(study):
    museum = await study(Museum(pages=True))
    before = proven(museum)
    (listed,) = museum.log.read(types=[CandidatesListed])
    candidate = next(each for each in listed.event.candidates if each.name == "list_loans")

    await discovery.try_candidate(museum.log, candidate, Network(proxies={}))

    assert before
    assert [each[1:] for each in proven(museum)[len(before) :]] == [("id", "list_loans", "exhibit_id")]


def sampled(name, inputs, *answered, is_new=True):
    fields = {field: {"type": "string"} for _, items in answered for item in items for field in item}
    output = {"properties": {"items": {"items": {"properties": fields}}}}
    schema = {"properties": {name: {"type": "string", "examples": [value]} for name, value in inputs.items()}}
    tool = Tool(name, "", "http", "read", schema | {"required": []}, output, Program(()), 1, (), (), 0)
    return Sampled(tool, in_short((arguments, page(items)) for arguments, items in answered), is_new)


def page(items):
    return {"items": items, "next_cursor": None}


class Answering:
    def __init__(self, items):
        self.items = items
        self.asked = []

    async def call(self, _, arguments):
        self.asked.append(arguments)
        return Called(page(self.items), 0, page(self.items))


POSTS = [{"title": f"Post {n}"} for n in range(6)]
AUTHORS = [{"title": "Ada", "id": 7}, {"title": "Bruno", "id": 8}]


async def attempt(answer, giver="list_authors", is_new=True):
    posts = sampled("list_posts", {"author": "3"}, ({}, POSTS), ({"author": "3"}, POSTS[:1]), is_new=is_new)
    tools = Answering(answer)
    handoffs = await prove(posts, ["author"], [posts, sampled(giver, {}, ({}, AUTHORS), is_new=is_new)], tools)
    return [(each.field, each.taker_arguments) for each in handoffs], tools.asked


async def test_one_more_call_tries_the_field_that_looks_like_the_inputs_values():
    assert await attempt(POSTS[2:4]) == ([("id", {"author": 7})], [{"author": 7}])


async def test_a_filter_that_ignores_the_value_or_finds_nothing_is_no_hand_off():
    assert await attempt(POSTS) == await attempt([]) == ([], [{"author": 7}])


async def test_another_kinds_id_is_not_tried_and_nor_are_two_old_tools():
    assert await attempt(POSTS[2:4], giver="list_tags") == await attempt(POSTS[2:4], is_new=False) == ([], [])
