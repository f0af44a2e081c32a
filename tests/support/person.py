"""Someone at the browser that `webmorph record` opens, with a mouse and a keyboard.

WebMorph is given a browser that also listens for a debugger. Events sent that way are the browser's own, and trusted.
"""

import shlex
import socket
import time
from contextlib import contextmanager, suppress

from playwright.sync_api import Error, sync_playwright

from webmorph.runtime.browser.finding import find_browser

PATIENCE = 60


def until(attempt, what):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(Error):
            if found := attempt():
                return found
        time.sleep(0.05)
    raise AssertionError(f"Waited in vain for {what}.")


class Person:
    def __init__(self, page):
        self.page = page
        self._session = page.context.new_cdp_session(page)

    def _overlay(self):
        """Its nodes, which only a debugger can see, each with the text that it holds."""

        def below(node):
            for child in (*node.get("children", ()), *node.get("shadowRoots", ())):
                yield child
                yield from below(child)

        page = self._session.send("DOM.getDocument", {"depth": -1, "pierce": True})["root"]
        roots = [node for node in below(page) if node.get("shadowRootType") == "closed"]
        nodes = (node for root in roots for node in (root, *below(root)))
        return [(node, " ".join(filter(None, (part["nodeValue"] for part in below(node))))) for node in nodes]

    def reads(self, words):
        """Waits for the overlay to say them, and gives all that it says."""
        return until(lambda: next((text for _, text in self._overlay()[:1] if words in text), ""), repr(words))

    def _middle_of(self, tag, words):
        for node, text in self._overlay():
            if node["localName"] == tag and text.startswith(words):
                box = self._session.send("DOM.getBoxModel", {"backendNodeId": node["backendNodeId"]})["model"]["border"]
                return (box[0] + box[4]) / 2, box[1] * 0.3 + box[5] * 0.7
        return None

    def presses(self, label):
        """A button of the overlay."""
        self.click_at(*until(lambda: self._middle_of("button", label), f"the button {label}"))

    def enters(self, label, text):
        """Into a field of the overlay, in place of what it holds."""
        self.click_at(*until(lambda: self._middle_of("label", label), f"the field {label}"))
        self.hits("Control+a")
        self.hits("Delete")
        self.types(text)

    def clicks(self, selector):
        self.reads("recording")
        element = self.page.locator(selector).first
        element.evaluate("element => element.scrollIntoView({block: 'start', behavior: 'instant'})")
        box = element.evaluate("element => element.getClientRects()[0].toJSON()")  # Of its first line.
        self.click_at(box["x"] + min(box["width"] / 2, 20), box["y"] + box["height"] / 2)

    def arrives(self, address):
        self.page.wait_for_url(address)
        self.reads("recording")

    def points(self, kind, selector):
        self.presses(kind)
        self.reads("Click ")
        self.clicks(selector)

    def finishes(self, name):
        self.enters("Name of the tool", name)
        with suppress(Error):  # The window may close before the button is let go.
            self.presses("Finish")

    def click_at(self, x, y):
        self.page.mouse.click(x, y)

    def types(self, text):
        self.page.keyboard.type(text)

    def hits(self, key):
        self.page.keyboard.press(key)


@contextmanager
def recording(command, *words, person=Person, is_headless=True):
    """Gives the person and the running command."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command.store.parent.mkdir(parents=True, exist_ok=True)
    launcher, own = command.store.parent / "browser", shlex.quote(find_browser(visible=True))
    # Only the first browser is the person's. Those of the study that follows are left alone.
    first = f'mkdir "$0.{port}" 2>/dev/null && set -- "$@" --remote-debugging-port={port} {"--headless" * is_headless}'
    launcher.write_text(f'#!/bin/sh\n{first}\nexec {own} "$@"\n')
    launcher.chmod(0o700)
    env = command.env | {"WEBMORPH_BROWSER": str(launcher)} | ({"DISPLAY": "none"} if is_headless else {})
    with command.start("record", *words, env=env) as process, sync_playwright() as driver:
        try:
            browser = until(lambda: _connected(driver, port, process), "the browser")
            yield person(until(lambda: _first_page(browser), "the first page")), process
        finally:
            process.terminate()


def _connected(driver, port, process):
    assert process.poll() is None, process.stderr.read()
    return driver.chromium.connect_over_cdp(f"http://127.0.0.1:{port}", no_defaults=True)


def _first_page(browser):
    browser.new_browser_cdp_session().detach()  # Playwright hears of new pages only during a call.
    return next((page for each in browser.contexts for page in each.pages if page.url.startswith("http")), None)
