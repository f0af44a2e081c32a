"""What an errand reports: the page, its traffic and its widgets."""

import gzip
import json

from tests.browser.visiting import as_json, box, browsing, observe, page, routes, texts, visit
from tests.safety.internet import failure_of
from tests.support.server import Reply, redirect
from webmorph.events.browser import Fill, Invoke, Wait
from webmorph.events.http import Request
from webmorph.projections.page.markup.dom import Document

SEARCH_BOX = "<input id=q aria-label=Search>"


async def test_a_scene_has_the_pages_address_and_status(serve):
    replies = {"/": page(), "/old": redirect("/"), "/empty": Reply("", 503), "/locked": Reply("<h1>No</h1>", 401)}
    site = serve(routes(replies | {"/app": page("history.pushState(null, '', '/app/home#/inbox')")}))

    async with browsing(site.url) as browser:
        paths = ("old#top", "app", "#!/list", "gone", "locked", "empty")
        responses = [(await visit(browser, site.url + path, Wait("h1"))).page.response for path in paths]

    assert [(response.url.removeprefix(site.url), response.status) for response in responses] == [
        *[("", 200), ("app/home#/inbox", 200), ("#!/list", 200)],
        *[("gone", 404), ("locked", 401), ("empty", 503)],
    ]
    assert responses[0].redirects == (f"{site.url}old",)
    assert responses[0].header("content-type") == "text/html; charset=utf-8"


async def test_a_snapshot_is_what_a_visitor_has(serve):
    body = """<meta charset=latin1><style>.away { display: none } #shown { display: block }</style>
        <p class=away>Unseen</p><p id=shown hidden>Seen</p><iframe src=/inner/frame></iframe>
        <x-card><b slot=title>Slotted</b><i slot=nowhere>Unslotted</i></x-card>
        <form><input name=childNodes><input name=attributes><input name=localName><p>In a form</p></form>"""
    script = """document.querySelector("x-card").attachShadow({mode: "open"}).innerHTML =
            "<h2><slot name=title></slot> <slot name=rest>fallback</slot></h2>";
        show("half \\ud83d <b> é"); // A secret of the script."""
    site = serve(routes({"/": page(script, body), "/inner/frame": "<a href=beside>Framed</a>"}))

    async with browsing(site.url) as browser:
        scene = await visit(browser, site.url)

    document = Document(scene.page)
    assert document.body.text == "A page Seen Framed Slotted fallback In a form half \ufffd <b> é"
    assert texts(scene, "x-card > h2 > b") == ["Slotted"]
    assert document.first("a").get("href") == f"{site.url}inner/beside"
    assert b"secret" not in scene.page.body


async def test_nesting_that_only_a_script_can_build_survives_parsing(serve):
    chains = [
        *("p div", "p span ul li", "a div a", "button button", "form div form", "h2 h3", "ul li div li", "div tr td"),
        *("table div", "table tbody tr x-cell td", "table tr td table tr td", "dl dd dt", "plaintext b", "p p"),
    ]
    script = f"""for (const [row, chain] of {chains}.entries()) {{
        let parent = document.body;
        for (const tag of chain.split(" ")) {{
            parent = parent.appendChild(document.createElement(tag));
            parent.className = "r" + row;
        }}
        parent.append(chain);
    }}"""
    site = serve(routes({"/": page(script)}))

    async with browsing(site.url) as browser:
        scene = await visit(browser, site.url)

    for row, chain in enumerate(chains):
        assert texts(scene, " ".join([f".r{row}"] * len(chain.split()))) == [chain]
        assert len(texts(scene, f".r{row}")) == len(chain.split())


async def test_traffic_is_what_scripts_fetched_since_the_scene_before(serve):
    script = """document.cookie = "session=1";
        await fetch("/old", {headers: {"X-Api-Key": "k", Accept: "application/json"}});
        await fetch("/api", {method: "POST", body: new URLSearchParams({q: "é", all: ""})});
        await fetch("/picture");
        q.oninput = async () => {
            await fetch("/api");
            const xhr = new XMLHttpRequest();
            xhr.open("POST", "/api");
            xhr.setRequestHeader("Content-Type", "application/json");
            xhr.send(JSON.stringify({q: q.value}));
        }"""
    headers = {"Content-Type": "application/json", "Content-Encoding": "gzip", "Cache-Control": "max-age=600"}
    replies = {
        "/": page(script, f"{SEARCH_BOX}<script src=/app.js></script>"),
        "/old": redirect("/api"),
        "/api": Reply(gzip.compress(b"[1]"), headers=headers),
        "/picture": Reply(b"GIF89a", headers={"Content-Type": "image/gif"}),
    }
    site = serve(routes(replies))

    async with browsing(site.url) as browser:
        loaded, filled = await observe(browser, site.url, Wait("h1"), Fill(box(), value="pan"))
        unobserved = await visit(browser, site.url)

    api = f"{site.url}api"
    assert [(request, answer.body) for request, answer in loaded.traffic] == [
        (Request(f"{site.url}old", headers=(("accept", "application/json"), ("x-api-key", "k"))), b"[1]"),
        (Request(api, "POST", (("q", "é"), ("all", ""))), b"[1]"),
        (Request(f"{site.url}picture"), b""),
    ]
    assert loaded.traffic[0][1].response.url == api
    assert [request for request, _ in filled.traffic] == [
        Request(api),
        Request(api, "POST", headers=(("content-type", "application/json"),), body='{"q":"pan"}'),
    ]
    assert {asked.headers["Cookie"] for asked in site.asked if asked.path == "/api"} == {"session=1"}
    assert [widget.kind for widget in loaded.widgets] == ["search_box"]
    assert (unobserved.traffic, unobserved.widgets) == ((), ())


async def test_errands_share_nothing(serve):
    script = "show(`${document.cookie}|${localStorage.seen}`); document.cookie = 'seen=1'; localStorage.seen = 1"
    site = serve(routes({"/": page(script)}))

    async with browsing(site.url) as browser:
        await browser.warm()
        assert [texts(await visit(browser, site.url)) for _ in range(2)] == [["|undefined"]] * 2


async def test_a_page_that_breaks_the_scanner_costs_the_widgets_only(serve):
    script = "show('drawn'); Array.prototype.sort = Array.prototype.toSorted = () => { throw new Error('no') }"
    site = serve(routes({"/": page(script, SEARCH_BOX)}))

    async with browsing(site.url) as browser:
        [scene] = await observe(browser, site.url)

    assert (texts(scene), scene.widgets) == (["drawn"], [])


async def test_only_a_declared_tool_that_reads_is_invoked(serve):
    script = """const execute = async ({q}) => ({hits: await (await fetch("/api?q=" + q)).json()});
        const inputSchema = {type: "object", properties: {q: {type: "string"}}};
        for (const [name, readOnlyHint] of [["find", true], ["wipe", false]])
            document.modelContext.registerTool(
                {name, description: name, inputSchema, execute, annotations: {readOnlyHint}})"""
    site = serve(routes({"/": page(script), "/api": lambda asked: as_json([asked.query["q"]])}))

    async with browsing(site.url) as browser:
        scene = await visit(browser, site.url, Invoke("find", {"q": "pan"}))
        assert (await failure_of(visit(browser, site.url, Invoke("wipe", {"q": "x"})))).startswith("PERMISSION_DENIED")
        assert (await failure_of(visit(browser, site.url, Invoke("gone", {})))).startswith("SITE_CHANGED")

    assert json.loads(scene.page.body) == {"hits": ["pan"]}
    assert scene.page.response.header("content-type") == "application/json"
    assert "/api?q=x" not in site.targets
