"""Tools that `export --format webmcp` wrote, loaded through the panel."""

import json

from playwright.sync_api import expect

from tests.extension.sites import posts
from tests.support.server import bookshop


def load(tab, text):
    with tab.panel.expect_file_chooser() as chooser:
        tab.panel.get_by_role("button", name="Load exported tools").click()
    chooser.value.set_files({"name": "tools.json", "mimeType": "application/json", "buffer": text.encode()})


def test_a_sites_exported_tools_are_approved_and_called_and_a_file_can_grant_itself_nothing(
    serve, visit, webmorph, tmp_path
):
    site, tab = visit(bookshop)
    elsewhere = serve(bookshop)
    webmorph.run(site.url, "--max-pages", 12)
    webmorph.succeeds("export", site.url, "--format", "webmcp", "--to", tmp_path)
    exported = (tmp_path / "webmorph-webmcp.json").read_text()
    alert, search = tab.panel.get_by_role("alert"), tab.card("search_books")

    for text, complaint in (
        ("alert(1)", "It is no JSON"),
        (json.dumps(json.loads(exported) | {"verdict": "approved"}), "no file of WebMCP definitions"),
        (exported.replace(site.origin, elsewhere.origin), f"These tools are for {elsewhere.origin}"),
    ):
        load(tab, text)
        expect(alert).to_contain_text(complaint)

    load(tab, exported)
    expect(search).to_contain_text(f"GET {site.url}search")
    assert tab.tools() == []
    hits = tab.approve("search_books", "get_book").call("search_books", query="harbour")["items"]
    assert [hit["title"] for hit in hits] == ["The Silent Harbour", "The Amber Harbour", "The Winter Harbour"]
    assert tab.call("get_book", url=hits[0]["url"])["price"] == 25.5

    # A changed program loses its approval, and cannot leave the origin when it has one again.
    load(tab, exported.replace(f"{site.url}search", f"{elsewhere.url}search"))
    tab.wait_for_tools("get_book")
    assert tab.approve("search_books").call("search_books", query="harbour").startswith("OUT_OF_SCOPE")

    load(tab, exported.replace('"type": "http"', '"type": "http", "method": "POST"'))
    expect(alert).to_contain_text("Left out, because a POST may write")
    tab.wait_for_tools()
    assert (elsewhere.asked, posts(site)) == ([], [])
