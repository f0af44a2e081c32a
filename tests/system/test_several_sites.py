"""Sites that share a server."""

import re

import pytest
import trio
from hypothesis import given
from hypothesis import strategies as st
from mcp.shared.exceptions import MCPError

from tests.system.aids import PATIENCE, TOOLS, held
from tests.system.served import answer, connected, decide, error, names
from webmorph.runtime.operator.operations import edit
from webmorph.runtime.serving.names import prefixed, short_name, with_prefixes


def under(*prefixes):
    return {f"{prefix}_{tool}" for prefix in prefixes for tool in TOOLS}


@pytest.mark.parametrize(
    ("site", "choices"),
    [
        ("www.example.com", ["example", "examplecom"]),
        ("docs.python.org", ["python", "docspython", "pythonorg"]),
        ("example.co.uk_docs", ["example", "exampledocs", "examplecouk"]),
        ("127.0.0.1-8000_wiki", ["local8000", "local8000wiki"]),
        ("192.0.2.7", ["site192027"]),
        ("37signals.com", ["site37signals"]),
    ],
)
def test_a_site_is_called_what_a_person_would_call_it(site, choices):
    assert [short_name(site, choices[:number]) for number in range(len(choices))] == choices


@given(st.text("aZ1.-_é ", max_size=80), st.text("ab_", min_size=30, max_size=39))
def test_names_are_distinct_and_fit_behind_the_servers_name(site, stem):
    taken = []
    for _ in range(6):
        taken.append(short_name(site, taken))
    tools = {prefixed(prefix, stem + ending) for prefix in taken for ending in "ab"}

    assert len(tools) == 12
    assert all(re.fullmatch(r"[a-z]\w+", tool) and len(f"mcp__webmorph__{tool}") <= 60 for tool in tools)
    assert all(len(f"mcp__{server}__{prefixed('', 'x' * 40)}") <= 60 for server in taken)


def test_a_tool_named_by_a_plain_word_is_not_seen_in_every_use_of_the_word():
    text = "A word to search for, from search or browse. Pass an item's `url` to read to read it in full."

    assert with_prefixes(text, "a", ["search", "browse", "read"]) == (
        "A word to search for, from a_search or a_browse. Pass an item's `url` to a_read to read it in full."
    )


async def test_names_descriptions_and_the_skill_all_carry_the_prefix(add, tmp_path):
    for site in ("ash.example", "elm.example", "oak.example"):
        add(site)
    decide(tmp_path, "elm.example", edit, "search_books", "search_every_single_book_on_all_shelves", None)

    async with connected(tmp_path, ["ash.example", "elm.example"]) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        skill = (await client.read_resource("skill://ash.example/SKILL.md")).contents[0].text
        [renamed] = set(tools) - under("ash", "elm")

        assert (await answer(client, renamed, query="silent"))["items"]
        assert "ash_, elm_" in await error(client, "list_books")
        assert (await error(client, "oak_list_books")).startswith("NOT_FOUND: ")
        with pytest.raises(MCPError, match="no such resource"):
            await client.read_resource("skill://oak.example/SKILL.md")

    assert "to ash_get_book " in tools["ash_list_books"].description
    assert "elm_list_books" in tools["elm_get_book"].input_schema["properties"]["url"]["description"]
    prose, command, more_prose = skill.split("```")
    assert set(re.findall(r"\w+_(?:books?|page)\b", prose + more_prose)) == under("ash")
    assert set(re.findall(r"\w+_books?\b", command)) < TOOLS


async def test_all_follows_sites_that_come_and_go_and_no_name_passes_to_another(add, tmp_path):
    async with connected(tmp_path, None) as client, client.listen(tools_list_changed=True) as changes:
        assert "webmorph run" in await error(client, "shop_list_books")
        older = add("shop.org", 2020)
        with trio.fail_after(PATIENCE):
            await anext(changes)
        add("shop.com", 2021)
        assert await names(client) == under("shop", "shopcom")
        async with connected(tmp_path, None) as restarted:
            assert await names(restarted) == under("shop", "shopcom")

        for file in tmp_path.glob(f"{older.name}*"):
            file.unlink()
        assert (await error(client, "shop_list_books")).startswith("NOT_FOUND: ")
        add("shop.net", 2019)
        assert await names(client) == under("shopcom", "shopnet")
        assert not older.exists()

        add("shop.org")
        assert (await answer(client, "shop_list_books"))["items"]


async def test_a_damaged_log_takes_no_other_site_down(add, tmp_path, capsys):
    add("ash.example")
    (tmp_path / "elm.example.sqlite").write_text("This is no database. " * 100)

    async with connected(tmp_path, None) as client:
        assert await names(client) == await names(client) == under("ash")

    assert capsys.readouterr().err.count("a site is not served") == 1


async def test_a_busy_site_refuses_what_it_has_no_room_for_and_holds_up_no_other(add, shop, tmp_path):
    add("ash.example")
    add("elm.example")

    async with connected(tmp_path, None, running=1, waiting=0) as client, trio.open_nursery() as calls:
        with held(shop, at=1) as (reached, _):
            calls.start_soon(answer, client, "ash_list_books")
            assert await trio.to_thread.run_sync(reached.wait, PATIENCE)

            assert re.match("TIMEOUT: .*not sent", await error(client, "ash_list_books"))
            assert (await error(client, "elm_search_books")).startswith("INPUT_INVALID: ")
            assert len(shop.asked) == 1
