"""A page may ask other hosts. A tool may ask only those of the site's owner, or those that the operator named."""

import shlex

import httpcore
import pytest

from tests.discovery.apps import BOX, IN_PAGE, app, as_json, found
from tests.discovery.recipes import titles
from webmorph.events.discovery import HostAdopted
from webmorph.runtime.web.transport import Network

SITE = "http://www.cook.example"
WALNUTS = titles(lambda each: "walnuts" in each.title)


class LoopbackOnly(httpcore.TrioBackend):
    """Every name seems public, and every connection goes to the test's own server."""

    def __init__(self, site):
        self._port = int(site.origin.rpartition(":")[2])

    async def resolve(self, host, port):
        return ["93.184.216.34"]

    async def connect_tcp(self, host, port, *options):
        return await super().connect_tcp("127.0.0.1", self._port, *options)


@pytest.fixture
def searching_at(study):
    def run(origin, **settings):
        script = f"""{IN_PAGE} draw(all.slice(0, 12)); $("#words").oninput = debounced(async () =>
            draw(await (await fetch("{origin}/find?w=" + $("#words").value)).json()));"""

        def api(asked):
            return as_json(found(asked.query["w"]), **{"Access-Control-Allow-Origin": "*"}) if asked.query else None

        def network(site):
            return Network((backend := LoopbackOnly(site)).resolve, backend, proxies={})

        return study(app(script, BOX, api), url=f"{SITE}/", network_to=network, allow_private=False, **settings)

    return run


async def test_an_api_host_of_the_same_owner_is_adopted_as_an_event(searching_at):
    result = await searching_at("http://api.cook.example")

    assert {entry.event.origin for entry in result.log.read(types=[HostAdopted])} == {"http://api.cook.example"}
    assert result.tools["search_recipes"].transport == "http"
    assert await result.titles("search_recipes", query="walnuts") == WALNUTS


async def test_a_search_hosted_elsewhere_is_a_gap_with_the_command_that_allows_it(searching_at):
    result = await searching_at("http://find.other.example", exclude=("/my kitchen",))

    assert "search_recipes" not in result.tools
    assert list(result.log.read(types=[HostAdopted])) == []
    assert shlex.split(result.gaps["host"].reason.partition(": ")[2]) == [
        *("webmorph", "run", f"{SITE}/", "--max-pages", "50", "--delay", "0", "--exclude", "/my kitchen"),
        *("--allow-host", "http://find.other.example", "--publish"),
    ]


async def test_a_host_that_the_operator_named_gives_an_http_tool(searching_at):
    result = await searching_at("http://find.other.example", allow_origins=("http://find.other.example",))

    assert await result.titles("search_recipes", query="walnuts") == WALNUTS


async def test_a_private_host_that_the_browser_may_not_ask_is_named_too(study, serve):
    other = serve(lambda _: as_json([]))
    script = f"""{IN_PAGE} draw(all.slice(0, 12));
        $("#words").oninput = debounced(() => fetch("{other.origin}/find?w=" + $("#words").value));"""

    result = await study(app(script, BOX))

    assert f"--allow-host {other.origin} --allow-private" in result.gaps["host"].reason
    assert other.asked == []
