import json
import re

from msgspec.structs import replace

from tests.discovery.recipes import RECIPES, Recipe, cookbook, detail, layout, listing, one_page
from tests.support.server import bookshop, redirect

SHELVES = {"cuisine": ["Greek", "Nordic"], "style": ["Smoked", "Spiced", "Braised"]}


def size(result):
    return len(json.dumps(result, ensure_ascii=False).encode())


async def test_a_page_of_many_records_comes_in_bounded_parts_that_lose_none(study):
    many = [Recipe(n, f"Dish {n} für Gäste", "Greek", n) for n in range(1, 701)]
    found = await study(one_page(lambda asked: listing(asked, many, size=400)))

    results = await found.pages("list_recipes")

    assert [item["title"] for result in results for item in result["items"]] == [each.title for each in many]
    assert max(map(size, results)) < 20_000


async def test_long_content_comes_in_bounded_parts_that_lose_none(study):
    def paragraphs(number):
        return [f"Step {n} of recipe {number}: stir — 混ぜる — and wait a little while." for n in range(900)]

    def site(asked):
        number = asked.path.removeprefix("/recipes/")
        text = "".join(f"<p>{line}</p>" for line in paragraphs(number))
        return layout("Recipes", listing(asked)) if asked.path == "/" else detail(number, text)

    found = await study(site)

    results = await found.pages("get_recipe", url=f"{found.site.origin}/recipes/9")

    assert "".join(result["content"] for result in results) == "\n\n".join(paragraphs(9))
    assert max(map(size, results)) < 20_000


async def test_a_thing_that_goes_on_over_several_pages_is_read_to_its_end(study):
    def site(asked):
        if asked.path == "/":
            return layout("Recipes", listing(asked))
        number, page = asked.path.removeprefix("/recipes/"), int(asked.query.get("page", 1))
        more = f'<a rel="next" href="?ref=x&page={page + 1}">Next</a>' if number == "9" and page < 3 else ""
        text = detail(number, f"<p>This is part {page} of all that there is to say of recipe {number}.</p>")
        return text and text + more

    found = await study(site)
    url = f"{found.site.origin}/recipes/9"

    assert [result["content"][8:14] for result in await found.pages("get_recipe", url=url)] == [
        "part 1",
        "part 2",
        "part 3",
    ]
    assert (await found.error("get_recipe", url=url, cursor="/recipes/8?page=2")).startswith("OUT_OF_SCOPE")
    assert (await found.error("get_recipe", url=url, cursor="/recipes/9?page=2&x=1")).startswith("OUT_OF_SCOPE")


async def test_a_cursor_from_a_call_with_other_inputs_is_refused(study):
    found = await study(bookshop)
    cursor = (await found.call("list_books", sort="cheapest"))["next_cursor"]

    assert (await found.error("list_books", sort="newest", cursor=cursor)).startswith("INPUT_INVALID")


async def test_bad_input_is_refused_with_the_way_out_before_any_request(study):
    found = await study(bookshop)
    found.site.asked.clear()

    for name, arguments, advice in [
        ("search_books", {}, "`query` is required"),
        ("search_books", {"query": "  "}, "`query` is required"),
        ("search_books", {"query": ["a"]}, "Give a string"),
        ("search_books", {"query": "x" * 501}, "at most 500 characters"),
        ("search_books", {"query": "\ud800"}, "Give a string"),
        ("search_books", {"q": "a"}, "The inputs are: query"),
        ("list_books", {"sort": "random"}, 'Give one of ["Cheapest", "Newest"]'),
        ("list_books", {"cursor": "2"}, "Pass `next_cursor` unchanged"),
        ("get_book", {"url": "The Silent Harbour"}, "must be a URL"),
    ]:
        error = await found.error(name, **arguments)
        assert error.startswith("INPUT_INVALID")
        assert advice in error
    assert found.site.asked == []


async def test_the_careless_input_that_models_give_is_understood(study):
    found = await study(bookshop)

    assert await found.call("list_books", sort="NEWEST", genre=None, cursor="") == (
        await found.call("list_books", sort="newest")
    )
    assert (await found.call("search_books", query=1984))["items"] == []


async def test_a_cursor_keeps_the_filters_of_its_call_even_without_them(study):
    found = await study(bookshop)
    first = await found.call("list_books", sort="cheapest")

    second = await found.call("list_books", cursor=first["next_cursor"])

    prices = [item["price"] for item in first["items"] + second["items"]]
    assert prices == sorted(prices)
    assert len(prices) == 16


async def test_filters_that_the_site_cannot_combine_are_refused_and_not_ignored(study):
    menu = "".join(f'<a href="/{kind}/{name}">{name}</a> ' for kind, names in SHELVES.items() for name in names)

    def site(asked):
        _, kind, name = f"{asked.path}/".split("/")[:3]
        if asked.path != "/" and name not in SHELVES.get(kind, ()):
            return None
        return layout(
            "Recipes", listing(asked, [r for r in RECIPES if name in f"{r.title} {r.cuisine}"]), f"<nav>{menu}</nav>"
        )

    found = await study(cookbook(site))

    assert set(found.inputs("list_recipes")) == {"cuisine", "style", "cursor"}
    assert "cannot combine" in await found.error("list_recipes", cuisine="Greek", style="Smoked")


async def test_a_redesign_is_an_error_from_every_tool(study):
    found = await study(bookshop)

    found.site.app = lambda asked: bookshop(asked).body.replace("class=", "data-was=").replace("main>", "div>")

    for name, tool in found.tools.items():
        assert (await found.error(name, **tool.examples[0])).startswith("SITE_CHANGED")
    assert len(found.tools) == 3


async def test_a_bot_check_in_the_sites_own_layout_is_no_result(study):
    found = await study(bookshop)
    wall = '<h1>Verify you are human</h1><div class="blurb captcha">Tick the box.</div>'

    found.site.app = lambda asked: re.sub("(?s)<main>.*</main>", f"<main>{wall}</main>", bookshop(asked).body)

    assert (await found.error("get_book", **found.tools["get_book"].examples[0])).startswith("BLOCKED")


async def test_a_list_that_now_redirects_to_another_is_an_error_on_every_page(study):
    found = await study(bookshop)
    cursor = (await found.call("list_books"))["next_cursor"]

    found.site.app = lambda asked: redirect("/genre/travel") if asked.path == "/books" else bookshop(asked)

    assert (await found.error("list_books")).startswith("SITE_CHANGED")
    assert (await found.error("list_books", cursor=cursor)).startswith("SITE_CHANGED")


async def test_a_result_that_breaks_its_schema_is_not_returned(study):
    found = await study(bookshop)
    tool = found.tools["get_book"]
    properties = tool.output_schema["properties"] | {"price": {"type": "string"}}

    found.served["get_book"] = replace(tool, output_schema=tool.output_schema | {"properties": properties})

    assert (await found.error("get_book", **tool.examples[0])).startswith("OUTPUT_INVALID")


async def test_wording_is_outside_a_tools_version_and_the_rest_is_not(study):
    tool = (await study(bookshop)).tools["search_books"]

    def with_query(**changes):
        properties = tool.input_schema["properties"]
        return replace(
            tool, input_schema=tool.input_schema | {"properties": properties | {"query": properties["query"] | changes}}
        )

    assert replace(with_query(description="x", examples=["y"]), description="z", evidence=()).version == tool.version
    assert with_query(maxLength=3).version.contract != tool.version.contract
    assert with_query(maxLength=3).version.program == tool.version.program
