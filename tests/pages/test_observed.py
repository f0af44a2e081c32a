"""Operations from recorded traffic."""

import json
import time
from urllib.parse import urlencode

import msgspec
import pytest

from tests.support.graph import BOOKS, Library
from tests.support.server import Asked
from webmorph.events.extractor import Turning
from webmorph.events.http import REDACTED, Page, Request, Response
from webmorph.events.urls import target_of
from webmorph.events.wire import overlaid, submission
from webmorph.projections.page.api.observed.operations import observed_operations
from webmorph.projections.page.data.json_pointers import at

SITE = "https://shop.example"
THING = {"id": 7, "title": "Oak stool"}
THINGS = {"items": [THING] * 3}
JSON = (("content-type", "application/json"),)
PAGE = """query Shelf($first: Int!, $after: String, $genre: Genre) {
    books(first: $first, after: $after, genre: $genre) {
    edges { node { title } } pageInfo { hasNextPage endCursor } } }"""
SEARCH = "query($words: String!) { hits: searchBooks(query: $words) { title } }"
LIBRARY = Library()


def answered(request, answer, status=200):
    body = answer if isinstance(answer, str) else json.dumps(answer)
    return request, Page(Response(request.url, status, JSON, "", 0), body.encode())


def got(target, answer=THINGS, status=200, **headers):
    pairs = tuple((name.replace("_", "-"), value) for name, value in headers.items())
    return answered(Request(SITE + target, headers=pairs), answer, status)


def posted(body, answer, target="/graphql"):
    return answered(Request(SITE + target, "POST", headers=JSON, body=json.dumps(body)), answer)


def run(request):
    return LIBRARY(Asked(request.method, target_of(request.url), None, request.body.encode())).body


def queried(method, document, **variables):
    if method == "GET":
        request = Request(f"{SITE}/graphql?{urlencode({'query': document, 'variables': json.dumps(variables)})}")
    else:
        request, _ = posted({"query": document, "variables": variables}, "")
    return answered(request, run(request))


def request_for(operation, *values):
    return submission(operation.endpoint.request, overlaid(operation.endpoint.constants, values))


def inputs_of(operation):
    return {each.name: (each.required, each.examples) for each in operation.parameters}


def test_requests_are_grouped_by_their_templates_in_any_order():
    traffic = [
        *(got(f"/api/2/{kind}") for kind in ("books", "authors")),
        *(got(f"/api/2/books/{n}.json", THING) for n in (31, 7)),
        *(got(f"/api/2/authors/4/{part}") for part in ("books", "prizes")),
        got("/api/2/authors/4/books/0b9c1f52-77aa-4c1e-9d0e-5f2b7c1a9e33", THING),
        *(got(f"/api/2/towns/{name}", {"name": name, "people": 3}) for name in ("oslo", "s%C3%A3o-paulo")),
        got("/api/2/towns/largest"),
        *(got(f"/api.php?action={action}") for action in ("recent", "random")),
    ]

    operations = observed_operations(traffic)

    assert {each.name: each.endpoint.url.removeprefix(SITE) for each in operations} == {
        "authors": "/api/2/authors",
        "books": "/api/2/books",
        "book": "/api/2/books/{id}.json",
        "author_books": "/api/2/authors/{id}/books",
        "author_prizes": "/api/2/authors/{id}/prizes",
        "author_book": "/api/2/authors/{author_id}/books/{id}",
        "town": "/api/2/towns/{id}",
        "towns_largest": "/api/2/towns/largest",
        "random": "/api.php",
        "recent": "/api.php",
    }
    town = next(each for each in operations if each.name == "town")
    assert inputs_of(town) == {"id": (True, ("oslo", "são-paulo"))}
    assert request_for(town, ("{id}", "rome")).url == f"{SITE}/api/2/towns/rome"
    assert observed_operations(traffic[::-1]) == operations


def test_values_become_parameters_or_constants_or_are_dropped():
    [search] = observed_operations(
        [
            got("/search?q=aaa&from=Oslo&format=json&limit=3&page=4&_=1700000000123&utm_source=mail", {"items": []}),
            got("/search?q=tea&from=&format=json&limit=3&page=9&tag=a&tag=b&after=2020-01-02"),
        ]
    )

    assert inputs_of(search) == {
        "q": (True, ("tea", "aaa")),
        "from": (False, ("Oslo",)),
        "tag": (False, ("a", "b")),
        "after": (False, ("2020-01-02",)),
    }
    assert [each.name for each in search.parameters if each.delimiter == ""] == ["tag"]
    assert dict(search.endpoint.constants) == {"page": "1", "format": "json", "limit": "3", "from": ""}
    assert search.turning is None


@pytest.mark.parametrize(
    ("later", "turning", "constants"),
    [
        ("page=2", Turning("page", "page", first=1, size=3), {"page": "1"}),
        ("page=1", Turning("page", "page", first=0, size=3), {"page": "0"}),
        ("offset=3", Turning("offset", "offset", size=3), {"offset": "0"}),
        ("cursor=c9", Turning("token", "cursor", "/next"), {}),
    ],
)
def test_two_pages_show_how_to_turn_them(later, turning, constants):
    traffic = [got(f"/things?q=a&{later}"), got("/things?q=b"), got("/things?q=a", THINGS | {"next": "c9"})]

    [things] = observed_operations(traffic)

    assert (things.turning, dict(things.endpoint.constants)) == (turning, constants)
    assert list(inputs_of(things)) == ["q"]


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_graphql_is_grouped_by_document_and_can_be_asked_again(method):
    traffic = [
        queried(method, PAGE, first=5, after="after-b5"),
        queried(method, PAGE, first=5, after=None),
        queried(method, PAGE, first=5, genre="POETRY"),
        queried(method, SEARCH, words="garden"),
    ]

    shelf, hits = observed_operations(traffic)

    assert (shelf.name, inputs_of(shelf)) == ("shelf", {"genre": (False, ("POETRY",))})
    assert (hits.name, inputs_of(hits)) == ("hits", {"words": (True, ("garden",))})
    first = json.loads(run(request_for(shelf)))
    second = json.loads(run(request_for(shelf, (shelf.turning.key, at(first, shelf.turning.pointer)))))
    titles = [title for page in (first, second) for title in at(page, f"{shelf.answer}/edges/*/node/title")]
    assert titles == [book.title for book in BOOKS[:10]]
    found = json.loads(run(request_for(hits, (hits.parameters[0].key, "golden river"))))
    assert at(found, hits.answer) == [{"title": "The Golden River"}]


def test_each_query_of_a_batch_is_an_operation_with_typed_variables():
    variables = {"filter": {"year": 1990, "inStock": True, "tags": ["a"], "or": [{"x": 1}]}}
    calls = [{"query": "{ a { id } }", "variables": variables}, {"query": "{ b { id } }", "operationName": None}]

    a, b = observed_operations([posted(calls, [{"data": {"a": THING}}, {"data": {"b": THING}}])])

    assert {each.name: each.type for each in a.parameters} == {
        "in_stock": "boolean",
        "tags": "string",
        "year": "number",
    }
    sent = request_for(a, *((each.key, each.examples[0]) for each in a.parameters))
    assert json.loads(sent.body)["variables"] == {"filter": variables["filter"] | {"tags": "a"}}
    assert (b.answer, b.endpoint.headers) == ("/data/b", JSON)


def test_no_secret_is_kept_and_only_headers_that_may_matter():
    secrets = {"authorization": REDACTED, "cookie": REDACTED, "x_csrf_token": REDACTED}
    others = {"accept": "application/json", "x_client": "web", "x_request_id": "1", "referer": SITE}
    variables = {"token": REDACTED, "auth": [{"key": REDACTED}], "in": {"password": REDACTED}}
    traffic = [
        got(f"/keyed?api_key={REDACTED}", **secrets, **others),
        got("/open", **secrets),
        got("/open"),
        got(f"/reset/{REDACTED}"),
        posted({"query": "{ me { id } }", "variables": variables}, {"data": {"me": THING}}),
        posted({"query": f'{{ you(token: "{REDACTED}") {{ id }} }}'}, {"data": {"you": THING}}),
    ]

    operations = observed_operations(traffic)

    assert {each.name: each.key_header for each in operations} == {"keyed": "authorization", "open": "", "me": ""}
    assert operations[0].endpoint.headers == (("accept", "application/json"), ("x-client", "web"))
    assert REDACTED not in repr(operations)


def test_what_is_no_read_of_data_is_left_out():
    traffic = [
        got("/cart/add/3"),
        got("/api?action=delete"),
        got("/missing", status=404),
        got("/page", "<h1>A page</h1>"),
        got("/analytics/collect?event=view"),
        got("/seen?what=3", {"status": "ok"}),
        got("/api/csrf"),
        got("/graphql?query=mutation{a{id}}", {"data": {"a": THING}}),
        posted({"q": "tea"}, THINGS, "/search"),
        posted({"query": "mutation { a { id } }"}, {"data": {"a": THING}}),
        posted({"query": "{ a { id } }"}, {"errors": [{"message": "No such field"}]}),
        posted({"query": "{ __schema { types { name } } }"}, {"data": {"__schema": {"types": [{"name": "A"}]}}}),
    ]

    assert observed_operations(traffic) == []


def test_hostile_traffic_costs_little_and_can_be_logged():
    deep = json.loads('{"a":' * 500 + "1" + "}" * 500)
    variables = {"half": "\ud800", "\ud800": 1, "deep": deep}
    traffic = [
        posted({"query": "{ a }", "variables": variables, "operationName": "\ud800"}, {"data": {"\ud800": THING}}),
        got("/deep", "[" * 100_000),
        got("/odd?variables=[1]&%23/a=1&{id}=2&page=%C2%B2"),
        *(got(f"/things/thing_{n}?key{n % 50}=1&page={n}", {f"field{n}": n}) for n in range(3000)),
    ]
    started = time.process_time()

    operations = observed_operations(traffic)

    assert time.process_time() - started < 5
    assert len(msgspec.json.decode(msgspec.json.encode(operations))) == 300
    assert all(request_for(each, *((p.key, "1") for p in each.parameters)) for each in operations)
    assert b'"answer":"/data"' in msgspec.json.encode(observed_operations(traffic[:1]))
