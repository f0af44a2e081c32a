"""From the toolbar to a client's call, with the browser's own WebMCP host and with the local one."""

import json

import pytest
from playwright.sync_api import expect

from tests.extension.sites import NOTE, SEARCH, posts, react_stall, searches, stall

# Without a parameter, the browser that the other modules have started is used again.
pytestmark = pytest.mark.parametrize("chromium", [None, "local"], ids=["native", "local"], indirect=True)

STRICT = "default-src 'none'; form-action 'self'; base-uri 'none'; require-trusted-types-for 'script'; trusted-types"


def test_react_notices_what_is_filled_in_and_the_host_says_what_it_is(browser, visit):
    _, tab = visit(react_stall())
    tab.approve("search")

    result = tab.call("search", query="pear", size="Large", ripe=True)

    assert json.loads(result["appeared"]) == {"words": "pear", "size": "2", "ripe": True}
    is_local = browser.host == "local"
    assert tab.page.evaluate("document.modelContext.isLocalHost === true") == is_local
    expect(tab.panel.get_by_role("status")).to_contain_text("a local host" if is_local else "browser's own host")


def test_a_form_in_shadow_dom_is_filled_and_its_answer_is_read_there(visit):
    _, tab = visit(
        stall(f"""<div id="host"><template shadowrootmode="open">{SEARCH}<p></p></template></div><script>
        const [form, answer] = host.shadowRoot.children;
        form.onsubmit = (event) => {{ event.preventDefault(); answer.textContent = `Found ${{form.q.value}}`; }};
        </script>""")
    )

    assert tab.approve("search").call("search", query="pear")["appeared"] == "Found pear"


def test_under_a_strict_policy_a_search_is_read_in_place_and_a_write_answers_before_it_leaves(visit):
    site, tab = visit(stall(SEARCH + NOTE, headers={"Content-Security-Policy": STRICT}))
    tab.approve("search", "add_note")

    found = tab.call("search", query="ap")
    assert found["content"] == f"- [apple]({site.url}fruit/apple)\n- [apricot]({site.url}fruit/apricot)"
    assert (found["outcome"], found["url"], tab.page.url) == ("fetched", f"{site.url}search?q=ap", site.url)

    sent = tab.confirm("add_note", text="Buy figs")
    assert (sent["outcome"], sent["url"]) == ("submitted", f"{site.url}notes")
    expect(tab.page.locator("main")).to_have_text("Noted: Buy figs")
    assert posts(site) == [{"text": "Buy figs", "folder": "inbox"}]


def test_after_a_reload_tools_come_back_only_under_a_grant_and_another_click_doubles_nothing(browser, visit):
    site, tab = visit(stall(SEARCH))
    tab.approve("search")

    tab.page.reload()
    expect(tab.panel.locator("main")).to_contain_text("The tab has a new page")
    assert tab.tools() == []

    tab.click_extension().wait_for_tools("search")
    tab.grant()
    tab.page.reload()
    tab.wait_for_tools("search")
    tab.card("search").wait_for()

    # The scripts are there by the grant, and are now injected again.
    tab.page.evaluate("window.changes = 0; document.modelContext.addEventListener('toolchange', () => changes++)")
    tab.click_extension()
    assert "pear" in tab.call("search", query="pe")["content"]
    assert "apple" in tab.call("search", query="le")["content"]
    assert searches(site) == ["/search?q=pe", "/search?q=le"]
    assert (tab.tools(), tab.page.evaluate("changes")) == (["search"], 0)

    tab.panel.get_by_label("Bring tools back").click()
    browser.until(lambda: not tab.has_lasting_scripts())


def test_either_script_may_start_first(browser, visit):
    _, tab = visit(stall(SEARCH))
    tab.approve("search")
    inject = """async ([file, world]) => {
        const [{ id: tabId }] = await chrome.tabs.query({ active: true });
        await chrome.scripting.executeScript({ target: { tabId }, files: [file], world });
    }"""
    scripts = [["page.js", "MAIN"], ["content.js", "ISOLATED"]]

    for first, second in (scripts, reversed(scripts)):
        tab.page.reload()
        tab.page.evaluate(
            "for (const way of ['to', 'from']) addEventListener(`webmorph:${way}-page`, () => (name = 'spoke'))"
        )
        tab.page.evaluate("name = ''")
        browser.worker.evaluate(inject, first)
        tab.page.wait_for_function("name === 'spoke'")  # To nobody.
        browser.worker.evaluate(inject, second)
        tab.wait_for_tools("search")
