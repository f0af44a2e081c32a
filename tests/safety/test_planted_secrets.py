"""Secrets are planted everywhere, the site is run and served, and none is found anywhere."""

import re

import trio
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client

from tests.safety.leaks import everything_kept
from tests.safety.planted import DESCRIPTION, FORM_TOKEN, KEY, SUPPLIERS, keyed_shop, signed_in_visit
from tests.support.command import EXECUTABLE, LOOPBACK_FLAGS


def test_no_planted_secret_is_kept_shown_or_served(serve, webmorph, tmp_path):
    site = serve(keyed_shop())
    (visit := tmp_path / "visit.har").write_text(signed_in_visit(site.origin))
    (description := tmp_path / "api.yaml").write_text(DESCRIPTION)
    flags = ["--har", visit, "--openapi", description, "--post-search", "--publish", "--max-pages", 6, "-v"]

    def set_key(value):
        return webmorph("credentials", "set", site.origin, "--header", "X-Api-Key", "-v", input=value)

    async def call_tools(stderr):
        server = StdioServerParameters(command=EXECUTABLE, args=["serve", site.url, "-v"], env=webmorph.env)
        async with Client(stdio_client(server, stderr), read_timeout_seconds=60) as client:
            results = {
                "tools": await client.list_tools(),
                "search": await client.call_tool("search_books", {"query": "silent"}),
                "list": await client.call_tool("list_suppliers", {}),
                "detail": await client.call_tool("get_supplier", {"id": 2}),
                "missing": await client.call_tool("get_supplier", {"id": 99}),
            }
            set_key("PLANTED-but-wrong")
            return results | {"refused": await client.call_tool("list_suppliers", {})}

    commands = [set_key(KEY), webmorph("run", site.url, *LOOPBACK_FLAGS, *flags), webmorph("tail", site.url)]
    assert [done.stderr for done in commands if done.returncode] == []
    with (tmp_path / "stderr").open("w") as stderr:
        results = trio.run(call_tools, stderr)

    # The secrets did their work.
    assert results["search"].structured_content["items"]
    assert [item["title"] for item in results["list"].structured_content["items"]] == SUPPLIERS
    assert "You asked with REDACTED" in results["detail"].content[0].text
    assert "webmorph credentials set" in results["refused"].content[0].text
    assert {asked.headers["X-Api-Key"] for asked in site.asked} == {None, KEY, "PLANTED-but-wrong"}
    assert FORM_TOKEN in {asked.form.get("csrf_token") for asked in site.asked}
    assert not any("PLANTED" in asked.headers.get("Authorization", "") for asked in site.asked)
    # Each place is searched for what it must hold too, so that an empty one cannot pass.
    (webmorph.store / "credentials.json").unlink()
    for text, expected in (
        (everything_kept(webmorph, site.url), ["x-token: ", "/api/feed/REDACTED", '"access_token": "REDACTED"']),
        ("".join(done.stdout + done.stderr for done in commands), ["evidence.supplied", "status=200"]),
        ((tmp_path / "stderr").read_text(), ["status=401"]),
        (repr(results), ["NOT_FOUND"]),
    ):
        assert [text[max(0, found.start() - 60) : found.end() + 30] for found in re.finditer("PLANTED", text)] == []
        assert [each for each in expected if each not in text] == []
