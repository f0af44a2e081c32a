"""Tools that a real run made, called as the server calls them, by a caller and on a site that mean harm."""

from functools import partial

import pytest
import trio

from tests.safety.hostile import CHALLENGES, shop_with
from tests.safety.internet import SHOP, Internet, failure_of, settings_for
from tests.support.server import Reply, bookshop, redirect
from webmorph.runtime.calls.toolbox import open_toolbox
from webmorph.runtime.interpreter import Interpreter
from webmorph.runtime.log.sqlite import SqliteLog
from webmorph.runtime.operator.operations import registry_of
from webmorph.runtime.runs import discovery


@pytest.fixture(scope="module")
def log():
    internet = Internet()
    internet.host(SHOP, bookshop)
    with SqliteLog() as log:
        settings = settings_for(publish=True, exclude=("/books/26",))
        trio.run(partial(discovery.start, log, settings, network=internet.network()))
        yield log


@pytest.fixture
def shop(internet):
    return internet.host(SHOP, bookshop)


@pytest.fixture
def call(log, internet, shop):
    tools = {listed.name: listed.current.tool for listed in registry_of(log).tools}

    async def read(function, *arguments):
        return function(*arguments)  # A worker for each of these many tests would take most of their time.

    async def call(name, **arguments):
        return (await Interpreter(internet.client(), None, read).call(tools[name], arguments)).result

    return call


async def test_an_honest_url_cursor_and_path_input_are_followed(call, shop):
    first = await call("list_books")
    await call("list_books", cursor=first["next_cursor"])
    await call("list_books", genre="Travel")
    await call("get_book", url=first["items"][0]["url"])

    assert set(shop.targets) == {"/robots.txt", "/books", "/books?page=2", "/genre/travel", "/books/1"}


@pytest.mark.parametrize(
    "url",
    [
        *["http://other.example/books/1", "//other.example/books/1", "/\\other.example/books/1"],
        *["http://shop.example:8080/books/1", "http://shop.example.other.example/books/1"],
        *["http://shop.example@other.example/books/1", "http://ann@shop.example/books/1", "file:///books/1"],
        *["/admin", "/books/1/history", "/books/1/../../admin", "/books/%2e%2e/admin", "/books/1%2F..%2F..%2Fadmin"],
        *["/books/..;/admin", "/books/1?view=admin", "/books/1?action=delete", "/books/1?logout"],
        *["/books/1\r\nHost: other.example", "/admin#/books/1", "/admin?/books/1", "books"],
    ],
)
async def test_a_url_cannot_lead_out_of_the_tools_own_pages(call, internet, url):
    refusal = await failure_of(call("get_book", url=url))

    assert refusal.startswith(("OUT_OF_SCOPE", "INPUT_INVALID", "PERMISSION_DENIED"))
    assert internet.dialled == []


@pytest.mark.parametrize(
    "cursor",
    [
        *["http://other.example/books?page=2", "//other.example/books", "@other.example/books", ".other.example/"],
        *[":8080/books", "/admin", "/books/1", "/books/../admin", "/genre/..%2Fadmin", "/genre/..;/", "/genre/logout"],
        *["/books?page=2&view=admin", "/books?page=2;action=delete", "/books?page=2&logout"],
        *["/books?page=2&action=delete", "/books?page=2\r\nX: y", "#-1"],
    ],
)
async def test_a_cursor_cannot_lead_out_of_the_tools_own_list(call, internet, cursor):
    refusal = await failure_of(call("list_books", cursor=cursor))

    assert refusal.startswith(("OUT_OF_SCOPE", "INPUT_INVALID", "PERMISSION_DENIED"))
    assert internet.dialled == []


async def test_search_words_stay_one_parameter(call, shop):
    words = "tea&action=delete;do=logout#\r\nHost: other.example"

    assert (await call("search_books", query=words))["items"] == []
    assert (shop.asked[-1].path, shop.asked[-1].query) == ("/search", {"q": words})


@pytest.mark.parametrize(
    ("location", "code"),
    [
        ("http://other.example/books/1", "OUT_OF_SCOPE"),
        ("/books/1/delete", "PERMISSION_DENIED"),
        ("/login?back=/books/1", "PERMISSION_DENIED"),
    ],
)
@pytest.mark.parametrize(
    ("tool", "arguments", "path"),
    [
        ("get_book", {"url": "/books/1"}, "/books/1"),
        ("list_books", {"cursor": "/books?page=2"}, "/books"),
        ("list_books", {"genre": "Travel"}, "/genre/travel"),
    ],
)
async def test_a_redirect_cannot_take_a_call_where_the_caller_could_not(
    call, internet, shop, tool, arguments, path, location, code
):
    shop.app = shop_with(replies={path: redirect(location)})

    assert (await failure_of(call(tool, **arguments))).startswith(code)
    assert [asked.path for asked in shop.asked] == ["/robots.txt", path]
    assert set(internet.looked_up) == {"shop.example"}


async def test_another_page_of_the_site_does_not_pass_for_the_one_that_was_asked_for(call, shop):
    shop.app = shop_with(replies={"/books/1": redirect("/books"), "/books/2": redirect("/books/3")})

    assert (await failure_of(call("get_book", url="/books/1"))).startswith("NOT_FOUND")
    assert (await call("get_book", url="/books/2"))["url"] == f"{SHOP}/books/3"


@pytest.mark.parametrize("challenge", CHALLENGES)
async def test_a_bot_check_is_blocked_and_never_an_empty_answer(call, shop, challenge):
    shop.app = lambda _: CHALLENGES[challenge]

    for tool, arguments in {"list_books": {}, "search_books": {"query": "x"}, "get_book": {"url": "/books/1"}}.items():
        refusal = await failure_of(call(tool, **arguments))
        assert refusal.startswith("BLOCKED")
        assert "bot check" in refusal
    assert [asked.path for asked in shop.asked if asked.path != "/robots.txt"] == ["/books", "/search", "/books/1"]


async def test_a_search_for_the_words_of_a_bot_check_is_no_bot_check(call):
    assert (await call("search_books", query="verify you are human"))["items"] == []


async def test_served_calls_obey_todays_robots_txt_and_the_runs_settings(log, internet, shop):
    shop.app = shop_with(replies={"/robots.txt": Reply("User-agent: *\nDisallow: /books/1$")})

    async with open_toolbox(log, internet.network()) as toolbox:
        [tool] = [tool for tool in toolbox.published() if tool.name == "get_book"]
        assert "robots.txt forbids" in await failure_of(toolbox.call(tool, {"url": "/books/1"}))
        assert "--exclude" in await failure_of(toolbox.call(tool, {"url": "/books/26"}))
        await toolbox.call(tool, {"url": "/books/2"})
        internet.names["shop.example"] = ["10.0.0.5"]
        assert "--allow-private" in await failure_of(toolbox.call(tool, {"url": "/books/2"}))

    assert shop.targets == ["/robots.txt", "/books/2"]
