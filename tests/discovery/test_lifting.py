"""A tool calls the request behind the button wherever there is one."""

import json

from tests.discovery.apps import BOX, DATA, IN_PAGE, SinglePageApp, app, as_json, found
from tests.discovery.recipes import cookbook, layout, titles
from tests.support.server import Reply
from webmorph.runtime.log.portable import History, export_lines
from webmorph.runtime.operator.operations import unpublish
from webmorph.runtime.runs.rerun import rerun


def transports(study):
    return {name: tool.transport for name, tool in study.tools.items()}


async def test_a_single_page_app_gets_http_tools_which_fall_back_on_its_pages(study):
    site = SinglePageApp()
    result = await study(site)
    result.site.asked.clear()

    assert transports(result) == {"search_recipes": "http", "list_recipes": "http", "get_recipe": "http"}
    assert await result.titles("list_recipes") == titles()
    assert await result.titles("list_recipes", cuisine="Greek") == titles(lambda each: each.cuisine == "Greek")
    assert await result.titles("search_recipes", query="e") == titles(lambda each: "e" in each.title.lower())
    hit = (await result.call("search_recipes", query="spiced leeks"))["items"][0]
    recipe = await result.call("get_recipe", url=hit["url"])
    assert (recipe["title"], recipe["url"], recipe["minutes"]) == ("Spiced leeks", f"{result.site.url}#/recipe/30", 50)
    assert recipe["content"] == "Give the spiced leeks all the time that they need, and no more."
    assert "etag" not in recipe
    calls = [asked for asked in result.site.asked if asked.path != "/robots.txt"]
    assert {(a.method, a.path[:8], a.headers["Cookie"], a.headers["X-Trace"]) for a in calls} == {
        ("GET", "/api/v1/", None, None)
    }

    site.api = "/api/v2"

    fallen_back = await result.call("search_recipes", query="spiced leeks")
    assert [item["title"] for item in fallen_back["items"]] == ["Spiced leeks"]
    assert "read in a browser" in fallen_back["fallback"]
    assert await result.titles("list_recipes") == titles()
    assert (await result.error("list_recipes", cuisine="Greek")).startswith("SITE_CHANGED")

    entries = list(result.log.read())
    assert (await rerun(History(entries, result.log.blob))).differences == []
    kept = [result.log.blob(line.blob) for line in export_lines(entries, result.log) if hasattr(line, "blob")]
    assert b"0123456789abcdef" not in b"".join(kept) + repr(entries).encode()


async def test_more_rows_that_come_as_a_fragment_of_html_are_paged_over_http(study):
    def rows(page):
        cells = (f'<tr><td><a href="/recipes/{r["id"]}">{r["title"]}</a><td>{r["minutes"]}' for r in DATA)
        return "".join(list(cells)[page * 10 - 10 : page * 10])

    script = """<button id="more">Show more</button><script>let page = 1; more.onclick = async () =>
        document.querySelector("tbody").insertAdjacentHTML("beforeend",
          await (await fetch("/rows?page=" + ++page)).text());
        </script>"""

    def site(asked):
        if asked.path == "/rows":
            return rows(int(asked.query["page"]))
        return layout("Recipes", f"<table><tbody>{rows(1)}</table>{script}") if asked.path == "/" else None

    result = await study(cookbook(site))

    assert transports(result)["list_recipes"] == "http"
    assert await result.titles("list_recipes") == titles()


def posting_app():
    script = f"""{IN_PAGE} draw(all.slice(0, 12));
        $("#words").oninput = debounced(async () => draw(await (await fetch("/find", {{
          method: "POST", body: new URLSearchParams({{w: $("#words").value}}),
        }})).json()));"""
    return app(script, BOX, lambda asked: as_json(found(asked.form["w"])) if asked.body else None)


async def test_a_search_by_post_is_a_browser_tool_without_the_flag(study):
    result = await study(posting_app())

    assert "search_recipes" not in result.tools
    assert await result.titles("search_recipes_browser", query="walnuts") == titles(lambda r: "walnuts" in r.title)
    assert "--post-search" in result.gaps["post_search"].reason


async def test_strict_methods_stop_even_the_pages_own_posts(study):
    result = await study(posting_app(), strict_methods=True)

    assert {asked.method for asked in result.site.asked} == {"GET"}
    assert not any(name.startswith("search") for name in result.tools)


async def test_a_script_that_only_goes_to_a_results_page_needs_no_browser_afterwards(study):
    def site(asked):
        hits = "".join(
            f'<li><a href="/recipes/{r["id"]}">{r["title"]}</a></li>' for r in found(asked.query.get("for", ""))
        )
        script = "words.onkeydown = (e) => { if (e.key == 'Enter') location = '/hits?for=' + words.value; };"
        return layout(
            "Recipes", f"{BOX}<script>{script}</script>" + (f"<ul>{hits}</ul>" if hits else "<p>No hits.</p>")
        )

    result = await study(cookbook(site))

    assert transports(result)["search_recipes"] == "http"
    assert await result.titles("search_recipes", query="spiced leeks") == ["Spiced leeks"]


async def test_an_api_that_changes_its_shape_is_an_error_and_never_an_empty_list(study):
    answer = {"recipes": DATA}
    script = """fetch("/all").then((r) => r.json()).then((data) => draw(data.recipes));"""
    result = await study(app(script, api=lambda asked: (asked.path == "/all" and as_json(answer)) or None))
    assert transports(result)["list_recipes"] == "http"
    unpublish(result.log, ["list_recipes_browser"])

    for changed in (
        {"dishes": DATA},
        {"recipes": [{"name": "Soup"}]},
        {"recipes": None},
        {"recipes": [], "errors": ["Down"]},
    ):
        answer = changed
        assert (await result.error("list_recipes")).startswith("SITE_CHANGED")
        answer = {"recipes": []}
        assert await result.titles("list_recipes") == []


async def test_a_search_pages_by_the_token_that_the_pages_own_button_sends(study):
    script = f"""{IN_PAGE} draw(all); let next;
        async function find(more) {{
          const answer = await (await fetch(`/find?w=${{$("#words").value}}${{more ? "&from=" + next : ""}}`)).json();
          draw(answer.hits); next = answer.next; $("#next").disabled = !next;
        }}
        $("#words").oninput = debounced(find); $("#next").onclick = () => find(true);"""

    def api(asked):
        hits, start = found(asked.query.get("w", "")), int(asked.query.get("from", "k0")[1:])
        return as_json({"hits": hits[start : start + 4], "next": f"k{start + 4}" if start + 4 < len(hits) else None})

    result = await study(app(script, f'{BOX}<button id="next">Next page</button>', api))

    assert transports(result)["search_recipes"] == "http"
    assert await result.titles("search_recipes", query="e") == titles(lambda each: "e" in each.title.lower())


def test_a_request_that_needs_a_key_is_lifted_with_the_operators_and_never_the_pages(serve, webmorph):
    theirs, ours = "page-0123456789abcdef", "operator-0123456789"
    script = f"""fetch("/all", {{headers: {{"X-Api-Key": "{theirs}"}}}}).then((r) => r.json()).then(draw);"""

    def api(asked):
        if asked.path == "/all":
            return as_json(DATA) if asked.headers["X-Api-Key"] in (theirs, ours) else Reply("No key", 401)
        return None

    site = serve(app(script, api=api))
    command = ["credentials", "set", site.origin, "--header", "x-api-key"]
    assert " ".join(command) in json.dumps(webmorph.run(site.url, "--publish"))

    assert webmorph(*command, input=ours).returncode == 0
    webmorph.run(site.url, "--publish")
    site.asked.clear()

    assert "Spiced leeks" in webmorph.succeeds("call", site.url, "list_recipes")
    assert [asked.headers["X-Api-Key"] for asked in site.asked if asked.path == "/all"] == [ours]
