"""A site whose pages are shells around their data gets HTTP tools, with a browser on the machine or without."""

import json

import pytest

from tests.discovery.apps import DATA, HELPERS, found
from tests.discovery.recipes import PAGE_SIZE, cookbook, layout, titles

FORM = '<form action="/search" role="search"><input name="q" type="search"><button>Search</button></form>'
WALNUTS = titles(lambda each: "walnuts" in each.title)


@pytest.fixture
def no_browser(monkeypatch, tmp_path):
    monkeypatch.setenv("WEBMORPH_BROWSER", str(tmp_path / "none"))


class Shells:
    """Each page has its state in a script. Like many, this site repeats its last page for any later number."""

    def __init__(self, *, linked=True, turn="page", script=""):
        self.linked, self.turn, self.script, self.key = linked, turn, script, "recipes"

    def __call__(self, asked):
        if asked.path in ("/", "/search"):
            hits = found(asked.query.get("q", ""))[: 3 * PAGE_SIZE]
            page = min(int(asked.query.get(self.turn, 1)), 3)
            shown = hits[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
            rows = [each | ({"url": f"/recipes/{each['id']}"} if self.linked else {}) for each in shown]
            return self._shell({self.key: rows, "pagination": {"page": page, "total": len(hits)}})
        if asked.path.startswith("/recipes/"):
            recipe = next((each for each in DATA if asked.path == f"/recipes/{each['id']}"), None)
            body = recipe and f"<p>Give the {recipe['title'].lower()} <b>all</b> the time that they need.</p>"
            return self._shell({self.key[:-1]: recipe and recipe | {"body": body}})
        return None

    def _shell(self, props):
        menu = [{"name": name, "url": f"/{name}"} for name in ("about", "press", "jobs")]
        state = json.dumps({"props": props, "menu": menu}).replace("</", "<\\/")
        return f"""<title>Kitchen</title><header>{FORM}</header><div id="app"></div>
            <script id="state" type="application/json">{state}</script>
            <script>{HELPERS} const props = JSON.parse($("#state").text).props;
            if (props.recipes) {{ draw(props.recipes); {self.script} }}</script>"""


def transports(study):
    return {name: tool.transport for name, tool in study.tools.items()}


@pytest.mark.usefixtures("no_browser")
async def test_shells_give_list_search_and_detail_tools_without_a_browser(study):
    site = Shells()
    result = await study(site, max_pages=6)

    assert transports(result) == {"search_recipes": "http", "list_recipes": "http", "get_recipe": "http"}
    assert await result.titles("list_recipes") == titles()[:30]
    assert await result.titles("search_recipes", query="walnuts") == WALNUTS
    assert await result.titles("search_recipes", query="e") == titles(lambda each: "e" in each.title)[:30]
    assert await result.titles("search_recipes", query="porridge") == []
    recipe = await result.call("get_recipe", url=f"{result.site.url}recipes/30")
    assert (recipe["title"], recipe["minutes"]) == ("Spiced leeks", 50)
    assert recipe["content"] == "Give the spiced leeks **all** the time that they need."
    assert (await result.error("get_recipe", url=f"{result.site.url}recipes/99")).startswith("NOT_FOUND")

    site.key = "dishes"

    assert (await result.error("list_recipes")).startswith("SITE_CHANGED")
    assert (await result.error("search_recipes", query="walnuts")).startswith("SITE_CHANGED")
    assert (await result.error("get_recipe", url=recipe["url"])).startswith("SITE_CHANGED")


@pytest.mark.usefixtures("no_browser")
async def test_a_list_whose_next_page_cannot_be_found_says_so(study):
    result = await study(Shells(turn="leaf"), max_pages=3)

    assert "first page only" in result.tools["list_recipes"].description
    assert await result.titles("list_recipes") == titles()[:PAGE_SIZE]


async def test_a_browser_teaches_the_links_and_the_paging_and_the_tools_need_none(study):
    pager = """if (props.pagination.page * 10 < props.pagination.total) $("#app").insertAdjacentHTML("beforeend",
        `<a rel="next" href="?p=${props.pagination.page + 1}">Next</a>`);"""
    result = await study(Shells(linked=False, turn="p", script=pager), max_pages=2)

    assert transports(result) == {"search_recipes": "http", "list_recipes": "http", "get_recipe": "http"}
    result.site.asked.clear()
    assert await result.titles("list_recipes") == titles()[:30]
    hit = (await result.call("search_recipes", query="spiced leeks"))["items"][0]
    assert (await result.call("get_recipe", url=hit["url"]))["minutes"] == 50
    assert not any("Sec-Fetch-Mode" in asked.headers for asked in result.site.asked)


@pytest.mark.usefixtures("no_browser")
async def test_an_item_list_is_paged_by_its_link_and_may_be_left_out_for_no_hits(study):
    def home(asked):
        hits, page = found(asked.query.get("q", "")), int(asked.query.get("page", 1))
        elements = [
            {"@type": "ListItem", "item": {"@type": "Recipe", "name": each["title"], "url": f"/recipes/{each['id']}"}}
            for each in hits[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
        ]
        data = json.dumps({"@type": "ItemList", "itemListElement": elements})
        more = f'<link rel="next" href="?q={asked.query.get("q", "")}&page={page + 1}">' * (page * 10 < len(hits))
        content = f'<script type="application/ld+json">{data}</script>{more}' if hits else "<p>Nothing matches.</p>"
        return layout("Recipes", content, FORM) if asked.path in ("/", "/search") else None

    result = await study(cookbook(home), max_pages=4)

    assert await result.titles("list_recipes") == titles()
    assert await result.titles("search_recipes", query="walnuts") == WALNUTS
    assert await result.titles("search_recipes", query="porridge") == []
    assert "get_recipe" in result.tools
