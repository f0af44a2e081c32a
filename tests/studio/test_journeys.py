"""What a person does in the studio, in a real browser."""

import threading
from contextlib import contextmanager

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from playwright.sync_api import expect

from tests.studio.driving import press, running, serious_violations, visit
from tests.support.command import EXECUTABLE
from tests.system.served import answer, names
from tests.upkeep.nursery import Nursery
from webmorph.runtime.log.store import Store
from webmorph.runtime.operator.operations import registry_of


@contextmanager
def mcp_server(studio, site):
    """Gives a way to ask a real client of a real `webmorph serve`."""
    server = StdioServerParameters(command=EXECUTABLE, args=["serve", site], env=studio.command.env)
    with start_blocking_portal("trio") as portal, portal.wrap_async_context_manager(Client(server)) as client:
        yield lambda ask, *words, **given: portal.call(lambda: ask(client, *words, **given))


def heading(page):
    return page.get_by_role("heading", level=1)


def marked(page, field):
    return page.frame_locator("iframe").locator(f".record [data-fields*={field}]")


def test_from_a_url_through_review_try_and_publish_to_a_running_mcp_server(studio, page, serve):
    nursery, gate = Nursery(), threading.Event()
    site = serve(lambda asked: (asked.path.startswith("/plants/") and not gate.wait(60)) or nursery(asked))
    page.get_by_label("The site's address").fill(site.url)
    page.get_by_label("on this machine").check()
    page.get_by_text("More options").click()
    page.get_by_label("Seconds between requests").fill("0")
    press(page, "Start a run")

    expect(page.locator(".actor.working", has_text="Crawler")).to_contain_text("/plants/")
    assert serious_violations(page) == []
    press(page, "Stop")
    expect(heading(page)).to_contain_text("interrupted")
    gate.set()
    press(page, "Resume")
    with mcp_server(studio, site.url) as mcp:
        press(page, "Review the tools", "link")
        expect(heading(page)).to_have_text("search_plantsvalidated")
        assert mcp(names) == set()

        page.get_by_label("query").fill("holly")
        page.get_by_label("family").select_option("Shrubs")
        page.get_by_label("query").press("Enter")
        expect(page.get_by_text("live, in")).to_be_visible()
        hits = [each["title"] for each in nursery.plants if "holly" in each["title"]]

        expect(page.locator(".result td:first-child")).to_have_text(hits)
        expect(marked(page, "title")).to_have_text(hits)

        press(page, "Publish")
        expect(heading(page)).to_contain_text("published")
        assert mcp(names) == {"search_plants"}

        press(page, "Edit")
        page.get_by_label("Name", exact=True).fill("find plants")
        press(page, "Save")
        expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("A name is a letter")
        page.get_by_label("Name", exact=True).fill("find_plants")
        page.get_by_label("Description").fill("Finds plants.")
        press(page, "Save")
        expect(page.locator(".description")).to_have_text("Finds plants.")
        assert len(mcp(answer, "find_plants", query="holly")["items"]) == 5

        press(page, "Unpublish")
        expect(heading(page)).to_have_text("find_plantsunpublished")
        assert mcp(names) == set()


def test_a_redesign_is_found_repaired_compared_and_served(studio, page, serve):
    site = serve(Nursery())
    name = studio.study(site.url)
    asked = len(site.asked)
    visit(page, name, "tools", "search_plants")
    expect(marked(page, "grower").first).to_be_visible()
    assert len(site.asked) == asked, "looking at a tool sends the site nothing"
    press(page, "Publish")

    site.app = Nursery(is_redesigned=True)
    press(page, "Revalidate")
    expect(heading(page)).to_contain_text("degraded")
    expect(page.frame_locator("iframe").locator("li").first).to_be_visible()
    expect(marked(page, "title")).to_have_count(0)
    press(page, "Repair")

    difference = page.get_by_role("group", name="side by side")
    expect(difference.locator("del", has_text="Read an item").first).to_contain_text("table.plants")
    expect(difference.locator("ins", has_text="Read an item").first).to_contain_text("ul.tiles")
    expect(page.get_by_role("link", name="search_plants")).to_contain_text("new program")
    assert serious_violations(page) == []
    assert studio.post(f"/{name}/call", name="search_plants", arguments={"query": "holly"})["failure"]

    press(page, "Publish the repair")
    expect(heading(page)).to_contain_text("published")
    page.get_by_label("query").fill("Silver holly")
    press(page, "Try it")
    expect(marked(page, "grower")).to_have_text(["Cedar Row"])

    press(page, "Roll back")
    expect(page.get_by_text("was rolled back")).to_be_visible()


def test_a_version_that_came_after_the_one_shown_is_not_published(studio, serve):
    site = serve(Nursery())
    name = studio.study(site.url)
    shown = studio.get(f"/{name}/tool", name="search_plants")["version"]
    site.app = Nursery(is_redesigned=True)
    studio.study(site.url)

    answer = studio.ask("POST", f"/{name}/publish", json={"version": shown})

    assert "has changed since it was shown" in answer.json()["error"]
    assert studio.get(f"/{name}/tool", name="search_plants")["status"] == "validated"


def test_a_store_in_postgresql_is_run_reviewed_and_published_likewise(browser, database, webmorph, serve):
    webmorph.env["WEBMORPH_STORE"] = database
    with running(webmorph) as studio, browser.new_context() as context:
        name, page = studio.study(serve(Nursery()).url), context.new_page()
        page.goto(studio.link())
        page.locator(".site").click()
        expect(marked(page, "grower").first).to_be_visible()
        press(page, "Publish those that passed")
        expect(heading(page)).to_have_text("search_plantspublished")
        visit(page, name, "log")
        expect(page.get_by_role("listbox").get_by_role("option", selected=True)).to_contain_text("tool.published")

    with Store(webmorph.store, database).open(name) as log:
        assert registry_of(log).find("search_plants").published
    assert Store(webmorph.store).sites() == []
