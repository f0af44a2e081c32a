"""The commands that only read, as text and as JSON."""

import json

import jsonschema_rs
import pytest

from tests.system.aids import TOOLS, by_name, lines_of, statuses
from webmorph.events.codec import EVENT_TYPES


def walk(reason):
    yield reason
    for cause in reason["because"]:
        yield from walk(cause)


def validator_of(part, schema):
    return jsonschema_rs.Draft202012Validator(part | {"$defs": schema["$defs"]})


def test_sites_lists_each_site_with_its_state(inside, shop, site):
    inside.succeeds("publish", site, "get_book")
    log = str(inside.store / f"{site}.sqlite")
    counts = {"runs": 1, "tools": 4, "published": 1}

    assert inside.json("sites") == [
        {"id": site, "url": shop.url, "status": "finished", "log": log, "error": None} | counts
    ]
    assert inside.succeeds("sites") == f"{site}  {shop.url}  finished  1 of 4 tools published\n"


def test_an_empty_store_says_how_to_begin_and_is_not_created(inside):
    assert inside.json("sites") == []
    assert "webmorph run URL" in inside.succeeds("sites")
    assert not inside.store.exists()


def test_a_damaged_log_hides_no_other_site(inside, site):
    (inside.store / "broken.example.sqlite").write_text("Dear diary" * 100)

    assert {each["id"]: each["status"] for each in inside.json("sites")} == {
        site: "finished",
        "broken.example": "unreadable",
    }
    assert "damaged" in inside.succeeds("sites")
    assert "damaged" in inside.fails("tools", "broken.example")


def test_runs_lists_each_run_with_its_outcome_and_settings(inside, study, shop, site):
    inside.fails("run", shop.url)

    first, second = inside.json("runs", site)
    lines = inside.succeeds("runs", site).splitlines()

    assert first.items() <= study.report.items()
    assert (first["status"], first["validated"], first["settings"]["allow_private"]) == ("finished", 3, True)
    assert 0 < first["pages"] < first["requests"]
    assert (second["run"], second["status"], second["settings"]["delay"]) == (2, "failed", 0.25)
    assert "--allow-private" in second["failure"]["message"]
    assert "finished  3 tools" in lines[0]
    assert second["failure"]["message"] in lines[1]


def test_show_gives_the_website_model_and_the_gaps(inside, shop, site):
    model, text = inside.json("show", site), inside.succeeds("show", site)

    assert (model["site"], model["run"], model["url"]) == (site, 1, shop.url)
    assert "Quayside" in model["title"]
    assert [entity["name"] for entity in model["entities"]] == ["book"]
    assert {capability["name"] for capability in model["capabilities"]} == TOOLS - {"read_page"}
    assert "writes" in [gap["kind"] for gap in model["gaps"]]
    assert all(word in text for word in (*TOOLS - {"read_page"}, *model["templates"], "Add to basket"))


def test_show_gives_the_cause_when_the_only_run_failed(inside, shop):
    inside.fails("run", shop.url)

    assert "--allow-private" in inside.succeeds("show", shop.url)
    assert "--allow-private" in inside.json("show", shop.url)["failure"]["message"]


def test_tools_lists_each_tool_with_its_status(inside, site):
    rows = [line.split() for line in inside.succeeds("tools", site).splitlines()]

    assert statuses(inside.json("tools", site)) == dict.fromkeys(TOOLS, "validated")
    assert {row[0]: row[1] for row in rows} == dict.fromkeys(TOOLS, "validated")


def test_a_named_tool_is_shown_check_by_check(inside, study, site):
    tool = inside.json("tools", site, "search_books")
    rows = [line.split()[:2] for line in inside.succeeds("tools", site, "search_books").splitlines()]

    assert tool == by_name(study.report["tools"])["search_books"]
    assert len(tool["checks"]) > 5
    assert all([check["outcome"], check["name"]] in rows for check in tool["checks"])
    assert ["query", "(string,"] in rows


@pytest.mark.parametrize("name", sorted(TOOLS - {"read_page"}))
def test_why_walks_from_a_tool_back_to_its_probes_and_the_start_page(inside, shop, site, name):
    reasons = list(walk(inside.json("why", site, name)))
    text = inside.succeeds("why", site, name)
    actors = {entry["position"]: entry["actor"] for entry in lines_of(inside.succeeds("tail", site))}

    assert [reason["actor"] for reason in reasons[:2]] == ["generator", "modeller"]
    assert all(actors[reason["position"]] == reason["actor"] for reason in reasons)
    assert any(reason["actor"] == "prober" and reason["observations"] for reason in reasons)
    assert f"read {shop.url} (the start)" in [reason["summary"] for reason in reasons]
    assert all(f"#{reason['position']} the {reason['actor']} {reason['summary']}" in text for reason in reasons)


def test_schema_is_valid_and_real_events_and_tools_satisfy_it(inside, shop, site):
    inside.succeeds("publish", site)
    inside.succeeds("edit", site, "get_book", "--name", "read_book")
    inside.succeeds("unpublish", site)
    inside.fails("run", shop.url)
    schema = inside.json("schema")
    events = [entry["event"] for entry in lines_of(inside.succeeds("tail", site))]

    assert json.loads(inside.succeeds("schema")) == schema
    jsonschema_rs.meta.validate(schema)
    validators = {tag: validator_of(part, schema) for tag, part in schema["events"].items()}
    assert validators.keys() == EVENT_TYPES.keys()
    for event in events:
        validators[event["type"]].validate(event)
    assert not validators["job.started"].is_valid({"type": "job.started", "attempt": "one"})
    for tool in inside.json("tools", site):
        validator_of(schema["tool"], schema).validate(tool)
        assert not validator_of(schema["tool"], schema).is_valid(tool | {"program": None})


def test_control_characters_are_printed_as_escapes(inside, site):
    wording = "Red \x1b[31m, \x9b2J and \u202e reversed."
    inside.succeeds("edit", site, "get_book", "--description", wording)

    text, data = (inside.succeeds("tools", site, "get_book", *flags) for flags in ([], ["--json"]))

    assert not {"\x1b", "\x9b", "\u202e"} & set(text + data + inside.succeeds("tail", site))
    assert json.loads(data)["description"] == wording


def test_a_terminal_that_knows_only_ascii_gets_the_same_json(webmorph, site):
    webmorph.succeeds("edit", site, "get_book", "--description", "Read a 書 📖.")
    webmorph.env["PYTHONIOENCODING"] = "ascii"

    assert webmorph.json("tools", site, "get_book")["description"] == "Read a 書 📖."
    assert "Read a" in webmorph.succeeds("tools", site, "get_book")
