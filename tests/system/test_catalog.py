"""`serve --catalog`: finding, describing and calling tools that are not listed."""

import json
import re

import msgspec
import pytest
import trio
from mcp_types import ResourceListChangedNotification
from msgspec.structs import replace

from tests.system.aids import PATIENCE, TOOLS
from tests.system.served import ERAS, answer, connected, decide, error
from webmorph.events.errors import CallError
from webmorph.runtime.calls.limits import Limits
from webmorph.runtime.log.store import Store
from webmorph.runtime.operator.operations import edit, registry_of, unpublish
from webmorph.runtime.serving import skills
from webmorph.runtime.serving.catalogue import open_catalogue
from webmorph.runtime.serving.directory import Directory, Shelf
from webmorph.runtime.serving.finder.arguments import passed_on
from webmorph.runtime.serving.finder.results import description_of
from webmorph.runtime.serving.finder.sites import sites_named
from webmorph.runtime.serving.search import Entry, Index

SHELVES = {
    "www.bookshop.com": {"bookshop_browse": "Browse the shelves."},
    "library.org": {
        "library_search_books": "Search the catalogue.",
        "library_list_categories": "List the kinds of book.",
        "library_get_person": "Read about an author.",
    },
    "stackoverflow.com": {"stackoverflow_search_questions": "Search for answers."},
    "bakery.fr": {"bakery_list_cookies": "Crème brûlée, by the stack. 本を検索"},
}


@pytest.fixture(scope="module")
def tool(study):
    with Store(study.command.store).open(study.report["site"]) as log:
        return registry_of(log).find("search_books").current.tool


@pytest.fixture
def entries(tool):
    return [
        Entry(site, replace(tool, name=name, description=description))
        for site, tools in SHELVES.items()
        for name, description in tools.items()
    ]


def found(entries, query):
    index = Index()
    for entry in entries:
        index.add(entry, entry.tool.name.partition("_")[0])
    return [entry.tool.name for entry in index.search(query)]


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("book", ["library_search_books", "bookshop_browse", "library_list_categories"]),
        ("search for a BOOK", ["library_search_books", "stackoverflow_search_questions"]),
        ("listCategory", ["library_list_categories", "bakery_list_cookies"]),
        ("search_questions", ["stackoverflow_search_questions", "library_search_books"]),
        ("stack overflow", ["stackoverflow_search_questions", "bakery_list_cookies"]),
        ("find a question", ["stackoverflow_search_questions", "library_search_books"]),
        ("people", ["library_get_person"]),
        ("cookie", ["bakery_list_cookies"]),
        ("creme", ["bakery_list_cookies"]),
        ("検索", ["bakery_list_cookies"]),
    ],
)
def test_the_best_match_is_first_in_whatever_order_tools_came(entries, query, best):
    assert found(entries, query)[: len(best)] == best
    assert found(entries, query) == found(entries[::-1], query)


@pytest.mark.parametrize("query", ["zeppelin", "www.elsewhere.com", "?!"])
def test_what_is_not_there_is_not_found(entries, query):
    assert found(entries, query) == []


@pytest.mark.parametrize(
    ("text", "sites"),
    [
        ("elm", ["elm.org_docs"]),
        ("Ash.com", ["www.ash.com", "docs.ash.com"]),
        ("https://docs.ash.com/any/page", ["docs.ash.com"]),
        ("elm.org", ["elm.org_docs", "elm.org_a_b_0a1b2c"]),
        ("https://elm.org/docs/", ["elm.org_docs"]),
        ("elm.org_a_b_0a1b2c", ["elm.org_a_b_0a1b2c"]),
        ("localhost:81", ["localhost-81"]),
        ("sh.com", []),
        ("not a site", []),
    ],
)
def test_a_site_is_named_by_its_id_short_name_host_or_url(text, sites):
    prefixes = {"www.ash.com": "ash", "docs.ash.com": "docsash", "elm.org_docs": "elm", "elm.org_a_b_0a1b2c": "elmab"}
    shelves = {site: Shelf(prefix, [], []) for site, prefix in (prefixes | {"localhost-81": "local81"}).items()}

    assert sites_named(text, shelves) == set(sites)


@pytest.mark.parametrize(
    "given",
    [
        {"arguments": '{"query": "a"}'},
        {"arguments": {"query": "a"}},
        {"arguments": json.dumps('{"query": "a"}')},
        {"arguments": '```json\n{"query": "a"}\n```'},
        {"arguments": "", "query": "a"},
        {"arguments": None, "query": "a"},
    ],
)
def test_arguments_are_taken_as_models_send_them(given):
    assert passed_on({"name": "search"} | given) == {"query": "a"}


@pytest.mark.parametrize("arguments", ["query=a", "[]", 7, "[" * 100_000, {"query": "b"}], ids=range(5))
def test_arguments_that_cannot_be_meant_are_refused(arguments):
    with pytest.raises(CallError, match=r"^INPUT_INVALID: .*boots"):
        passed_on({"name": "search", "query": "a", "arguments": arguments})


def test_a_schema_too_large_for_one_result_comes_in_parts(tool):
    choices = {"town": {"type": "string", "enum": [f"Tōwn {number}" for number in range(3000)]}}
    entry = Entry("ash.example", replace(tool, input_schema=tool.input_schema | {"properties": choices}))

    parts = [description_of(entry, None)]
    while cursor := parts[-1]["next_cursor"]:
        parts.append(description_of(entry, cursor))

    assert max(len(msgspec.json.encode(part)) for part in parts) < 20_000
    assert json.loads("".join(part["content"] for part in parts))["input_schema"] == entry.tool.input_schema


@pytest.mark.parametrize("mode", ERAS)
async def test_an_agent_searches_describes_and_calls(add, tmp_path, mode):
    add("ash.example")
    add("elm.example")

    async with connected(tmp_path, None, mode, as_catalog=True) as client:
        tools = (await client.list_tools()).tools
        sites = (await answer(client, "list_sites"))["items"]
        hits = (await answer(client, "search_tools", query="search for a book on elm.example."))["items"]
        about = await answer(client, "describe_tool", name=hits[0]["name"])
        result = await answer(client, "call_tool", name=about["name"], arguments=json.dumps(about["examples"][0]))
        book = await answer(client, "call_tool", name="elm_get_book", url=result["items"][0]["url"])
        skill = (await client.read_resource(about["skill"])).contents[0].text

        assert re.match("INPUT_INVALID: `query` is required", await error(client, "call_tool", name=about["name"]))
        assert re.match("INPUT_INVALID: `name` is required", await error(client, "call_tool"))
        assert re.match("NOT_FOUND: .*are: ash_get_book, elm_get", await error(client, "call_tool", name="get_book"))
        assert re.match("NOT_FOUND: .*through call_tool", await error(client, "elm_list_books"))
        assert re.match("NOT_FOUND: .*list_sites", await error(client, "search_tools", site="oak.example"))
        assert (await error(client, "call_action", name="elm_list_books")).startswith("NOT_FOUND")

    assert [tool.name for tool in tools] == ["search_tools", "list_sites", "describe_tool", "call_tool"]
    assert all(tool.annotations.read_only_hint for tool in tools)
    assert {part["type"] for tool in tools for part in tool.input_schema["properties"].values()} == {
        "string",
        "integer",
    }
    assert sites == [{"site": site, "tools": len(TOOLS)} for site in ("ash.example", "elm.example")]
    assert (about["name"], {hit["site"] for hit in hits}) == ("elm_search_books", {"elm.example"})
    assert (about["input_schema"]["required"], hits[0]["inputs"].split(", ")[0]) == (["query"], "query")
    assert book["title"] == result["items"][0]["title"]
    assert "elm_search_books" in skill


async def test_tools_and_skills_come_in_pages(add, tmp_path, monkeypatch):
    monkeypatch.setattr(skills, "PAGE_SIZE", 2)
    for site in ("ash.example", "elm.example", "oak.example"):
        add(site)

    async with connected(tmp_path, None, as_catalog=True) as client:
        pages = [await answer(client, "search_tools", limit="5")]
        while cursor := pages[-1]["next_cursor"]:
            pages.append(await answer(client, "search_tools", limit=5, cursor=cursor))
        assert "start again" in await error(client, "search_tools", query="book", cursor=pages[0]["next_cursor"])
        first = await client.list_resources()
        last = await client.list_resources(cursor=first.next_cursor)

    assert [(len(page["items"]), page["total"]) for page in pages] == [(5, 12), (5, 12), (2, 12)]
    assert len({item["name"] for page in pages for item in page["items"]}) == 12
    assert (len(first.resources), [each.name for each in last.resources]) == (2, ["oak.example"])
    assert last.next_cursor is None


async def test_it_follows_the_store_and_tells_only_of_sites(add, tmp_path):
    add("ash.example")
    heard, told = [], trio.Event()

    async def note(message):
        heard.append(type(message))
        told.set()

    async with connected(tmp_path, None, "legacy", as_catalog=True, on_message=note) as client:
        assert not client.server_capabilities.tools.list_changed
        decide(tmp_path, "ash.example", edit, "list_books", "list_novels", None)
        assert (await answer(client, "describe_tool", name="ash_list_novels"))["site"] == "ash.example"
        hits = (await answer(client, "search_tools", query="list novel"))["items"]
        assert hits[0]["name"] == "ash_list_novels"
        assert "ash_list_books" not in json.dumps(hits)

        decide(tmp_path, "ash.example", unpublish, [])
        assert (await error(client, "call_tool", name="ash_list_novels")).startswith("NOT_FOUND")
        await client.list_resources()
        with trio.fail_after(PATIENCE):
            await told.wait()
        assert (await answer(client, "search_tools"))["items"] == []

    assert heard == [ResourceListChangedNotification]


async def test_a_change_indexes_only_its_own_site_again(add, tmp_path):
    add("ash.example")
    add("elm.example")

    async with open_catalogue(Store(tmp_path), None, Limits()) as catalogue:
        directory = Directory(catalogue, Index())
        await directory.follow()
        before = directory.shelves
        decide(tmp_path, "elm.example", unpublish, ["get_book"])
        await directory.follow(look=True)

    assert [site for site, shelf in directory.shelves.items() if shelf is not before[site]] == ["elm.example"]
