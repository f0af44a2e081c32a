"""Pointers, documentation pages, indexes, declared searches, feeds and llms.txt."""

import json

import pytest
from msgspec.structs import replace

from tests.pages.markup import SITE, page
from webmorph.events.extractor import Turning
from webmorph.events.http import Page, Response
from webmorph.events.outline import Pointer
from webmorph.events.settings import Scope
from webmorph.projections.page.api.descriptions import read_description
from webmorph.projections.page.api.openapi import Site
from webmorph.projections.page.api.searches import operations_in_action
from webmorph.projections.page.data.feeds import feed_data
from webmorph.projections.page.data.json_pointers import ABSENT
from webmorph.projections.page.data.llms import llms_data
from webmorph.projections.page.outline import outline_of


def file(content, path="/api/"):
    text = content if isinstance(content, str) else json.dumps(content)
    return Page(Response(SITE + path, 200, (), "", 0), text.encode())


def findings(source):
    return read_description(source, {}, Site(Scope().including(SITE)))


def offered(content, path="/api/"):
    return {
        each.name: (each.endpoint.url.removeprefix(SITE), *(p.key + "!" * p.required for p in each.parameters))
        for each in findings(file(content, path)).operations
    }


def pointers(source):
    return [(each.kind, each.url.removeprefix(SITE)) for each in outline_of(source).pointers]


@pytest.mark.parametrize(
    ("markup", "kind"),
    [
        ('<link rel="service-desc" href="/x">', "description"),
        ('<link rel="api-catalog" href="/x">', "description"),
        ('<link rel="describedby" type="application/json" href="/x">', "description"),
        ('<link rel="https://api.example.org/" href="/x">', "description"),
        ('<link rel="service-doc" href="/x">', "documentation"),
        ('<a href="/x">REST API docs</a>', "documentation"),
        ('<link rel="search" type="application/opensearchdescription+xml" href="/x">', "opensearch"),
        ('<link rel="alternate" type="application/atom+xml" href="/x">', "feed"),
        ('<a href="/x">RSS</a>', "feed"),
        ('<link rel="alternate" type="application/json" href="/x">', "json"),
        ('<link rel="alternate" type="text/markdown" href="/x">', "markdown"),
        ('<link rel="alternate" type="application/json+oembed" href="/x">', None),
        ('<link rel="manifest" type="application/json" href="/x">', None),
        ('<link rel="search" href="/x">', None),
        ('<a href="/x">Why our API is slow</a>', None),
    ],
)
def test_what_a_link_points_at(markup, kind):
    assert pointers(page(markup)) == ([(kind, "/x")] if kind else [])


def test_the_link_header_and_links_to_files_point_too():
    response, body = page('<a href="/files/openapi.v2.yaml">Download</a>')
    linked = replace(response, headers=(*response.headers, ("link", '</spec>; rel="service-desc"')))

    assert pointers(Page(linked, body)) == [("description", "/spec"), ("description", "/files/openapi.v2.yaml")]


def json_ld(target):
    site = {"@graph": [{"@type": "WebSite", "potentialAction": {"@type": "SearchAction", "target": target}}]}
    return f'<script type="application/ld+json">{json.dumps(site)}</script>'


@pytest.mark.parametrize(
    ("markup", "found"),
    [
        (json_ld(SITE + "/?s={search_term_string}"), ["/?s={}"]),
        (json_ld([{"@type": "EntryPoint", "urlTemplate": "/find/{q}"}]), ["/find/{}"]),
        ('<form itemtype="https://schema.org/SearchAction"><meta itemprop="target" content="/f?q={q}">', ["/f?q={}"]),
        (json_ld("https://{q}.example/"), []),
        (json_ld("/search"), []),
    ],
)
def test_a_search_action_is_a_url_with_a_place_for_words(markup, found):
    assert pointers(page(markup)) == [("search_action", url) for url in found]


@pytest.mark.parametrize(
    ("target", "url", "key"), [("/f?in=all&q={}", "/f", "q"), ("/f/{}?in=all", "/f/{search_terms}", "{search_terms}")]
)
def test_a_search_action_is_a_search(target, url, key):
    (search,) = operations_in_action(Pointer("search_action", SITE + target))

    assert (search.endpoint.url, search.endpoint.constants, search.syntax) == (SITE + url, (("in", "all"),), "html")
    assert [(each.name, each.key, each.role) for each in search.parameters] == [("query", key, "search")]


def test_opensearch_gives_a_search_for_each_kind_of_results():
    html, feed, data = findings(
        file("""<?xml version="1.0"?><OpenSearchDescription><Description>The shop</Description>
        <Url type="text/html" template="/find?q={searchTerms}&amp;p={startPage?}&amp;box={geo:box?}&region=n"/>
        <Url type="application/atom+xml" indexOffset="0" template="/atom?q={searchTerms}&amp;from={startIndex}"/>
        <Url type="application/json" template="/json"><Param name="text" value="{searchTerms}"/></Url>
        <Url type="application/x-suggestions+json" template="/hint?q={searchTerms}"/>
        <Url type="application/json" rel="suggestions" template="/hint?q={searchTerms}"/>
        <Url type="text/html" method="post" template="/post?q={searchTerms}"/></OpenSearchDescription>""")
    ).operations

    assert (html.syntax, html.endpoint.constants, html.summary) == ("html", (("region", "n"),), "The shop")
    assert ([each.key for each in html.parameters], html.turning) == (["q"], Turning("page", "p", first=1))
    assert (feed.syntax, feed.turning) == ("feed", Turning("offset", "from", first=0))
    assert (data.syntax, data.parameters[0].key) == ("json", "text")


@pytest.mark.parametrize(
    "markup",
    [
        '<div id="swagger-ui" data-source="/spec/v1.json"></div>',
        '<x-viewer spec-url="/spec/v1.json"></x-viewer>',
        '<script id="api-reference" data-url="/spec/v1.json"></script>',
        """<div id="api-docs" data-configuration='{"url": "/spec/v1.json"}'></div>""",
        '<script>SwaggerUI({dom_id: "#ui", urls: [{url: "\\/spec\\/v1.json", name: "v1"}]})</script>',
    ],
)
def test_documentation_names_its_description(markup):
    assert findings(page(markup)).guesses == (f"{SITE}/spec/v1.json",)


def test_a_page_that_only_links_to_documentation_is_none():
    markup = '<a href="/swagger">API</a><b data-url="/cart/size"></b><script src="/init.js"></script>'

    assert not any(findings(page(markup)))


@pytest.mark.parametrize(
    "script",
    [
        "show({dom: '#a', spec: {info: {title: 'A'}, openapi: '3.0.0', paths: {'/books': {get: {summary: 'B'}}}}})",
        'const state = {"spec": {"data": {"openapi": "3.0.0", "paths": {"/books": {"get": {"summary": "B"}}}}}};',
        "\n  openapi: 3.0.0\n  paths:\n    /books:\n      get: {summary: B}\n",
    ],
)
def test_documentation_may_hold_its_description(script):
    assert [each.endpoint.url for each in findings(page(f"<script>{script}</script>")).operations] == [f"{SITE}/books"]


def test_a_table_of_routes_is_an_index():
    arguments = {"id": {"type": "integer"}, "tags": {"type": "array", "items": {"type": "integer"}}}
    routes = {
        "/shop/v1": {"methods": ["POST"]},
        "/shop/v1/books": {"endpoints": [{"methods": ["POST"], "args": {"a": {}}}, {"methods": ["GET"], "args": {}}]},
        r"/shop/v1/books/(?P<id>(?:[\d)]+|me))": {"endpoints": [{"methods": ["GET"], "args": arguments}]},
        "/shop/v1/shelves/:shelfId": {"methods": ["get"]},
        "/shop/v1/(a|b)+": {"methods": ["GET"]},
        "/shop/v1/logout": {"methods": ["GET"]},
    }

    assert offered({"routes": routes}, "/api/shop/v1") == {
        "shop_books": ("/api/shop/v1/books",),
        "shop_books_by_id": ("/api/shop/v1/books/{id}", "{id}!", "tags"),
        "shop_shelves_by_shelf_id": ("/api/shop/v1/shelves/{shelf_id}", "{shelf_id}!"),
    }


def test_a_map_of_names_to_templates_is_an_index():
    index = {"books_url": SITE + "/books{/id}", "book_search_url": "/search?q={query}{&page,per_page}", "version": 2}

    assert offered(index) == {
        "books": ("/books",),
        "books_by_id": ("/books/{id}", "{id}!"),
        "book_search": ("/search", "q!", "page", "per_page"),
    }
    assert offered({"title": "A record", "price": 3, "url": "/books/1"}) == {}


def test_typed_links_are_an_index_and_lead_to_fuller_descriptions():
    hal = {"_links": {"self": {"href": "/api/"}, "shop:books": [{"href": "books{?page}", "templated": True}]}}
    links = [
        {"rel": "data", "type": "application/json", "href": "/shelves"},
        {"rel": "data", "type": "text/html", "href": "/shelves.html"},
        {"rel": "empty", "method": "DELETE", "href": "/bin"},
        {"rel": "service-desc", "href": "/spec"},
    ]

    assert offered(hal) == {"books": ("/api/books", "page")}
    assert offered({"links": links}) == {"shelves": ("/shelves",)}
    assert findings(file({"links": links})).pointers == (Pointer("description", f"{SITE}/spec"),)


RSS = """<?xml version="1.0"?><rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom"
xmlns:c="http://purl.org/rss/1.0/modules/content/" xmlns:dc="http://purl.org/dc/elements/1.1/"><channel>
<title>News</title><atom:link rel="next" href="?p=2"/><item><title>Tea &amp; café</title><link>/tea</link>
<pubDate>Fri, 31 Jan 2020 10:00:00 +0100</pubDate><dc:creator>Ann</dc:creator><category>hot</category>
<description>&lt;b&gt;Short&lt;/b&gt;</description><c:encoded><![CDATA[<p>Long</p>]]></c:encoded></item></channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><title>News</title><link rel="next" href="?p=2"/><entry>
<title>Tea &amp; café</title><link href="/tea"/><updated>2020-01-31T09:00:00Z</updated><author><name>Ann</name></author>
<category term="hot"/><summary>Short</summary><content type="html">&lt;p&gt;Long&lt;/p&gt;</content></entry></feed>"""
JSON_FEED = """{"version": "https://jsonfeed.org/version/1.1", "title": "News", "next_url": "?p=2", "items": [7,
{"title": "Tea & café", "url": "/tea", "date_published": "2020-01-31T09:00:00Z", "authors": [{"name": "Ann"}],
"tags": ["hot"], "summary": "Short", "content_html": "<p>Long</p>"}]}"""


@pytest.mark.parametrize("text", [RSS, ATOM, JSON_FEED], ids=["rss", "atom", "json"])
def test_every_feed_has_the_same_shape(text):
    item = {"title": "Tea & café", "url": f"{SITE}/tea", "date": "2020-01-31T09:00:00+00:00", "author": "Ann"}
    item |= {"tags": ["hot"], "summary": "Short", "content": "<p>Long</p>"}

    assert feed_data(file(text, "/feed")) == {"title": "News", "items": [item], "next": f"{SITE}/feed?p=2"}


def test_a_feed_opens_no_file_and_expands_no_entity(tmp_path):
    (local := tmp_path / "feed.xml").write_text(RSS)
    entities = f'<!DOCTYPE rss [<!ENTITY a "EXPANDED"><!ENTITY b SYSTEM "{local.as_uri()}">]>'
    feed = feed_data(file(f'{entities}<rss version="2.0"><channel><item><title>&a;&b;</title></item></channel></rss>'))

    assert feed_data(file(str(local))) is ABSENT
    assert feed["items"][0]["title"] == "&a;&b;"


def test_an_endless_feed_gives_its_first_entries():
    text = '<rss version="2.0"><channel><item><title>Tea</title></item><item>' + "<a>" * 500_000

    assert [item["title"] for item in feed_data(file(text))["items"]] == ["Tea"]


def test_llms_txt_is_a_list_of_pages_in_sections():
    text = "# Shop\n> About\n## Guides\n- [Tea [hot]](/tea_(drink).md): How to\n```\n- [No](/no)\n```\n* [Pots](pots)"
    tea, pots = f"{SITE}/tea_(drink)", f"{SITE}/pots"

    assert llms_data(file(text, "/llms.txt")) == {
        "title": "Shop",
        "items": [
            {"title": "Tea [hot]", "url": f"{tea}.md", "description": "How to", "section": "Guides", "_page": tea},
            {"title": "Pots", "url": pots, "description": "", "section": "Guides", "_page": pots},
        ],
    }


@pytest.mark.parametrize("read", [feed_data, llms_data])
def test_a_sites_shell_is_neither(read):
    assert read(page("<feed></feed>\n- [Tea](/tea)")) is ABSENT
