"""Pages that the site also gives as JSON or Markdown, and feeds, llms.txt and described searches."""

from tests.discovery.services import EXHIBITS, SIZE, TITLES, Museum, as_json
from tests.support.server import Reply


def undescribed(answer, head=""):
    """The museum's pages, with `answer` in place of its API."""
    museum = Museum(pages=True)

    def app(asked):
        page = answer(asked) or (None if asked.path.startswith(("/api", "/openapi")) else museum(asked))
        return page.replace("<link rel=service-desc href=/openapi.json>", head) if isinstance(page, str) else page

    return app


def markdown(text):
    return Reply(text, headers={"Content-Type": "text/markdown"})


async def test_content_negotiation_gives_the_list_and_the_detail_as_json(study):
    def negotiate(asked):
        if "json" not in asked.headers["Accept"]:
            return None
        if asked.path.startswith("/exhibits/"):
            return as_json(EXHIBITS[int(asked.path.rpartition("/")[2]) - 1])
        number = int(asked.query.get("page", 1))
        following = f"/?page={number + 1}" if number * SIZE < len(EXHIBITS) else None
        return asked.path == "/" and as_json({"rows": EXHIBITS[(number - 1) * SIZE :][:SIZE], "next": following})

    museum = await study(undescribed(negotiate))
    (item, *_) = (await museum.call("list_exhibits"))["items"]

    assert set(museum.tools) == {"list_exhibits", "get_exhibit"}
    assert await museum.titles("list_exhibits") == TITLES
    assert item["room"] == (await museum.call("get_exhibit", url=item["url"]))["room"] == "Clocks"


async def test_a_markdown_twin_is_read_in_place_of_its_page(study):
    def twins(asked):
        if asked.path == "/llms.txt":
            return markdown("# Museum\n\n" + "".join(f"- [{e['name']}](/exhibits/{e['id']}.md)\n" for e in EXHIBITS))
        if asked.path.endswith(".md"):
            exhibit = EXHIBITS[int(asked.path.removesuffix(".md").rpartition("/")[2]) - 1]
            return markdown(f"# {exhibit['name']}\n\n*As written.* {exhibit['story'][3:-4]}")
        return None

    museum = await study(undescribed(twins))
    found = await museum.call("get_exhibit", url=f"{museum.site.origin}/exhibits/7")

    assert set(museum.tools) == {"list_exhibits", "get_exhibit"}
    assert (found["title"], found["content"][:13]) == (TITLES[6], "*As written.*")


async def test_llms_txt_alone_gives_a_list_of_pages_and_a_way_to_read_them(study):
    topics = ["Install", "Configure", "Deploy", "Upgrade", "Monitor", "Uninstall"]

    def manual(asked):
        topic = asked.path.removeprefix("/guide/").removesuffix(".md")
        if asked.path == "/llms.txt":
            return markdown("# Tool\n## Guides\n" + "".join(f"- [{t} it](/guide/{t}ing.md): How to.\n" for t in topics))
        if topic[:-3] in topics:
            return markdown(f"---\ntitle: {topic[:-3]} it\n---\nRun `tool {topic}`.")
        return "<h1>Tool</h1>" if asked.path == "/" else None

    site = await study(manual)
    lister, reader = site.tools
    items = (await site.call(lister))["items"]

    assert [item["title"] for item in items] == [f"{topic} it" for topic in topics]
    assert (await site.call(reader, url=items[2]["url"]))["content"] == "Run `tool Deploying`."


def rss(exhibits):
    entries = "".join(
        f"<item><title>{each['name']}</title><link>/exhibits/{each['id']}</link>"
        "<pubDate>Tue, 05 Mar 2024 09:00:00 GMT</pubDate></item>"
        for each in exhibits
    )
    text = f"<rss version='2.0'><channel><title>Museum</title>{entries}</channel></rss>"
    return Reply(text, headers={"Content-Type": "application/rss+xml"})


FEED = "<link rel=alternate type=application/rss+xml href=/news.xml>"


async def test_a_feed_is_a_partial_list_where_no_page_lists_the_same(study):
    def bare(asked):
        return rss(EXHIBITS[::4]) if asked.path == "/news.xml" else asked.path == "/" and f"{FEED}<h1>Welcome</h1>"

    alone = await study(undescribed(bare))
    beside = await study(undescribed(lambda asked: asked.path == "/news.xml" and rss(EXHIBITS[::4]), FEED))

    assert set(alone.tools) == {"list_recent_exhibits", "get_exhibit"}
    assert (await alone.call("list_recent_exhibits"))["items"][0]["date"].startswith("2024-03-05T09:00")
    assert set(beside.tools) == {"list_exhibits", "get_exhibit"}


async def test_a_search_that_only_opensearch_names_is_a_tool(study):
    def searchable(asked):
        if asked.path == "/search.xml":
            url = "<Url type='application/rss+xml' template='/find/{searchTerms}'/>"
            return Reply(f"<OpenSearchDescription>{url}</OpenSearchDescription>", headers={"Content-Type": "text/xml"})
        word = asked.path.partition("/find/")[2]
        return word and rss(each for each in EXHIBITS if word in each["name"].lower())

    link = "<link rel=search type=application/opensearchdescription+xml href=/search.xml>"
    museum = await study(undescribed(searchable, link))

    assert await museum.titles("search_exhibits", query="teapot") == TITLES[8:12]
    assert await museum.titles("search_exhibits", query="zebra") == []


async def test_an_index_takes_its_search_from_the_form_that_the_same_url_shows_people(study):
    def browsable(asked):
        hits = [each for each in EXHIBITS if asked.query.get("search", "") in each["name"].lower()]
        data = {"/": {"exhibits": f"http://{asked.headers['Host']}/exhibits/"}, "/exhibits/": hits}.get(asked.path)
        if data is None or "html" not in asked.headers["Accept"]:
            return None if data is None else as_json(data)
        form = "<form><input type=search name=search><button>Search</button></form>" * (asked.path != "/")
        return f"<link rel=service-desc href=/><a href=/exhibits/>All</a>{form}"

    museum = await study(browsable)

    assert await museum.titles("search_exhibits", query="teapot") == TITLES[8:12]


async def test_a_search_action_is_a_tool(study):
    def searchable(asked):
        hits = (each for each in EXHIBITS if asked.query.get("w", "?") in each["name"].lower())
        rows = "".join(f"<li><h2><a href=/exhibits/{each['id']}>{each['name']}</a></h2></li>" for each in hits)
        return asked.path == "/find" and f"<main><h1>Hits</h1>{f'<ul>{rows}</ul>' if rows else '<p>No results.'}</main>"

    action = '{"@type": "SearchAction", "target": "/find?w={term}", "query-input": "required name=term"}'
    script = f'<script type=application/ld+json>{{"@type": "WebSite", "potentialAction": {action}}}</script>'
    museum = await study(undescribed(searchable, script))

    assert await museum.titles("search_exhibits", query="teapot") == TITLES[8:12]
