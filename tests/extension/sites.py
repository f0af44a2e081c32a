"""Small sites to try the extension on."""

from html import escape
from pathlib import Path

from tests.support.server import Reply

PACKAGES = Path(__file__).parent.parent / "js/node_modules"
FRUIT = ("apple", "apricot", "pear")

SEARCH = '<form action="/search" role="search"><input name="q" aria-label="Search"><button>Search</button></form>'
NOTE = """<form id="note" method="post" action="/notes" aria-label="Add note"><label>Text <input name="text"></label>
<input type="hidden" name="folder" value="inbox"><button>Add note</button></form>"""


def page(body):
    return f'<!doctype html><html lang="en"><title>Stall</title><main>{body}</main></html>'


def hits(word):
    return "".join(f'<li><a href="/fruit/{name}">{name}</a></li>' for name in FRUIT if word in name)


def stall(home, others=None, headers=None):
    """`home` is at every path but those of the search, the notes and `others`."""

    def app(asked):
        if asked.path in (others or {}):
            other = others[asked.path]
            return other(asked) if callable(other) else other
        if asked.path == "/search":
            body = f"<ul>{hits((asked.query | asked.form).get('q', ''))}</ul>"
        else:
            body = f"<p>Noted: {escape(asked.form['text'])}</p>" if asked.path == "/notes" else home
        return Reply(page(body), headers=headers or {})

    return app


def script(source):
    return Reply(source, headers={"Content-Type": "text/javascript"})


def posts(site):
    return [asked.form for asked in site.asked if asked.method == "POST"]


def searches(site):
    return [target for target in site.targets if target.startswith("/search?")]


# What it shows comes from React's state alone, so a value that React did not notice is not in it.
_REACT_APP = """
const h = React.createElement;
function App() {
  const [state, setState] = React.useState({ words: "", size: "1", ripe: false });
  const [shown, show] = React.useState("");
  const bound = (key, property = "value") => ({
    [property]: state[key],
    onChange: (event) => setState({ ...state, [key]: event.target[property] }),
  });
  const onSubmit = (event) => {
    event.preventDefault();
    show(JSON.stringify(state));
  };
  return h("form", { role: "search", onSubmit },
    h("input", { type: "search", "aria-label": "Search", ...bound("words") }),
    h("select", { "aria-label": "Size", ...bound("size") },
      h("option", { value: 1 }, "Small"), h("option", { value: 2 }, "Large")),
    h("input", { type: "checkbox", "aria-label": "Ripe", ...bound("ripe", "checked") }),
    h("button", { disabled: !state.words }, "Search"),
    h("p", { role: "status" }, shown));
}
ReactDOM.flushSync(() => ReactDOM.createRoot(document.getElementById("app")).render(h(App)));
"""


def react_stall():
    libraries = {
        f"/{name}.js": script((PACKAGES / name / f"umd/{name}.production.min.js").read_bytes())
        for name in ("react", "react-dom")
    }
    scripts = libraries | {"/app.js": script(_REACT_APP)}
    return stall('<div id="app"></div>' + "".join(f'<script src="{path}"></script>' for path in scripts), scripts)
