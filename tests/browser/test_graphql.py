"""A page's own scripts may send GraphQL queries, and no mutation."""

from tests.browser.visiting import as_json, box, browsing, page, routes, visit
from tests.safety.internet import failure_of
from webmorph.events.browser import Press, Wait

SCRIPT = """for (const query of ["{ read }", "mutation { burn }"]) {
        const parts = new FormData();
        parts.set("operations", JSON.stringify({query}));
        const bodies = [JSON.stringify({query}), JSON.stringify([{query}]), new URLSearchParams({query}), parts];
        for (const body of bodies) await fetch("/api", {method: "POST", body});
        await fetch("/api?" + new URLSearchParams({query}));
    }
    navigator.sendBeacon("/api", JSON.stringify({query: "mutation { burn }"}));
    new WebSocket(`ws://${location.host}/socket`, "graphql-transport-ws").onerror = () => show("done")"""
FORM = "<form method=post action=/api><input id=q name=query aria-label=Search value='mutation { burn }'></form>"


async def test_a_page_sends_its_queries_and_neither_mutations_nor_a_graphql_websocket(serve):
    site = serve(routes({"/": page(SCRIPT), "/form": page(body=FORM), "/api": as_json({})}))

    async with browsing(site.url, post_search=True) as browser:
        await visit(browser, site.url, Wait("#hits li"))
        refusal = await failure_of(visit(browser, f"{site.url}form", Press(box(fields=("query",)))))

    calls = [asked.target + asked.body.decode() for asked in site.asked if asked.path in ("/api", "/socket")]
    assert ["read" in call for call in calls] == [True] * 5
    assert "GraphQL mutation" in refusal
