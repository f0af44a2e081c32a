"""A workflow with an action writes once when a person confirms it, and on no other account."""

import mcp_types as types

from tests.actions.guestbook import Guestbook
from tests.actions.test_asking import client
from tests.discovery.recipes import RECIPES
from webmorph.events.browser import Commit, Errand, Fingerprint, Locator, Navigate, Target
from webmorph.events.settings import Settings
from webmorph.runtime.browser.chromium import Chromium
from webmorph.runtime.browser.writing import Permit
from webmorph.runtime.policy import Policy
from webmorph.runtime.web.client import HttpClient
from webmorph.runtime.web.transport import Network

REVIEW_FIRST = """
name: review_first
inputs:
  name: {example: Ann}
steps:
  - {id: found, tool: list_recipes}
  - {id: recipe, tool: get_recipe, with: {url: $found.items.0.url}}
  - {id: review, tool: post_review, with: {url: $recipe.url, your_name: $inputs.name, review: I like $recipe.title.}}
  - {id: next, tool: get_recipe, with: {url: $found.items.1.url}}
output: {next: $next.title}
"""
BASKET = """<form method=post action=/basket><button id=add>Add</button></form>
<script>
  sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1;
  document.body.append(`load ${sessionStorage.loads};`);
  if (location.pathname == "/basket") fetch("/basket", {method: "POST", body: "again"});
</script>"""


async def test_a_stateless_client_writes_once_whatever_the_reads_give_when_it_calls_again(site, webmorph, written):
    webmorph.succeeds("workflow", "validate", written(REVIEW_FIRST))
    assert "not approved" in webmorph.fails("call", site.url, "review_first", "name=Ann", "--allow-actions")
    webmorph.succeeds("approve", site.url, "review_first")

    async def never(*_):
        raise AssertionError("the test answers by hand")

    async with client(webmorph, site, "--allow-actions", elicitation_callback=never) as agent:

        async def call(asked=None, answer="accept"):
            return await agent.session.call_tool(
                "review_first",
                {"name": "Ann"},
                input_responses=asked and {key: types.ElicitResult(action=answer) for key in asked.input_requests},
                request_state=asked and asked.request_state,
                allow_input_required=True,
            )

        first = await call()
        declined = await call(first, "decline")
        site.app.recipes = (RECIPES[4], RECIPES[0]._replace(id=999), *RECIPES[5:])
        second = await call(first)
        assert site.app.writes == []
        sent = await call(second)
        site.app.recipes = ()
        retries = [await call(first), await call(second)]

    [question] = (each.params.message for each in second.input_requests.values())
    assert f'url: "{site.url}recipes/5"' in question
    assert '"I like Spiced lentils."' in question
    assert declined.content[0].text.startswith("PERMISSION_DENIED: Step `review` (post_review)")
    assert sent.content[0].text.startswith("NOT_FOUND: Step `next`")
    assert "The action was sent before this, and the page then showed 'Thank you.'" in sent.content[0].text
    assert all("never sent twice" in each.content[0].text for each in retries)
    assert [each.path for each in site.app.writes] == ["/recipes/5/reviews"]


def test_an_approval_covers_the_exact_action_within(site, inside, written):
    flow, call = written(REVIEW_FIRST), ("call", site.url, "review_first", "name=Ann", "--allow-actions")
    checks = {each["name"]: each["outcome"] for each in inside.json("workflow", "validate", flow)["checks"]}
    assert checks == {"runs": "passed", "controls": "passed", "sends": "inapplicable"}
    assert "webmorph approve" in inside.fails("publish", site.url, "review_first")
    assert "--allow-actions" in inside.fails("workflow", "run", flow, "name=Ann")
    inside.succeeds("approve", site.url, "review_first", "--yes")
    assert site.app.writes == []

    site.app = Guestbook(script='document.querySelector("[name=who]").id = "who"')
    inside.succeeds("approve", site.url, "post_review", "--yes")

    assert "post_review has changed since the workflow was made" in inside.fails(*call)
    assert "has changed" in inside.fails("approve", site.url, "review_first", "--yes")
    assert site.app.writes == []


async def test_errands_in_an_open_page_go_on_where_the_last_ended_and_cannot_write_again(serve):
    asked = []
    site = serve(lambda request: asked.append((request.method, request.path)) or BASKET)
    policy, network = Policy(Settings(site.url, 1, 0, allow_private=True, ignore_robots=True)), Network(proxies={})
    thing, basket = Navigate(f"{site.url}thing"), Navigate(f"{site.url}basket")
    add = Commit(Target((Locator("id", "add"),), Fingerprint("button", "button", "Add")))
    asked_first = [("GET", "/thing"), ("POST", "/basket")]

    async with HttpClient(policy, network) as http, Chromium(policy, http, network) as browser:
        with browser.open_page() as page:
            await page.run(Errand((thing,)))
            await page.run(Errand((thing, add)), Permit())
            so_far = len(asked)
            [later] = await page.run(Errand((basket,)))
            [routed] = await page.run(Errand((Navigate(f"{basket.url}#/other"),)))
        [other] = await browser.run(Errand((thing,)))

    assert [each for each in asked if each[1] != "/favicon.ico"][:2] == asked_first
    assert ("POST", "/basket") not in asked[so_far:]
    assert b"load 3;" in later.page.body
    assert b"load 4;" in routed.page.body
    assert b"load 1;" in other.page.body
