"""A search gives all its hits, however the page brings them, or says that it does not."""

import json

from tests.discovery.apps import BOX, IN_PAGE, app, as_json, found
from tests.discovery.recipes import cookbook, layout, titles

WITH_E = titles(lambda each: "e" in each.title.lower())
TALL = "<style>li { height: 200px }</style>"
ON_SCROLL = "onscroll = () => { if (innerHeight + scrollY > document.body.scrollHeight - 50) more(); };"
# Before anything is typed there is no list, so the search cannot borrow its paging.
INTRODUCTION = '$("#app").innerHTML = "<h2>Roasted lentils, spiced leeks and smoked walnuts from every kitchen</h2>";'
POST = """const post = async (value) => (await fetch("/api",
    {method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify(value)})).json();"""
HEADING = "<h1>Roasted lentils</h1><p><a href='/recipes/30'>Spiced leeks</a></p>"


def scrolling(ask):
    """`ask` is an expression for the hits from `shown.length` on."""
    return f"""{INTRODUCTION} let shown = [];
        const more = async () => draw(shown = [...shown, ...await ({ask})]);
        $("#words").oninput = debounced(() => {{ shown = []; more(); }}); {ON_SCROLL}"""


async def test_hits_that_scrolling_fetches_are_paged_by_the_offset_in_their_posted_json(study):
    def api(asked):
        sent = json.loads(asked.body or "null")
        return sent and as_json(found(sent["text"])[sent.get("window", {}).get("skip", 0) :][:8])

    ask = "post({text: words.value, window: shown.length ? {skip: shown.length} : undefined})"
    result = await study(app(POST + scrolling(ask), TALL + HEADING + BOX, api), post_search=True)

    assert await result.titles("search_recipes", query="e") == WITH_E


async def test_hits_that_scrolling_reveals_are_paged_in_the_browser(study):
    ask = "matching(words.value).slice(shown.length, shown.length + 20)"
    result = await study(app(IN_PAGE + scrolling(ask), TALL + HEADING + BOX))

    assert await result.titles("search_recipes_browser", query="e") == WITH_E


async def test_a_served_search_that_a_script_lengthens_is_paged_over_http(study):
    def site(asked):
        hits = found(asked.query.get("q", "none"))[8 * int(asked.query.get("page", 1)) - 8 :][:8]
        rows = "".join(f'<li><a href="/recipes/{each["id"]}">{each["title"]}</a></li>' for each in hits)
        script = f"""let page = 1; const more = async () => hits.insertAdjacentHTML("beforeend",
            await (await fetch("/rows" + location.search + "&page=" + ++page)).text()); {ON_SCROLL}"""
        listed = f'{TALL}<ul id="hits" class="infinite">{rows}</ul><script>{script}</script>'
        return {
            "/": layout("Recipes", f'{HEADING}<form action="/search"><input name="q"><button>Search</button></form>'),
            "/search": layout("Recipes", listed if hits else "<p>No recipes match.</p>"),
            "/rows": rows,
        }.get(asked.path)

    result = await study(cookbook(site))

    assert await result.titles("search_recipes", query="e") == WITH_E
    assert await result.titles("search_recipes", query="porridge") == []


async def test_a_graphql_connection_is_paged_by_its_cursor_without_a_flag(study):
    def api(asked):
        if not asked.body:
            return None
        variables = json.loads(asked.body)["variables"]
        hits, start = found(variables["w"]), int((variables.get("after") or "c0")[1:])
        info = {"endCursor": f"c{start + 12}", "hasNextPage": start + 12 < len(hits)}
        edges = [{"node": each} for each in hits[start:][:12]]
        return as_json({"data": {"recipes": {"edges": edges, "pageInfo": info}}})

    script = """let shown, after;
        const query = `query($w: String, $after: String) { recipes(w: $w, after: $after) {
          edges { node { id title } } pageInfo { endCursor hasNextPage } } }`;
        async function load(more) {
          if (!more) [shown, after] = [[], null];
          const {edges, pageInfo} = (await post({query, variables: {w: words.value, after}})).data.recipes;
          after = pageInfo.endCursor;
          draw(shown = [...shown, ...edges.map((edge) => edge.node)]);
        }
        $("#words").oninput = debounced(load); $("#more").onclick = () => load(true); load();"""

    result = await study(app(POST + script, f'{BOX}<button id="more">Load more</button>', api))

    assert await result.titles("list_recipes") == titles()
    assert await result.titles("search_recipes", query="e") == WITH_E
    assert await result.titles("search_recipes", query='"}, "query": "mutation') == []


async def test_a_graphql_list_is_paged_by_its_offset_variable(study):
    def api(asked):
        start = json.loads(asked.body)["variables"]["offset"] if asked.body else None
        return None if start is None else as_json({"data": {"recipes": found()[start:][:10]}})

    script = """let shown = [];
        const query = "query($limit: Int, $offset: Int) { recipes(limit: $limit, offset: $offset) { id title } }";
        const next = async () => (await post({query, variables: {limit: 10, offset: shown.length}})).data.recipes;
        const load = async () => draw(shown = [...shown, ...await next()]);
        $("#more").onclick = load; load();"""

    result = await study(app(POST + script, '<button id="more">Load more</button>', api))

    assert await result.titles("list_recipes") == titles()
