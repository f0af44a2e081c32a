"""Sites that scripts draw. Each test brings its own script, and its own API if it has one."""

import json

from tests.discovery.recipes import CUISINES, PAGE_SIZE, RECIPES, cookbook, layout
from tests.support.server import Reply

DATA = [recipe._asdict() for recipe in RECIPES]
HELPERS = """
const $ = (selector) => document.querySelector(selector);
const cards = (recipes, prefix = "/recipes/") => recipes.map((r) =>
  `<li class="card"><a href="${prefix}${r.id}">${r.title}</a> <span class="cuisine">${r.cuisine}</span></li>`).join("");
const draw = (recipes, prefix) => $("#app").innerHTML =
  recipes.length ? `<ul class="cards">${cards(recipes, prefix)}</ul>` : "<p>No recipes match.</p>";
const debounced = (work) => { let timer; return () => { clearTimeout(timer); timer = setTimeout(work, 120); }; };
"""
# Computed, so that it cannot be read without running the script.
IN_PAGE = f"""const all = {json.dumps(DATA)}.slice();
const matching = (words) => all.filter((r) => r.title.toLowerCase().includes(words.toLowerCase()));"""
BOX = '<input type="search" id="words" aria-label="Search recipes">'


def as_json(value, **options):
    return Reply(json.dumps(value), headers={"Content-Type": "application/json"} | options)


def shell(script, controls=""):
    return layout("Recipes", f'{controls}<div id="app"></div><script>{HELPERS}{script}</script>')


def app(script, controls="", api=lambda _: None):
    """The home page is drawn by the script, and each recipe's own by the server."""
    return cookbook(lambda asked: shell(script, controls) if asked.path == "/" else api(asked))


def found(words="", cuisine=""):
    return [each for each in DATA if words.lower() in each["title"].lower() and cuisine in ("", each["cuisine"])]


class SinglePageApp:
    """Hash routes over a JSON API, which wants one header and sets a cookie that it does not need."""

    def __init__(self):
        self.api = "/api/v1"

    def __call__(self, asked):
        if asked.path == "/":
            options = "".join(f'<option value="{n}">{name}</option>' for n, name in enumerate(CUISINES, start=1))
            menu = (
                f'<select id="cuisine" aria-label="Filter by cuisine"><option value="">All</option>{options}</select>'
            )
            return shell(self._script(), f'<div id="tools">{BOX}{menu}</div>') + '<button id="more">Load more</button>'
        if asked.path == "/session":
            return as_json({"token": "guest-0123456789abcdef"}, **{"Set-Cookie": "sessionid=0123456789abcdef"})
        if not asked.path.startswith(f"{self.api}/recipes") or asked.headers["X-Client"] != "web":
            return None
        if number := asked.path.removeprefix(f"{self.api}/recipes").strip("/"):
            recipe = next((each for each in DATA if str(each["id"]) == number), None)
            method = recipe and f"<p>Give the {recipe['title'].lower()} all the time that they need, and no more.</p>"
            return recipe and as_json({"data": recipe | {"method": method, "etag": "f" * 32}})
        hits = found(asked.query.get("text", ""), ["", *CUISINES][int(asked.query.get("c", 0))])
        start = int(asked.query.get("skip", 0))
        return as_json({"data": {"total": len(hits), "hits": hits[start : start + PAGE_SIZE]}})

    def _script(self):
        return f"""
        const get = async (path) => (await (await fetch("{self.api}/recipes" + path,
          {{headers: {{"X-Client": "web", "X-Trace": "on"}}}})).json()).data;
        let shown = [];
        async function list(more) {{
          const query = new URLSearchParams({{skip: more ? shown.length : 0}});
          if ($("#words").value) query.set("text", $("#words").value);
          if ($("#cuisine").value) query.set("c", $("#cuisine").value);
          const data = await get("?" + query);
          draw(shown = [...(more ? shown : []), ...data.hits], "#/recipe/");
          $("#more").hidden = shown.length >= data.total;
        }}
        async function route() {{
          const id = location.hash.split("/")[2];
          if (!id) return list();
          const r = await get("/" + id);
          $("main").innerHTML = `<h1>${{r.title}}</h1><p>Cuisine: ${{r.cuisine}}</p>
            <div class="method">${{r.method}}</div>`;
        }}
        addEventListener("load", async () => {{
          const guest = "0123456789" + "abcdef";  // Whole only in the request.
          await fetch("/session", {{method: "POST", body: JSON.stringify({{guest}})}});
          $("#words").oninput = debounced(list);
          $("#cuisine").onchange = () => list();
          $("#more").onclick = () => list(true);
          route();
        }});"""
