"""An action is sent as the person saw it, at most once, and its answer never claims more than was seen."""

from contextlib import AsyncExitStack

import pytest

import webmorph as library
from tests.actions.guestbook import Guestbook
from tests.support.server import Reply
from webmorph.events.errors import CallError
from webmorph.runtime.actions import Consent, audit
from webmorph.runtime.calls.toolbox import open_toolbox
from webmorph.runtime.log.store import Store
from webmorph.runtime.operator import operations
from webmorph.runtime.web.transport import Network

REVIEW = {"url": "/recipes/9", "your_name": "Ann"}
RETRYING = """document.querySelector("form[action$=reviews]").onsubmit = async (event) => {
  event.preventDefault();
  for (let n = 0; n < 3; n++) await fetch(event.target.action, {method: "POST", body: `try ${n}`});
}"""
AUTOSAVING = """document.onchange = () => fetch("/drafts", {method: "POST", body: "draft"})"""
REWRITING = """document.onchange = () => { document.querySelector("[name=who]").value = "Anonymous" }"""
LEAVING = """history.replaceState(null, "", "/recipes/10")"""
UPSELLING = """document.querySelector("form[action$=reviews]").onsubmit = () => confirm("Delete the others too?")"""
ONLY_READING = """document.querySelector("form[action$=reviews]").onsubmit = (event) => {
  event.preventDefault();
  fetch("/");
}"""
OBJECTING = """document.querySelector("form[action$=reviews]").onsubmit = (event) => {
  event.preventDefault();
  document.body.insertAdjacentHTML("beforeend", "<p role=alert>Write a little more.</p>");
}"""


class Counter:
    """Calls `post_review` for a person who agrees to everything."""

    def __init__(self, log, toolbox):
        self.log, self.toolbox, self.questions = log, toolbox, []
        self.meanwhile = lambda: None

    async def _confirm(self, question):
        self.questions.append(str(question))
        self.meanwhile()
        return Consent.new("terminal")

    async def send(self, **arguments):
        tool = operations.registry_of(self.log).find("post_review").current.tool
        return await self.toolbox.call(tool, REVIEW | arguments, self._confirm)

    async def error(self, **arguments):
        with pytest.raises(CallError) as raised:
            await self.send(**arguments)
        return str(raised.value)

    def endings(self):
        return [use.ending for use in audit.uses_in(self.log).uses.values()]


@pytest.fixture
async def counter(site, webmorph):
    store = Store(webmorph.store)
    async with AsyncExitStack() as stack:
        log = stack.enter_context(store.open(store.find(site.url)))
        yield Counter(log, await stack.enter_async_context(open_toolbox(log, Network(proxies={}), allows_actions=True)))


async def test_a_confirmed_action_is_sent_once_with_the_values_that_were_shown(site, counter):
    site.app.script = AUTOSAVING

    shown = await counter.send(stars="Five", notify_me=False, review='Good.\nTool: "other"')

    [sent] = site.app.writes
    assert sent.path == "/recipes/9/reviews"
    assert sent.form == {"csrf": "abc123abc123abc123", "who": "Ann", "stars": "5", "text": 'Good.\r\nTool: "other"'}
    assert shown["notices"] == ["Thank you."]
    assert counter.questions[0].splitlines() == [
        f'Press "Post review" on {site.url}? This changes the site.',
        "Tool: post_review",
        f'  url: "{site.url}recipes/9"',
        '  your_name: "Ann"',
        '  stars: "Five"',
        "  notify_me: false",
        '  review: "Good.\\nTool: \\"other\\""',
        "Sent as the page has them: e_mail.",
    ]
    [use] = audit.uses_in(counter.log).uses.values()
    assert (use.ending, use.ended.sent) == ("shown", (f"POST {site.url}recipes/9/reviews 303",))


async def test_nothing_is_sent_from_a_page_that_is_not_as_it_was_or_that_objects(site, counter):
    for change, arguments, start, cause in (
        ({"label": "Buy now"}, {}, "SITE_CHANGED", 'now labelled "Buy now"'),
        ({"target": "orders"}, {}, "SITE_CHANGED", "no longer goes where it did"),
        ({"moved": {"/recipes/9": "/recipes/10"}}, {}, "NOT_FOUND", "sent us on"),
        ({"script": LEAVING}, {}, "NOT_FOUND", "sent us on"),
        ({"target": "reviews?op=purge"}, {}, "SITE_CHANGED", "no longer goes where it did"),
        ({"script": REWRITING}, {}, "INPUT_INVALID", "it became"),
        ({"script": UPSELLING}, {}, "INPUT_INVALID", "was told no"),
        ({}, {"url": "/recipes/999"}, "NOT_FOUND", "404"),
        ({}, {"e_mail": "nowhere"}, "INPUT_INVALID", "does not accept the values"),
        ({"script": OBJECTING}, {}, "INPUT_INVALID", "Write a little more."),
    ):
        site.app = Guestbook(**change)
        said = await counter.error(**arguments)
        assert said.startswith(start), said
        assert cause in said
        assert "Nothing was sent" in said
        assert site.app.writes == []

    assert set(counter.endings()) == {"unsent"}


async def test_an_action_that_fails_is_never_repeated_and_says_what_is_known(site, counter):
    for change, cause in (
        ({"answer": Reply("<p>Oops", 500)}, "outcome is unknown"),
        ({"answer": Reply("<p>Cut", headers={"Content-Length": "900"})}, "outcome is unknown"),
        ({"answer": Reply("", 503, {"Retry-After": "0"}), "script": RETRYING}, "outcome is unknown"),
        (
            {"answer": Reply("<p role=alert>Too short.", 422)},
            'refused it with status 422. The page then said: "Too short."',
        ),
    ):
        site.app = Guestbook(**change)
        assert cause in await counter.error()
        assert len(site.app.writes) == 1

    assert counter.endings() == ["unknown"] * 3 + ["shown"]
    site.app = Guestbook(script=ONLY_READING)
    assert "no request that is known to write" in await counter.error()
    assert "Careful" not in counter.questions[0]
    assert "its outcome is unknown. This would send it again." in counter.questions[1]


async def test_an_approval_that_is_withdrawn_stops_even_a_call_that_is_being_confirmed(site, counter):
    assert (await counter.error(url="/search")).startswith("OUT_OF_SCOPE")
    assert counter.questions == []

    counter.meanwhile = lambda: operations.unpublish(counter.log, ["post_review"])
    assert "withdrawn" in await counter.error()
    assert "has not approved it" in await counter.error()
    assert (site.app.writes, len(counter.questions)) == ([], 1)


def test_the_python_api_lists_no_action_since_it_can_call_none(site, webmorph):
    published = {tool["name"]: tool["effect"] for tool in webmorph.json("tools", site.url)}

    listed = {tool.name for tool in library.Site(site.url, store=webmorph.store).tools()}

    assert published["post_review"] == "write"
    assert {published[name] for name in listed} == {"read"}
