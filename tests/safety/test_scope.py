import pytest

from tests.safety.hostile import shop_with
from tests.safety.internet import SHOP, failure_of, get, pages, settings_for
from tests.support.server import Reply, bookshop, redirect
from webmorph.events.discovery import GapFound, HostAdopted
from webmorph.runtime.calls.toolbox import open_toolbox
from webmorph.runtime.log.sqlite import SqliteLog
from webmorph.runtime.runs import discovery

OTHER_ORIGINS = [
    "http://other.example",
    "http://shop.example:8080",
    "http://api.shop.example",
    "http://shop.example.other.example",
    "http://myshop.example",
    "http://www.shop.example:8080",
    "https://shop.example:8443",
]


def events_in(log, kind):
    return [entry.event for entry in log.read() if isinstance(entry.event, kind)]


@pytest.mark.parametrize("origin", OTHER_ORIGINS)
async def test_another_host_or_port_is_named_with_the_flag_that_adds_it(internet, origin):
    internet.host(SHOP, pages({"/": redirect(f"{origin}/")}))
    other = internet.host(origin, pages({"/": "elsewhere"}))

    for url in (f"{SHOP}/", other.url):
        refusal = await failure_of(get(internet.client(), url))
        assert refusal.startswith("OUT_OF_SCOPE")
        assert refusal.endswith(f"--allow-host {origin}")
    assert other.asked == []
    assert (await get(internet.client(allow_origins=(origin,)), f"{SHOP}/")).body == b"elsewhere"


@pytest.mark.parametrize(
    "location",
    [
        "//other.example/",
        "/\\other.example/",
        "http://shop.example@other.example/",
        "http://other.example#@shop.example/",
        "http://other.example\\@shop.example/",
        "http://ann:hunter2@shop.example/in",
        "file:///notes.txt",
        "ftp://shop.example/",
        "javascript:alert(1)",
        "http://[",
    ],
)
async def test_a_redirect_cannot_disguise_where_it_leads(internet, location):
    shop = internet.host(SHOP, pages({"/": redirect(location)}))

    refusal = await failure_of(get(internet.client(), f"{SHOP}/"))

    assert refusal.startswith("OUT_OF_SCOPE")
    assert "hunter2" not in refusal
    assert (shop.targets, set(internet.looked_up)) == (["/robots.txt", "/"], {"shop.example"})


@pytest.mark.parametrize(
    ("start", "twin"),
    [
        (SHOP, "https://shop.example"),
        (SHOP, "http://www.shop.example"),
        (SHOP, "https://www.shop.example"),
        ("https://www.shop.example", "https://shop.example"),
    ],
)
async def test_only_the_start_url_can_bring_in_its_twin(internet, start, twin):
    internet.host(start, lambda asked: redirect(twin + asked.target, 301))
    internet.host(twin, bookshop)
    web = internet.client(f"{start}/")

    assert "--allow-host" in await failure_of(get(web, f"{start}/books"))
    assert (await get(web, f"{start}/")).response.url == f"{twin}/"
    assert (await get(web, f"{start}/books")).response.url == f"{twin}/books"


async def test_https_is_not_given_up_for_its_http_twin(internet):
    url = internet.host("https://shop.example", pages({"/": redirect(f"{SHOP}/")})).url
    plain = internet.host(SHOP, bookshop)

    assert f"--allow-host {SHOP}" in await failure_of(get(internet.client(url), url))
    assert plain.asked == []


async def test_a_cookie_goes_back_only_to_the_host_that_set_it(internet):
    def app(asked):
        location = "http://api.example/" if "Cookie" in asked.headers else "/"
        return Reply(status=302, headers={"Location": location, "Set-Cookie": "visitor=1"})

    shop, api = internet.host(SHOP, app), internet.host("http://api.example", bookshop)

    await get(internet.client(allow_origins=(api.origin,), ignore_robots=True), shop.url)

    assert [asked.headers["Cookie"] for asked in (*shop.asked, *api.asked)] == [None, "visitor=1", None]


async def test_a_run_logs_the_twin_which_then_holds_when_served_and_only_names_other_hosts(internet):
    twin = "https://www.shop.example"
    links = '<a href="http://partner.example/books">Partner books</a><a href="http://api.example/deals">Deals</a>'
    internet.host(SHOP, lambda asked: redirect(twin + asked.target, 301))
    internet.host(twin, shop_with(links))
    partner, api = internet.host("http://partner.example", bookshop), internet.host("http://api.example", bookshop)

    with SqliteLog() as log:
        settings = settings_for(publish=True, allow_origins=(api.origin,))
        await discovery.start(log, settings, network=internet.network())
        async with open_toolbox(log, internet.network()) as toolbox:
            tools = {tool.name: tool for tool in toolbox.published()}
            book = await toolbox.call(tools["get_book"], {"url": f"{twin}/books/1"})

        assert events_in(log, HostAdopted) == [HostAdopted(origin=twin)]
        [gap] = [found.gap for found in events_in(log, GapFound) if found.gap.kind == "host"]
    assert book["title"] == "The Silent Harbour"
    assert gap.reason.endswith("--allow-host http://partner.example")
    assert partner.asked == []
    assert "/deals" in api.targets


@pytest.mark.parametrize("target", ["/genre/travel", "/%67enre/travel", "/books?sort=newest", "/moved"])
async def test_an_excluded_path_is_not_requested_even_through_a_redirect(internet, target):
    shop = internet.host(SHOP, pages({"/moved": redirect("/genre/travel"), "/robots.txt": redirect("/genre/robots")}))

    refusal = await failure_of(get(internet.client(exclude=("/genre/", "sort=")), SHOP + target))

    assert "--exclude" in refusal
    assert set(shop.targets) <= {"/robots.txt", "/moved"}
    assert (await get(internet.client(), SHOP + target)).response.status == 404


def test_include_exclude_and_allow_host_direct_the_real_command(serve, inside):
    annex, stranger = serve(bookshop), serve(bookshop)
    links = f'<a href="{annex.url}books">Annex</a><a href="{stranger.url}books">Others</a><a href="/news">News</a>'
    site = serve(shop_with(links))
    patterns = ["--include", "/books", "--include", "/genre", "--exclude", "/genre/travel", "--exclude", "/search"]

    inside.run(site.url, *patterns, "--allow-host", annex.origin.removeprefix("http://"))

    paths = {asked.path for asked in site.asked}
    assert {"/books", "/genre/history"} <= paths
    assert not paths & {"/news", "/genre/travel", "/search"}
    assert "/books" in annex.targets
    assert stranger.asked == []
