"""The page's interpreter and Python's get the same calls, send the same requests and give the same answers."""

import json
from functools import partial

import pytest

from tests.support.server import redirect, serving
from tests.webmcp.depot import FAULTS, depot, tools_on
from tests.webmcp.twins import in_page, in_python, walked
from webmorph.runtime.webmcp.export import definitions_of, script_of

# With what the first answer must be: an error's code, how many items it has, or a thing's title.
CASES = [
    ("search", {"query": "hinge"}, 3),
    ("search", {"query": " brass ", "limit": "2", "fields": "PRICE,day"}, 2),
    ("search", {"query": 7, "cursor": None}, 1),
    ("search", {"query": "server error & é"}, 0),
    ("search", {"query": "stock"}, 0),
    ("search", {"query": "bare"}, "SITE_CHANGED"),
    ("search", {"query": "restyled"}, "SITE_CHANGED"),
    ("search", {"query": "gone"}, "SITE_CHANGED"),
    ("search", {"query": "flood"}, "BLOCKED"),
    ("search", {"query": "ab"}, "INPUT_INVALID"),
    ("search", {"query": "outage"}, "RUNTIME_ERROR"),
    ("search", {"query": "consent"}, "PERMISSION_DENIED"),
    ("search", {}, "INPUT_INVALID"),
    ("search", {"query": "x" * 21}, "INPUT_INVALID"),
    ("search", {"query": "a\0b"}, "INPUT_INVALID"),
    ("search", {"query": "a\ud800"}, "INPUT_INVALID"),
    ("search", {"query": ["hinge"]}, "INPUT_INVALID"),
    ("search", {"query": "hinge", "limit": 0}, "INPUT_INVALID"),
    ("search", {"query": "hinge", "limit": 1.5}, "INPUT_INVALID"),
    ("search", {"query": "hinge", "constructor": 1}, "INPUT_INVALID"),
    ("search", {"query": "hinge", "cursor": "nonsense"}, "INPUT_INVALID"),
    ("search", {"query": "hinge", "cursor": "=4"}, "INPUT_INVALID"),
    ("search", {"query": "hinge", "cursor": "#99"}, "INPUT_INVALID"),
    ("search", {"query": "hinge", "cursor": "/search?q=brass&page=2"}, "INPUT_INVALID"),
    ("search", {"query": "hinge", "cursor": "/parts/1"}, "OUT_OF_SCOPE"),
    ("search", {"query": "hinge", "cursor": "/search?action=delete"}, "OUT_OF_SCOPE"),
    ("search", {"query": "hinge", "cursor": "/search/..%2fadmin"}, "OUT_OF_SCOPE"),
    ("post", {"query": "steel hinge"}, 3),
    ("list", {}, 3),
    ("list", {"metals": ["brass", "STEEL, MILD"], "is_new": "true", "limit": 2}, 2),
    ("list", {"metals": "Steel, mild", "is_new": False}, 3),
    ("list", {"metals": "tin"}, "INPUT_INVALID"),
    ("list", {"kind": "Crème Brûlée"}, 3),
    ("list", {"kind": "unknown"}, "NOT_FOUND"),
    ("list", {"kind": "logout"}, "PERMISSION_DENIED"),
    ("list", {"kind": ".."}, "INPUT_INVALID"),
    ("list", {"kind": "a", "is_new": True}, "INPUT_INVALID"),
    ("list", {"cursor": "/kind/creme-brulee?page=3"}, 1),
    ("list", {"language": "DE"}, 3),
    ("list", {"language": "de", "kind": "a"}, "INPUT_INVALID"),
    ("list", {"language": "en", "cursor": "/de/parts?page=2"}, "INPUT_INVALID"),
    ("get", {"url": "/parts/1"}, "Brass hinge 1"),
    ("get", {"url": "/parts/4"}, "Steel hinge 4"),
    ("get", {"url": "/parts/5"}, "Brass hinge 5"),
    ("get", {"url": "/parts/4", "find": "SQUEAKS"}, "Steel hinge 4"),
    ("get", {"url": "/parts/5", "find": "unicode 17"}, "Brass hinge 5"),
    ("get", {"url": "/parts/1", "find": "walrus"}, "Brass hinge 1"),
    ("get", {"url": "/parts/8"}, "NOT_FOUND"),
    ("get", {"url": "/parts/9"}, "NOT_FOUND"),
    ("get", {"url": "/parts/10"}, "NOT_FOUND"),
    ("get", {"url": "parts"}, "INPUT_INVALID"),
    ("get", {"url": "javascript:alert(1)"}, "INPUT_INVALID"),
    ("get", {"url": "/parts/1/delete"}, "OUT_OF_SCOPE"),
    ("get", {"url": "/parts/1?action=delete"}, "OUT_OF_SCOPE"),
    ("get", {"url": "/parts/1", "cursor": "/parts/2?page=2"}, "OUT_OF_SCOPE"),
    ("get", {"url": "/parts/1", "cursor": "#99999"}, "INPUT_INVALID"),
    ("twin", {"url": "/parts/3"}, "Brass hinge 3"),
    ("twin", {"url": "/parts/9"}, "NOT_FOUND"),
    ("api", {}, 4),
    ("api", {"kind": "none"}, 0),
    ("api", {"kind": "blank"}, 0),
    ("api", {"kind": "refused"}, "INPUT_INVALID"),
    ("api", {"kind": "failing"}, "RUNTIME_ERROR"),
    ("api", {"kind": "moved"}, "SITE_CHANGED"),
    ("graph", {"size": "9", "kind": 'a"é', "limit": 3}, 3),
    ("graph", {"cursor": "/api/parts"}, "INPUT_INVALID"),
    ("keyed", {}, 3),
    ("sizes", {}, 1),
    ("sizes", {"query": "moved"}, "SITE_CHANGED"),
    ("legacy", {}, 1),
    ("big", {}, 12),
]


@pytest.fixture(scope="module")
def site():
    """While it has a `fault`, that is its answer to every tool."""

    def answer(asked):
        return site.fault if site.fault and asked.path not in ("/robots.txt", "/login", "/logout") else depot(asked)

    with serving(answer) as site:
        site.fault = None
        yield site


@pytest.fixture(scope="module")
def page(browser, site):
    page = browser.new_page()
    page.goto(site.url)
    page.evaluate(script_of(definitions_of(site.url, tools_on(site.origin).values())))
    return page


def traced(site, call, arguments):
    site.asked.clear()
    answers = walked(call, arguments)
    own = [each for each in site.asked if each.path not in ("/robots.txt", "/favicon.ico")]
    return answers, [
        (each.method, each.target, json.loads(each.body) if each.body[:1] == b"{" else each.body) for each in own
    ]


@pytest.mark.parametrize(("name", "arguments", "first"), CASES, ids=ascii)
def test_a_call_does_the_same_in_the_page_as_in_python(site, page, name, arguments, first):
    answers, requests = traced(site, partial(in_page, page, name), arguments)

    assert (answers, requests) == traced(site, partial(in_python, site.url, tools_on(site.origin)[name]), arguments)
    answer = answers[0]
    assert first == (
        answer if isinstance(answer, str) else len(answer["items"]) if "items" in answer else answer["title"]
    )


def test_values_are_typed(site, page):
    assert in_page(page, "search", {"query": "hinge 3"})["items"] == [
        {
            "title": "Brass hinge 3",
            "url": f"{site.origin}/parts/3",
            "price": 13.5,
            "currency": "GBP",
            "was": 20,
            "day": "2024-03-03T10:00:00+00:00",
            "weight_g": 1230,
            "tags": ["new", "t3"],
            "image": f"{site.origin}/3.png",
        }
    ]
    part = in_page(page, "get", {"url": "/parts/2"})
    assert (part["made"], part["price"], part["maker"]) == ("2021-03-02", 1232.5, None)


def test_a_search_that_is_sent_to_its_only_hit_gives_that(site, page):
    [hit] = in_page(page, "search", {"query": "sole"})["items"]

    assert {name: value for name, value in hit.items() if value} == {
        "title": "Brass hinge 3",
        "url": f"{site.origin}/parts/3",
    }


@pytest.mark.parametrize(
    ("fault", "code"),
    [
        *((fault, "SITE_CHANGED") for fault in ("redesigned", "blank", "other data", "cut short", "picture")),
        *((fault, "PERMISSION_DENIED") for fault in ("wall", "sent to a wall", "sent to act", "unauthorised")),
        *((fault, "BLOCKED") for fault in ("challenge", "forbidden", "limited")),
        ("missing", "NOT_FOUND"),
        *((fault, "RUNTIME_ERROR") for fault in ("broken", "hung up")),
    ],
)
def test_a_fault_of_the_site_is_the_same_error_for_every_kind_of_tool(site, page, monkeypatch, fault, code):
    monkeypatch.setattr(site, "fault", FAULTS[fault])
    calls = {"search": {"query": "hinge"}, "api": {}, "get": {"url": "/parts/1"}, "twin": {"url": "/parts/1"}}
    tools = tools_on(site.origin)

    in_the_page = {name: walked(partial(in_page, page, name), given) for name, given in calls.items()}

    assert in_the_page == {name: walked(partial(in_python, site.url, tools[name]), calls[name]) for name in calls}
    assert in_the_page == {name: [code] for name in calls}


@pytest.mark.parametrize("name", ["search", "post"])
def test_a_redirect_to_another_origin_is_followed_by_neither(site, page, serve, monkeypatch, name):
    other = serve(depot)
    monkeypatch.setattr(site, "fault", redirect(other.url))
    callers = (partial(in_page, page, name), partial(in_python, site.url, tools_on(site.origin)[name]))

    assert [walked(call, {"query": "hinge"}) for call in callers] == [["OUT_OF_SCOPE"]] * 2
    assert other.asked == []


def test_an_error_names_the_valid_values(page):
    assert '["Brass","Steel, mild"]' in in_page(page, "list", {"metals": "tin"})
