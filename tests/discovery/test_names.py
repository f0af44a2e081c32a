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
