"""The User-Agent, the delay and Retry-After. Time is virtual."""

from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
import trio

from tests.safety.internet import SHOP, failure_of, get, pages
from tests.support.server import Reply, redirect
from webmorph import __version__


def busy_once(retry_after, status=429):
    replies = [Reply(status=status, headers={"Retry-After": retry_after})]
    return lambda _: replies.pop() if replies else "hello"


async def test_every_request_says_who_we_are_even_after_a_refusal(internet):
    shop = internet.host(SHOP, pages({"/": redirect("/books"), "/books": Reply(status=403)}))
    web = internet.client()

    await get(web, shop.url)
    await get(web, shop.url)

    [agent] = {asked.headers["User-Agent"] for asked in shop.asked}
    assert agent.startswith(f"WebMorph/{__version__} ")
    assert "Mozilla" not in agent
    assert shop.targets == ["/robots.txt", "/", "/books", "/", "/books"]


async def test_the_delay_holds_between_all_requests_to_a_host_and_holds_up_no_other(internet, autojump_clock):
    shop = internet.host(SHOP, pages({"/a": redirect("/b")}))
    api = internet.host("http://api.example", pages({}))
    web = internet.client(delay=2, allow_origins=(api.origin,))

    async with trio.open_nursery() as nursery:
        for url in (f"{SHOP}/a", f"{SHOP}/c", f"{SHOP}/d", api.url):
            nursery.start_soon(get, web, url)

    assert shop.times == [0, 2, 4, 6, 8]  # With robots.txt and the redirect.
    assert api.times == [0, 2]


@pytest.mark.parametrize("status", [429, 503])
async def test_retry_after_is_waited_out_by_every_request_to_the_host(internet, autojump_clock, status):
    shop = internet.host(SHOP, busy_once("7", status))
    web = internet.client(delay=1, ignore_robots=True)

    async with trio.open_nursery() as nursery:
        nursery.start_soon(get, web, f"{SHOP}/a")
        nursery.start_soon(get, web, f"{SHOP}/b")

    assert shop.times == [0, 7, 8]


@pytest.mark.parametrize("as_date", [False, True])
async def test_a_long_retry_after_is_blocked_until_it_is_over(internet, autojump_clock, as_date):
    in_an_hour = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)
    shop = internet.host(SHOP, busy_once(in_an_hour if as_date else "3600"))
    web = internet.client(ignore_robots=True)

    assert (await get(web, shop.url)).response.status == 429
    await trio.sleep(3000)
    assert (await failure_of(get(web, shop.url))).startswith("BLOCKED")
    await trio.sleep(600)
    assert (await get(web, shop.url)).body == b"hello"
    assert shop.times == [0, 3600]


@pytest.mark.parametrize("header", ["soon", "-5", "²", "1 Jan 99999999999999999999 00:00 GMT"])
async def test_a_retry_after_that_makes_no_sense_is_a_short_pause(internet, autojump_clock, header):
    shop = internet.host(SHOP, busy_once(header))

    assert (await get(internet.client(ignore_robots=True), shop.url)).body == b"hello"
    assert shop.times == [0, 1]


async def test_a_site_that_stays_busy_is_asked_only_twice(internet, autojump_clock):
    shop = internet.host(SHOP, lambda _: Reply(status=503))

    assert (await get(internet.client(ignore_robots=True), shop.url)).response.status == 503
    assert len(shop.asked) == 2
