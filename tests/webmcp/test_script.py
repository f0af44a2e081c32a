"""The exported script in a site's page, and the modules with a file that nobody vouches for."""

import json
import threading

import msgspec
import pytest
from msgspec.structs import replace

from tests.support.server import Reply, redirect, serving
from tests.webmcp.depot import depot, page, tools_on
from tests.webmcp.twins import in_page
from webmorph.runtime.browser.scripts import bundle
from webmorph.runtime.webmcp.export import definitions_of, script_of

STRICT = (
    "default-src 'none'; base-uri 'none'; script-src 'self'; connect-src 'self'; require-trusted-types-for 'script'"
)
INCLUDED = '<script src="/tools.js"></script>'
NAMES = "async () => (await document.modelContext.getTools()).map((tool) => tool.name)"
WITHOUT_WEBMCP = "delete Document.prototype.modelContext"
RUN = """async (parsed) => {
    const { readDefinitions } = await import("/runtime/webmcp/page/definitions.js");
    const { runTool } = await import("/runtime/webmcp/page/runner.js");
    try {
        const definitions = readDefinitions(JSON.parse(parsed), location.origin);
        return await runTool(definitions, definitions.tools[0], {});
    } catch (error) {
        return `${error.code ?? error.constructor.name}: ${error.message}`;
    }
}"""


@pytest.fixture(scope="module")
def context(browser):
    return browser.new_context()


@pytest.fixture(scope="module")
def modules(context):
    with serving(depot) as site:
        tab = context.new_page()
        tab.goto(site.url)
        yield site, tab


@pytest.fixture
def site(serve):
    """It answers the targets in `replies` so, and has its own tools at /tools.js."""
    site = serve(lambda asked: site.replies.get(asked.target) or depot(asked))
    site.tools = tools_on(site.origin)
    script = script_of(definitions_of(site.url, [site.tools["search"], site.tools["get"]]))
    site.replies = {"/tools.js": Reply(script, headers={"Content-Type": "text/javascript"})}
    return site


@pytest.fixture
def visit(context, site):
    def visit(html=INCLUDED, headers=None, before=""):
        site.replies["/"] = Reply(html, headers=headers or {})
        tab.add_init_script(before)
        tab.goto(site.url)
        return tab

    tab = context.new_page()
    yield visit
    tab.close()


@pytest.mark.parametrize("is_local", [False, True])
def test_included_twice_under_a_strict_policy_it_registers_once_and_works(visit, site, is_local):
    policy = {"Content-Security-Policy": f"{STRICT}; trusted-types webmorph"}
    tab = visit(INCLUDED * 2, policy, WITHOUT_WEBMCP * is_local)

    assert tab.evaluate("Boolean(document.modelContext.isLocalHost)") is is_local
    assert tab.evaluate(NAMES) == ["get", "search"]
    assert len(in_page(tab, "search", {"query": "steel"})["items"]) == 3
    assert site.targets.count("/search?q=steel") == 1
    assert "Secret" not in in_page(tab, "get", {"url": "/parts/1"})["content"]
    assert tab.page_errors() == []


def test_on_another_origin_it_registers_nothing_and_says_why(visit, site):
    script = script_of(definitions_of("https://shop.example/", tools_on("https://shop.example").values()))

    tab = visit(f"<script>{script}</script>")

    assert tab.evaluate(NAMES) == []
    assert f"These tools are for https://shop.example, and this page is on {site.origin}." in str(tab.page_errors()[0])


def test_the_local_host_answers_as_the_native_one(visit):
    trial = f"""async () => {{
        const {{ register, hostKind }} = {bundle("host.js", "webmcp/page")};
        const tool = (name, execute) => ({{ name, description: "Tries.", inputSchema: {{ type: "object" }}, execute }});
        const outcome = (promise) => promise.catch((error) => error.name);
        const stop = new AbortController();
        const seen = [await register(tool("echo", (input) => input), stop.signal)];
        seen.push(await register(tool("echo", () => 1)), await outcome(register(tool("no name", () => 1))));
        for (const [name, value] of [["blank", ""], ["text", "a"]]) await register(tool(name, () => value));
        await register(tool("fails", () => {{ throw new Error("No."); }}));
        const host = document.modelContext;
        const tools = await host.getTools();
        for (const each of tools) {{
            seen.push({{ ...each, window: 0 }}, await outcome(host.executeTool(each, {{ a: 1 }})));
        }}
        stop.abort();
        seen.push((await host.getTools()).length, await outcome(host.executeTool(tools[1], {{}})));
        return [hostKind(), seen];
    }}"""

    native, local = visit("<p>").evaluate(trial), visit("<p>", before=WITHOUT_WEBMCP).evaluate(trial)

    assert (native[0], local[0]) == ("native", "local")
    assert native[1] == local[1]
    assert native[1][:3] == [True, False, "InvalidStateError"]


@pytest.mark.parametrize(
    ("policy", "advice"), [(f"{STRICT}; trusted-types other", "`webmorph`"), ("connect-src 'none'", "connect-src")]
)
def test_a_policy_that_stops_it_is_named(visit, policy, advice):
    failure = in_page(visit(headers={"Content-Security-Policy": policy}), "search", {"query": "steel"})

    assert failure.startswith("RUNTIME_ERROR")
    assert advice in failure


def test_what_a_site_wrote_stays_text_in_an_inline_script_on_a_legacy_page(visit, site):
    words = "</ScRiPt><script>window.ran = 1</script><!--<script>\u2028\"');window.ran = 1;//`${1}`\\ é😀"
    script = script_of(definitions_of(site.url, [replace(site.tools["get"], description=words)]))
    site.replies["/parts/1"] = page(
        "Hinge",
        "<dl><dt>Made<dd>2020-05-01</dl>"
        "<article><script>window.ran = 1</script><img src=/seen onerror='window.ran = 1'>Text</article>",
    )

    tab = visit(f"<script>{script}</script>", {"Content-Type": "text/html; charset=windows-1252"})

    assert tab.evaluate("async () => (await document.modelContext.getTools())[0].description") == words
    assert in_page(tab, "get", {"url": "/parts/1"})["content"] == "Text"
    assert tab.evaluate("window.ran") is None
    assert "/seen" not in site.targets


def test_it_reads_without_the_visitors_cookies_and_leaves_them_alone(visit, site):
    site.replies["/search?q=x"] = Reply("<p>No results found.</p>", headers={"Set-Cookie": "visitor=other"})
    tab = visit(headers={"Set-Cookie": "visitor=ann"})

    assert in_page(tab, "search", {"query": "x"})["items"] == []
    assert [each.headers["Cookie"] for each in site.asked if each.path == "/search"] == [None]
    assert tab.evaluate("document.cookie") == "visitor=ann"


def test_it_does_not_ask_for_the_visitors_language_in_which_its_labels_would_be_others(visit, site):
    in_page(visit(), "get", {"url": "/parts/1"})

    languages = {each.path: each.headers["Accept-Language"] for each in site.asked}
    assert languages["/parts/1"] == "*" != languages["/"]


def test_an_answer_that_never_ends_is_a_timeout(visit, site):
    is_over = threading.Event()
    site.replies["/parts/1"] = Reply(iter(is_over.wait, True))
    tab = visit(before="{ const timeout = AbortSignal.timeout; AbortSignal.timeout = (ms) => timeout(ms / 100) }")

    failure = in_page(tab, "get", {"url": "/parts/1"})
    is_over.set()

    assert failure.startswith("TIMEOUT: The site took over 30 s.")


def test_nothing_leads_it_to_another_origin(visit, site, serve):
    other = serve(depot)
    site.replies["/parts/1"] = redirect(f"{other.origin}/parts/1")
    tab, host = visit(), other.origin.removeprefix("http:")
    steered = json.loads(msgspec.json.encode(definitions_of(other.url, [tools_on(other.origin)["api"]]))) | {
        "url": site.url
    }

    failures = [
        *(in_page(tab, "get", {"url": url}) for url in ("/parts/1", f"{other.origin}/parts/2", f"{host}/parts/2")),
        in_page(tab, "search", {"query": "a", "cursor": f"{host}/search"}),
        tab.evaluate(RUN, json.dumps(steered)),
    ]

    assert [failure.partition(":")[0] for failure in failures] == ["OUT_OF_SCOPE"] * 5
    assert other.asked == []


@pytest.mark.parametrize(
    "pager",
    [
        '<form><button name="go">Next</button></form>',
        '<form><button type="next" name="go">Next</button></form>',
        '<a rel="next" href="/search?page=2">Next</a>',
    ],
)
def test_a_list_that_goes_on_out_of_reach_is_not_said_to_end(visit, site, pager):
    site.replies["/search?q=x"] = page("Parts", f'<ul class=hits><li><h2><a href="/parts/1">Hinge</a></h2></ul>{pager}')
    tab = visit()

    cursor = in_page(tab, "search", {"query": "x"})["next_cursor"]

    assert in_page(tab, "search", {"query": "x", "cursor": cursor}).startswith("RUNTIME_ERROR: This list goes on")


@pytest.mark.parametrize(
    ("old", "new", "refusal"),
    [
        ('"version":1', '"version":2', "/version must be 1"),
        ('"format":"webmorph-webmcp"', '"format":"webmorph-tools"', "/format must be"),
        ('"url":"http:', '"url":"https:', "These tools are for https://"),
        ('"type":"http"', '"type":"browse"', "/steps/0/type must be"),
        ('"type":"http"', '"type":"http","credential":"key"', "/credential is unknown"),
        ('"type":"http"', '"type":"http","method":"DELETE"', "/method must be"),
        ('"selector":"/data"', '"selector":7', "/selector must be a string"),
        ('"kind":{"type":"string"', '"kind":{"pattern":"(a+)+$"', "/pattern is unknown"),
        ('"type":"http"', '"type":"http","headers":[["x-http-method-override","DELETE"]]', "PERMISSION_DENIED"),
        ('/api/parts","parameters"', '/api/parts/1/delete","parameters"', "PERMISSION_DENIED"),
        ('"type":"http"', '"type":"http","method":"POST"', "PERMISSION_DENIED"),
    ],
)
def test_a_file_can_ask_for_nothing_but_reads(modules, old, new, refusal):
    site, tab = modules
    text = msgspec.json.encode(definitions_of(site.url, [tools_on(site.origin)["api"]])).decode()
    assert old in text

    assert refusal in tab.evaluate(RUN, text.replace(old, new))
    assert [target for target in site.targets if target.startswith("/api")] == []
