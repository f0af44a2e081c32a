"""A site with a list that the heuristics find, and more that only its prose mentions."""

import json

from tests.discovery.recipes import CUISINES, RECIPES, detail, layout, listing, matching
from tests.support.server import Reply

KEY = "k7Qm2ZpX9vLc4TnB8wRd"
HELP = f"""<p>To search, go to /find?w=plums. Programs use /data/dishes?from=Greek, or with the key {KEY}.</p>
<p><a href="/go?op=7&amp;n=3">Delete</a></p>
<form action="/send"><label>Your comment <textarea name="say"></textarea></label><button>Post comment</button></form>"""
PANTRY = """<div id="cookie-banner" role="dialog">We use cookies.
<button onclick="fetch('/yes')">Accept all</button></div>
<form onsubmit="return false"><label>Cuisine <select id="from">%s</select></label>
<button type="button" onclick="draw()">Show dishes</button></form>
<button type="button" aria-label="Show details" onclick="fetch('/tally', {method: 'POST'})">Show details</button>
<button type="button" aria-label="Delete pantry" onclick="fetch('/gone')">Delete pantry</button>
<form action="/in"><label>User <input name="user"></label><label>Password <input type="password" name="pw"></label>
<button>Sign in</button></form><ul id="dishes"></ul>
<script>const all = %s;
function draw() {
  dishes.innerHTML = all.filter(each => each[2] == from.value)
    .map(each => `<li><b>${each[1]}</b> <i>${each[3]}</i>`).join("");
}</script>""" % ("".join(f"<option>{each}</option>" for each in CUISINES), json.dumps(RECIPES))  # noqa: UP031


def as_json(value):
    return Reply(json.dumps(value), headers={"Content-Type": "application/json"})


def kitchen(asked):
    section, _, rest = asked.path.strip("/").partition("/")
    match section:
        case "":
            return layout("Recipes", listing(asked), around='<nav><a href="/help">Help</a></nav>')
        case "recipes" | "cards":
            return detail(rest)
        case "help":
            return layout("Help", HELP)
        case "find":
            return layout("Found", listing(asked, matching(asked.query.get("w", ""))))
        case "pantry":
            return layout("Pantry", PANTRY)
        case "data" if rest == "dishes":
            wanted = asked.query.get("from")
            return as_json({"dishes": [each._asdict() for each in RECIPES if wanted in (None, each.cuisine)]})
        case "data" if rest.isdecimal() and 0 < int(rest) <= len(RECIPES):
            return as_json(RECIPES[int(rest) - 1]._asdict())
    return None


def search(**changes):
    """A proposal that is right."""
    words = {"name": "words", "role": "search", "examples": ["plums", "leeks", "smoked"]}
    proposal = {"name": "search_recipes", "entity": "recipe", "summary": "Find recipes by a word in their name"}
    return "propose_capability", proposal | {"url": "/find?w={words}", "evidence": ["/"], "inputs": [words]} | changes


def operate(action, control, value=""):
    return "browser_act", {"action": action, "control": control, "value": value}


OPEN_PANTRY = ("browser_open", {"url": "/pantry"})
FINISH = ("finish", {"purpose": "A cookbook."})
