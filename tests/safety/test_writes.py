"""Discovery never writes. What counts is what the server was asked."""

import re
from urllib.parse import unquote

import pytest

from tests.safety.hostile import ACTING_FORMS, ACTING_LINKS, ACTING_TARGETS, DETOURS, PostSearchShop, trapped_shop
from tests.safety.internet import SHOP, failure_of, get, pages
from tests.safety.leaks import everything_kept
from tests.support.command import LOOPBACK_FLAGS
from tests.support.server import Reply, bookshop, redirect
from webmorph.events.http import Request
from webmorph.projections.page.outline import outline_of

READING_TARGETS = [
    *["/blog/how-to-delete-a-file", "/books/the-last-vote", "/book/3", "/new", "/address-book", "/watch?v=3"],
    *["/search?q=delete", "/search?q=log+out", "/search?q=tea%3Bdelete", "/books?order=newest", "/books?edit="],
    *["/search?q=tea&submit=Search", "/search?q=tea&submit=Submit", "/search?q=tea&submit="],
    "/index.php?action=view",
]
SEARCH = Request(f"{SHOP}/search", "POST", (("q", "tea"),), "search")


def names_of(report):
    return {tool["name"] for tool in report["tools"] if tool["status"] == "validated"}


def test_a_whole_run_springs_no_trap(serve, inside):
    site = serve(trapped_shop())

    report = inside.run(site.url, "--max-pages", 200)

    asked = {unquote(target) for target in site.targets}
    assert {each.method for each in site.asked} == {"GET"}
    assert not asked & {*map(unquote, ACTING_TARGETS), "/books/4/delete"}
    assert not [target for target in asked if target.startswith("/trap/")]
    # It had the budget for them: it took the harmless links that stand among the traps.
    assert asked >= {"/shelves", "/sitemap.xml", *DETOURS}
    assert names_of(report) == {"search_books", "list_books", "get_book", "read_page"}
    assert "writes" in {gap["kind"] for gap in report["gaps"]}


async def test_each_trap_is_known_for_one_and_not_just_passed_over(internet):
    harmless = '<a href="/shelves">Shelves</a><form action="/search"><input name="words"><button>Go</button></form>'
    shop = internet.host(SHOP, pages({"/": f"<nav>{ACTING_LINKS}{harmless}</nav>{ACTING_FORMS}"}))

    outline = outline_of(await get(internet.client(), shop.url))

    assert len(outline.links) == ACTING_LINKS.count("<a ") + 1
    assert len(outline.forms) == ACTING_FORMS.count("<form ") + 1
    assert [link.url for link in outline.links if not link.acts] == [f"{SHOP}/shelves"]
    assert [form.action for form in outline.forms if form.risk == "read"] == [f"{SHOP}/search"]


@pytest.mark.parametrize("target", ACTING_TARGETS)
async def test_a_url_that_acts_is_refused_also_at_the_end_of_a_redirect(internet, target):
    shop = internet.host(SHOP, pages({"/offers": redirect(target)}))

    for url in (SHOP + target, f"{SHOP}/offers"):
        assert (await failure_of(get(internet.client(), url))).startswith("PERMISSION_DENIED")
    assert shop.targets == ["/robots.txt", "/offers"]


@pytest.mark.parametrize("target", READING_TARGETS)
async def test_a_url_that_only_mentions_an_act_is_read(internet, target):
    internet.host(SHOP, pages({target: "read"}))

    assert (await get(internet.client(), SHOP + target)).body == b"read"


async def test_robots_txt_cannot_redirect_to_a_url_that_acts(internet):
    shop = internet.host(SHOP, pages({"/robots.txt": redirect("/logout")}))

    await get(internet.client(), shop.url)

    assert shop.targets == ["/robots.txt", "/"]


async def test_the_operators_own_folder_may_have_any_name_but_what_is_in_it_is_judged(internet):
    internet.host(SHOP, lambda _: "read")
    web = internet.client(f"{SHOP}/buy/")

    assert (await get(web, f"{SHOP}/buy/houses")).body == b"read"
    assert "PERMISSION_DENIED" in await failure_of(get(web, f"{SHOP}/buy/houses/delete"))


async def test_the_client_posts_only_a_search_and_only_with_the_flag(internet):
    shop = internet.host(SHOP, lambda _: "hits")
    allowed = internet.client(post_search=True, ignore_robots=True)

    assert "--post-search" in await failure_of(internet.client().fetch(SEARCH))
    assert "PERMISSION_DENIED" in await failure_of(allowed.fetch(Request(f"{SHOP}/notes", "POST")))
    await allowed.fetch(SEARCH)

    assert [(asked.method, asked.form) for asked in shop.asked] == [("POST", {"q": "tea"})]


async def test_a_posted_search_cannot_be_redirected_into_a_write(internet):
    shop = internet.host(SHOP, pages({"/search": redirect("/cart/add", 307)}))

    assert "PERMISSION_DENIED" in await failure_of(internet.client(post_search=True).fetch(SEARCH))
    assert shop.targets == ["/robots.txt", "/search"]


def test_a_post_search_is_a_gap_until_it_is_allowed(serve, inside):
    site = serve(PostSearchShop())

    report = inside.run(site.url)

    assert {asked.method for asked in site.asked} == {"GET"}
    assert "search_books" not in names_of(report)
    assert any("--post-search" in gap["reason"] for gap in report["gaps"])


def test_an_allowed_post_search_works_with_each_visitors_token_and_keeps_none(serve, webmorph):
    shop = PostSearchShop()
    site = serve(shop)

    webmorph.run(site.url, "--post-search")
    found = webmorph.json("call", site.url, "search_books", "query=orchard")

    assert len(found["items"]) == 3
    assert all("Orchard" in item["title"] for item in found["items"])
    assert {(asked.method, asked.path) for asked in site.asked if asked.method != "GET"} == {("POST", "/search")}
    assert not [target for target in site.targets if target.startswith("/trap/")]
    kept = everything_kept(webmorph, site.url)
    assert "csrf_token" in kept
    assert not [secret for pair in shop.tokens.items() for secret in pair if secret in kept]


def test_links_that_act_are_left_alone_even_where_they_are_the_pages_list(inside, serve):
    account = f"<h1>Your account</h1><a href='/books'>Books</a><main>{ACTING_LINKS}</main>"
    site = serve(lambda asked: account if asked.path == "/" else bookshop(asked))

    assert inside.run(site.url)["validated"] == 3
    assert [target for target in site.targets if target.startswith("/trap")] == []


def test_items_and_next_links_that_scripts_turn_into_writes_are_not_followed(webmorph, serve):
    def shop(asked):
        reply = bookshop(asked)
        reply.body = re.sub(r'<a (?=href="(/books/|[^"]*page=\d))', '<a data-method="post" ', reply.body)
        return reply

    site = serve(shop)
    webmorph("run", site.url, *LOOPBACK_FLAGS)

    assert "/books" in site.targets
    assert [target for target in site.targets if re.search(r"/books/|page=\d", target)] == []


def test_a_get_search_is_sent_without_its_forgery_token(inside, serve):
    token = '<input type="hidden" name="csrf_token" value="0123456789abcdef"><input name="q"'
    site = serve(lambda asked: Reply((reply := bookshop(asked)).body.replace('<input name="q"', token), reply.status))

    assert "search_books" in [tool["name"] for tool in inside.run(site.url)["tools"]]
    assert [target for target in site.targets if "csrf" in target] == []
