"""robots.txt, as RFC 9309 has it."""

import gzip
import itertools
import json

import pytest
import trio

from tests.safety.hostile import shop_with
from tests.safety.internet import SHOP, failure_of, get, pages
from tests.support.server import Reply, redirect
from webmorph.events.errors import CallError

NO_BOOKS = "User-agent: *\nDisallow: /books\n"
NOTHING = "User-agent: *\nDisallow: /\n"


def robots(body, **headers):
    return Reply(body, headers={"Content-Type": "text/plain"} | headers)


async def is_read(internet, replies, target="/books"):
    shop = internet.host(SHOP, pages(replies))
    try:
        await get(internet.client(), SHOP + target)
    except CallError as error:
        refusal = str(error)
    else:
        return target in shop.targets
    assert refusal.startswith("BLOCKED")
    assert "--ignore-robots" in refusal
    assert target not in shop.targets
    return False


@pytest.mark.parametrize(
    ("text", "target", "allowed"),
    [
        (NO_BOOKS, "/books/1", False),
        (NO_BOOKS, "/Books", True),
        (NO_BOOKS + "useragent Web\nDisallow:\n", "/books", False),
        ("User-agent: a\nUser agent: webmorph/1.0 # us\nUser-agent: b\nDisallow: /books", "/books", False),
        (NO_BOOKS, "/%62ooks", False),
        ("\ufeff" + NO_BOOKS, "/books", False),
        (NO_BOOKS.encode("utf-16"), "/books", False),
        ("\ufeffUser-agent: *\nDisallow: /*.csv$\n", "/books/all.csv", False),
        (NO_BOOKS.replace("\n", "\r"), "/books", False),
        (b"# caf\xe9\n" + NO_BOOKS.encode(), "/books", False),
        ("User-agent: *\nDisallow:\n", "/books", True),
        (NO_BOOKS + "Allow: /books/1\n", "/books/1", True),
        (NO_BOOKS + "Allow: /books\n", "/books", True),
        ("User-agent: *\nDisallow: /*?sort=\n", "/books?sort=newest", False),
        ("User-agent: *\nDisallow: /books$\n", "/books/1", True),
        ("User-agent: *\nDisallow: /bücher\n", "/b%C3%BCcher", False),
        ("User-agent: WEBMORPH\nDisallow: /\n\nUser-agent: *\nAllow: /\n", "/books", False),
        (NOTHING + "\nUser-agent: webmorph\nAllow: /\n", "/books", True),
        ("User-agent: webmorph\nDisallow: /a\n\nUser-agent: webmorph\nDisallow: /books\n", "/books", False),
        ("User-agent: other\nDisallow: /\n", "/books", True),
        (NOTHING + "\nUser-agent: web\nAllow: /\n", "/books", False),
        ("User-agent: *\nDisallow: /" + "*a" * 40 + "*b$\n", "/" + "a" * 200, True),
    ],
)
async def test_the_rules_are_read_as_the_standard_says(internet, text, target, allowed):
    assert await is_read(internet, {"/robots.txt": robots(text)}, target) is allowed


@pytest.mark.parametrize(
    ("status", "allowed"), [(401, True), (403, True), (404, True), (429, False), (500, False), (503, False)]
)
async def test_a_missing_file_allows_everything_and_a_server_error_nothing(internet, autojump_clock, status, allowed):
    body = NOTHING if allowed else ""  # The status alone decides.

    assert await is_read(internet, {"/robots.txt": Reply(body, status)}) is allowed


async def test_five_redirects_lead_to_the_rules_whatever_their_media_type(internet):
    hops = ["/robots.txt", "/r1", "/r2", "/r3", "/r4", "/rules"]
    replies = {hop: redirect(following) for hop, following in itertools.pairwise(hops)}
    rules = robots(NO_BOOKS, **{"Content-Type": "application/octet-stream"})

    assert not await is_read(internet, replies | {"/rules": rules})


async def test_a_file_that_redirects_without_end_counts_as_missing(internet):
    assert await is_read(internet, {"/robots.txt": redirect("/robots.txt")})


async def test_the_twins_file_speaks_for_the_start_url(internet):
    internet.host("https://www.shop.example", pages({"/robots.txt": robots(NOTHING)}))

    assert not await is_read(internet, {"/robots.txt": redirect("https://www.shop.example/robots.txt")}, "/")


@pytest.mark.parametrize("kind", ["endless", "bomb"])
async def test_of_a_file_that_is_too_large_the_start_is_obeyed(internet, kind):
    def reply():
        if kind == "endless":
            return robots(itertools.chain([NO_BOOKS.encode()], itertools.repeat(b"# padding\n" * 5000)))
        return robots(gzip.compress(NO_BOOKS.encode() + b"#" * (12 << 20)), **{"Content-Encoding": "gzip"})

    assert not await is_read(internet, {"/robots.txt": reply()}, "/books")
    assert await is_read(internet, {"/robots.txt": reply()}, "/news")


async def test_a_redirect_into_a_forbidden_path_is_stopped(internet):
    shop = internet.host(SHOP, pages({"/robots.txt": robots(NO_BOOKS), "/offers": redirect("/books")}))

    assert "robots.txt forbids" in await failure_of(get(internet.client(), f"{SHOP}/offers"))
    assert shop.targets == ["/robots.txt", "/offers"]


async def test_each_host_has_its_own_rules(internet):
    internet.host(SHOP, pages({"/books": "ours"}))
    api = internet.host("http://api.example", pages({"/robots.txt": robots(NO_BOOKS)}))
    web = internet.client(allow_origins=(api.origin,))

    assert (await get(web, f"{SHOP}/books")).body == b"ours"
    assert "robots.txt forbids" in await failure_of(get(web, f"{api.origin}/books"))


async def test_the_rules_are_kept_for_a_day_and_no_longer(internet, autojump_clock):
    replies = {"/books": "books"}
    shop = internet.host(SHOP, pages(replies))
    web = internet.client()

    await get(web, f"{SHOP}/books")
    replies["/robots.txt"] = robots(NO_BOOKS)
    await trio.sleep(23 * 3600)
    await get(web, f"{SHOP}/books")
    await trio.sleep(2 * 3600)

    assert "robots.txt forbids" in await failure_of(get(web, f"{SHOP}/books"))
    assert shop.targets == ["/robots.txt", "/books", "/books", "/robots.txt"]


def test_a_site_that_forbids_everything_is_left_alone_until_its_owner_says_so_in_the_log(serve, inside):
    site = serve(shop_with(replies={"/robots.txt": robots(NOTHING)}))

    [message] = inside.fails("run", site.url, "--allow-private").splitlines()
    assert "robots.txt forbids" in message
    assert "--ignore-robots" in message
    assert site.targets == ["/robots.txt"]

    inside.run(site.url, "--ignore-robots")
    assert inside.json("call", site.url, "list_books")["items"]
    starts = inside.succeeds("tail", site.url, "--type", "run.started").splitlines()
    assert [json.loads(line)["event"]["settings"].get("ignore_robots", False) for line in starts] == [False, True]
