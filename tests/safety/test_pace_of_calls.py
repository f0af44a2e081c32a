"""Calls of tools may come in bursts, unless the site says otherwise. Time is virtual."""

import pytest
import trio

from tests.safety.internet import SHOP, failure_of, get, pages
from tests.support.server import Reply
from webmorph.runtime.web.pacing import Pacer, site_time


def with_crawl_delay(seconds):
    return pages({"/robots.txt": f"User-agent: *\nCrawl-delay: {seconds}", "/": "hello"})


async def call(web, timeout=5):  # noqa: ASYNC109 - a tool's
    with site_time(timeout):
        return await get(web, f"{SHOP}/")


async def call_at_once(web, times):
    async with trio.open_nursery() as nursery:
        for _ in range(times):
            nursery.start_soon(call, web)


async def test_a_burst_waits_for_nothing_and_a_pause_earns_only_what_the_rate_allows(internet, autojump_clock):
    shop = internet.host(SHOP, pages({"/": "hello"}))
    web = internet.client(pacer=Pacer.for_calls(2), ignore_robots=True)

    await call_at_once(web, 10)
    await trio.sleep(6)
    await call_at_once(web, 4)
    await trio.sleep(1000)
    await call_at_once(web, 9)

    assert shop.times == [*[0] * 8, 2, 4, *[10] * 3, 12, *[1012] * 8, 1014]


async def test_crawl_delay_allows_no_burst_and_is_not_charged_to_the_timeout(internet, autojump_clock):
    shop = internet.host(SHOP, with_crawl_delay(10))

    await call_at_once(internet.client(pacer=Pacer.for_calls(0.25)), 4)

    assert shop.times == [0, 0, 10, 20, 30]  # The first is for robots.txt.


async def test_a_turn_that_is_too_far_off_is_refused_at_once(internet, autojump_clock):
    internet.host(SHOP, with_crawl_delay(600))
    web = internet.client(pacer=Pacer.for_calls(0))
    await call(web)

    failure = await failure_of(call(web))

    assert failure.startswith("BLOCKED")
    assert failure.endswith("Try again in 600 s.")
    assert trio.current_time() == 0


@pytest.mark.parametrize("seconds", ["inf", "nan", "-3", "soon"])
async def test_a_crawl_delay_that_makes_no_sense_is_none(internet, autojump_clock, seconds):
    shop = internet.host(SHOP, with_crawl_delay(seconds))

    await call_at_once(internet.client(pacer=Pacer.for_calls(1)), 2)

    assert shop.times == [0, 0, 0]


async def test_retry_after_holds_within_a_burst(internet, autojump_clock):
    replies = [Reply(status=429, headers={"Retry-After": "7"})]
    shop = internet.host(SHOP, lambda _: replies.pop() if replies else "hello")

    await call(internet.client(pacer=Pacer.for_calls(1), ignore_robots=True))

    assert shop.times == [0, 7]


async def test_the_clock_runs_again_after_a_wait(internet, autojump_clock):
    shop = internet.host(SHOP, with_crawl_delay(10))
    web = internet.client(pacer=Pacer.for_calls(0))
    await call(web)
    shop.app = lambda _: Reply([b"slow", 100])

    with pytest.raises(trio.TooSlowError):
        await call(web, timeout=3)

    assert trio.current_time() == 13
