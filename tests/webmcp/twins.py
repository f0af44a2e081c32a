"""The same tools in Python and in a page, for the tests beside this file and for the benchmark."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import trio
from playwright.sync_api import sync_playwright

from tests.support.server import Reply
from webmorph.events.errors import CallError
from webmorph.events.settings import Settings
from webmorph.runtime.browser.finding import find_browser, is_sandboxed
from webmorph.runtime.interpreter import Interpreter
from webmorph.runtime.policy import Policy
from webmorph.runtime.web.client import HttpClient
from webmorph.runtime.web.pacing import Pacer

_CALL = """async ([name, input]) => {
    const tools = await document.modelContext.getTools();
    return document.modelContext.executeTool(tools.find((tool) => tool.name === name), JSON.parse(input));
}"""


@contextmanager
def chromium(host="127.0.0.1"):
    """It reaches only that host, whatever a page loads.

    To be held for one module at most: Playwright's loop must be gone before another test starts trio's.
    """
    confined = ["--no-proxy-server", f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {host}"]
    flags = [*confined, "--disable-background-networking", "--enable-features=WebMCP"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_browser(), chromium_sandbox=is_sandboxed(), args=flags
        )
        try:
            yield browser
        finally:
            browser.close()


def module_at(path):
    """For a site that serves the modules under /runtime unbundled, as an extension has them."""
    return Reply((Path(__file__).parents[2] / path[1:]).read_bytes(), headers={"Content-Type": "text/javascript"})


def in_page(page, name, arguments):
    """As a WebMCP client calls it. A failure is its text."""
    result = json.loads(page.evaluate(_CALL, [name, json.dumps(arguments)]))
    return result["content"][0]["text"] if result.get("isError") else result


def in_python(start, tool, arguments):
    """A failure is its text."""
    settings = Settings(start, max_pages=1, delay=0, allow_private=True, post_search=True)

    async def read(function, *given):
        return function(*given)

    async def call():
        async with HttpClient(Policy(settings), None, None, Pacer.for_calls(0)) as client:
            try:
                return (await Interpreter(client, None, read).call(tool, arguments)).result
            except CallError as error:
                return str(error)

    with ThreadPoolExecutor() as threads:  # This one has the loop of Playwright.
        return threads.submit(trio.run, call).result()


def walked(call, arguments, most=10):
    """Each answer along the cursors. What a cursor holds and how an error is worded are each interpreter's own."""

    def answers():
        result = call(arguments)
        while not isinstance(result, str):
            yield result | {"next_cursor": result["next_cursor"] is not None}
            if result["next_cursor"] is None:
                return
            result = call(arguments | {"cursor": result["next_cursor"]})
        yield result.partition(":")[0]

    return list(islice(answers(), most))
