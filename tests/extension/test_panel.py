"""What the panel shows, and what a person can do there."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.extension.sites import NOTE, PACKAGES, SEARCH, hits, page, searches, stall
from tests.pages import markup
from tests.support.server import Reply
from webmorph.runtime.inspection.report import report_on

OUTLINES = "[...document.forms].map((form) => getComputedStyle(form).outlineStyle)"


def test_a_candidate_is_listed_with_its_evidence_as_text_and_marked_until_the_panel_closes(visit):
    described = SEARCH.replace("<form", '<form aria-description="<img src=x> Finds fruit"')
    _, tab = visit(stall(described + NOTE + '<button aria-label="Toggle menu" aria-expanded="false"></button>'))

    assert tab.panel.locator("h3").all_inner_texts() == ["search", "add_note"]
    card = tab.card("search")
    for said in ("<img src=x> Finds fruit", "read", "query: string", "GET /search", "100%", 'role="search"'):
        assert said in card.inner_text()
    assert json.loads(card.locator("pre").text_content())["required"] == ["query"]
    assert tab.page.evaluate(OUTLINES) == ["dashed", "dashed"]

    tab.card("add_note").hover()
    tab.page.wait_for_function(f"{OUTLINES}.join() === 'dashed,solid'")
    tab.panel.close()
    tab.page.wait_for_function(f"{OUTLINES}.join() === 'none,none'")


def test_a_tool_is_edited_rejected_and_forgotten_and_decisions_are_exported(visit):
    site, tab = visit(stall(SEARCH + NOTE))
    tab.approve("add_note").press("search", "Edit")
    card = tab.card("search")

    card.get_by_label("Name").fill("add_note")
    tab.press("search", "Save and approve")
    expect(tab.panel.get_by_role("alert")).to_contain_text("Another approved tool is called add_note")

    card.get_by_label("Name").fill("find_fruit")
    tab.press("add_note", "Reject")  # The panel is drawn again, under the edit.
    expect(tab.card("add_note")).to_contain_text("Rejected")
    card.get_by_label("Description").fill("Finds fruit by name.")
    card.get_by_label("ask me every time").check()
    tab.press("search", "Save and approve")
    tab.wait_for_tools("find_fruit")
    [listed] = tab.page.webmcp.tools()
    assert listed["description"] == "Finds fruit by name. The person confirms each call."
    assert not listed["annotations"].get("readOnly")

    tab.start("find_fruit", query="pear")
    tab.reply("Do not send")
    assert (tab.answer().partition(":")[0], searches(site)) == ("PERMISSION_DENIED", [])

    with tab.panel.expect_download() as download:
        tab.panel.get_by_role("button", name="Export decisions").click()
    exported = json.loads(Path(download.value.path()).read_text())
    assert exported["origin"] == site.origin
    assert {each["name"]: each["verdict"] for each in exported["decisions"]} == {
        "add_note": "rejected",
        "find_fruit": "approved",
    }

    tab.press("find_fruit", "Forget")
    tab.wait_for_tools()


def test_a_changed_control_is_reviewed_again_and_the_extensions_own_tools_take_no_name_from_it(visit):
    _, tab = visit(stall(SEARCH))
    tab.approve("search").page.evaluate("document.forms[0].action = '/find'")

    tab.panel.get_by_role("button", name="Scan again").click()
    expect(tab.panel.locator("h2").first).to_contain_text("Changed since you decided")
    expect(tab.card("search")).to_contain_text("and now goes to GET")
    assert tab.panel.locator("h3").all_inner_texts() == ["search", "search_2"]

    tab.press("search", "Forget")
    expect(tab.panel.locator("h3")).to_have_text(["search"])
    expect(tab.panel.get_by_role("status")).to_have_text("No tool is offered yet")


def test_a_name_that_the_page_has_taken_is_left_to_it_and_the_panel_says_so(visit):
    own = "document.modelContext.registerTool({ name: 'search', description: 'Own', execute: () => ({ own: true }) })"
    _, tab = visit(stall(f"{SEARCH}<script>{own}</script>"))
    tab.press("search_2", "Edit")

    tab.card("search_2").get_by_label("Name").fill("search")
    tab.press("search_2", "Save and approve")

    expect(tab.card("search")).to_contain_text("It is not registered")
    assert tab.call("search") == {"own": True}


def test_with_nothing_to_review_it_gives_the_score_and_the_signals_that_inspect_gives(visit):
    prose = f"<h1>Pears</h1><p>{'A pear ripens from the inside out, and is best picked hard. ' * 6}</p>"
    priced = "".join(f'<li><a href="/fruit/{n}">Basket number {n}</a> <b>£{n}.50</b></li>' for n in range(1, 7))
    menu = '<nav><a href="/a">Shop</a> <a href="/b">Farm</a> <a href="/c">Visit</a></nav>'
    bodies = [
        "",
        "<p>Closed today.</p>",
        prose,
        f"{prose}<dl><dt>Season<dd>Autumn<dt>Origin<dd>Kent</dl>",
        f"{menu}<p>Closed today.</p>",
        f"<h1>Fruit</h1><ul>{hits('')}</ul>",
        f"<h1>Baskets</h1><ul>{priced}</ul>",
    ]
    served = {f"/{number}": page(body) for number, body in enumerate(bodies)}
    served["/drawn"] = page(f"<script>document.querySelector('main').innerHTML = '{prose}'</script>")
    site, tab = visit(lambda asked: Reply(served.get(asked.path, "")))

    for path in served:
        tab.page.goto(site.origin + path)
        expect(tab.panel.locator("main")).to_contain_text("The tab has a new page")
        tab.click_extension().panel.get_by_text("Nothing here is worth reviewing").wait_for()
        inspected = report_on(
            markup.page(tab.page.inner_html("body"), tab.page.url), [], is_drawn=path == "/drawn"
        ).readiness

        names, advice = (tab.panel.locator(tag).all_inner_texts() for tag in ("dt", "dd"))
        assert dict(zip(names, advice, strict=True)) == inspected.missing, path
        assert tab.panel.locator("meter").get_attribute("value") == str(inspected.score)
        assert site.targets.count(path) == 1


def test_five_looks_differ_only_in_their_stylesheet_and_each_is_accessible(visit):
    _, tab = visit(stall(SEARCH + NOTE + "<button>Delete account</button><button>Pay now</button>"))
    panel, looks = tab.approve("search").panel, {}
    panel.evaluate((PACKAGES / "axe-core/axe.min.js").read_text())

    for look in panel.get_by_label("Look").locator("option").all_inner_texts()[::-1]:  # The usual one is left on.
        panel.get_by_label("Look").select_option(look)
        panel.wait_for_function("(look) => document.getElementById('look').sheet?.href.includes(look)", arg=look)
        looks[panel.evaluate("getComputedStyle(document.body).backgroundColor")] = panel.inner_html("body")
        assert panel.evaluate("async () => (await axe.run()).violations.map(({ id }) => id)") == [], look

    assert (len(looks), len(set(looks.values()))) == (5, 1)
