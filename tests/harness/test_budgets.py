"""However the model's work ends, the heuristics' tools stand and the log says why."""

import pytest

from tests.harness.kitchen import FINISH, OPEN_PANTRY, search
from tests.support.models import USAGE, calls, cut_off, malformed, refusal, says, status

SDKS = ("anthropic", "responses")
DETERMINISTIC = {"list_recipes", "get_recipe"}
OVERVIEW = calls(("overview", {}))


@pytest.mark.parametrize("wire", SDKS)
async def test_it_is_reminded_two_turns_before_the_end_and_then_code_sums_up(consult, wire):
    run = await consult(script=[OVERVIEW], wire=wire, turns=4)

    assert ["Sum up now" in heard.text for heard in run.heard] == [False, False, True, True]
    assert "--agent-turns" in run.consultation.ending
    assert run.consultation.usage.cached == 4 * USAGE.cached
    assert run.website.purpose == "The site at 127.0.0.1 has recipes."


@pytest.mark.parametrize("wire", SDKS)
async def test_no_turn_begins_that_the_tokens_would_not_cover(consult, wire):
    run = await consult(script=[OVERVIEW], wire=wire, tokens=3600)

    assert "--agent-tokens" in run.consultation.ending
    assert "Sum up now" in run.heard[-1].text
    assert 0 < run.consultation.usage.total <= 3600
    assert len(run.heard) < run.consultation.terms.budget.turns


@pytest.mark.parametrize("wire", SDKS)
async def test_a_spent_budget_refuses_just_what_it_pays_for(consult, wire):
    acts = [("read_page", {"url": "/help"}), ("read_page", {"url": "/cards/1"}), OPEN_PANTRY]
    acts += [search(url="/lost?w={words}"), search(), ("read_evidence", {"url": "/help"})]

    run = await consult(*acts, wire=wire, fetches=1, inspections=0, proposals=1)

    assert run.codes == [
        "read",
        "PERMISSION_DENIED",
        "PERMISSION_DENIED",
        "failed",
        "PERMISSION_DENIED",
        "read",
        "done",
    ]
    assert {"/cards/1", "/pantry", "/find"}.isdisjoint(asked.path for asked in run.site.asked)


@pytest.mark.parametrize("wire", SDKS)
@pytest.mark.parametrize(
    ("turn", "reason"),
    [
        (malformed(), "did not answer in"),
        (cut_off(search()), "twice called no tool"),
        (says("All is well."), "twice called no tool"),
        (refusal(), "refused"),
        (status(429), "429"),
        (status(500), "500"),
    ],
    ids=["malformed", "cut off", "idle", "refused", "429", "500"],
)
async def test_a_model_that_fails_costs_no_tool(consult, wire, turn, reason):
    run = await consult(script=[turn], wire=wire)

    assert reason in run.consultation.ending
    assert set(run.tools) == DETERMINISTIC


@pytest.mark.parametrize("wire", SDKS)
async def test_it_can_recover_from_its_own_mistakes(consult, wire):
    wrong = calls(("read_page", "{not json"), ("read_page", {"address": "/"}), ("fly", {}))

    run = await consult(script=[status(429), cut_off(), wrong, calls(FINISH)], wire=wire)

    assert "cut off" in run.heard[2].text
    assert run.codes == ["INPUT_INVALID", "INPUT_INVALID", "NOT_FOUND", "done"]
    assert run.website.purpose == "A cookbook."
