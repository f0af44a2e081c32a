"""Every view, with a site in it whose text is markup."""

from contextlib import ExitStack
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from tests.studio.driving import press, serious_violations, visit
from tests.studio.pitfall import bait, pitfall
from tests.support.server import Site, serving


class Shop(NamedTuple):
    id: str
    site: Site
    beacon: Site


@pytest.fixture(scope="module")
def shop(studio):
    with ExitStack() as stack:
        beacon = stack.enter_context(serving(lambda _: None))
        site = stack.enter_context(serving(pitfall(beacon.origin)))
        studio.study(site.url)
        site.app = pitfall(beacon.origin, price_class="cost")
        yield Shop(studio.study(site.url), site, beacon)


def tour(page, studio, shop):
    """Stops at each view once it has been drawn, and gives its name."""
    fetched = studio.get(f"/{shop.id}/lines", type="page.fetched")["lines"][0]["position"]
    stops = {
        ("",): {"": ".site"},
        (shop.id, "tools", "search_wares"): {
            "Checks": "td .badge",
            "Program": ".sentence",
            "Schemas": "td",
            "History": ".tree",
            "Try": "iframe",
        },
        (shop.id, "tools", "get_ware"): {"": ".result .text"},
        (shop.id, "tools", "-gaps"): {"": ".gap"},
        (shop.id, "runs"): {"": ".differences"},
        (shop.id, "site"): {"": ".graph"},
        (shop.id, "log", fetched): {"As it stood": ".inspector .actors", "Event": "iframe"},
    }
    for place, tabs in stops.items():
        visit(page, *place)
        for tab, sign in tabs.items():
            if tab:
                press(page, tab, "tab")
            expect(page.locator(sign).first).to_be_visible()
            yield (*place[1:], tab)


def test_a_sites_markup_is_shown_as_text_and_runs_and_loads_nothing(studio, page, shop):
    requests, dialogs = [], []
    page.context.on("request", lambda request: requests.append(request.url))
    page.on("dialog", lambda dialog: dialogs.append(dialog.message) or dialog.dismiss())
    asked, called, markup = len(shop.site.asked), len(shop.beacon.asked), bait(shop.beacon.origin)

    for stop in tour(page, studio, shop):
        assert page.locator("main :is(script, img, [onerror], a:not([href^='#/']))").count() == 0, stop
        if stop[-1] in ("Try", "Event"):
            copy = page.frame_locator("iframe").locator("body")
            expect(copy).to_contain_text(markup)
            copy.get_by_text("Home").click()
            copy.get_by_text("Welcome").click()
            assert copy.locator("[src], [href], [style], [onclick], script, svg, form").count() == 0
            assert page.locator("iframe").get_attribute("sandbox") == ""

    expect(page.locator(".site-name")).to_contain_text(markup)
    assert [url for url in requests if not url.startswith(f"{studio.origin}/")] == []
    assert (dialogs, shop.site.asked[asked:], shop.beacon.asked[called:]) == ([], [], [])


def test_the_page_cannot_turn_a_string_into_markup(browser, studio):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(studio.origin)
        refusal = page.evaluate("() => { try { document.body.innerHTML = '<b>' } catch (e) { return e.message } }")

    assert "TrustedHTML" in refusal


@pytest.mark.parametrize(("scheme", "width"), [("light", 1366), ("dark", 390)])
def test_no_view_has_a_serious_violation_or_is_wider_than_the_window(studio, page, shop, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 768})

    for stop in tour(page, studio, shop):
        assert serious_violations(page) == [], stop
        assert page.evaluate("document.documentElement.scrollWidth") <= width, stop


def test_the_keyboard_leads_through_tools_tabs_rows_and_sections(page, shop):
    visit(page, shop.id, "tools", "search_wares")
    expect(page.locator("iframe")).to_be_visible()
    page.keyboard.press("j")
    expect(page.get_by_role("heading", level=1)).to_contain_text("list_wares")

    rows = page.get_by_role("group", name="Items")
    expect(page.frame_locator("iframe").locator(":target")).to_contain_text("kettle")
    for _ in range(2):
        rows.press("ArrowDown")
    expect(page.frame_locator("iframe").locator(":target")).to_contain_text("whisk")
    expect(rows).to_be_focused()

    page.get_by_role("tab", name="Try").press("ArrowRight")
    expect(page.get_by_role("tabpanel", name="Checks")).to_be_visible()
    page.keyboard.press("4")
    expect(page.get_by_role("listbox")).to_be_visible()
    page.keyboard.press("/")
    expect(page.get_by_label("Find")).to_be_focused()


def test_an_item_is_passed_to_the_tool_that_reads_it_and_a_field_is_shown_on_its_page(page, shop):
    visit(page, shop.id, "tools", "list_wares")
    page.get_by_role("row", name="teapot").click()
    press(page, "Pass to get_ware")

    expect(page.get_by_text("live, in")).to_be_visible()
    target = page.frame_locator("iframe").locator(":target")
    expect(page.locator(".result .text")).to_contain_text("This teapot lasts 5 decades.")
    for field in ("content", "title"):
        press(page, field)
        expect(target).to_have_attribute("data-fields", field)


def test_two_runs_are_compared_tool_by_tool(page, shop):
    visit(page, shop.id, "runs")
    page.locator(".differences summary", has_text="search_wares").click()

    expect(page.get_by_role("group", name="Changes to search_wares")).to_contain_text("p.cost")
    assert serious_violations(page) == []


def test_a_click_is_not_lost_when_the_site_changes_in_the_middle_of_it(studio, page, shop):
    visit(page, shop.id, "runs")
    page.get_by_role("link", name="Log", exact=True).hover()
    page.mouse.down()
    studio.post(f"/{shop.id}/edit", tool="get_ware", description="")
    page.wait_for_event("requestfinished", lambda request: request.url.endswith(f"/sites/{shop.id}?"))
    page.evaluate("new Promise(requestAnimationFrame)")
    page.mouse.up()

    expect(page.get_by_role("listbox")).to_contain_text("get_ware has another description")


def test_no_arrow_of_the_graph_passes_behind_a_tool(page):
    needs = {"search": ["query"], "list": [], "get": ["url"], "reviews": ["id"], "both": ["url"]}
    nodes = [{"name": name, "entity": None, "effect": "read", "required": own} for name, own in needs.items()]
    hand_offs = ["search list kind", "list search kind", "search get url", "list get url", "get reviews id"]
    hand_offs += ["search reviews id", "reviews search kind", "get both url", "both get url"]
    edges = [dict(zip(("giver", "taker", "input"), each.split(), strict=True), basis="proven") for each in hand_offs]

    crossings = page.evaluate(
        """async (graph) => {
            const {graphOf} = await import("/model/graph.js");
            document.body.replaceChildren(...graphOf({link: () => "#/"}, graph));
            const boxes = [...document.querySelectorAll(".node rect")];
            return [...document.querySelectorAll(".edge path")].map((path) => {
                const length = path.getTotalLength() - 2;
                const points = Array.from({length}, (_, at) => path.getPointAtLength(at + 2));
                return boxes.filter((box) => points.some((point) => box.isPointInFill(point))).length;
            });
        }""",
        {"entities": [], "nodes": nodes, "edges": edges},
    )

    assert crossings == [0] * len(edges)


def test_an_action_is_approved_only_after_its_program_was_shown_and_is_never_sent(studio, page, shop):
    visit(page, shop.id, "tools", "post_review")
    press(page, "Make its tool")
    press(page, "Approve")
    expect(page.get_by_role("dialog")).to_contain_text("send it with Post review")
    assert serious_violations(page) == []
    press(page, "Approve this version")
    expect(page.get_by_role("heading", level=1)).to_have_text("post_reviewapprovedwrite")

    example = {"url": f"{shop.site.origin}/wares/1"}
    tried = studio.post(f"/{shop.id}/call", name="post_review", arguments=example)
    assert tried["failure"]["code"] == "PERMISSION_DENIED"
    assert {asked.method for asked in shop.site.asked} == {"GET"}
