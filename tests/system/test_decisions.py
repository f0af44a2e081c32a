"""`publish`, `unpublish`, `edit` and `call`, and what later runs do to them."""

import json

import pytest

from tests.support.command import LOOPBACK_FLAGS
from tests.support.server import Reply, bookshop
from tests.system.aids import TOOLS, by_name, rewritten, statuses
from webmorph.events.discovery import ToolGenerated
from webmorph.runtime.log.store import Store


def published(tools):
    return {name for name, status in statuses(tools).items() if status == "published"}


def titles(result):
    return [item["title"] for item in result["items"]]


def test_publish_and_unpublish_take_names_or_else_all(inside, site):
    assert published(inside.json("publish", site, "get_book")) == {"get_book"}
    assert published(inside.json("publish", site)) == TOOLS
    assert published(inside.json("unpublish", site, "get_book", "list_books")) == {"search_books", "read_page"}
    assert inside.succeeds("unpublish", site).count("unpublished") == len(TOOLS)
    assert "by name" in inside.fails("publish", site)
    assert published(json.loads(inside.succeeds("publish", site, "--json", "list_books"))) == {"list_books"}


def test_an_edit_survives_a_later_run(inside, shop, site):
    inside.succeeds("edit", site, "search_books", "--name", "find_books", "--description", "Ours.")

    tools = by_name(inside.run(shop.url, "--publish")["tools"])

    assert set(tools) == TOOLS - {"search_books"} | {"find_books"}
    assert (tools["find_books"]["description"], tools["find_books"]["run"]) == ("Ours.", 2)
    assert titles(inside.json("call", site, "find_books", "query=silent"))
    assert "find_books" in inside.fails("call", site, "search_books", "query=silent")


def test_a_new_run_changes_a_published_contract_only_when_the_tool_is_named(inside, shop, site):
    before = by_name(inside.json("publish", site))["get_book"]
    shop.app = rewritten("<dt>Publisher", "<dt>Imprint")

    after = by_name(inside.run(shop.url, "--publish")["tools"])["get_book"]

    assert after == before | {"notice": after["notice"]}
    assert "publish it by name" in after["notice"]
    assert after["notice"] in inside.succeeds("tools", site)
    named = by_name(inside.json("publish", site, "get_book"))["get_book"]
    assert "imprint" in named["output_schema"]["properties"]
    assert named["notice"] is None


def test_a_run_that_finds_less_unpublishes_nothing(inside, shop, site):
    inside.succeeds("publish", site)
    shop.app = rewritten('<input name="q" aria-label="Search">', "")

    report = inside.run(shop.url, "--publish")

    assert published(report["tools"]) == TOOLS
    assert by_name(report["tools"])["search_books"]["run"] == 1


def test_a_published_tool_that_a_new_run_fails_stays_and_shows_the_failed_check(inside, shop, site):
    inside.succeeds("publish", site)

    def down_for_validation(asked):
        with Store(inside.store).open(site) as log:
            return Reply("Oops", 418) if any(log.read(run=2, types=[ToolGenerated])) else bookshop(asked)

    shop.app = down_for_validation

    said = inside.fails("run", shop.url, *LOOPBACK_FLAGS, "--publish")

    assert "webmorph tools" in said
    assert published(inside.json("tools", site)) == TOOLS
    assert "failed validation" in inside.fails("publish", site, "list_books")
    assert "status 418" in inside.succeeds("tools", site, "list_books")


def test_a_later_run_that_failed_does_not_break_calls(inside, shop, site):
    inside.succeeds("publish", site)

    inside.fails("run", shop.url)  # Its settings would refuse the shop's address.

    assert titles(inside.json("call", site, "search_books", "query=silent"))
    assert inside.json("show", site)["run"] == 1


def test_the_settings_of_a_run_hold_for_calls(inside, shop):
    inside.run(shop.url, "--exclude", "/books/20")

    said = inside.fails("call", shop.url, "get_book", f"url={shop.url}books/20")

    assert "--exclude" in said
    assert "/books/20" not in shop.targets


def test_call_takes_pairs_or_json_and_is_not_logged(inside, site):
    before = inside.succeeds("tail", site)

    from_pairs = json.loads(inside.succeeds("call", site, "search_books", "query=silent harbour"))
    from_json = inside.json("call", site, "search_books", "--input", '{"query": "silent harbour"}')

    assert titles(from_pairs) == ["The Silent Harbour"]
    assert from_json == from_pairs
    assert inside.succeeds("tail", site) == before


@pytest.mark.parametrize("words", [[], ["silent"], ["colour=red"], ["--input", "{"], ["--input", "[]"]])
def test_bad_input_to_a_call_starts_with_its_code_and_reaches_no_site(inside, shop, site, words):
    assert inside.fails("call", site, "search_books", *words).startswith("INPUT_INVALID: ")
    assert shop.asked == []


def test_an_unpublished_tool_cannot_be_called(inside, shop, site):
    inside.succeeds("unpublish", site, "list_books")

    assert "webmorph publish" in inside.fails("call", site, "list_books")
    assert shop.asked == []
