"""What has no request behind it is done in a browser."""

from tests.browser.visiting import routes
from tests.discovery.apps import BOX, IN_PAGE, app
from tests.discovery.recipes import CUISINES, titles
from tests.support.server import Reply, bookshop
from webmorph.events.lifecycle import ErrandFailed, ErrandRun

WALNUTS = titles(lambda each: "walnuts" in each.title)
BANNER = """<div role="dialog" aria-label="Cookie consent" style="position:fixed;inset:0;background:white">
    We use cookies. <button onclick="fetch('/consented')">Accept all</button></div>"""


async def test_a_search_in_the_page_is_a_browser_tool_that_refuses_a_relabelled_box(study):
    script = f"""{IN_PAGE} draw(all); $("#words").oninput = debounced(() => draw(matching($("#words").value)));"""
    result = await study(app(script, BOX + BANNER))

    assert set(result.tools) == {"search_recipes_browser", "list_recipes_browser", "get_recipe"}
    assert "browser" in result.gaps
    assert await result.titles("search_recipes_browser", query="walnuts") == WALNUTS
    assert await result.titles("search_recipes_browser", query="porridge") == []
    assert "/consented" not in result.site.targets

    result.site.app = app(script, BOX.replace("Search recipes", "Delete recipes by name"))
    assert (await result.error("search_recipes_browser", query="walnuts")).startswith("SITE_CHANGED")
    result.site.app = app(script)
    assert (await result.error("search_recipes_browser", query="walnuts")).startswith("LOCATOR_MISSING")


async def test_hits_that_typing_brings_up_in_the_header_are_read_without_pressing_enter(study):
    box = f'<nav><form onsubmit="location = $(`#hits a`).href; return false">{BOX}</form><div id="hits"></div></nav>'
    script = f"""{IN_PAGE} $("#words").oninput = ({{target}}) => $("#hits").innerHTML =
        matching(target.value).length ? `<ul>${{cards(matching(target.value))}}</ul>` : "<p>No recipes match.</p>";
        $("#app").innerHTML = `<ul>${{cards(all)}}</ul>`;"""
    result = await study(app(script, box))

    assert await result.titles("search_recipes_browser", query="walnuts") == WALNUTS
    assert await result.titles("search_recipes_browser", query="porridge") == []


async def test_endless_scroll_and_a_menu_become_a_cursor_and_a_filter(study):
    options = "".join(f"<option>{cuisine}" for cuisine in CUISINES)
    menu = f'<select id="kind" aria-label="Filter by cuisine"><option value="">All{options}</select>'
    script = f"""{IN_PAGE} let count = 15;
        const show = () => draw(all.filter((r) => r.cuisine.startsWith($("#kind").value)).slice(0, count));
        $("#kind").onchange = show; show();
        const atEnd = () => innerHeight + scrollY > document.body.scrollHeight - 50;
        onscroll = () => {{ if (atEnd()) {{ count += 15; show(); }} }};"""

    result = await study(app(script, f"<style>li {{ height: 120px }}</style>{menu}"))

    assert await result.titles("list_recipes_browser") == titles()
    assert await result.titles("list_recipes_browser", cuisine="Nordic") == titles(
        lambda each: each.cuisine == "Nordic"
    )


async def test_a_search_dialog_in_a_shadow_root_is_opened_and_used(study):
    script = f"""{IN_PAGE} draw(all.slice(0, 12));
        const root = $("site-search").attachShadow({{mode: "open"}});
        root.innerHTML = '<button aria-haspopup="dialog">Search</button><dialog>{BOX}</dialog>';
        root.querySelector("button").onclick = () => root.querySelector("dialog").show();
        root.querySelector("input").onkeydown = (e) => e.key == "Enter" && draw(matching(e.target.value));"""

    result = await study(app(script, "<site-search></site-search>"))

    assert await result.titles("search_recipes_browser", query="walnuts") == WALNUTS


async def test_a_static_script_is_loaded_once_for_the_study_and_once_for_each_verdict(study):
    headers = {"Content-Type": "text/javascript", "Last-Modified": "Mon, 01 Jan 2024 00:00:00 GMT"}
    files = routes({"/data.js": Reply(IN_PAGE, headers=headers)})

    result = await study(app("draw(all)", '<script src="/data.js"></script>', files))

    assert set(result.tools) == {"list_recipes_browser", "get_recipe"}
    assert len(list(result.log.read(types=[ErrandRun]))) > result.site.targets.count("/data.js") == 2


async def test_a_site_that_the_server_draws_starts_no_browser(study):
    result = await study(bookshop)

    assert len(result.tools) == 3
    assert list(result.log.read(types=[ErrandRun, ErrandFailed])) == []


async def test_without_a_browser_the_run_goes_on_and_says_what_it_missed(study, monkeypatch, tmp_path):
    monkeypatch.setenv("WEBMORPH_BROWSER", str(tmp_path / "none"))

    def site(asked):
        return (
            '<div id="app"></div><script src="/app.js"></script>' if asked.path == "/genre/travel" else bookshop(asked)
        )

    result = await study(site)

    assert {"search_books", "list_books", "get_book"} <= set(result.tools)
    assert result.gaps["browser"].subject.endswith("/genre/travel")
    assert "webmorph doctor" in result.gaps["browser"].reason


async def test_hits_in_a_pop_up_of_the_header_are_found_and_its_silence_is_no_hits(study):
    script = f"""{IN_PAGE} draw(all.slice(0, 12));
        $("#words").oninput = () => $("#hits").innerHTML = cards(matching($("#words").value));"""

    result = await study(app(script, f'<nav>{BOX}<ul id="hits"></ul><a href="?page=2">Next</a></nav>'))

    assert await result.titles("search_recipes_browser", query="walnuts") == WALNUTS
    assert await result.titles("search_recipes_browser", query="porridge") == []
