"""An operation that a run left without a tool can be published by name."""

import json

from tests.discovery.services import Museum
from tests.support.command import LOOPBACK_FLAGS
from tests.support.server import serving


def test_a_candidate_is_validated_and_published_by_name(inside):
    with serving(Museum(pages=True)) as museum:
        site = museum.url
        assert "--candidates" in inside.succeeds("run", site, *LOOPBACK_FLAGS, "--publish")
        listed = json.loads(inside.succeeds("tools", site, "--candidates", "--json"))
        assert {each["name"]: each["required"] for each in listed} == {
            "list_loans": ["id"],
            "list_makers": [],
            "get_hours": ["day"],
        }

        assert "No value is known for day" in inside.fails("publish", site, "get_hours")
        assert "It has: day" in inside.fails("publish", site, "get_hours", "--input", '{"date": 1}')
        assert "status 404" in inside.fails("publish", site, "get_hours", "--input", '{"day": "sunday"}')
        inside.succeeds("publish", site, "get_hours", "--input", '{"day": ["monday", "friday"]}')
        inside.succeeds("publish", site, "list_loans")

        assert json.loads(inside.succeeds("call", site, "get_hours", "day=friday"))["closes"] == 17
        loans = json.loads(inside.succeeds("call", site, "list_loans", "exhibit_id=17"))
    assert loans["items"][0] == {"title": "Loan 1 of 17", "weeks": 1}
    tools = json.loads(inside.succeeds("tools", site, "--json"))
    assert [tool["status"] for tool in tools] == ["published"] * 6
    assert [run["status"] for run in json.loads(inside.succeeds("runs", site, "--json"))] == ["finished"]
    inside.succeeds("replay", site, "--rerun")
