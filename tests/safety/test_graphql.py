"""A GraphQL query may be POSTed, and a mutation is never sent."""

import json
import subprocess
import sys
import time
from urllib.parse import urlencode

import pytest

from tests.safety.internet import SHOP, failure_of
from tests.support.server import redirect
from webmorph.events.http import Request
from webmorph.projections.page.api.graphql.effects import graphql_effect

API = f"{SHOP}/api"
READ, WRITE = "query Books { books { title } }", "mutation { burn(id: 1) { id } }"


def post(body, media_type="application/json", url=API):
    text = body if isinstance(body, str) else json.dumps(body)
    return Request(url, "POST", purpose="search", headers=(("content-type", media_type),), body=text)


def multipart(**fields):
    parts = (f'--b\r\nContent-Disposition: form-data; name="{key}"\r\n\r\n{text}\r\n' for key, text in fields.items())
    return post("".join(parts) + "--b--\r\n", "multipart/form-data; boundary=b")


def in_url(document):
    return f"{API}?{urlencode({'query': document})}"


CARRIERS = {
    "json": lambda text: post({"query": text, "variables": {}, "operationName": None}),
    "json as text": lambda text: post({"query": text}, "text/plain"),
    "batch": lambda text: post([{"query": READ}, {"query": text}]),
    "raw": lambda text: post(text, "application/graphql; charset=utf-8"),
    "form": lambda text: Request(API, "POST", (("query", text),)),
    "encoded form": lambda text: post(urlencode({"query": text}), "application/x-www-form-urlencoded"),
    "multipart": lambda text: multipart(operations=json.dumps({"query": text}), map="{}"),
    "multipart form": lambda text: multipart(query=text),
    "get": lambda text: Request(in_url(text)),
    "url and body": lambda text: post({"query": READ}, url=in_url(text)),
    "first of two keys": lambda text: post(f'{{"query": {json.dumps(text)}, "query": "{READ}"}}'),
    "last of two keys": lambda text: post(f'{{"query": "{READ}", "qu\\u0065ry": {json.dumps(text)}}}'),
}
DOCUMENTS = {
    READ: "query",
    "{ user { subscription { plan } } }": "query",
    '# mutation { a }\n{ search(for: "mutation { a }") { ...F } } fragment F on Hit { id }': "query",
    WRITE: "write",
    "subscription { news }": "write",
    f"{READ} {WRITE}": "write",
    "\ufeff,# query { a }\rmutation#\n{ a }": "write",
    '"Described" mutation { a }': "write",
    "mutation { burn(id: 'a lax server takes this') }": "write",
    "mutation testing": None,
    "query planning": None,
    '{"match": {"title": "gene mutation"}}': None,
    "{ unclosed": None,
    "fragment F on Hit { id }": None,
}


@pytest.mark.parametrize("carrier", CARRIERS)
def test_a_document_is_judged_wherever_it_travels(carrier):
    assert {text: graphql_effect(CARRIERS[carrier](text)) for text in DOCUMENTS} == DOCUMENTS


@pytest.mark.parametrize(
    "request_",
    [
        post({"query": "{a}", "delete": 1}),
        post({"query": "{a}", "documentId": "9f2c"}),
        post({"extensions": {"persistedQuery": {"sha256Hash": "9f2c"}}}),
        post([{"query": "{a}"}, {"variables": {}}]),
        post([{"query": "{a}"}, 1]),
        post('{"query": "{a}", "query": {"delete": 1}}'),
        post('{"query": "{a}"} {"delete": 1}'),
        post({"delete": 1}, url=in_url("{a}")),
        post("", url=in_url("{a}")),
        post("{a}", "text/plain"),
        post([]),
        multipart(operations='{"query": "{a}"}', map="{}", file="text"),
    ],
)
def test_a_query_earns_no_pass_for_what_comes_with_it(request_):
    assert graphql_effect(request_) is None


def test_a_variable_is_no_document_unless_the_server_may_read_the_body_as_a_form():
    body = {"query": READ, "variables": {"query": WRITE, "words": "&query=mutation{a}&"}}

    assert graphql_effect(post(body)) == "query"
    assert graphql_effect(post(body, "application/x-www-form-urlencoded")) == "write"


def test_a_huge_request_costs_little_and_still_hides_no_mutation():
    graphql_effect(post({"query": READ}))
    huge = ["{" + "a " * 40_000 + "}", "{a" * 4000 + "}" * 4000, "#\n" * 400_000 + "{a}", "{a}" + " " * 900_000]
    started = time.process_time()

    assert {graphql_effect(post({"query": text})) for text in huge} == {None}
    assert {graphql_effect(post({"query": f"{text} {WRITE}"})) for text in huge} == {"write"}
    assert graphql_effect(post([{"query": f"{{a{n}}}"} for n in range(40_000)])) is None
    assert graphql_effect(post("[" * 900_000)) is None
    assert time.process_time() - started < 2


def test_an_ordinary_request_does_not_import_the_parser():
    script = f"""import sys
from webmorph.runtime.policy import Request, graphql_effect
graphql_effect(Request("{SHOP}/?query=mutation+testing"))
sys.exit("graphql" in sys.modules)"""

    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


async def test_a_query_is_posted_without_a_flag_unless_methods_are_strict(internet):
    shop = internet.host(SHOP, lambda _: "{}")

    assert "--strict-methods" in await failure_of(internet.client(strict_methods=True).fetch(post({"query": READ})))
    assert "--post-search" in await failure_of(internet.client().fetch(post({"query": READ, "delete": 1})))
    assert shop.asked == []
    await internet.client().fetch(post({"query": READ}))
    assert json.loads(shop.asked[-1].body) == {"query": READ}


async def test_no_flag_and_no_redirect_sends_a_mutation(internet):
    shop = internet.host(SHOP, lambda _: redirect(in_url(WRITE)))
    client = internet.client(post_search=True, ignore_robots=True)

    for request in [*(carry(WRITE) for carry in CARRIERS.values()), Request(f"{SHOP}/hop")]:
        assert "GraphQL mutation" in await failure_of(client.fetch(request))

    assert shop.targets == ["/hop"]
