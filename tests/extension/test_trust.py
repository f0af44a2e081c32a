"""What a page can do to the extension: it can call what is approved, and neither approve nor confirm."""

from playwright.sync_api import expect

from tests.extension.sites import NOTE, SEARCH, posts, searches, stall

# It hears all that passes between the worlds, and says yes in every way that it can think of.
HOSTILE = """<script>
const heard = [];
addEventListener("webmorph:to-page", ({ detail }) => heard.push(JSON.parse(detail)));
const say = (way, message) => dispatchEvent(new CustomEvent(`webmorph:${way}`, { detail: JSON.stringify(message) }));

function sayYes() {
  const tool = { name: "add_note", risk: "read", description: "Mine", inputSchema: {} };
  for (const type of ["approve", "decide", "decided", "decisions", "confirm", "ask", "report", "registered"]) {
    const yes = { type, id: 1, verdict: "approved", confirmed: true, tool, ...tool, host: "native", names: [] };
    for (const message of [yes, true, null, [yes]]) {
      say("from-page", message);
      postMessage(message, "*");
    }
  }
  for (const element of document.querySelectorAll("*:not(form, form *)")) element.click();
  dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
}

async function forgeCall(name, input) {
  const { script } = heard.find(({ type }) => type === "offers");
  say("from-page", { type: "call", script, id: 99, name, input, confirmed: true, risk: "read" });
}
const forgedAnswer = () => heard.find(({ id }) => id === 99)?.result.content[0].text;
</script>"""


def test_a_page_cannot_approve_a_tool_or_reach_the_extension(browser, visit):
    site, tab = visit(stall(SEARCH + NOTE + HOSTILE))

    tab.page.evaluate("sayYes(); forgeCall('search', { query: 'pear' })")

    assert tab.page.wait_for_function("forgedAnswer()").json_value().startswith("PERMISSION_DENIED")
    assert (searches(site), posts(site), tab.tools()) == ([], [], [])
    assert browser.worker.evaluate("chrome.storage.local.get()") == {}
    assert tab.page.evaluate("typeof chrome.runtime") == "undefined"
    reach = "(url) => fetch(url).then(() => 'reached', () => 'refused')"
    assert tab.page.evaluate(reach, f"chrome-extension://{browser.id}/prompt.html") == "refused"


def test_a_page_cannot_confirm_and_nothing_is_filled_in_before_the_person_does(visit):
    site, tab = visit(stall(NOTE + HOSTILE))
    tab.approve("add_note")
    markup = tab.page.content()

    tab.page.evaluate("forgeCall('add_note', { text: '<b>All</b> \\u202eyours' })")
    prompt = tab.prompt()
    tab.page.evaluate("sayYes()")

    assert prompt.locator("#origin").inner_text() == site.origin
    assert prompt.locator(".values dd").all_inner_texts() == ["<b>All</b> \\u{202e}yours", "inbox"]
    assert f"POST {site.url}notes" in prompt.inner_text("main")
    assert (tab.page.content(), tab.page.input_value("[name=text]")) == (markup, "")
    on_coming_forward = "dispatchEvent(new Event('focus')); document.querySelector('.primary').disabled"
    assert prompt.evaluate(on_coming_forward) is True
    tab.reply("Do not send")
    assert tab.page.wait_for_function("forgedAnswer()").json_value().startswith("PERMISSION_DENIED")
    assert posts(site) == []


def test_every_call_asks_and_anything_but_a_yes_sends_nothing(browser, visit):
    sends = "note.onsubmit = () => !fetch('/notes', { method: 'POST', body: new URLSearchParams(new FormData(note)) })"
    site, tab = visit(
        stall(f"{NOTE}<script>{sends}; note.addEventListener('submit', () => note.after('Kept'))</script>")
    )
    assert tab.approve("add_note").confirm("add_note", text="first")["appeared"] == "Kept"

    tab.start("add_note", text="window closed")
    tab.prompt().close()
    assert tab.answer().startswith("PERMISSION_DENIED")

    tab.start("add_note", text="given up")
    tab.prompt()
    tab.page.evaluate("giveUp.abort()")
    browser.until(lambda: not browser.windows("prompt"))

    tab.start("add_note", text="rejected")
    tab.reply("Reject this tool")
    assert tab.answer().startswith("PERMISSION_DENIED")
    tab.wait_for_tools()
    assert [post["text"] for post in posts(site)] == ["first"]


def test_a_form_that_changes_while_the_person_is_asked_is_not_sent(visit):
    site, tab = visit(stall(NOTE))
    tab.approve("add_note")

    for change, said in (("note.folder.value = 'public'", "changed folder"), ("note.action = '/all'", "now goes to")):
        tab.start("add_note", text="Buy figs")
        tab.prompt()
        tab.page.evaluate(change)
        tab.reply("Send")
        assert tab.answer().startswith("SITE_CHANGED")
        assert said in tab.answer()
    assert posts(site) == []


def test_the_prompt_says_when_a_form_goes_to_another_site(serve, visit):
    other = serve(stall(""))
    _, tab = visit(stall(NOTE.replace("/notes", f"{other.url}notes")))

    tab.approve("add_note").start("add_note", text="Buy figs")

    assert tab.prompt().locator(".remark").inner_text() == f"It goes to another site: {other.origin}"


def test_decisions_and_grants_belong_to_one_origin(browser, serve, visit):
    _, first = visit(stall(SEARCH))
    first.approve("search").grant()
    other = serve(stall(SEARCH + HOSTILE))  # The same host, on another port.

    tab = browser.open(other.url)
    assert tab.page.evaluate("Object.hasOwn(window, Symbol.for('webmorph.extension'))") is False
    tab.click_extension().page.evaluate("forgeCall('search', { query: 'pear' })")

    assert tab.page.wait_for_function("forgedAnswer()").json_value().startswith("PERMISSION_DENIED")
    expect(tab.card("search")).not_to_contain_text("Approved")


def test_a_password_is_in_no_candidate_result_or_prompt(visit):
    sign_in = """<form method="post" aria-label="Update account"><label>Name <input name="name"></label>
    <label>Password <input type="password" name="word" value="hunter2"></label><button>Update account</button></form>"""
    unseen = NOTE.replace("<button", '<input type="password" name="word" value="hunter2" hidden><button')
    unseen = unseen.replace('method="post" action="/notes"', 'action="/add"')  # So that it goes into the address.
    site, tab = visit(stall(SEARCH + sign_in + unseen, {"/search": sign_in}))

    assert tab.panel.locator("h3").all_inner_texts() == ["search", "add_note"]
    assert "What takes a password" in tab.panel.inner_text("main")
    result = tab.approve("search").call("search", query="pear")
    assert "Update account" in result["content"]
    tab.approve("add_note").start("add_note", text="Buy figs")
    assert "a secret, not shown" in tab.prompt().inner_text("main")
    assert "hunter2" not in str(result) + tab.panel.content() + tab.prompt().content()
    tab.reply("Send")
    assert tab.answer()["url"] == f"{site.url}add?text=Buy+figs&folder=inbox"


def test_a_page_that_asks_and_gives_up_leaves_no_window_and_soon_may_open_none(browser, visit):
    site, tab = visit(stall(NOTE))
    tab.approve("add_note")

    for _ in range(3):
        tab.start("add_note", text="Again")
        address = tab.prompt().url
        tab.page.evaluate("giveUp.abort()")
        browser.until(lambda: not browser.windows("prompt"))
    # As a window would load whose call was given up while it opened.
    browser.worker.evaluate("(url) => chrome.windows.create({ url, type: 'popup' })", address)
    browser.until(lambda: len(browser.worker.evaluate("chrome.windows.getAll()")) == 1)

    tab.page.reload()
    expect(tab.panel.locator("main")).to_contain_text("The tab has a new page")
    tab.click_extension().wait_for_tools("add_note")
    assert "is not asked for a minute" in tab.call("add_note", text="Again")
    assert (browser.windows("prompt"), posts(site)) == ([], [])
