"""What runs and operators do to a site's tools, over more runs and tools than real ones have time for."""

import pytest

from webmorph.events.decisions import ToolPublished
from webmorph.events.discovery import SiteUnreachable, ToolGenerated, ToolValidated
from webmorph.events.errors import ErrorCode, Failure, WebMorphError
from webmorph.events.lifecycle import RunFinished, RunStarted
from webmorph.events.program import Program
from webmorph.events.settings import Settings
from webmorph.events.teaching import Demonstration, DemonstrationGiven
from webmorph.events.tool import Check, Tool, Trials, Verdict
from webmorph.runtime.log import Batch
from webmorph.runtime.operator.operations import edit, progress_of, publish, registry_of, unpublish

PASSED = Verdict((Check("runs", "passed", ""),), 0.1)
FAILED = Verdict((Check("runs", "failed", ""),), 0.1)


def tool(name, *inputs, description="", rank=0):
    schema = {"type": "object", "properties": {key: {"type": "string", "description": description} for key in inputs}}
    return Tool(name, description, "http", "read", schema, {}, Program(()), 30, (), (), rank)


def made(log, run, *tools, verdict=PASSED, basis="capability"):
    for each in tools:
        log.append(Batch([ToolGenerated(tool=each, trials=Trials({}, {}), basis=basis)], "generator", run))
        if verdict:
            log.append(Batch([ToolValidated(version=each.version, verdict=verdict)], "validator", run))


def statuses(log):
    return {listed.name: listed.status for listed in registry_of(log).tools}


def served(log):
    registry = registry_of(log)
    return {listed.name: registry.as_served(listed) for listed in registry.tools if listed.published}


def test_only_tools_that_passed_are_published(log):
    made(log, 1, tool("good"))
    made(log, 1, tool("bad"), verdict=FAILED)
    made(log, 1, tool("untried"), verdict=None)

    with pytest.raises(WebMorphError, match="bad failed validation"):
        publish(log, ["good", "bad"])
    with pytest.raises(WebMorphError, match="untried has not been validated"):
        publish(log, ["untried"])
    assert served(log) == {}

    publish(log)
    assert statuses(log) == {"good": "published", "bad": "failed", "untried": "pending"}


def test_a_verdict_or_a_publication_holds_only_for_the_version_that_it_names(log):
    made(log, 1, tool("search", "query"), verdict=None)
    other = tool("search", "words").version

    log.append(Batch([ToolValidated(version=other, verdict=PASSED), ToolPublished(version=other)], "operator"))

    assert statuses(log) == {"search": "pending"}


def test_the_best_25_are_published_and_more_by_name(log):
    made(log, 1, *(tool(f"tool_{rank}", rank=rank) for rank in reversed(range(30))))

    publish(log)
    publish(log)
    assert list(served(log)) == [f"tool_{rank}" for rank in range(25)]

    publish(log, ["tool_29"])
    assert len(served(log)) == 26


def test_publishing_again_logs_nothing(log):
    made(log, 1, tool("search"))

    for names in (["search", "search"], [], ["search"]):
        publish(log, names)

    assert len(list(log.read(types=[ToolPublished]))) == 1


def test_a_published_tool_outlasts_runs_that_lose_it_or_fail_it(log):
    made(log, 1, tool("lost"), tool("broken"), tool("never_published"))
    publish(log, ["lost", "broken"])
    before = served(log)

    made(log, 2, tool("broken", description="Worse."), verdict=FAILED)
    publish(log)

    assert served(log) == before
    assert "never_published" not in statuses(log)


def test_a_new_edition_is_served_once_published_and_a_new_contract_only_by_name(log):
    made(log, 1, tool("same", "query"), tool("changed", "query"))
    publish(log)
    before = served(log)

    made(log, 2, tool("same", "query", description="Better."), tool("changed", "words"))
    assert served(log) == before

    publish(log)
    assert served(log)["same"].description == "Better."
    assert served(log)["changed"] == before["changed"]

    publish(log, ["changed"])
    assert list(served(log)["changed"].input_schema["properties"]) == ["words"]


def test_an_unpublished_tool_comes_back_only_by_name(log):
    made(log, 1, tool("search"))
    publish(log)
    unpublish(log)

    made(log, 2, tool("search"))
    publish(log)
    assert statuses(log) == {"search": "unpublished"}

    publish(log, ["search"])
    assert statuses(log) == {"search": "published"}


def test_other_tools_speak_of_a_renamed_tool_by_its_new_name(log):
    made(log, 1, tool("get_book"), tool("search", "query", description="Pass it to get_book, not get_books."))
    publish(log)

    edit(log, "get_book", "read", None)

    search = served(log)["search"]
    assert search.description == "Pass it to read, not get_books."
    assert search.input_schema["properties"]["query"]["description"] == search.description


def test_an_edit_changes_only_what_it_gives_and_an_empty_description_restores_the_generated_one(log):
    made(log, 1, tool("search", description="Generated."))
    publish(log)

    edit(log, "search", None, "Mine.")
    edit(log, "search", "find", None)
    assert served(log)["find"].description == "Mine."

    edit(log, "find", None, "")
    assert served(log)["find"].description == "Generated."


@pytest.mark.parametrize("name", ["", "two words", "1st", "naïve", "x" * 41, "find\n", "taken"])
def test_a_name_that_clients_would_refuse_or_confuse_is_refused(log, name):
    made(log, 1, tool("search"), tool("taken"))

    with pytest.raises(WebMorphError, match="name"):
        edit(log, "search", name, None)

    assert set(statuses(log)) == {"search", "taken"}


def test_a_description_too_long_for_clients_is_refused(log):
    made(log, 1, tool("search"))

    with pytest.raises(WebMorphError, match="Shorten"):
        edit(log, "search", None, "x" * 1025)


def test_a_new_tool_never_takes_a_name_that_the_operator_gave_away(log):
    made(log, 1, tool("a"), tool("b"))
    publish(log)
    edit(log, "a", "search", None)
    edit(log, "b", "search_2", None)

    made(log, 2, tool("search"))

    ids = {listed.name: listed.id for listed in registry_of(log).tools}
    assert ids == {"search": "a", "search_2": "b", "search_3": "search"}


def test_a_decision_is_taken_again_if_a_run_changed_the_tool_meanwhile(log, monkeypatch):
    made(log, 1, tool("search", "query"))

    def overtaken(batch, **conditions):
        monkeypatch.undo()
        made(log, 2, tool("search", "words"), verdict=FAILED)
        log.append(batch, **conditions)

    monkeypatch.setattr(log, "append", overtaken)

    with pytest.raises(WebMorphError, match="failed validation"):
        publish(log, ["search"])
    assert list(log.read(types=[ToolPublished])) == []


@pytest.mark.parametrize(
    ("runs", "standing"),
    [
        ("finished finished", 2),
        ("finished failed", 1),
        ("finished stopped", 1),
        ("stopped failed", 1),
        ("failed failed", 2),
    ],
)
def test_a_later_run_that_failed_or_stopped_does_not_speak_for_the_site(log, runs, standing):
    started = RunStarted(settings=Settings("https://shop.example/", 10, 0), webmorph="1")
    unreachable = SiteUnreachable(failure=Failure(ErrorCode.TIMEOUT, "No answer."))
    ends = {"finished": [RunFinished()], "failed": [unreachable, RunFinished()], "stopped": []}
    for number, end in enumerate(runs.split(), start=1):
        log.append(Batch([started, *ends[end]], "supervisor", number))

    assert progress_of(log).standing.number == standing


def test_a_recorded_tool_neither_outdates_those_of_a_run_nor_is_outdated(log):
    made(log, 1, tool("list_books"))
    made(log, 2, tool("get_price"), basis="demonstration")
    assert statuses(log).keys() == {"list_books", "get_price"}

    made(log, 3, tool("list_novels"))
    assert statuses(log).keys() == {"list_novels", "get_price"}


def test_a_recording_neither_speaks_for_a_site_that_was_run_nor_hides_a_run_to_resume(log):
    started = RunStarted(settings=Settings("https://shop.example/", 1, 0), webmorph="1")
    shown = DemonstrationGiven(demonstration=Demonstration("https://shop.example/", name="get_price"))
    for run, events in enumerate(([RunFinished()], [], [shown, RunFinished()]), start=1):
        log.append(Batch([started, *events], "supervisor", run))

    assert (progress_of(log).standing.number, progress_of(log).latest.number) == (1, 2)
