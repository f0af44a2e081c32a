"""A browser under a policy, and short ways to write pages and errands for it."""

import json
from contextlib import asynccontextmanager

from tests.safety.internet import settings_for
from tests.support.server import Reply
from webmorph.events.browser import Errand, Fingerprint, Locator, Navigate, Target
from webmorph.projections.page.markup.dom import Document
from webmorph.runtime.browser.chromium import Chromium
from webmorph.runtime.policy import Policy
from webmorph.runtime.web.client import HttpClient
from webmorph.runtime.web.transport import Network


@asynccontextmanager
async def browsing(url, network=None, **settings):
    policy = Policy(settings_for(url, **{"allow_private": True} | settings))
    async with HttpClient(policy, network or Network(proxies={})) as client, Chromium(policy, client) as browser:
        yield browser


async def visit(browser, url, *actions):
    """The last scene."""
    [scene] = await browser.run(Errand((Navigate(url), *actions)))
    return scene


async def observe(browser, url, *actions):
    return await browser.run(Errand((Navigate(url), *actions), observe=True))


def routes(replies):
    """An app that answers these paths, each with a reply or an app of its own."""

    def app(asked):
        reply = replies.get(asked.path)
        return reply(asked) if callable(reply) else reply

    return app


def page(script="", body=""):
    """The script may await, and `show` adds an item to the list `#hits`."""
    return f"""<!DOCTYPE html><h1>A page</h1>{body}<ul id=hits></ul><script type=module>
        const show = (text) => hits.append(Object.assign(document.createElement("li"), {{textContent: text}}));
        const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
        {script}</script>"""


def as_json(value, **headers):
    return Reply(json.dumps(value), headers={"Content-Type": "application/json"} | headers)


def as_script(source):
    return Reply(source, headers={"Content-Type": "text/javascript"})


def control(identifier, name, tag="button", role="button", fields=()):
    return Target((Locator("id", identifier),), Fingerprint(tag, role, name, fields))


def box(identifier="q", fields=()):
    return control(identifier, "Search", "input", "textbox", fields)


def texts(scene, selector="#hits li"):
    return [node.text for node in Document(scene.page).select(selector)]
