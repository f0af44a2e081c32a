"""Rows and menu entries that are clickable, and no links."""

from tests.discovery.apps import DATA, IN_PAGE, as_json, found, shell
from tests.discovery.recipes import cookbook, layout, titles
from webmorph.events.browser import Follow
from webmorph.events.lifecycle import ErrandRun


def clicks(study):
    actions = (action for entry in study.log.read(types=[ErrandRun]) for action in entry.event.errand.actions)
    return [action.target.fingerprint.name for action in actions if isinstance(action, Follow)]


async def test_a_menu_and_cards_that_only_scripts_follow_lead_to_a_list_and_its_items(study):
    menu = "<nav><span>Recipes</span> <span>Log out</span> <span>Surprise</span></nav>"
    style = "<style>nav span, .card { cursor: pointer }</style>"
    script = """const [recipes, out, surprise] = document.querySelectorAll("nav span");
        recipes.addEventListener("click", () => history.pushState(null, "", "/all"));
        out.addEventListener("click", () => fetch("/bye"));
        surprise.addEventListener("click", () => fetch("/gift", {method: "POST"}));
        async function show() {
          const all = await (await fetch("/api?w=" + ($("#words").value))).json();
          $("#app").innerHTML = all.map((r) => `<div class="card"><h2>${r.title}</h2><p>${r.cuisine}</div>`).join("");
          all.forEach((r, n) => $("#app").children[n].addEventListener("click", () => location = "/recipes/" + r.id));
        }
        if (location.pathname == "/all") show();
        else $("#app").innerHTML = "<p>Welcome to our kitchen, where all is cooked slowly and with care.</p>";"""

    def site(asked):
        if asked.path == "/api":
            return as_json(found(asked.query.get("w", ""))[::-1])
        return shell(script, f'{style}{menu}<input id="words" hidden>') if asked.path in ("/", "/all") else None

    result = await study(cookbook(site))

    items = (await result.call("list_recipes"))["items"]
    assert [item["url"] for item in items] == [f"{result.site.url}recipes/{each['id']}" for each in DATA[::-1]]
    assert (await result.call("get_recipe", url=items[5]["url"]))["title"] == "Spiced leeks"
    assert [name for name in clicks(result) if " " not in name] == ["Recipes", "Surprise"]
    assert not {"/bye", "/gift"} & set(result.site.targets)


def table(attributes, script):
    def site(asked):
        hits = found(asked.query.get("q", ""))
        rows = "".join(f"<tr {attributes(r)}><td>{r['title']}<td>{r['cuisine']}<td>{r['minutes']}" for r in hits)
        listed = f"<table><tr><th>Name<th>Cuisine<th>Minutes{rows}</table>" if hits else "<p>No recipes match.</p>"
        form = '<form><input name="q"><button>Search</button></form>'
        return layout("Recipes", f"{form}{listed}<script>{script}</script>") if asked.path == "/" else None

    return cookbook(site)


async def test_the_rows_of_a_served_table_get_their_urls_from_its_markup(study):
    script = "const show = (number) => location = '/recipes/' + number;"
    result = await study(table(lambda r: f'data-index="{r["id"]}" onclick="show({r["id"]}, this)"', script))

    assert {tool.transport for tool in result.tools.values()} == {"http"}
    assert await result.titles("list_recipes") == titles()
    [hit] = (await result.call("search_recipes", query="spiced leeks"))["items"]
    assert (await result.call("get_recipe", url=hit["url"]))["title"] == "Spiced leeks"
    assert len(clicks(result)) == 3


async def test_rows_whose_addresses_follow_no_rule_are_a_gap(study):
    result = await study(table(lambda _: "onclick=\"location = '/recipes/' + (36 - this.rowIndex)\"", ""))

    assert "no rule gives the address" in result.gaps["unproven"].reason
    assert "url" not in (await result.call("list_recipes"))["items"][0]


SHELF = f"""{IN_PAGE}
    const route = () => {{
      const asked = new URLSearchParams(location.hash.slice(1)), one = all[asked.get("id") - 1];
      const covers = all.map((r) =>
        `<a href="/#id=${{r.id}}&panel=book_details"><img alt="${{r.title}} by Ann Lee"></a>`);
      $("#app").innerHTML = !asked.has("panel")
        ? `<h2>Choose a shelf to browse</h2><div><a role="button" id="shelf">Kitchen</a></div>
           <h2>Choose a shelf to empty</h2><div><a role="button" onclick="fetch('/emptied')">Cellar</a></div>`
        : !asked.has("id") ? `<div class="covers">${{covers.join("")}}</div>`
        : one ? `<h2>${{one.title}}</h2><p>Give the ${{one.title}} ${{one.minutes}} minutes, and do not leave.</p>`
        : "<p>No such recipe.</p>";
      $("#shelf")?.addEventListener("click", () => location.hash = "shelf=kitchen&panel=book_list");
    }};
    onhashchange = route; route();"""


async def test_routes_of_pairs_lead_from_a_choice_of_shelves_to_covers_and_on_to_each_thing(study):
    result = await study(lambda asked: shell(SHELF) if asked.path == "/" else None)

    getter, lister = sorted(result.tools)
    items = (await result.call(lister))["items"]
    assert [(item["title"], item["author"]) for item in items] == [(title, "Ann Lee") for title in titles()]
    assert "Spiced leeks" in (await result.call(getter, url=items[29]["url"]))["content"]
    elsewhere = items[29]["url"].replace("book_details", "settings")
    assert (await result.error(getter, url=elsewhere)).startswith("OUT_OF_SCOPE")
    assert "/emptied" not in result.site.targets
