import json
import threading

import pytest
from mcp import Client, StdioServerParameters

from tests.harness.kitchen import FINISH, kitchen, search
from tests.support.command import EXECUTABLE, LOOPBACK_FLAGS
from tests.support.models import calls, model_server

SMALL = ("--max-pages", "8", "--agent-inspections", "0")


def export(monkeypatch, variables):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)


def test_a_run_says_what_it_will_use_and_what_that_cost_and_replay_shows_the_dialogue(inside, serve, monkeypatch):
    site = serve(kitchen)
    with model_server("anthropic", [calls(search(), text="It has a search."), calls(FINISH)]) as server:
        export(monkeypatch, server.environment)
        done = inside("run", site.url, *LOOPBACK_FLAGS, *SMALL, *server.flags, "--goal", "find a dish by name")

    assert done.err.startswith("Model: claude-opus-5-5 at anthropic, with at most 40 turns, 30 fetches")
    assert "2 turns, 200 tokens in (120 cached) and 40 out. It finished." in done.out
    assert json.loads(server.heard[0].text)["goal"] == "find a dish by name"
    assert {each["status"] for each in inside.json("tools", site.url)} == {"validated"}
    replayed = inside.succeeds("replay", site.url)
    assert "said: It has a search." in replayed
    assert '-> {"outcome": "validated"' in replayed
    assert "a model's proposal of search_recipes" in inside.succeeds("why", site.url, "search_recipes")


@pytest.mark.parametrize(
    ("flags", "has_key", "reason"),
    [((), True, "private address"), (("--no-model",), True, "--no-model"), ((), False, "No key")],
)
def test_the_log_says_why_no_model_was_asked(inside, serve, monkeypatch, flags, has_key, reason):
    site = serve(kitchen)
    with model_server("anthropic", [calls(FINISH)]) as server:
        export(monkeypatch, server.environment | ({} if has_key else {"ANTHROPIC_API_KEY": ""}))
        summary = inside.json("run", site.url, *LOOPBACK_FLAGS, *SMALL, *flags)

    assert reason in summary["no_model"]
    assert reason in inside.succeeds("tail", site.url, "--type", "model.forgone")
    assert (summary["validated"], server.heard) == (2, [])


def test_a_killed_run_pays_for_no_turn_twice(webmorph, serve):
    is_probing, may_answer = threading.Event(), threading.Event()

    def app(asked):
        if asked.path == "/find":
            is_probing.set()
            may_answer.wait(30)
        return kitchen(asked)

    site, turns = serve(app), [calls(("read_page", {"url": "/help"})), calls(search()), calls(FINISH)]
    with model_server("responses", lambda heard: turns[heard.turn]) as server:
        webmorph.env |= server.environment
        with webmorph.start("run", site.url, *LOOPBACK_FLAGS, *SMALL, *server.flags) as process:
            assert is_probing.wait(60)
            process.kill()
        may_answer.set()
        summary = webmorph.json("resume", site.url)

    assert [heard.turn for heard in server.heard] == [0, 1, 2]
    assert site.targets.count("/help") == 1
    assert "search_recipes" in [tool["name"] for tool in summary["tools"]]


def agent_at(webmorph, *words):
    return Client(StdioServerParameters(command=EXECUTABLE, args=["harness", *words], env=webmorph.env))


async def said(client, name, arguments=None):
    result = await client.call_tool(name, arguments or {})
    return ("error: " if result.is_error else "") + result.content[0].text


async def test_an_agent_is_the_model_over_mcp_under_the_same_guards_and_budgets(webmorph, inside, serve):
    site, other = serve(kitchen), serve(kitchen)

    async with agent_at(webmorph, site.url, *LOOPBACK_FLAGS, *SMALL, "--agent-turns", "4") as agent:
        assert "Call start_run first" in await said(agent, "overview")
        assert "error: OUT_OF_SCOPE" in await said(agent, "start_run", {"url": other.url})
        assert '"name": "list_recipes"' in await said(agent, "start_run", {"goal": "search"})
        assert json.loads(await said(agent, "list_gaps"))["site_data"] == {"gaps": []}
        assert "OUT_OF_SCOPE" in await said(agent, "read_page", {"url": other.url})
        assert '"outcome": "validated"' in await said(agent, *search())
        assert "webmorph publish" in await said(agent, *FINISH)
        assert '"turns": 1' in await said(agent, "start_run")
        assert "turns are spent" in await said(agent, "overview")
        assert "error: PERMISSION_DENIED" in await said(agent, "start_run")

    assert other.asked == []
    assert inside.json("tools", site.url, "search_recipes")["status"] == "validated"
    assert "No difference" in webmorph.succeeds("replay", site.url, "--rerun")


async def test_an_agent_reaches_no_private_site_that_the_operator_did_not_name(webmorph, studied, serve):
    fresh = serve(kitchen)

    async with agent_at(webmorph, "--allow-private") as agent:
        assert "the operator must name it" in await said(agent, "start_run", {"url": studied.url})
        assert "error: OUT_OF_SCOPE" in await said(agent, "start_run", {"url": fresh.url})

    assert fresh.asked == []


async def test_an_agent_that_leaves_changes_nothing_that_is_served(webmorph, inside, studied):
    inside.succeeds("publish", studied.url)
    served = inside.json("tools", studied.url)

    async with agent_at(webmorph, studied.url) as agent:
        await said(agent, "start_run")
        await said(agent, "revise_capability", {"name": "list_recipes", "new_name": "list_all", "summary": "All."})

    assert inside.json("tools", studied.url) == served
    assert inside.json("replay", studied.url)["models"][0]["ending"] == "The agent left."
    inside.succeeds("publish", studied.url)
    assert inside.json("tools", studied.url, "list_recipes")["description"].startswith("All. Each item")
