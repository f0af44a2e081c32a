"""Who must agree before an action is sent: the operator once, and a person each time."""

import json
import os
import pty
import re

import mcp_types as types
import pytest
from mcp import Client, StdioServerParameters

from tests.support.command import EXECUTABLE
from tests.system.served import answer
from webmorph.runtime.calls.limits import Limits
from webmorph.runtime.log.store import Store
from webmorph.runtime.serving.catalogue import open_catalogue
from webmorph.runtime.serving.protocol import open_server

REVIEW = {"url": "/recipes/9", "your_name": "Ann"}


def client(webmorph, site, *flags, **options):
    return Client(
        StdioServerParameters(command=EXECUTABLE, args=["serve", site.url, *flags], env=webmorph.env), **options
    )


def test_what_writes_is_listed_and_only_approval_serves_it(site, inside):
    found = {each["name"]: each for each in inside.json("actions", site.url)["actions"]}

    assert {name: (each["risk"], each["status"]) for name, each in found.items()} == {
        "post_review": ("write", "approved"),
        "delete_recipe": ("destructive", "found"),
    }
    assert found["delete_recipe"]["evidence"][0] == 'button "Delete recipe"'
    assert found["post_review"]["schema"]["required"] == ["url", "your_name"]
    assert "only reads" in inside.fails("approve", site.url, "get_recipe")
    assert "post_review" not in inside.succeeds("export", site.url)
    inside.succeeds("unpublish", site.url, "post_review")
    assert "webmorph approve" in inside.fails("publish", site.url, "post_review")
    assert {each["name"]: each["status"] for each in inside.json("publish", site.url)}["post_review"] == "unapproved"


@pytest.mark.parametrize("mode", ["legacy", "auto"])
async def test_each_call_asks_the_person_in_both_eras(site, webmorph, mode):
    answers, asked = iter(["decline", "cancel", "accept"]), []

    async def person(_, question):
        asked.append(question.message)
        return types.ElicitResult(action=next(answers))

    async with client(webmorph, site, "--allow-actions", mode=mode, elicitation_callback=person) as agent:
        tool = next(each for each in (await agent.list_tools()).tools if each.name == "post_review")
        declined, dismissed = [await agent.call_tool("post_review", REVIEW) for _ in range(2)]
        assert site.app.writes == []
        sent = await agent.call_tool("post_review", REVIEW)

    assert (tool.annotations.read_only_hint, tool.annotations.idempotent_hint) == (False, False)
    assert all(each.content[0].text.startswith("PERMISSION_DENIED") for each in (declined, dismissed))
    assert sent.structured_content["notices"] == ["Thank you."]
    assert len(site.app.writes) == 1
    assert all(site.url in each and '"Ann"' in each for each in asked)


@pytest.mark.parametrize("mode", ["legacy", "auto"])
async def test_a_catalog_sends_an_action_only_through_the_tool_that_says_so(site, webmorph, mode):
    answers, asked = iter(["decline", "accept"]), []
    review = {"name": "post_review", "arguments": json.dumps(REVIEW)}

    async def person(_, question):
        asked.append(question.message)
        return types.ElicitResult(action=next(answers))

    async with (
        open_catalogue(store := Store(webmorph.store), store.sites(), Limits(), allows_actions=True) as catalogue,
        open_server(catalogue, as_catalog=True) as server,
        Client(server, mode=mode, elicitation_callback=person) as agent,
    ):
        writers = [tool.name for tool in (await agent.list_tools()).tools if not tool.annotations.read_only_hint]
        [found] = (await answer(agent, "search_tools", query="post_review", limit=1))["items"]
        assert writers == [found["call_with"]] == ["call_action"]
        assert re.match(
            "PERMISSION_DENIED: .*call_action", (await agent.call_tool("call_tool", review)).content[0].text
        )
        assert asked == []
        assert "did not confirm" in (await agent.call_tool("call_action", review)).content[0].text
        assert site.app.writes == []
        sent = await agent.call_tool("call_action", review)

    assert sent.structured_content["notices"] == ["Thank you."]
    assert len(site.app.writes) == 1
    assert all("post_review" in each and '"Ann"' in each for each in asked)


async def test_a_stateless_clients_retry_is_not_sent_again_and_its_state_fits_no_other_call(site, webmorph):
    async def never(*_):
        raise AssertionError("the test answers by hand")

    async with client(webmorph, site, "--allow-actions", elicitation_callback=never) as agent:

        async def call(arguments, asked=None):
            answers = asked and {key: types.ElicitResult(action="accept") for key in asked.input_requests}
            state = asked and asked.request_state
            return await agent.session.call_tool(
                "post_review", arguments, input_responses=answers, request_state=state, allow_input_required=True
            )

        asked = await call(REVIEW)
        with pytest.raises(Exception, match="requestState"):
            await call(REVIEW | {"your_name": "Bob"}, asked)
        first, again = await call(REVIEW, asked), await call(REVIEW, asked)

    assert not first.is_error
    assert "never sent twice" in again.content[0].text
    assert [each.form["who"] for each in site.app.writes] == ["Ann"]


async def test_a_server_without_the_flag_has_no_action_and_a_client_that_cannot_ask_is_refused(site, webmorph):
    async with client(webmorph, site) as agent:
        assert "post_review" not in [tool.name for tool in (await agent.list_tools()).tools]
        assert (await agent.call_tool("post_review", REVIEW)).content[0].text.startswith("NOT_FOUND")
    async with client(webmorph, site, "--allow-actions") as agent:
        assert "cannot ask" in (await agent.call_tool("post_review", REVIEW)).content[0].text
    assert site.app.writes == []


def test_the_command_asks_on_a_terminal_and_takes_no_answer_from_a_pipe(site, webmorph):
    def on_terminal(answer, *words):
        ours, theirs = pty.openpty()
        os.write(ours, answer)
        done = webmorph(*words, stdin=theirs)
        os.close(ours), os.close(theirs)
        return done

    delete = ("call", site.url, "delete_recipe", "url=/recipes/4")
    assert on_terminal(b"n\n", "approve", site.url, "delete_recipe").returncode == 1
    assert "not approved" in on_terminal(b"y\n", *delete, "--allow-actions").stderr
    webmorph.succeeds("approve", site.url, "delete_recipe")
    assert "--allow-actions" in on_terminal(b"y\n", *delete).stderr
    assert "no terminal" in webmorph(*delete, "--allow-actions", input="y\n").stderr
    assert site.app.writes == []

    done = on_terminal(b"y\n", *delete, "--allow-actions")

    assert "may delete something for good" in done.stderr
    assert [each.path for each in site.app.writes] == ["/recipes/4/delete"]
