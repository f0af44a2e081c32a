"""What the crawler finds that a site says about itself. Only it and the inspector run here."""

import json
from contextlib import ExitStack

import pytest
from graphql import build_schema, graphql_sync
from msgspec.structs import replace

from tests.support.har import entry, har
from tests.support.server import Reply
from webmorph.actors.crawler import Crawler
from webmorph.actors.inspector import Inspector
from webmorph.events.discovery import GapFound, OperationsDescribed, SiteUnreachable
from webmorph.events.lifecycle import JobStumbled
from webmorph.events.settings import Settings
from webmorph.events.urls import origin_of
from webmorph.runtime.credentials import CredentialFile, Secret
from webmorph.runtime.evidence import read_evidence
from webmorph.runtime.log.sqlite import SqliteLog
from webmorph.runtime.runs import discovery, runner
from webmorph.runtime.web.transport import Network

BOOKS = {"openapi": "3.0.3", "paths": {"/books": {"get": {"operationId": "listBooks"}}}}
SCHEMA = build_schema("type Query { books: [Book] } type Book { id: ID title: String }")
STOCK = {"books": [{"id": 1, "title": "Emma"}, {"id": 2, "title": "Kim"}]}


def data(content, status=200, media_type="application/json"):
    return Reply(content if isinstance(content, str) else json.dumps(content), status, {"Content-Type": media_type})


def html(markup):
    return f"<!doctype html><title>Shop</title><h1>Shop</h1>{markup}<p>{'We sell books and pens. ' * 40}</p>"


class Found:
    def __init__(self, site, events):
        self.site = site
        self.described = {
            event.source.removeprefix(site.origin): [each.name for each in event.operations]
            for event in events
            if isinstance(event, OperationsDescribed)
        }
        self.gaps = [event.gap for event in events if isinstance(event, GapFound)]
        self.is_unreachable = any(isinstance(event, SiteUnreachable) for event in events)
        assert not [event for event in events if isinstance(event, JobStumbled)]


@pytest.fixture
def crawl(serve, monkeypatch):
    """A site is its pages by path, each a reply or a function of what was asked."""
    monkeypatch.setattr(runner, "new_actors", lambda: [Crawler(), Inspector()])

    async def run(pages, path="/", otherwise=None, prepare=lambda settings: (settings, {})):
        """`prepare` gives the settings and the other arguments of the run, once the site has an address."""

        def app(asked):
            page = pages.get(asked.path, otherwise)
            return page(asked) if callable(page) else page

        site, log = serve(app), stack.enter_context(SqliteLog())
        settings, more = prepare(Settings(site.origin + path, max_pages=20, delay=0, allow_private=True))
        await discovery.start(log, settings, network=Network(proxies={}), **more)
        return Found(site, [entry.event for entry in log.read()])

    with ExitStack() as stack:
        yield run


@pytest.mark.parametrize("otherwise", [None, html(""), Reply("Sign in", 401)], ids=["404", "shell", "401"])
async def test_a_site_with_nothing_costs_few_requests_and_has_no_gap(crawl, otherwise):
    found = await crawl({"/": html(""), "/robots.txt": None, "/sitemap.xml": None}, otherwise=otherwise)

    assert (found.described, found.gaps) == ({}, [])
    assert len(found.site.asked) <= 3 + 8
    assert {asked.method for asked in found.site.asked} == {"GET"}


async def test_documentation_leads_through_its_script_to_a_description_in_several_files(crawl):
    found = await crawl(
        {
            "/": html('<footer><a href="/developers/">API</a></footer>'),
            "/developers/": html('<div id="swagger-ui"></div><script src="initializer.js"></script>'),
            "/developers/initializer.js": data('show({url: "./spec", dom_id: "#ui"})', media_type="text/javascript"),
            "/developers/spec": data("openapi: 3.1.0\npaths:\n  /books: {$ref: books.yaml}", media_type="x/unknown"),
            "/developers/books.yaml": data("get: {operationId: listBooks}", media_type="application/octet-stream"),
        }
    )

    assert found.described == {"/developers/spec": ["list_books"]}
    assert "/openapi.json" not in found.site.targets


async def test_standard_paths_are_read_under_robots_txt_and_a_description_counts_once(crawl):
    catalogue = {"linkset": [{"anchor": "/v1", "service-desc": [{"href": "/v1/spec"}, {"href": "/v1/spec.json"}]}]}
    found = await crawl(
        {
            "/robots.txt": data("User-agent: *\nDisallow: /llms.txt", media_type="text/plain"),
            "/guide/": html(""),
            "/guide/llms.txt": data("# Shop\n- [Tea](tea.md)", media_type="text/plain"),
            "/.well-known/api-catalog": data(catalogue, media_type="application/linkset+json"),
            "/v1/spec": data(BOOKS),
            "/v1/spec.json": data(BOOKS),
        },
        path="/guide/",
    )

    assert found.described == {"/guide/llms.txt": ["llms"], "/v1/spec": ["list_books"]}
    assert "/llms.txt" not in found.site.targets


async def test_the_sites_feed_is_read_once_and_not_that_of_each_item(crawl):
    def feeds(*paths):
        return "".join(f'<link rel="alternate" type="application/rss+xml" href="{path}">' for path in paths)

    rss = data('<rss version="2.0"><channel><item><link>/a</link></item></channel></rss>', media_type="text/xml")
    pages = {"/": html(feeds("/feed", "/feed.rss") + '<a href="/tea">Tea</a><a href="/pots/tin">Tin</a>')}
    pages |= {path: html(feeds("/feed", f"{path}/feed")) for path in ("/tea", "/pots/tin")}

    found = await crawl(pages | {"/feed": rss, "/feed.rss": rss})

    assert found.described == {"/feed": ["feed"]}
    assert [target for target in found.site.targets if "feed" in target] == ["/feed", "/feed.rss"]


async def test_a_description_that_cannot_be_used_is_a_gap_and_the_rest_are_read(crawl, serve):
    other = serve(lambda _: data(BOOKS))
    targets = ["/broken", "/gone", "/huge", "/far", f"{other.origin}/spec", "/good"]
    found = await crawl(
        {
            "/": html("".join(f'<link rel="service-desc" href="{target}">' for target in targets)),
            "/broken": data('{"openapi": "3.0.0", '),
            "/huge": Reply(b" " * (1 << 20) for _ in range(21)),
            "/far": data(BOOKS | {"servers": [{"url": other.origin}]}),
            "/good": data(BOOKS),
        }
    )

    broken, gone, huge, *hosts = found.gaps
    assert found.described == {"/good": ["list_books"]}
    assert {broken.kind, gone.kind, huge.kind} == {"description"}
    assert ["not valid JSON" in broken.reason, "404" in gone.reason, "20 MiB" in huge.reason] == [True] * 3
    assert [(gap.kind, f"--allow-host {other.origin}" in gap.reason) for gap in hosts] == [("host", True)] * 2
    assert not other.asked


async def test_a_description_behind_a_key_names_the_command_that_sets_one(crawl):
    found = await crawl({"/": html(""), "/openapi.json": data({}, 401)})

    assert [(gap.kind, "webmorph credentials set" in gap.reason) for gap in found.gaps] == [("credential", True)]


@pytest.mark.parametrize(
    ("content", "names"), [(BOOKS, ["list_books"]), ({"pens": "/pens/"}, ["pens"]), ([{"id": 1}], ["stock"])]
)
async def test_a_run_may_start_at_data(crawl, content, names):
    assert (await crawl({"/stock": data(content)}, path="/stock")).described == {"/stock": names}


async def test_a_credential_is_sent_only_where_it_is_demanded(crawl, tmp_path):
    def prepare(settings):
        secret, file = Secret(origin_of(settings.url), "x-key", "open-sesame"), CredentialFile(tmp_path / "keys")
        file.set(secret)
        return replace(settings, credentials=(secret.credential,)), {"credentials": file}

    def guarded(asked):
        return data(BOOKS) if asked.headers["x-key"] == "open-sesame" else data({}, 401)

    found = await crawl({"/": html(""), "/openapi.json": guarded}, prepare=prepare)

    assert (found.described, found.gaps) == ({"/openapi.json": ["list_books"]}, [])
    assert [asked.path for asked in found.site.asked if asked.headers["x-key"]] == ["/openapi.json"]


async def test_the_operators_files_add_operations_and_pages_to_a_site_without_a_start_page(crawl, tmp_path):
    def prepare(settings):
        visit, description = tmp_path / "visit.har", tmp_path / "shop.json"
        pens = entry(f"{settings.url}api/pens", [{"id": 1, "name": "Quill"}, {"id": 2, "name": "Reed"}])
        visit.write_text(har(entry(f"{settings.url}hidden", html("")), pens))
        description.write_text(json.dumps(BOOKS | {"servers": [{"url": "https://staging.example/v2"}]}))
        return settings, {"evidence": read_evidence(settings, [visit], [description])}

    found = await crawl({"/hidden": html("")}, prepare=prepare)

    assert (found.described, found.gaps) == ({"visit.har": ["pens"], "shop.json": ["list_books"]}, [])
    assert "/hidden" in found.site.targets
    assert "/openapi.json" not in found.site.targets


async def test_a_description_that_the_operator_names_needs_no_start_page(crawl):
    def prepare(settings):
        return replace(settings, openapi_urls=(f"{settings.url}spec", f"{settings.url}page")), {}

    found = await crawl({"/spec": data(BOOKS), "/page": html("")}, prepare=prepare)

    assert not found.is_unreachable
    assert found.described == {"/spec": ["list_books"]}
    assert [gap.reason.endswith("not an OpenAPI description.") for gap in found.gaps] == [True]


def graph(asked):
    query = json.loads(asked.body)["query"] if asked.method == "POST" else asked.query.get("query")
    return (
        data(graphql_sync(SCHEMA, query, STOCK).formatted)
        if query
        else data({"errors": [{"message": "No query."}]}, 400)
    )


@pytest.mark.parametrize(
    ("endpoint", "start", "pages"),
    [
        ("/graphql", "/", {"/": html("")}),
        ("/v2/graphql", "/v2/graphql", {}),
        ("/shop/gql", "/", {"/": html('<script>window.settings = {api: "/shop/gql"}</script>')}),
        (
            "/ask",
            "/",
            {
                "/": html('<a href="/console">GraphQL explorer</a>'),
                "/console": html("<script>start({endpoint: '/ask'})</script>").replace("Shop", "GraphiQL"),
            },
        ),
    ],
    ids=["customary", "start", "script", "console"],
)
async def test_a_graphql_server_is_asked_for_its_schema(crawl, endpoint, start, pages):
    found = await crawl(pages | {endpoint: graph}, path=start)

    assert found.described == {endpoint: ["books"]}
    assert [asked.path for asked in found.site.asked if asked.method == "POST"] == [endpoint]


async def test_a_query_that_a_page_sends_is_an_operation_and_shows_the_server(crawl):
    script = """fetch("/ask", {method: "POST", headers: {"content-type": "application/json"},
        body: JSON.stringify({query: "query Shelf { books { id title } }"})})"""
    shell = '<!doctype html><div id="app"></div><script src="/app.js"></script>'

    found = await crawl({"/": shell, "/app.js": data(script, media_type="text/javascript"), "/ask": graph})

    assert found.described == {"/": ["shelf"], "/ask": ["books"]}


async def test_closed_introspection_is_no_error(crawl):
    found = await crawl({"/": html(""), "/graphql": data({"errors": [{"message": "Not allowed."}]}, 400)})

    assert (found.described, found.gaps) == ({}, [])
