"""The scanner in a real browser, for the tests beside this file."""

from contextlib import contextmanager

import msgspec
from playwright.sync_api import sync_playwright

from webmorph.events.browser import Widget
from webmorph.runtime.browser.finding import find_browser, is_sandboxed
from webmorph.runtime.browser.scripts import page_script

_FLAGS = ("--disable-background-networking", "--disable-component-update", "--disable-sync", "--enable-features=WebMCP")


class Scanner:
    def __init__(self, page):
        self.page = page

    def show(self, html):
        self.page.set_content(f"<!doctype html>{html}")

    def scan(self, html=None):
        if html is not None:
            self.show(html)
        found = self.page.evaluate(f"() => {page_script()}.scan()")
        # Through JSON, as on the way to the log: the encoder refuses lone surrogates.
        return msgspec.json.decode(msgspec.json.encode(found), type=list[Widget])

    def only(self, html=None):
        [widget] = self.scan(html)
        return widget

    def locate(self, target):
        """The `data-is` of the element that is found, or else the refusal."""
        return self.page.evaluate(
            f"""target => {{
                const found = {page_script()}.locate(target);
                return found.element ? found.element.dataset.is : found;
            }}""",
            msgspec.json.decode(msgspec.json.encode(target)),
        )


@contextmanager
def scanning():
    """To be held for one module at most: Playwright's loop must be gone before another test starts trio's."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_browser(), chromium_sandbox=is_sandboxed(), args=_FLAGS
        )
        try:
            yield Scanner(browser.new_page())
        finally:
            browser.close()
