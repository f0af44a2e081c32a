"""The log's view, with 100,000 events. tests/bench/studio.py times it."""

import pytest
from playwright.sync_api import expect

from tests.studio.driving import press, serious_violations, visit
from tests.studio.long_log import EVENTS, SITE, write_long_log
from webmorph.events.lifecycle import RunStarted
from webmorph.events.settings import Settings
from webmorph.runtime.log import Batch
from webmorph.runtime.log.store import Store


@pytest.fixture(scope="module")
def long_log(studio):
    write_long_log(Store(studio.command.store))


@pytest.mark.usefixtures("long_log")
def test_the_page_and_every_answer_stay_small_wherever_one_goes_in_a_long_log(page):
    answers = []
    page.on("response", lambda response: answers.append(int(response.headers["content-length"])))
    events, chosen = page.get_by_role("listbox"), page.get_by_role("listbox").get_by_role("option", selected=True)
    visit(page, SITE, "log")
    expect(chosen).to_contain_text(f"{EVENTS + 6}")
    expect(page.get_by_text("96,006 events")).to_be_visible()

    press(page, "As it stood", "tab")
    page.get_by_role("slider").fill("60004")
    expect(chosen).to_contain_text("page.fetched200 /1200/0")
    expect(page.locator(".figures dd").first).to_have_text(f"{1200 * 24 + 1:,}")
    expect(page.locator(".actor.working")).to_contain_text("fetch 1200")

    press(page, "Event", "tab")
    page.get_by_role("button", name="#60000").click()
    expect(chosen).to_contain_text("200 /1199/23")
    events.press("Home")
    expect(chosen).to_contain_text("run.started")
    events.evaluate("box => { box.scrollTop = (box.scrollHeight - box.clientHeight) / 4 }")
    expect(events).to_contain_text("200 /500/0")
    assert page.locator("*").count() < 600

    page.get_by_label("Find").fill("/1234/7")
    page.get_by_label("Type").select_option("page.fetched")
    expect(events.get_by_role("option")).to_have_count(1)
    page.get_by_label("Actor").select_option("prober")
    expect(page.get_by_text("No event matches")).to_be_visible()
    assert max(answers) < 40_000

    press(page, "Dialogue", "tab")
    expect(page.locator(".turn")).to_contain_text("I will look at <b>one</b> page.")
    expect(page.locator(".turn")).to_contain_text("fetch_page")
    assert serious_violations(page) == []


def test_a_site_that_was_forgotten_and_run_again_is_not_shown_as_it_was(studio):
    for url in ("https://twice.example/old", "https://twice.example/new"):
        with Store(studio.command.store).open("twice.example") as log:
            log.append(Batch([RunStarted(settings=Settings(url, 1, 0), webmorph="0")], "supervisor", 1))

        assert studio.get("/twice.example")["url"] == url
        Store(studio.command.store).delete("twice.example")
