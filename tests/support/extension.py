"""What `webmorph extension` writes, in a real Chromium, with a person at its panel and a WebMCP client."""

import json
import os
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from playwright.sync_api import expect, sync_playwright

from tests.support.inside import Inside
from webmorph.runtime.browser.finding import find_browser, is_sandboxed

PATIENCE = 30  # Seconds. It only ends a test that has already failed.
_NAMES = "async () => (await document.modelContext?.getTools() ?? []).map((tool) => tool.name)"
_START_CALL = """async ([name, input]) => {
    const tool = (await document.modelContext.getTools()).find((each) => each.name === name);
    window.giveUp = new AbortController();
    const answer = document.modelContext.executeTool(tool, input, { signal: giveUp.signal });
    // In the tab's storage, which outlives the navigation that may follow the answer.
    sessionStorage.removeItem("answer");
    answer.then((text) => sessionStorage.setItem("answer", text), () => {});
}"""


class Browser:
    def __init__(self, context, folder, host):
        self.context, self.host = context, host
        self._cdp = context.browser.new_browser_cdp_session()
        with context.expect_event("serviceworker") as started:
            self.id = self._cdp.send("Extensions.loadUnpacked", {"path": str(folder)})["id"]
        self.worker = started.value
        self.until(lambda: self.worker.evaluate("Boolean(globalThis.chrome?.action?.onClicked.hasListeners())"))

    def open(self, url):
        page = self.context.new_page()
        page.goto(url)
        return Tab(self, page)

    def until(self, found):
        """Waits inside Playwright, which takes in the browser's events only while it is called."""
        deadline = time.monotonic() + PATIENCE
        while not (result := found()):
            assert time.monotonic() < deadline
            self.context.pages[0].wait_for_timeout(20)
        return result

    def windows(self, name):
        return [page for page in self.context.pages if page.url.startswith(f"chrome-extension://{self.id}/{name}")]

    def press_toolbar_button(self, page):
        page.bring_to_front()
        tabs = self._cdp.send("Target.getTargets", {"filter": [{"type": "tab"}]})["targetInfos"]
        [tab] = [each for each in tabs if each["url"] == page.url]
        self._cdp.send("Extensions.triggerAction", {"id": self.id, "targetId": tab["targetId"]})

    def allow_in_settings(self, origin):
        """Stands in for "Allow" in the browser's own bubble, which a headless browser cannot show."""
        with self.context.new_page() as settings:
            settings.goto("chrome://extensions")
            settings.evaluate("([id, host]) => chrome.developerPrivate.addHostPermission(id, host)", [self.id, origin])

    def reset(self):
        for page in self.context.pages[:0:-1]:  # The newest first, or a tab would take its windows along meanwhile.
            page.close()
        self.worker.evaluate(
            """async () => {
                await Promise.all([chrome.storage.local.clear(), chrome.storage.session.clear()]);
                await chrome.permissions.remove({ origins: (await chrome.permissions.getAll()).origins });
            }"""
        )


class Tab:
    def __init__(self, browser, page):
        self.browser, self.page, self.panel = browser, page, None

    def click_extension(self):
        """Returns once the panel has been drawn anew."""
        others = self.browser.windows("panel")
        if self.panel:
            self.panel.evaluate("document.getElementById('review').replaceChildren()")
        self.browser.press_toolbar_button(self.page)
        if not self.panel:
            [self.panel] = self.browser.until(lambda: [p for p in self.browser.windows("panel") if p not in others])
        self.panel.locator("#review > *").first.wait_for()
        return self

    def card(self, name):
        return self.panel.get_by_role("article", name=name, exact=True)

    def press(self, name, button):
        self.card(name).get_by_role("button", name=button, exact=True).click()

    def approve(self, *names):
        for name in names:
            self.press(name, "Approve")
            expect(self.card(name)).to_contain_text("Approved")
            self.browser.until(lambda name=name: name in self.tools())
        return self

    def grant(self):
        self.browser.allow_in_settings(f"{self.page.evaluate('location.origin')}/*")
        self.page.bring_to_front()
        self.panel.get_by_label("Bring tools back").click()
        self.browser.until(self.has_lasting_scripts)

    def has_lasting_scripts(self):
        return bool(self.browser.worker.evaluate("chrome.scripting.getRegisteredContentScripts()"))

    def tools(self):
        return self.page.evaluate(_NAMES)

    def wait_for_tools(self, *names):
        self.browser.until(lambda: self.tools() == sorted(names))

    def slow_the_network(self):
        """The native host takes a moment to hand an answer into the page. On loopback, the next could come first."""
        session = self.browser.context.new_cdp_session(self.page)
        session.send("Network.enable")
        conditions = {"offline": False, "latency": 400, "downloadThroughput": -1, "uploadThroughput": -1}
        session.send("Network.emulateNetworkConditions", conditions)

    def start(self, name, /, **arguments):
        self.page.evaluate(_START_CALL, [name, arguments])

    def answer(self):
        """The result, or the text of the error."""
        result = json.loads(
            self.page.wait_for_function("() => sessionStorage.getItem('answer')", polling=20).json_value()
        )
        if result.get("outcome") == "submitted":  # Closing a page that is being left can hang.
            self.page.wait_for_function("() => !window.giveUp", polling=20)
        return result["content"][0]["text"] if result.get("isError") else result

    def call(self, name, /, **arguments):
        self.start(name, **arguments)
        return self.answer()

    def prompt(self):
        [window] = self.browser.until(lambda: self.browser.windows("prompt"))
        window.get_by_role("button", name="Do not send").wait_for()
        return window

    def reply(self, button):
        window = self.prompt()
        self.slow_the_network()
        with window.expect_event("close"):
            window.get_by_role("button", name=button, exact=True).click(no_wait_after=True)

    def confirm(self, name, /, **arguments):
        self.start(name, **arguments)
        self.reply("Send")
        return self.answer()


@contextmanager
def browsing(host="native", headless=True):
    """To be held for one module at most: Playwright's loop must be gone before another test starts trio's."""
    flags = [
        "--enable-unsafe-extension-debugging",  # For the protocol's `Extensions` commands.
        "--window-size=1400,900",  # Beside the panel, a smaller page folds its menus and its search away.
        f"--{'enable' if host == 'native' else 'disable'}-features=WebMCP",
    ]
    expect.set_options(timeout=PATIENCE * 1000)
    sees_side_panels = patch.dict(os.environ, PW_CHROMIUM_ATTACH_TO_OTHER="1")
    with tempfile.TemporaryDirectory() as scratch, sees_side_panels, sync_playwright() as playwright:
        folder = Path(scratch, "extension")
        Inside(None).succeeds("extension", folder)
        with playwright.chromium.launch_persistent_context(
            Path(scratch, "profile"),
            executable_path=find_browser(visible=True),  # The headless shell has no extensions.
            chromium_sandbox=is_sandboxed(),
            headless=headless,
            no_viewport=True,  # Or the panel would be as wide as a page.
            ignore_default_args=["--disable-extensions"],
            args=flags,
        ) as context:
            yield Browser(context, folder, host)
