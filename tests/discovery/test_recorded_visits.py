"""The shapes that are kept of a HAR file's answers are enough to make tools from."""

import json

import pytest

from tests.support.har import entry, har
from tests.support.server import Asked, Reply
from webmorph.events.settings import Settings
from webmorph.runtime.calls.toolbox import open_toolbox
from webmorph.runtime.evidence import read_evidence
from webmorph.runtime.log.sqlite import SqliteLog
from webmorph.runtime.runs import discovery
from webmorph.runtime.web.transport import Network

SIZE = 30
PLANTS = [{"id": number, "name": f"Fern number {number}", "height": number * 3} for number in range(1, 71)]


def answer(asked):
    start = int(asked.query.get("offset") or asked.query.get("mark", "m0")[1:])
    following = f"?mark=m{start + SIZE}" if start + SIZE < len(PLANTS) else None
    rest = {"total": len(PLANTS)} if "offset" in asked.query else {"next": following and asked.path + following}
    return {"plants": PLANTS[start : start + SIZE], **rest}


def nursery(asked):
    if asked.path == "/api/plants":
        return Reply(json.dumps(answer(asked)), headers={"Content-Type": "application/json"})
    return "<title>Nursery</title><h1>Nursery</h1><p>Get our app.</p>" if asked.path == "/" else None


@pytest.mark.parametrize("queries", [["?offset=0", "?offset=30"], ["", "?mark=m30"]], ids=["offset", "next link"])
async def test_an_api_that_only_the_file_shows_becomes_a_tool_that_pages(serve, tmp_path, queries):
    site, network = serve(nursery), Network(proxies={})
    visited = [Asked("GET", f"/api/plants{query}", None, b"") for query in queries]
    (file := tmp_path / "visit.har").write_text(
        har(*(entry(site.origin + each.target, answer(each)) for each in visited))
    )
    settings = Settings(site.url, max_pages=5, delay=0, allow_private=True, publish=True)

    with SqliteLog() as log:
        await discovery.start(log, settings, network=network, evidence=read_evidence(settings, [file]))
        async with open_toolbox(log, network) as toolbox:
            tool, _ = toolbox.published()
            results = [await toolbox.call(tool, {})]
            while cursor := results[-1]["next_cursor"]:
                results.append(await toolbox.call(tool, {"cursor": cursor}))

    assert [item["title"] for result in results for item in result["items"]] == [plant["name"] for plant in PLANTS]
