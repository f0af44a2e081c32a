"""What tools are called where headings are no plain nouns."""

import pytest

from tests.discovery.recipes import RECIPES, cookbook, detail, layout, listing
from webmorph.actors.modeller.headings import names_things, without_owner


@pytest.mark.parametrize("heading", ["Ann's posts", "Ann Rhys’ posts", "posts by Ann Rhys"])
def test_a_heading_is_freed_of_its_owner(heading):
    assert without_owner(heading).strip() == "posts"


def test_only_a_plural_noun_names_things():
    phrases = ["recent_changes", "news", "seeds", "available", "previous", "glossary"]

    assert list(filter(names_things, phrases)) == ["recent_changes", "news", "seeds"]


async def test_an_adjective_is_no_noun_and_a_possessive_no_word(study):
    def site(asked):
        if asked.path == "/available":
            pans = "".join(f"<tr><td>Pan of {n} cm<td>£{n}" for n in range(20, 28))
            return layout("Available", f"<table><tr><th>Name<th>Price{pans}</table>")
        if asked.path == "/ann":
            return layout("Ann's recipes", listing(asked, RECIPES[12:18]))
        return layout("Recipes", listing(asked), '<a href="/available">Available</a> <a href="/ann">Ann</a>')

    found = await study(cookbook(site))

    assert set(found.tools) == {"list_recipes", "list_ann_recipes", "list_available_items", "get_recipe"}


async def test_a_script_that_serves_every_page_names_nothing(study):
    def site(asked):
        if "id" in asked.query:
            return detail(asked.query["id"])
        return layout("Welcome", listing(asked, href="/zork.php?id={}")) if asked.path == "/zork.php" else None

    assert set((await study(site, "/zork.php")).tools) == {"list_items", "get_item"}


async def test_the_place_that_holds_things_is_not_what_they_are(study):
    def site(asked):
        if asked.path.startswith("/library/"):
            return detail(asked.path.removeprefix("/library/"))
        return layout("Welcome", listing(asked, href="/library/{}")) if asked.path == "/" else None

    assert set((await study(site)).tools) == {"list_items", "get_item"}


@pytest.mark.parametrize(
    "links",
    [
        [("/costs", "Costs"), *((f"/costs/{each}", f"Costs by {each}") for each in ("year", "cook", "cuisine"))],
        [(f"/costs/year?until=2024-0{n}", f"2024-0{n}") for n in range(1, 9)],
    ],
)
async def test_the_tabs_or_periods_of_a_page_get_no_tool(study, links):
    def site(asked):
        if asked.path == "/costs/year" and not asked.query:
            return layout("Costs", "".join(f'<h3><a href="{url}">{text}</a></h3>' for url, text in links))
        return layout("Recipes", listing(asked), '<a href="/costs/year">Costs</a>') if asked.path == "/" else None

    assert set((await study(cookbook(site))).tools) == {"list_recipes", "get_recipe"}


async def test_a_sections_later_page_is_no_section_and_the_sites_script_does_not_name_them(study):
    def site(asked):
        if "id" in asked.query:
            return detail(asked.query["id"])
        cuisine, later, _ = asked.query.get("idx", "Greek").partition("2")
        own = [each for each in RECIPES if each.cuisine == cuisine][6 * bool(later) :][: 99 if later else 6]
        more = "" if later else f'<a href="?idx={cuisine}2">›</a>'
        menu = '<a href="?idx=Greek">Greek</a> <a href="?idx=Nordic">Nordic</a>'
        return layout("Recipes", listing(asked, own, "/zork.php?id={}", size=99) + more, menu) if own else None

    found = await study(site, "/zork.php?idx=Greek")

    assert sorted(found.inputs("list_items")["section"]["examples"]) == ["Greek", "Nordic"]
