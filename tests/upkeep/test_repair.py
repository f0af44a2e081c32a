"""Revalidation and repair, on a site that changes in each of the usual ways."""

from dataclasses import replace

import pytest

from tests.support.server import Reply
from tests.upkeep.nursery import STRANGERS, Nursery
from webmorph.events.upkeep import RediscoveryRequested
from webmorph.runtime.log.portable import History
from webmorph.runtime.operator.operations import progress_of, registry_of
from webmorph.runtime.runs.rerun import rerun

CALLS = [
    ("search_plants", {"query": "laurel"}),
    ("search_plants", {"query": "dwarf", "family": "Ferns"}),
    ("search_plants", {"query": "cactus"}),
    ("list_plants", {"family": "Shrubs"}),
    ("get_plant", {"url": "/plants/20"}),
    ("list_seeds", {}),
    ("get_seed", {"id": 20}),
]


async def answers(served):
    """A cursor may differ, and so may the folder of a thing's URL."""
    results = [await served.call(name, **arguments) for name, arguments in CALLS]
    return str([each | {"next_cursor": bool(each["next_cursor"])} for each in results]).replace("/stock/", "/plants/")


@pytest.mark.parametrize(
    ("change", "ways"),
    [
        (
            {"is_redesigned": True, "keys": {"name": "label", "supplier": "vendor", "results": "data"}},
            dict.fromkeys(["search_plants", "list_plants", "get_plant", "list_seeds", "get_seed"], "values"),
        ),
        (
            {"columns": ("price", "origin", "grower"), "has_headings": False, "keys": {"grams": "id", "id": "grams"}},
            dict.fromkeys(["search_plants", "list_plants", "list_seeds", "get_seed"], "values"),
        ),
        (
            {"words_key": "term", "family_key": "group", "page_key": "p"},
            dict.fromkeys(["search_plants", "list_plants", "list_seeds"], "rediscovery"),
        ),
        (
            {"search_path": "/find", "plants_path": "/stock/", "redirects_old_paths": True, "is_redesigned": True},
            dict.fromkeys(["search_plants", "list_plants", "get_plant"], "rediscovery"),
        ),
    ],
    ids=["new markup and keys", "swapped columns", "renamed parameters", "moved paths"],
)
async def test_after_a_repair_every_call_is_as_before(site, served, change, ways):
    before, tools = await answers(served), {name: served.tool(name) for name, _ in CALLS}
    site.app = replace(Nursery(), **change)

    found = await served.keep_up(repairs="all")

    assert {
        name: each.repair.by if each.repair else each.setbacks for name, each in found.items() if not each.is_sound
    } == ways
    assert await answers(served) == before
    assert all(served.tool(name).version.contract == tool.version.contract for name, tool in tools.items())
    assert progress_of(served.log).standing.number == 1
    if "plants_path" in change:
        assert (await rerun(History(list(served.log.read(run=2)), served.log.blob))).differences == []


async def test_what_cannot_keep_its_contract_is_said_so_and_stays_refused(site, served):
    site.app = Nursery(family_key=None, columns=("grower", "origin"))

    found = await served.keep_up("search_plants", "get_plant", repairs="unattended")

    assert "`family`" in found["search_plants"].setbacks[1]
    assert found["get_plant"].setbacks[0] == "The site no longer shows price, currency."
    assert "is degraded" in await served.error("get_plant", url="/plants/20")
    await served.keep_up("get_plant", repairs="unattended")
    assert len(list(served.log.read(types=[RediscoveryRequested]))) == 1


async def test_a_lesser_field_that_is_gone_is_null_and_the_description_says_so(site, served):
    site.app.columns = ("origin", "price")

    found = await served.keep_up("list_plants", repairs="all")

    assert found["list_plants"].repair.lost == ("grower",)
    assert served.tool("list_plants").description.endswith("The site no longer shows grower.")
    first = (await served.call("list_plants"))["items"][0]
    assert (first["grower"], first["origin"], first["price"]) == (None, "Japan", 5.5)


async def test_tools_whose_examples_are_gone_get_new_ones(site, served):
    site.app.plants = STRANGERS
    versions = [each.current.tool.version for each in registry_of(served.log).tools]

    found = await served.keep_up("search_plants", "get_plant")

    assert [(each.is_sound, each.has_new_examples) for each in found.values()] == [(True, True)] * 2
    url = served.tool("get_plant").input_schema["properties"]["url"]["examples"][0]
    assert (await served.call("get_plant", url=url))["title"] in [each["title"] for each in STRANGERS]
    assert [each.current.tool.version for each in registry_of(served.log).tools] == versions


async def test_an_outage_fails_revalidation_but_degrades_and_repairs_nothing(site, served):
    site.app.instead = Reply("", 503, {"Retry-After": "0"})

    found = await served.keep_up("list_plants", repairs="all")

    assert found["list_plants"].revalidated.finding == "unreachable"
    assert not served.condition("list_plants").is_degraded
    assert not found["list_plants"].was_sought
