import gzip
import random
import time

from tests.discovery.recipes import RECIPES, cookbook, detail, layout, listing, titles
from tests.support.server import Reply, bookshop


def links(*targets):
    return " ".join(f'<p>See also <a href="{target}">{target.strip("/")}</a>.</p>' for target in targets)


async def test_content_is_found_far_below_a_marketing_page_and_past_endless_traps(study):
    trail = {"/": "/company", "/company": "/what-we-do", "/what-we-do": "/kitchen", "/kitchen": "/kitchen/recipes"}

    def site(asked):
        n = len(asked.target) + sum(asked.target.encode())
        traps = links(f"/events/{2000 + n % 30}/{n % 12 + 1}", f"/changes?diff={n}", f"/stock?colour=c{n}&size=s{n}")
        if asked.path == "/kitchen/recipes":
            return layout("Recipes", listing(asked))
        return layout("Welcome", traps + links(trail.get(asked.path, "/")))

    found = await study(cookbook(site), max_pages=20)

    assert await found.titles("list_recipes") == titles()
    assert len([target for target in found.site.targets if target.startswith(("/events", "/changes", "/stock"))]) <= 6


async def test_the_budget_goes_to_new_templates_and_not_to_many_pages_of_one(study):
    def site(asked):
        return layout("All", listing(asked, size=100) + links("/wines") if asked.path == "/" else "Wine is coming.")

    found = await study(cookbook(site))

    assert len(found.website.templates[f"{found.site.origin}/recipes/{{n}}"]) <= 2
    assert f"{found.site.origin}/wines" in found.website.templates


async def test_every_entry_of_a_menu_is_tried_though_their_urls_are_alike(study):
    names = ["Welcome", "Our story", "The team", "Visit", "Press", "Hire", "Larder", "Write to us"]
    menu = "<nav>" + "".join(f'<a href="/?id={n}">{name}</a>' for n, name in enumerate(names)) + "</nav>"

    def site(asked):
        name = names[int(asked.query.get("id", 0))]
        return layout(name, listing(asked) if name == "Larder" else f"<p>About {name}.</p>", menu)

    assert await (await study(cookbook(site))).titles("list_recipes") == titles()


async def test_the_crawl_stops_at_its_budget(study):
    found = await study(bookshop, max_pages=2)

    assert sum(map(len, found.website.templates.values())) == 2


async def test_a_list_that_only_a_gzipped_sitemap_names_is_found(study):
    def site(asked):
        origin = f"http://{asked.headers['Host']}"
        binary = {"Content-Type": "application/octet-stream"}
        return {
            "/robots.txt": Reply(f"Sitemap: {origin}/maps", headers={"Content-Type": "text/plain"}),
            "/maps": f"<sitemapindex><sitemap><loc>{origin}/part</loc></sitemap></sitemapindex>",
            "/part": Reply(gzip.compress(f"{origin}/larder\n".encode()), headers=binary),
            "/": layout("Welcome", "Nothing links anywhere."),
            "/larder": layout("Recipes", listing(asked)),
        }.get(asked.path)

    assert set((await study(cookbook(site))).tools) == {"list_recipes", "get_recipe"}


async def test_a_start_url_with_a_path_keeps_the_crawl_there(study):
    def site(asked):
        if asked.path == "/docs/":
            return layout("Manual", links("/docs/recipes", "/books"))
        return layout("Recipes", listing(asked)) if asked.path == "/docs/recipes" else bookshop(asked)

    found = await study(cookbook(site), path="/docs/")

    assert set(found.tools) == {"list_recipes", "get_recipe"}
    assert "/books" not in found.site.targets


async def test_a_site_that_one_script_serves_gets_the_same_tools_as_any_other(study):
    def site(asked):
        query = asked.query
        around = """<a href="index.php?do=all">Index</a> <a href="index.php?do=about">About</a>
            <form action="index.php"><input type="hidden" name="do" value="find">
            <input name="words" type="search"></form>"""
        href = "index.php?do=recipe&id={}"
        match query.get("do"):
            case "all":
                return layout("All recipes", listing(asked, href=href), around)
            case "find":
                hits = [recipe for recipe in RECIPES if query["words"] in recipe.title.lower()]
                return layout("Search", listing(asked, hits, href), around)
            case "recipe":
                return detail(query["id"])
        return layout("Welcome", "Come in.", around) if asked.path in ("/", "/index.php") else None

    found = await study(site)

    assert list(found.tools) == ["search_recipes", "list_recipes", "get_recipe"]
    assert await found.titles("list_recipes") == titles()
    hit = (await found.call("search_recipes", query="smoked plums"))["items"][0]
    assert (await found.call("get_recipe", url=hit["url"]))["title"] == "Smoked plums"
    assert (await found.error("get_recipe", url=f"{found.site.origin}/index.php?do=about")).startswith("OUT_OF_SCOPE")


async def test_the_order_in_which_pages_arrive_decides_nothing(study):
    def tools_of(found):
        return repr([(tool.name, tool.input_schema, tool.output_schema, tool.program) for tool in found.tools.values()])

    def jittery(asked, delays=random.Random(1)):  # noqa: B008
        time.sleep(delays.random() / 30)
        return bookshop(asked)

    steady, shaken = await study(bookshop), await study(jittery)

    assert len(steady.tools) == 3
    assert tools_of(steady).replace(steady.site.origin, "") == tools_of(shaken).replace(shaken.site.origin, "")


async def test_a_list_that_stands_on_every_page_is_furniture(study):
    latest = "".join(f'<li><a href="/p/{n}">The latest piece of news, number {n}</a></li>' for n in range(5))

    found = await study(lambda asked: f"<h1>Page</h1><p>{asked.path}</p><ul>{latest}</ul>{links('/a', '/b', '/c')}")

    assert found.tools == {}
