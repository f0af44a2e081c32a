"""One studio serves all these tests. Each has sites of its own in its store."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.studio.driving import running
from tests.support.command import Command
from tests.support.person import PATIENCE
from webmorph.runtime.browser.finding import find_browser

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="session")
def studio(tmp_path_factory):
    with running(Command(tmp_path_factory.mktemp("studio"))) as found:
        yield found


@pytest.fixture(scope="module")
def browser():
    """No longer than a module, because meanwhile Playwright holds this thread's event loop."""
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=find_browser())


@pytest.fixture
def page(browser, studio):
    """It has come in by a printed link. An error in its scripts or a breach of its policy fails the test."""
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page, errors = context.new_page(), []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
        page.goto(studio.link())
        expect(page.get_by_role("heading", name="Study a site")).to_be_visible()
        yield page
    assert errors == []
