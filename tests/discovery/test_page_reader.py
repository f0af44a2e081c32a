"""`read_page` gives any harmless page, and nothing else passes for one."""

import pytest

from tests.discovery.recipes import cookbook, layout, listing
from tests.support.server import Reply, redirect
from webmorph.runtime.operator import operations

MENU = '<nav><a href="/about">About us</a> <a href="/logout">Log out</a> <a href="/do/3?op=7">Delete</a></nav>'
ABOUT = '<p>We cook. Read <a href="notes.md">our notes</a>.</p><h2>Hours</h2><p>Nine to five.</p>'
DRAWN = """<title>Today</title><div id="app"></div>
    <script>const isLost = location.search || location.hash.length > 2;
    app.innerHTML = isLost ? "" : "<h1>Today</h1><p>Leek soup.</p>"</script>"""


def typed(body, kind):
    return Reply(body, headers={"Content-Type": kind})


PAGES = {
    "/about": layout("About", ABOUT, MENU),
    "/notes.md": typed("# Notes\n\nSalt *late*.", "text/markdown"),
    "/menu.txt": typed("Soup <b>\n\nBread", "text/plain"),
    "/stock": typed('[{"name":"leek}, x"},{"name":"plum"}]', "application/json"),
    "/photo": typed(b"\x89PNG\0", "image/png"),
    "/old": redirect("/about"),
    "/moved": redirect("/"),
    "/leave": redirect("/logout"),
    "/gone": layout("Page not found", '<p>Try one of these instead.</p><a href="/recipes/1">Lentils</a>', MENU),
    "/members": layout("Members", '<form method="post"><input name="user"><input type="password" name="p"></form>'),
    "/check": layout("Just a moment...", "<p>Checking your browser. Verify that you are human.</p>"),
    "/closed": layout("Sorry", "<p>We are down for maintenance.</p>"),
    "/blank": "<title>Blank</title>",
    "/long": layout("Long", "<p>Short.</p>", f"<nav>{''.join(f'<p><a href=/n/{n}>Note {n}.</a>' for n in range(900))}"),
    "/today": DRAWN,
}


def site(otherwise=lambda _: None):
    def home(asked):
        if asked.path == "/":
            return layout("Recipes", listing(asked), MENU)
        return PAGES.get(asked.path) or otherwise(asked)

    return cookbook(home)


async def test_any_page_or_text_is_read_with_links_that_lead_on(study):
    found = await study(site())
    origin = found.site.origin

    async def content(url, **more):
        return (await found.call("read_page", url=url, **more))["content"]

    assert list(found.served)[-1] == "read_page"
    assert await found.call("read_page", url="/old") == {
        "title": "About",
        "url": f"{origin}/about",
        "content": f"We cook. Read [our notes]({origin}/notes.md).\n\n## Hours\n\nNine to five.\n\n"
        f"# Around the page\n\n[About us]({origin}/about) Log out Delete",
        "next_cursor": None,
    }
    assert await content(f"{origin}/about#hours", find="five") == "## Hours\n\nNine to five."
    assert f"Next page: <{origin}/?page=2>" in await content("/")
    assert await content("/notes.md") == "# Notes\n\nSalt *late*."
    assert await content("/menu.txt") == "Soup <b>\n\nBread"
    assert await content("/stock") == '[{"name": "leek}, x"},\n{"name": "plum"}]'
    assert len(await content("/long")) < 2200
    assert f"({origin}/n/899)" in await content("/long", find="note 899.")

    operations.unpublish(found.log, ["read_page"])
    operations.publish(found.log)
    assert operations.registry_of(found.log).find("read_page").status == "unpublished"


async def test_what_is_no_harmless_page_is_an_error(study, serve):
    found, other = await study(site()), serve(lambda _: "Elsewhere")
    expected = {
        "/logout": "PERMISSION_DENIED",
        "/leave": "PERMISSION_DENIED",
        "/do/9?op=7&x=1": "PERMISSION_DENIED",
        "/members": "PERMISSION_DENIED",
        "/check": "BLOCKED",
        "/closed": "RUNTIME_ERROR",
        "/blank": "RUNTIME_ERROR",
        "/nowhere": "NOT_FOUND",
        "/gone": "NOT_FOUND",
        "/moved": "NOT_FOUND",
        "/photo": "INPUT_INVALID",
        "about us": "INPUT_INVALID",
        other.url: "OUT_OF_SCOPE",
    }

    assert {url: (await found.error("read_page", url=url)).partition(":")[0] for url in expected} == expected
    assert not [target for target in found.site.targets if target.startswith(("/logout", "/do/"))]
    assert not other.asked


@pytest.mark.parametrize(
    "stand_in",
    [
        lambda asked: layout("Recipes", listing(asked), MENU),
        lambda asked: layout("Hups", f"<p>Sivua {asked.path} emme tunne.</p>", MENU),
    ],
    ids=["its front page", "its own words"],
)
async def test_what_a_site_shows_for_every_unknown_address_is_no_page(study, stand_in):
    found = await study(site(stand_in), max_pages=4)

    assert (await found.error("read_page", url="/no/such-page")).startswith("NOT_FOUND")
    assert (await found.call("read_page", url="/"))["title"] == "Recipes"
    assert (await found.call("read_page", url="/about"))["title"] == "About"


async def test_a_page_that_scripts_draw_is_drawn_and_never_empty(study):
    found = await study(site(), max_pages=4)

    assert (await found.call("read_page", url="/today"))["content"] == "Leek soup."
    assert (await found.call("read_page", url="/today#/"))["content"] == "Leek soup."
    assert "shows no text" in await found.error("read_page", url="/today?broken=1")


def test_a_run_with_nothing_else_fails_and_serves_it_only_by_name(serve, inside):
    brochure = serve(lambda asked: layout("About", ABOUT) if asked.path == "/" else None)

    said = inside.fails("run", brochure.url, "--allow-private", "--delay", "0", "--publish")

    assert "No tool could be made" in said
    assert "To serve only that" in said
    assert [(tool["name"], tool["status"]) for tool in inside.json("tools", brochure.url)] == [
        ("read_page", "validated")
    ]

    inside.succeeds("edit", brochure.url, "read_page", "--name", "read_brochure")
    assert " read_brochure" in inside.fails("run", brochure.url, "--allow-private", "--delay", "0")
