"""An agent can ask for less, and is told how much there is."""

import json

from tests.discovery.recipes import RECIPES, cookbook, detail, layout, listing, matching, one_page, titles
from tests.support.server import Reply, bookshop

FIELDS = ["Hill", "Marsh", "Shore"]
FORMS = f"""<form action="/search"><input type="search" name="q"></form>
    <form action="/"><select name="fields"><option value="">All{"".join(f"<option>{c}" for c in FIELDS)}</select>
    <button>Filter</button></form>"""


def kitchen(recipes):
    def home(asked):
        if asked.path not in ("/", "/search"):
            return None
        hits = matching(asked.query.get("q", ""))
        kept = [each for each in recipes if each in hits and asked.query.get("fields") in (None, FIELDS[each.id % 3])]
        counts = f"<p>Search our 4,000 records.</p><p class='count'>Wir haben {len(kept)} Treffer</p>"
        return layout("Recipes", counts + listing(asked, kept), FORMS)

    return cookbook(home)


async def test_lists_give_their_total_and_take_a_limit_and_fields(study):
    found = await study(kitchen(RECIPES))
    first = RECIPES[0]

    results = await found.pages("list_recipes", limit=4, fields=["minutes"])
    assert [item["title"] for result in results for item in result["items"]] == titles()
    assert {result["total"] for result in results} == {35}
    assert max(len(result["items"]) for result in results) == 4
    assert results[0]["items"][0] == {"title": first.title, "url": f"{found.site.url}recipes/1", "minutes": 27}

    assert (await found.call("search_recipes", query="plums", limit="2", fields="title,cuisine"))["total"] == 5
    assert await found.call("search_recipes", query="porridge") == {"items": [], "total": 0, "next_cursor": None}
    assert not any("limit" in asked.query for asked in found.site.asked)

    # The site has an input called `fields` too.
    hill = await found.call("list_recipes", site_fields="Hill", fields=["title"])
    assert hill["total"] == 11
    assert set(hill["items"][0]) == {"title", "url"}

    cursor = (await found.call("list_recipes", limit=3))["next_cursor"]
    found.site.app = kitchen([RECIPES[-1], *RECIPES[:-1]])
    assert (await found.call("list_recipes", cursor=cursor))["items"][0]["title"] == RECIPES[3].title

    assert "1 or more" in await found.error("list_recipes", limit=0)
    assert '["title", "url", "cuisine", "minutes"]' in await found.error("list_recipes", fields=["price"])
    assert "site_fields, limit, fields, cursor" in await found.error("list_recipes", page=2)


async def test_a_price_keeps_its_currency(study):
    found = await study(bookshop)

    (item,) = (await found.call("list_books", limit=1, fields=["price"]))["items"]

    assert set(item) == {"title", "url", "price", "currency"}


async def test_an_api_gives_its_total_from_a_header_and_items_keep_their_ids(study):
    number = {"name": "id", "in": "path", "required": True, "schema": {"type": "integer"}}
    page = {"name": "page", "in": "query", "schema": {"type": "integer", "default": 1}}
    paths = {"/api/recipes": {"get": {"parameters": [page]}}, "/api/recipes/{id}": {"get": {"parameters": [number]}}}

    def site(asked):
        start = (int(asked.query.get("page", 1)) - 1) * 10
        answers = {f"/api/recipes/{each.id}": each._asdict() for each in RECIPES} | {
            "/openapi.json": {"openapi": "3.0.0", "info": {"title": "Recipes"}, "paths": paths},
            "/api/recipes": [each._asdict() for each in RECIPES[start : start + 10]],
        }
        if asked.path in answers:
            headers = {"Content-Type": "application/json", "X-Total-Count": "35"}
            return Reply(json.dumps(answers[asked.path]), headers=headers)
        return layout("Recipes", '<a href="/openapi.json">API</a>') if asked.path == "/" else None

    found = await study(site)

    result = await found.call("list_recipes", limit=1, fields=["minutes"])
    assert (result["items"], result["total"]) == ([{"title": RECIPES[0].title, "id": 1, "minutes": 27}], 35)
    assert await found.titles("list_recipes", limit=7) == titles()


async def test_find_searches_all_of_a_long_thing_and_its_later_pages(study):
    def site(asked):
        if asked.path == "/":
            return layout("Recipes", listing(asked))
        number, page = asked.path.removeprefix("/recipes/"), int(asked.query.get("page", 1))
        parts = range(300 if (number, page) == ("9", 1) else 2)
        text = "".join(
            f"<h2>Step {page}.{n}</h2><p>Stir pot {number}-{page}-{n}; then wait a while.</p>" for n in parts
        )
        more = f'<a rel="next" href="?page={page + 1}">Next</a>' if number == "9" and page < 7 else ""
        return (text := detail(number, text)) and text + more

    found = await study(site)
    url = f"{found.site.url}recipes/9"

    async def contents(words):
        return [result["content"] for result in await found.pages("get_recipe", url=url, find=words)]

    assert (await contents("9-1-299;"))[0] == "## Step 1.299\n\nStir pot 9-1-299; then wait a while."
    early, late = await contents("9-7-1")
    assert early.startswith('No section has all the words of `find`. The headings are ["Step 1.0", "Step 1.1"')
    assert "Later pages have not been searched" in early
    assert late == "## Step 7.1\n\nStir pot 9-7-1; then wait a while."
    assert "".join(await contents("stir")).count("Stir pot") == 300 + 6 * 2
    assert "have not been searched" not in (await contents("porridge"))[-1]


async def test_an_error_names_the_nearest_of_many_values(study):
    towns = [f"{start}{end}" for start in ("Ash", "Bex", "Cal", "Dun", "Wex") for end in "abcdefghijkl"]

    def content(asked):
        options = "".join(f"<option value={n}>{town}" for n, town in enumerate(towns))
        kept = RECIPES[int(asked.query["town"]) % 7 :: 7] if asked.query.get("town", "").isdecimal() else RECIPES
        form = f'<form><select name="town"><option value="">All{options}</select><button>Filter</button></form>'
        return form + listing(asked, kept)

    error = await (await study(one_page(content))).error("list_recipes", town="wexkk")

    assert error.startswith("INPUT_INVALID")
    assert 'one of the 60 values in its schema. The nearest are ["Wexk"' in error
    assert len(error) < 400
