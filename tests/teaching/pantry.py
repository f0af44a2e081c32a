"""The cookbook with several ways to search it, a form for reviews, and a sign-in."""

import json
from dataclasses import dataclass, field

from tests.discovery.recipes import CUISINES, RECIPES, detail, layout, listing, matching
from tests.support.server import Reply, redirect

CUISINE_MENU = f"<select name=c><option value=''>Any{''.join(f'<option>{each}' for each in CUISINES)}</select>"
SEARCH = f"""<form action=/find role=search><input name=q aria-label=Search>
  <label>Cuisine {CUISINE_MENU}</label><button>Search</button></form>"""
SIGN_IN = """<form method=post action=/session><input name=user aria-label=User>
  <input type=password name=pw aria-label=Password><button>Enter</button></form>"""
REVIEW = """<form method=post action=/recipes/{}/reviews><label>Review <textarea name=text></textarea></label>
  <button id=post>Post review</button></form>"""
SCRIPTED = """<input id=words aria-label=Search><ul id=hits></ul><p id=none></p><script>
  words.oninput = async () => {
    const asked = words.value, found = await (%s);
    if (asked !== words.value) return;
    hits.innerHTML = found.map(r => `<li><a href=/recipes/${r.id}>${r.title}</a> <i>${r.cuisine}</i>`).join("");
    none.textContent = found.length ? "" : "No recipes found.";
  };</script>"""
FETCHES = "fetch('/api/recipes?term=' + encodeURIComponent(asked)).then(answer => answer.json())"
FILTERS = f"{json.dumps([each._asdict() for each in RECIPES])}.filter(r => r.title.toLowerCase().includes(asked))"


@dataclass
class Pantry:
    extra: str = ""  # On the home page.
    writes: list = field(default_factory=list)

    def __call__(self, asked):
        if asked.method != "GET":
            self.writes.append(asked)
            return redirect("/", 303)
        match asked.path.split("/")[1:]:
            case [""]:
                return layout("Recipes", listing(asked), SEARCH + self.extra)
            case ["find"]:
                found = [
                    each for each in matching(asked.query.get("q", "")) if asked.query.get("c", "") in each.cuisine
                ]
                return layout("Found", listing(asked, found), SEARCH)
            case ["recipes", number] if page := detail(number):
                return page.replace("</main>", f"<b class=minutes>{RECIPES[int(number) - 1].minutes}</b></main>") + (
                    REVIEW.format(number)
                )
            case ["fetching" | "filtering" as how]:
                return layout("Search", SCRIPTED % (FETCHES if how == "fetching" else FILTERS))
            case ["api", "recipes"]:
                found = [each._asdict() for each in matching(asked.query.get("term", ""))]
                return Reply(json.dumps(found), headers={"Content-Type": "application/json"})
        return None
