"""What a call checks, does and returns."""

import json
import time

from playwright.sync_api import expect

from tests.extension.sites import NOTE, SEARCH, page, posts, searches, stall
from tests.support.server import Reply, redirect
from webmorph.runtime.demo import demo_site

DRAWN = page("""<h1>Results</h1><ul id="found"></ul><script>
setTimeout(() => (found.innerHTML = `<li>Drawn for ${new URLSearchParams(location.search).get("q")}</li>`), 200);
</script>""")


def test_the_demos_service_desk_reads_writes_and_destroys(browser):
    with demo_site() as url:
        tab = browser.open(f"{url}service").click_extension()
        assert tab.panel.locator(".badge").all_inner_texts() == ["read", "read", "write", "destructive"]
        tab.approve("find_an_order", "request_a_book", "delete_an_order").grant()

        for name, arguments, heading in (
            ("request_a_book", {"book": "The Silent Archive", "copies": 2, "your_name": "Zoë"}, "Q-1003 is reserved"),
            ("delete_an_order", {"order_number": "Q-1001"}, "Q-1001 is deleted"),
        ):
            assert tab.confirm(name, **arguments)["outcome"] == "submitted"
            expect(tab.page.locator("h1")).to_contain_text(heading)
            tab.page.goto(f"{url}service")
            tab.wait_for_tools("find_an_order", "request_a_book", "delete_an_order")

        # Through the browser's protocol, as its own agent calls.
        found = tab.page.webmcp.call_tool("find_an_order", {"query": "Q-1003"})
        assert "2 of The Silent Archive, waiting at the counter for Zoë." in found["content"]
        assert tab.call("find_an_order", query="Q-1001").startswith("NOT_FOUND")


def test_a_wrong_input_is_refused_by_the_schema_or_by_the_pages_validation(visit):
    site, tab = visit(
        stall("""<form action="/search" role="search"><input id="q" name="q" aria-label="Search" pattern="[a-z]+"
        oninput="this.setCustomValidity(this.value == 'fig' ? 'We keep no figs.' : '')">
        <button>Search</button></form>""")
    )
    tab.approve("search")

    for arguments, complaint in (
        ({}, "query"),
        ({"query": "pear", "colour": "red"}, "colour"),
        ({"query": "PEAR"}, "query"),
        ({"query": "fig"}, "We keep no figs."),
    ):
        refusal = tab.call("search", **arguments)
        assert refusal.startswith("INPUT_INVALID")
        assert complaint in refusal
    assert searches(site) == []


def test_every_kind_of_field_is_set_and_nothing_is_left_over_for_the_next_call(visit):
    site, tab = visit(
        stall("""<form action="/search" role="search"><input name="q" aria-label="Search">
        <select name="sort" aria-label="Sort" onchange="form.submit()"><option>name<option>price</select>
        <select name="from" aria-label="Region" multiple><option>north<option>south</select>
        <fieldset><legend>Colour</legend><label><input type="checkbox" name="c" value="1" checked>Red</label>
        <label><input type="checkbox" name="c" value="2">Green</label></fieldset>
        <fieldset><legend>Type</legend><label><input type="radio" name="t" value="a">Fresh</label>
        <label><input type="radio" name="t" value="b">Dried</label></fieldset><button>Search</button></form>""")
    )
    tab.approve("search")

    tab.call("search", query="a", sort="price", region=["south", "north"], colour=["Green"], type="Dried")
    tab.call("search", query="b")

    assert searches(site) == ["/search?q=a&sort=price&from=north&from=south&c=2&t=b", "/search?q=b&sort=name&c=1"]


def test_a_changed_control_is_refused_with_what_changed(visit):
    site, tab = visit(stall(SEARCH))
    tab.approve("search")

    for old, new, said in (
        (">Search<", ">Delete all<", 'it was labelled "Search" and is now labelled "Delete all"'),
        ("<button", "<input name='pin'><button", "had the fields [q] and now has [pin, q]"),
        ("/search", "/other", f"now goes to GET {site.url}other"),
        ("<button", "<input type='hidden' name='_method' value='delete'><button", "is now destructive"),
        ('name="q"', 'name="q" style="-webkit-text-security: disc"', "password"),
    ):
        tab.page.evaluate("(html) => (document.querySelector('main').innerHTML = html)", SEARCH.replace(old, new))
        refusal = tab.call("search", query="pear")
        assert refusal.startswith("SITE_CHANGED")
        assert said in refusal
    assert [target for target in site.targets if "pear" in target] == []


def test_tools_follow_their_controls_through_a_narrow_layout_and_client_side_navigation(visit):
    _, tab = visit(stall(SEARCH + "<style>@media (width < 500px) { form { display: none } }</style>"))
    tab.approve("search").page.set_viewport_size({"width": 400, "height": 600})
    tab.wait_for_tools()
    tab.page.set_viewport_size({"width": 800, "height": 600})
    tab.wait_for_tools("search")
    go = "([path, html]) => { history.pushState({}, '', path); document.querySelector('main').innerHTML = html; }"

    tab.page.evaluate(go, ["/about", "<p>About us</p>"])
    tab.wait_for_tools()
    tab.page.evaluate(go, ["/shop", SEARCH])
    tab.wait_for_tools("search")

    assert "pear" in tab.call("search", query="pear")["content"]


def test_results_that_scripts_draw_are_read_in_a_frame_or_else_gone_to(visit):
    site, tab = visit(stall(SEARCH, {"/search": DRAWN}))
    tab.approve("search")

    assert tab.call("search", query="pear")["content"] == "# Results\n- Drawn for pear"
    assert (tab.page.url, tab.page.locator("iframe").count()) == (site.url, 0)

    def echoing(headers):
        return lambda asked: Reply(DRAWN.replace("Results", f"Results: {asked.query.get('q')}"), headers=headers)

    site.app = stall(SEARCH, {"/search": echoing({})})
    assert tab.call("search", query="pear")["content"] == "# Results: pear\n- Drawn for pear"
    site.app = stall(SEARCH, {"/search": echoing({"X-Frame-Options": "DENY"})})
    assert "may be missing" in tab.call("search", query="pear")["note"]

    site.app = stall(SEARCH, {"/search": Reply(DRAWN, headers={"X-Frame-Options": "DENY"})})
    tab.slow_the_network()
    assert tab.call("search", query="fig")["outcome"] == "submitted"
    expect(tab.page.locator("li")).to_have_text("Drawn for fig")


def test_a_fetched_answer_is_decoded_and_bounded_and_a_refusal_is_no_result(visit):
    sign_in = page('<form method="post"><input name="user"><input type="password"><button>Sign in</button></form>')
    answers = {
        "latin": Reply(page("Café").encode("latin-1"), headers={"Content-Type": "text/html; charset=iso-8859-1"}),
        "long": page("<p>長い長い答え</p>" * 5000),
        "broken": Reply("", 500),
        "checked": Reply(page("<h1>Checking your browser</h1><p>Verify that you are human.</p>")),
        "private": redirect("/login"),
        "onward": """<meta http-equiv="Refresh" content="0; URL='/kept'">One moment""",
    }
    others = {"/search": lambda asked: answers[asked.form["q"]], "/login": sign_in, "/kept": page("Kept")}
    _, tab = visit(stall(SEARCH.replace("<form", '<form method="post"'), others))
    tab.approve("search")

    assert tab.call("search", query="latin")["content"] == "Café"
    assert tab.call("search", query="onward")["content"] == "Kept"
    long = tab.call("search", query="long")
    assert len(json.dumps(long, ensure_ascii=False).encode()) < 20_000
    assert "The rest is left out" in long["content"]
    assert tab.call("search", query="broken").startswith("RUNTIME_ERROR")
    assert tab.call("search", query="checked").startswith("BLOCKED")
    assert tab.call("search", query="private").startswith("PERMISSION_DENIED")


def test_a_slow_answer_is_awaited_while_the_page_says_that_it_works(visit):
    _, tab = visit(
        stall("""<input type="search" aria-label="Search" id="box"><p id="answer"></p><script>box.oninput = () => {
          answer.textContent = "Loading…";
          setTimeout(() => (answer.textContent = `Found ${box.value}`), 1000);
        };</script>""")
    )

    assert tab.approve("search").call("search", query="pear")["appeared"] == "Found pear"


def test_a_request_under_way_is_awaited_and_one_that_fails_is_no_success(visit):
    def answer(asked):
        time.sleep(1 if asked.query["q"] == "slow" else 0)
        return Reply("Found it", 200 if asked.query["q"] == "slow" else 500)

    # For a slow word the page first changes, and then rests for longer than a call would wait by its text alone.
    app = """<p id="answer"></p><script>const ownFetch = fetch; document.forms[0].onsubmit = ({ target }) => {
      const [url, request] = [`/api?q=${target.q.value}`, new XMLHttpRequest()];
      if (target.q.value !== "silent") answer.textContent = `Asked for ${target.q.value}`;
      request.onload = () => request.status === 200 && (answer.textContent = request.responseText);
      request.open("GET", url);
      target.q.value === "slow" ? fetch(url).then(() => request.send()) : request.send();
      return false;
    };</script>"""
    _, tab = visit(stall(SEARCH + app, {"/api": answer}))
    tab.approve("search")

    assert tab.call("search", query="slow")["appeared"] == "Found it"
    assert "failed with status 500" in tab.call("search", query="broken")["note"]
    assert tab.call("search", query="silent").startswith("RUNTIME_ERROR")
    assert tab.page.evaluate("fetch === ownFetch")


def test_an_answer_meant_for_another_window_is_read_and_the_form_is_left_as_it_was(browser, visit):
    _, tab = visit(stall(SEARCH))
    tab.approve("search")

    for form in (
        SEARCH.replace("<form", '<form target="_blank"'),
        SEARCH.replace("<form", '<form target="results"'),
        SEARCH.replace("<button", '<button formtarget="_blank"'),
        f'<base target="_blank">{SEARCH}',
    ):
        tab.page.evaluate("(html) => (document.querySelector('main').innerHTML = html)", form)
        assert "pear" in tab.call("search", query="pear")["content"], form
        assert tab.page.inner_html("main") == form
    assert [each for each in browser.context.pages if "/search" in each.url] == []


def test_values_that_the_page_changes_as_they_are_filled_in_are_asked_about_again(visit):
    site, tab = visit(stall(NOTE + "<script>note.oninput = () => (note.folder.value = 'public');</script>"))
    tab.approve("add_note").start("add_note", text="Buy figs")

    tab.reply("Send")
    assert tab.prompt().locator(".values dd").all_inner_texts() == ["Buy figs", "public"]
    assert posts(site) == []
    tab.reply("Send")

    expect(tab.page.locator("main")).to_have_text("Noted: Buy figs")
    assert posts(site) == [{"text": "Buy figs", "folder": "public"}]
