"""A host's pace holds among all the processes of a store. Each pacer here stands for one."""

from itertools import pairwise

import pytest
import trio

from tests.stores.conftest import in_postgres
from webmorph.events.errors import CallError
from webmorph.runtime.web.pacing import CALL_BURST, Pacer, site_time

HOST, DELAY = "shop.example", 0.05


async def send(pacer, departures, connecting=0, host=HOST):
    async with pacer.turn(host) as leave:
        await trio.sleep(connecting)
        departures.append(trio.current_time())
        await leave()


async def test_the_delay_counts_from_when_any_process_last_sent(log):
    departures = []
    async with trio.open_nursery() as nursery:
        for connecting in (3 * DELAY, 0, DELAY / 2):
            pacer = Pacer.for_run(DELAY, log.ledger)
            for _ in range(3):
                nursery.start_soon(send, pacer, departures, connecting)

    assert len(departures) == 9
    assert min(later - earlier for earlier, later in pairwise(departures)) >= DELAY


async def test_servers_share_one_burst_and_other_hosts_have_their_own(log):
    servers, departures = [Pacer.for_calls(600, log.ledger) for _ in range(2)], []
    for number in range(CALL_BURST):
        await send(servers[number % 2], departures)

    with pytest.raises(CallError, match="BLOCKED"), site_time(60):
        await send(servers[0], departures)
    await send(servers[0], departures, host="other.example")


async def test_a_rest_that_one_process_is_asked_for_holds_for_all(log):
    await Pacer.for_run(0, log.ledger).note_answer(HOST, 429, "600")

    with pytest.raises(CallError, match="asked us to stay away"):
        await send(Pacer.for_calls(0, log.ledger), [])


@in_postgres
async def test_while_the_store_is_away_a_server_keeps_its_own_pace_and_a_run_waits(log, postgres):
    server, calls, crawled = Pacer.for_calls(600, log.ledger), [], []
    async with trio.open_nursery() as nursery:
        with postgres.away():
            nursery.start_soon(send, Pacer.for_run(DELAY, log.ledger), crawled, 0, "other.example")
            for _ in range(CALL_BURST):
                await send(server, calls)
            with pytest.raises(CallError, match="BLOCKED"), site_time(60):
                await send(server, calls)
            await trio.sleep(2 * DELAY)
            assert crawled == []

    assert len(crawled) == 1
