"""Servers on one database. Each catalogue here stands for one."""

from contextlib import asynccontextmanager

import pytest
import trio

from tests.stores.conftest import in_postgres
from tests.system.aids import PATIENCE, TOOLS, rewritten
from webmorph.events.errors import CallError
from webmorph.runtime.calls.limits import Limits
from webmorph.runtime.operator.copying import copy_site
from webmorph.runtime.operator.operations import unpublish
from webmorph.runtime.serving import roster
from webmorph.runtime.serving.catalogue import open_catalogue

pytestmark = in_postgres


@pytest.fixture(autouse=True)
def _only_by_notices(monkeypatch):
    monkeypatch.setattr(roster, "_RECOUNT_SECONDS", 10 * PATIENCE)


@asynccontextmanager
async def replicas(store, sites):
    with trio.fail_after(PATIENCE):
        async with open_catalogue(store, sites, Limits()) as one, open_catalogue(store, sites, Limits()) as other:
            yield one, other


async def until_offered(replica, names):
    while {tool.name for site in await replica.sites() for tool in site.published()} != names:
        await replica.changed.wait()


async def until(condition):
    while not condition():  # noqa: ASYNC110 - nothing signals it
        await trio.sleep(0.02)


async def test_every_replica_follows_a_site_that_comes_changes_and_goes(studied, store):
    async with replicas(store, None) as both:
        copy_site(studied.site, studied.store, store)
        for replica in both:
            await until_offered(replica, TOOLS)

        with store.open(studied.site) as log:
            unpublish(log, ["get_book"])
        for replica in both:
            await until_offered(replica, TOOLS - {"get_book"})

        store.delete(studied.site)
        for replica in both:
            await until_offered(replica, set())


async def test_a_tool_that_one_replica_found_broken_is_refused_by_the_other_without_a_request(store, site, shop):
    async with replicas(store, [site]) as (one, other):
        shop.app = rewritten("shelf", "grid")
        for _ in range(2):
            with pytest.raises(CallError, match="SITE_CHANGED"):
                await one.call("search_books", {"query": "harbour"})
        with store.open(site) as log:
            unpublish(log, ["get_book"])
        await until_offered(other, TOOLS - {"get_book"})  # So it has read what came before.
        shop.asked.clear()

        with pytest.raises(CallError, match="degraded"):
            await other.call("search_books", {"query": "harbour"})

        assert shop.asked == []


async def test_a_replica_serves_through_an_outage_and_then_catches_up(store, site, postgres):
    with trio.fail_after(PATIENCE):
        async with open_catalogue(store, [site], Limits()) as replica:
            with postgres.away():
                await until(lambda: not replica.is_store_reachable)
                await until_offered(replica, TOOLS)
                assert (await replica.call("search_books", {"query": "harbour"}))["items"]

            with store.open(site) as log:
                unpublish(log, ["get_book"])
            await until_offered(replica, TOOLS - {"get_book"})
            await until(lambda: replica.is_store_reachable)
