"""A site with something of each kind that a page can run, and its tools, written by hand."""

import json
from html import escape

from tests.support.server import Reply, redirect
from tests.webmcp.twins import module_at
from webmorph.actors.generator.schemas import DETAIL_INPUTS, detail_output, inputs, list_inputs, list_output
from webmorph.events.extractor import Data, Detail, Field, Nothing, Records, Total, Turning
from webmorph.events.program import (
    Binding,
    CallerUrl,
    Constant,
    Extract,
    FromInput,
    Http,
    Program,
    Route,
    Translation,
    UrlRule,
)
from webmorph.events.tool import Tool

PARTS = {number: f"{'Brass' if number % 2 else 'Steel'} hinge {number}" for number in range(1, 8)}
TEXT = {"type": "string"}
_PROSE = """<h2>Fitting</h2><p>Use <b>two</b> screws, and see <a href="/parts/2">its twin</a>.</p>
<ol><li>Drill<ul><li>Slowly</li></ul><li>Screw <code>M`4</code></ol><pre>torque = 3\n  angle = 90</pre>
<h2>Care</h2><blockquote>Oil it.<br>Often.</blockquote>
<p><a href="/parts/1/delete">Delete</a> <img alt="Side" src="s.png">
<table><tr><th>Size<th>Load<th>Note<tr><td>S<td>4<td>a|b<tr><td>L<td>9<td></table>
<p style="display: none">Secret<div class="share"><a>X</a></div>"""
_ODD_SEARCHES = {
    "flood": "<p class=error>Too many searches. Try again in 30 seconds.</p>",
    "ab": "<p role=alert>The search term is too short.</p>",
    "outage": "<p>Something went wrong.</p>",
    "restyled": "<div class=card><a href=/parts/1>One</a></div><div class=card><a href=/parts/2>Two</a></div>",
    "bare": "<ul class=hits></ul>",
    "stock": "<p>No results found.</p>",
    "consent": "<div><p>To continue, accept our cookies.</p><button>Accept all</button></div>",
    "gone": redirect("/"),
    "sole": redirect("/parts/3?highlight=sole"),
}


def page(heading, content, language="en"):
    menu = '<nav><a href="/">Home</a> <a href="/parts/7">Offer</a></nav>'
    return f'<!doctype html><html lang="{language}"><title>Depot</title>{menu}<main><h1>{heading}</h1>{content}</main>'


# What any address may answer in place of its page.
FAULTS = {
    "redesigned": Reply("<div class=app><h3>Depot</h3><div class=card><a href=/parts/1>One</a></div></div>"),
    "blank": Reply(""),
    "other data": Reply('{"things": [{"label": "One"}]}', headers={"Content-Type": "application/json"}),
    "cut short": Reply('{"data": [{"id": 1, "na', headers={"Content-Type": "application/json"}),
    "picture": Reply(b"GIF89a", headers={"Content-Type": "image/gif"}),
    "wall": Reply("<h1>Sign in</h1><form><input name=user><input type=password></form>"),
    "sent to a wall": redirect("/login"),
    "unauthorised": Reply("Who?", 401),
    "challenge": Reply("<title>Just a moment...</title><p>Checking your browser.</p>"),
    "forbidden": Reply("No", 403),
    "limited": Reply("Slow down", 429, {"Retry-After": "3600"}),
    "missing": Reply("<h1>Not found</h1>", 404),
    "hung up": Reply("<h1>Par", headers={"Content-Length": "999"}),
    "sent to act": redirect("/logout"),
    "broken": Reply("<h1>Internal server error</h1>", 500),
}


def _hits(asked, numbers, language="en"):
    at = int(asked.query.get("page", 1))
    start = min(at - 1, (len(numbers) - 1) // 3) * 3  # Asked for a page after its last, it repeats that.
    rows = "".join(
        f'<li><h2><a href="/parts/{n}?utm_source=list">{PARTS[n]}</a></h2>'
        f"<p class=price><del>£20</del> £1{n}<sup>50</sup>"
        f'<p class=day><time datetime="2024-03-0{n}T10:00Z">3 days ago</time><p>Weight: 1,2{n}0 g'
        f"<p><i class=tag>new</i> <i class=tag>t{n}</i><img src='data:,' data-src='/{n}.png'>"
        for n in numbers[start : start + 3]
    )
    advert = '<li class=sponsored><h2><a href="/promo/x/y">Win!</a></h2>'
    query = "".join(f"{key}={escape(value)}&" for key, value in asked.query.items() if key != "page")
    onward = f'<a href="?{query}page={at + 1}">Next</a>' if at <= 3 else ""
    count = f"<p class=count>Showing {start + 1} to {start + 3} of {len(numbers)} parts</p>"
    return page("Parts", f"{count}<ul class=hits>{rows}{advert}</ul><div>{onward}</div>", language)


def _search(asked):
    words = asked.query.get("q") or asked.form.get("q", "")
    if odd := _ODD_SEARCHES.get(words):
        return page("Parts", odd) if isinstance(odd, str) else odd
    numbers = [number for number, name in PARTS.items() if words.lower() in name.lower()]
    return _hits(asked, numbers) if numbers else page("Parts", f"<p>Nothing in stock matches {escape(words)}.</p>")


def _part(asked, number):
    if number == 9:
        return page("Oops", "<p>This part no longer exists.</p>")
    if number == 8:
        return redirect("/")
    if number not in PARTS:
        return None
    long = "".join(f"<p>{'Ünïcode 😀 words. ' * 40}{each}</p>" for each in range(30))
    onward = '<a rel=next href="?page=2">Next</a>' if number == 4 and not asked.query else ""
    text = long if number == 5 else "<h2>Replies</h2><p>Mine squeaks.</p>" if "page" in asked.query else _PROSE
    facts = f"<dl><dt>Made<dd>{number}. März 2021<dt>Price<dd>1.23{number},50 €</dl>"
    return page(PARTS[number], f"{facts}<article>{text}</article>{onward}", "de")


def _json(value, status=200, **headers):
    text = value if isinstance(value, str) else json.dumps(value)
    return Reply(text, status, {"Content-Type": "application/json"} | headers)


def _record(number):
    cost = f"${number}.50" if number % 2 else number * 1.0
    return {"id": 2**60 + number, "name": f"<b>{PARTS[number]}</b>", "cost": cost, "at": 1_700_000_000 + number}


def _api(asked):
    sent = json.loads(asked.body)["variables"] if asked.body else asked.query
    odd = {
        "refused": _json({"detail": "Bad kind."}, 422),
        "failing": _json({"error": {"message": "Index is down"}, "data": []}),
        "moved": _json({"results": [_record(1)]}),
        "none": _json({"data": [], "count": 0}),
        "blank": _json({"message": "No parts"}, 404),
    }
    start = int(sent.get("offset", 0))
    link = {"Link": f'</api/parts?offset={start + 4}>; rel="next"'} if start < 3 else {}
    whole = {"data": [_record(number) for number in list(PARTS)[start : start + 4]], "count": 7, "sent": sent}
    return odd.get(str(sent.get("kind"))) or _json(whole, **link)


def _table(asked):
    order = slice(None, None, -1 if asked.query.get("q") == "moved" else 1)
    head, row = ("Größe", "Цена (€)")[order], ("4", "9")[order]
    return page("Sizes", "<table><tr><th>Name<th>{}<th>{}<tr><td>Small<td>{}<td>{}</table>".format(*head, *row))


def depot(asked):
    match asked.path.split("/")[1:]:
        case ["runtime", *_]:
            return module_at(asked.path)
        case ["search"]:
            return _search(asked)
        case ["parts"] | ["kind", "creme-brulee"]:
            return _hits(asked, list(PARTS))
        case ["de", "parts"]:
            return _hits(asked, [2, 4, 6, 7], "de")
        case ["parts", number] if number.isdecimal():
            return _part(asked, int(number))
        case ["api", "parts"]:
            return _api(asked)
        case ["api", "parts", number]:
            return _json(
                {"part": _record(int(number)) | {"more": {"b": [1, 2.0], "1": None}} if number < "8" else None}
            )
        case ["api", "keyed"]:
            return _json('{"20": {"name": "Late"}, "3": {"name": "Early \\ud800"}, "__proto__": {"name": "Odd"}}')
        case ["sizes"]:
            return _table(asked)
        case ["legacy"]:
            hits = '<ul class=hits><li><h2><a href="/parts/1?n=петля">Петля</a></h2></ul>'
            return Reply(page("Петли", hits).encode("cp1251"), headers={"Content-Type": "text/html; charset=cp1251"})
        case ["big"]:
            return page(
                "Parts", "".join(f"<p class=row><b>Row {n}</b> <i>{'é long text ' * 90}</i>" for n in range(30))
            )
    return page("Depot", "<p>Welcome.</p>") if asked.path == "/" else None


def tool(name, routes, properties, required=(), **program):
    extractor = routes[-1].steps[-1].extractor
    is_list = isinstance(extractor, Records)
    output = (list_output if is_list else detail_output)(extractor.fields)
    schema = inputs(properties | (list_inputs(output) if is_list else DETAIL_INPUTS), required)
    return Tool(name, f"Does {name}.", "http", "read", schema, output, Program(routes, **program), 30, (), (), 0)


def route(url, extractor, *parameters, method="GET", body="", headers=(), **others):
    steps = (Http("page", url, method, parameters, headers, body), Extract("result", "page", extractor))
    bindings = tuple(Binding(each.input) for each in (*parameters, url) if isinstance(each, FromInput | CallerUrl))
    return Route(steps, **{"bindings": bindings} | others)


def tools_on(origin):
    def pages(path, *keys):
        return UrlRule((origin + path,), ("page", *keys))

    link = (Field("title", "> h2 > a"), Field("url", "> h2 > a", attribute="href", type="url"))
    fields = (
        *link,
        Field("price", "p.price", type="money"),
        Field("currency", "p.price", type="currency"),
        Field("was", "del", type="money", former=True),
        Field("day", "p.day", type="date"),
        Field("weight_g", label="Weight", type="number"),
        Field("tags", "i.tag", many=True),
        Field("image", "img", attribute="src", type="url"),
    )
    total = Total(element="p.count", before="of", after="parts", page_size=3)
    hits = Records("ul.hits > li", fields, nothing=Nothing(("Nothing in stock matches",)), total=total)
    things, query = UrlRule((f"{origin}/parts/{{n}}",)), FromInput("q", "query")
    facts = (
        Field("title", "h1"),
        Field("made", label="Made", type="date"),
        Field("price", label="Price", type="money", notation="decimal_comma"),
    )
    detail = Detail(facts, "main", "article", expected=("made",))
    values = (
        Field("title", "/name"),
        Field("url", "/id", type="url", template=f"{origin}/parts/{{}}"),
        Field("cost", "/cost", type="money"),
        Field("at", "/at", type="date"),
    )
    blank = Nothing(("No parts",), status=404, keys=("message/",))
    by_link = Records(
        "/data", values, nothing=blank, syntax="json", turning=Turning("header"), total=Total("", "/count")
    )
    carried = Turning("offset", "#/variables/offset|literal", size=4, carried=True, total="/count")
    posted = {"method": "POST", "body": '{"variables":{"size":4}}', "headers": (("content-type", "application/json"),)}
    data = Data((Field("title", "/part/name"), Field("cost", "/part/cost", type="money")), "/part/more", root="/part")
    cells = (Field("title", "> td:nth-child(1)"), Field("size", "> td:nth-child(2)", type="number"))
    kinds = {"type": "array", "items": {"type": "string", "enum": ["Brass", "Steel, mild"]}, "maxItems": 2}
    by_kind = (Binding("kind", spelling="slug"),)
    filters = (Constant("view", "all"), FromInput("m", "metals", delimiter=""), FromInput("new", "is_new"))
    metals = (Binding("metals", (("Brass", "1"), ("Steel, mild", "2"))), Binding("is_new", (("true", "on"),)))
    tools = [
        tool(
            "search",
            (route(f"{origin}/search", hits, query, pages=pages("/search", "q"), resuming="unknown", things=things),),
            {"query": TEXT | {"maxLength": 20}},
            ["query"],
        ),
        tool("post", (route(f"{origin}/search", hits, query, method="POST", follows_next=False),), {"query": TEXT}),
        tool(
            "list",
            (
                route(f"{origin}/kind/{{kind}}", hits, when="kind", bindings=by_kind, pages=pages("/kind/{}")),
                route(f"{origin}/parts", hits, *filters, bindings=metals, pages=pages("/parts", "view", "m", "new")),
            ),
            {"kind": TEXT, "metals": kinds, "is_new": {"type": "boolean"}, "language": TEXT | {"enum": ["en", "de"]}},
            translations=(Translation("de", (route(f"{origin}/de/parts", hits, pages=pages("/de/parts")),)),),
            language_input="language",
        ),
        tool("get", (route(CallerUrl("url", things), detail),), {"url": TEXT}, ["url"], lost=("maker",)),
        tool("twin", (route(CallerUrl("url", things, f"{origin}/api/parts/{{}}"), data),), {"url": TEXT}, ["url"]),
        tool(
            "api",
            (route(f"{origin}/api/parts", by_link, FromInput("kind", "kind"), pages=pages("/api/parts", "offset")),),
            {"kind": TEXT},
        ),
        tool(
            "graph",
            (
                route(
                    f"{origin}/api/parts",
                    Records("/data", values, syntax="json", turning=carried),
                    FromInput("#/variables/size", "size"),
                    FromInput("#/variables/kind|array", "kind"),
                    **posted,
                ),
            ),
            {"size": {"type": "integer", "minimum": 1}, "kind": TEXT},
        ),
        tool(
            "keyed",
            (route(f"{origin}/api/keyed", Records("", (values[0], Field("key", "/key")), syntax="json", keyed=True)),),
            {},
        ),
        tool(
            "sizes",
            (route(f"{origin}/sizes", Records("tbody > tr", cells, columns=("name", "grosse", "tsena eur")), query),),
            {"query": TEXT},
        ),
        tool("legacy", (route(f"{origin}/legacy", Records("ul.hits > li", link)),), {}),
        tool("big", (route(f"{origin}/big", Records("p.row", (Field("title", "b"), Field("text", "i")))),), {}),
    ]
    return {each.name: each for each in tools}
