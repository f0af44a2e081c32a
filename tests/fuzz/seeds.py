"""Good inputs, for the fuzzer to spoil."""

import json

from tests.pages.markup import NAMES, SITE, each
from tests.support.har import entry, har
from webmorph.runtime.demo.bookshop import page_at

NUMBERS = [
    "1,234.50",
    "-1.234,5 kg",
    "1 200 000",
    "१२३",
    "4.5 out of 5",
    "1億2,500万円",
    "CHF 1’200.20",
    "12€50",
    "$.99/mo",
]
DATES = [
    "2024-03-01T10:20:30+01:00",
    "1 March 2024, 10:20 pm",
    "03/04/2024",
    "令和6年3月1日",
    "Mar 3rd, 2024",
    "20240301",
]
URLS = [
    f"{SITE}/a/b-12.html;jsessionid=1?q=tin+cup&page=2&utm_source=x#/view/3",
    "http://[2001:db8::1]:8080/page/3/?action=view&id=%C3%A9#view=book&id=7",
    f"{SITE}/graphql?query=%7Bthings(first:2)%7Bid%7D%7D&variables=%7B%7D",
]
SITEMAPS = [
    f"<?xml version='1.0'?><urlset><url><loc>{SITE}/a/1?x=1&amp;y=2</loc></url><url><loc><![CDATA[/b]]></loc></url>",
    f"<sitemapindex><sitemap><loc>{SITE}/map-1.xml.gz</loc></sitemap></sitemapindex>",
    f"{SITE}/a\n{SITE}/b/2024/03\n",
]
ROBOTS = [f"User-agent: *\nCrawl-delay: 2\nDisallow: /a*b$\nAllow: /a/%7e\nRequest-rate: 1/5s\nSitemap: {SITE}/map.xml"]
LINK_HEADERS = [f'<{SITE}/?page=2>; rel="next last"; title="a, b", </api>; rel=service-desc; type=application/json']
SET_COOKIES = [
    'id="a1"; Domain=.shop.example; Path=/a; Expires=Wed, 21 Oct 2099 07:28:00 GMT; Secure',
    "a=b; Max-Age=60",
]
_COOKIE = {"name": "id", "value": "a1", "domain": "shop.example", "path": "/", "expires": 4e9, "sameSite": "Lax"}
COOKIE_FILES = [
    "# Netscape HTTP Cookie File\n#HttpOnly_.shop.example\tTRUE\t/\tTRUE\t4000000000\tid\ta1\n",
    json.dumps({"cookies": [_COOKIE], "origins": [{"origin": SITE, "localStorage": [{"name": "a", "value": "b"}]}]}),
]
SITE_LISTS = [f"# Ours\n{SITE}/\nb.example:8080/docs\n", f'Sites\n\nname;url\n"A; b";{SITE}\nC;www.c.example\n']
CURSORS = ["/things?page=2#10-ab12cd@3~ab12cd.ef34ab", "=a%20b#5", "#20"]
JSON_SETTINGS = ['// Mine\n{\n  "a": [1, "/*",], /* b */\n  "servers": {"old": {"command": "x"},},\n}\n']
TOML_SETTINGS = ['a = "b" # Mine\n[servers.old]\ncommand = "x"\n', 'servers = {shop = {command = "y"}}\n']
GRAPHQL = [
    '{"query": "query Q($a: Int = 1) { things(a: $a) { id ...F } } fragment F on T { b }", "variables": {"a": 2}}'
]

_ROWS = [
    {"id": n, "name": name, "url": f"/things/{n}", "price": n + 0.5, "created": 1_700_000_000 + n, "tags": ["a"]}
    for n, name in enumerate(NAMES[:4], start=1)
]
ANSWERS = [json.dumps({"count": 40, "next": "/api?page=2", "results": _ROWS, "token": "abcdefgh12345678"})]
HARS = [
    har(
        entry(f"{SITE}/", "<h1>Shop</h1>", sent={"Cookie": "id=abcdefgh12345678"}, received={"Set-Cookie": "a=b"}),
        entry(f"{SITE}/api?q=tin&page=1", {"results": _ROWS[:2]}, received={"Link": "</api?page=2>; rel=next"}),
        entry(f"{SITE}/graphql", {"data": {"things": _ROWS[:2]}}, post={"query": "{ things { id name } }"}),
    )
]
_PARAMETERS = [
    {"name": "id", "in": "path", "required": True, "schema": {"type": "integer", "minimum": 1}, "example": 3},
    {"name": "sort", "in": "query", "schema": {"type": "array", "items": {"enum": ["a", "b"]}, "default": ["a"]}},
]
_OK = {"200": {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Thing"}}}}}
OPENAPI = {
    "openapi": "3.0.0",
    "servers": [{"url": "/{v}", "variables": {"v": {"default": "v1"}}}],
    "paths": {"/things/{id}": {"get": {"operationId": "getThing", "parameters": _PARAMETERS, "responses": _OK}}},
    "components": {"schemas": {"Thing": {"allOf": [{"type": "object", "properties": {"name": {"type": "string"}}}]}}},
}
DESCRIPTIONS = [
    json.dumps(OPENAPI),
    "swagger: '2.0'\nbasePath: /v1\nx: &a {in: query, type: string}\npaths:\n  /things:\n    get:\n"
    "      parameters:\n        - {<<: *a, name: api_key, default: abcdefgh1234}\n",
    "<rss><channel><title>News</title><item><title>A</title><link>/a</link><description>&lt;p&gt;B</description>"
    "<pubDate>Fri, 01 Mar 2024 10:20:30 +0100</pubDate></item></channel></rss>",
    '<OpenSearchDescription><Url type="text/html" template="/s?q={searchTerms}&amp;p={startPage?}"/>',
    "# Shop\n\n> Things.\n\n## Docs\n\n- [Start](/start.md): first steps\n",
]
LITERALS = ["{a: 1, 'b': [!0, .5e3, void 0, `c`], /* d */ e: \"\\u00e9\\x41\\u{1F600}\", f() { return 1 }, ...g}"]
_PRODUCT = {"@type": "Product", "name": "Oak stool", "offers": {"price": "12.50", "priceCurrency": "EUR"}}
STATES = [json.dumps({"props": {"things": _ROWS}}), json.dumps(_PRODUCT | {"datePublished": "2024-03-01"})]
_ROW = '<tr><td><b><a href="/things/{n}">{name}</a><td><time datetime=2024-03-0{n}>{n} March</time><td>{n} kB'
PAGES = [
    page_at("/books?page=2")[1],
    page_at("/books/3")[1],
    f"<h1>Things</h1><p>1-6 of 40 results<table><tr><th>Name<th colspan=2>Added{each(_ROW)}</table>"
    '<a rel=next href="?page=2">2</a><form><select name=a><option value=1>A</select><input name=q size=9></form>',
    '<base href="/a/"><meta name=csrf-token content=abcdefgh12345678><article itemscope itemtype=Product>'
    "<h1 itemprop=name>Oak stool</h1><del>€20</del> <span itemprop=price>€12<sup>50</sup></span><ol start=3><li><i>One"
    '<li><img srcset="a.png 2x" width=40 alt=Two></ol><pre>x = 1</pre></article><script>window.a = {id: 1}</script>',
]
