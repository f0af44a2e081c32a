"""Sites that are folders of files, and sections of one long list."""

from urllib.parse import quote, unquote

from tests.discovery.apps import IN_PAGE
from tests.discovery.recipes import CUISINES, RECIPES, layout, titles
from tests.support.server import Reply
from webmorph.actors.prober.items.opening import without_repeats

FILES = {f"/{each.cuisine}/{each.title}.txt": each for each in RECIPES}


def table(rows):
    cells = "".join(f'<tr><td><a href="{quote(path)}">{name}</a><td>{size}' for path, name, size in rows)
    return f'<table id="files"><thead><tr><th>Name<th>Size<tbody>{cells}</table>'


def folders(controls=""):
    def site(asked):
        path = unquote(asked.path)
        if recipe := FILES.get(path):
            text = f"Give the {recipe.title} <b> and {recipe.minutes} minutes.\n"
            return Reply(text, headers={"Content-Type": "text/plain; charset=utf-8"})
        if path == "/Greek/photo.txt":
            return Reply(b"\x89PNG", headers={"Content-Type": "image/png"})
        if path == "/":
            return layout("Folders", table((f"/{name}/", f"{name}/", len(name)) for name in CUISINES))
        rows = [(own, f"{each.title}.txt", each.minutes) for own, each in FILES.items() if own.startswith(path)]
        return layout("Index", f'{table(rows)}<a href="?zip=all">zip</a>{controls}') if rows else None

    return site


async def test_a_row_that_links_to_plain_text_leads_to_that_text(study):
    result = await study(folders())

    getter = "get_file"
    assert list(result.inputs("list_files")) == ["folder", "cursor"]
    found = await result.call(getter, url=f"{result.site.url}Nordic/Pickled%20lentils.txt")
    assert (found["title"], found["content"]) == ("Pickled lentils.txt", "Give the Pickled lentils <b> and 44 minutes.")
    assert (await result.error(getter, url=f"{result.site.url}Greek/Nothing.txt")).startswith("NOT_FOUND")
    assert "not plain text" in await result.error(getter, url=f"{result.site.url}Greek/photo.txt")
    assert not [target for target in result.site.targets if "zip" in target]


PANEL = f"""<div id="bar"></div><div id="search-panel" hidden></div><script>{IN_PAGE}
    const [bar, panel] = document.querySelectorAll("#bar, #search-panel");
    bar.innerHTML = `<a href="#v=find">🔎</a> <p class="pager"><a href="#">prev</a> <a href="#">next</a></p>
        <p>${{"Drop files here to upload them. ".repeat(20)}}</p>`;
    bar.firstChild.onclick = () => {{ panel.hidden = false; }};
    bar.querySelector(".pager").lastChild.onclick = () => location = "/Nordic/";
    panel.innerHTML = ["size", "date", "name"].map((name) => `<div><div><input name="${{name}}"></div></div>`).join("");
    panel.querySelector("[name=name]").oninput = ({{target}}) => document.querySelector("tbody").innerHTML =
        matching(target.value).map((r) => `<tr><td><a href="/${{r.cuisine}}/${{r.title}}.txt">${{r.title}}</a>
        <td>${{r.minutes}}`).join("") || "<tr><td>No files match.";</script>"""


async def test_a_search_panel_behind_a_magnifier_is_used_and_the_served_list_stays_plain_http(study):
    result = await study(folders(PANEL))

    [search] = [name for name in result.tools if name.startswith("search_")]
    assert sorted(await result.titles(search, query="walnuts")) == sorted(titles(lambda r: "walnuts" in r.title))
    assert await result.titles(search, query="porridge") == []
    assert [name for name, tool in result.tools.items() if tool.transport != "http"] == [search]


async def test_a_page_with_part_of_a_list_of_unlinked_rows_is_a_section_of_it(study):
    def journal(recipes):
        total = "<th>Total" * (recipes != RECIPES)
        rows = "".join(
            f"<tr><td>{each.title}<td>{each.minutes}<td>2024-01-{each.minutes % 19 + 10}" + f"<td>{n}" * bool(total)
            for n, each in enumerate(recipes)
        )
        return layout("Journal", f'<table id="entries"><tr><th>Name<th>Minutes<th>Date{total}{rows}</table>')

    def site(asked):
        if asked.path == "/":
            shelves = table((f"/shelf/{name}", name, len(name)) for name in CUISINES)
            return layout("Shelves", shelves, '<nav><a href="/journal">Journal</a></nav>')
        recipes = [each for each in RECIPES if unquote(asked.path) in ("/journal", f"/shelf/{each.cuisine}")]
        return journal(recipes) if recipes else None

    result = await study(site)

    [name] = [name for name in result.tools if "shelf" in result.inputs(name)]
    assert await result.titles(name) == titles()
    assert await result.titles(name, shelf="Nordic") == titles(lambda each: each.cuisine == "Nordic")


async def test_a_view_that_every_link_carries_along_is_no_filter(study):
    def site(asked):
        view = "?b=u" if "b" in asked.query else ""
        rows = "".join(f'<li><a href="/recipes/{each.id}{view}">{each.title}</a></li>' for each in RECIPES)
        return layout("Recipes", f'<ul>{rows}</ul><a href="?b=u">basic</a>') if asked.path == "/" else None

    assert list((await study(site)).inputs("list_recipes")) == ["cursor"]


def test_a_hit_that_links_into_a_listed_page_is_no_second_thing_to_compare():
    links = {"/#/greek/plums": "Plums", "/#/greek/plums?id=top": "Plums", "/show": "All", "/show?id=2": "Leeks"}

    kept = without_repeats({url: {"title": title} for url, title in links.items()})

    assert list(kept) == ["/#/greek/plums", "/show", "/show?id=2"]
