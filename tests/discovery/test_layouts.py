"""Sites that put a thing's text, its filters or its search in a less usual place."""

from tests.discovery.recipes import CUISINES, RECIPES, layout, titles


def rows(recipes):
    cells = "".join(
        f"<tr><td><a href=/recipes/{each.id}/>{each.title}</a></td>"
        f"<td><span class=kind-{each.cuisine.lower()}>{each.cuisine}</span></td></tr>"
        for each in recipes
    )
    return f"<table><tr><th>Recipe</th><th>Cuisine</th></tr>{cells}</table>" if cells else "<p>No recipes match.</p>"


def kitchen(asked):
    """Its filter is in the search form alone, and a recipe's method is in a tab."""
    match asked.path.strip("/").split("/"):
        case [""]:
            options = "".join(f"<option>{cuisine}" for cuisine in CUISINES)
            form = f"<input name=q><select name=cuisine><option value=''>Any{options}</select><button>Search</button>"
            return layout("Recipes", f"<form action=/find>{form}</form>{rows(RECIPES[:6])}")
        case ["find"]:
            words, cuisine = asked.query.get("q", ""), asked.query.get("cuisine", "")
            hits = [each for each in RECIPES if words in each.title.lower() and cuisine in ("", each.cuisine)]
            return layout("Recipes", rows(hits))
        case ["recipes", number, *tab] if recipe := next((r for r in RECIPES if str(r.id) == number), None):
            method = f"<div><p>Stir the {recipe.title} for {recipe.id} minutes, and let it rest until cool.</p></div>"
            summary = f"<dl><dt>Cuisine<dd>{recipe.cuisine}</dl><a href=about>About</a>"
            return None if tab and recipe is RECIPES[-1] else layout(recipe.title, method if tab else summary)
    return None


def boards(asked):
    """Each cuisine's front page leads to its recipes, by a link of the same label."""
    match asked.path.strip("/").split("/"):
        case [""]:
            return layout(
                "Boards", "".join(f"<p><a href=/board/{each.split()[0]}/>{each} food</a>" for each in CUISINES)
            )
        case ["board", cuisine]:
            return layout(cuisine, f"<p>Welcome. <a href=/board/{cuisine}/latest>All recipes</a>")
        case ["board", cuisine, "latest"]:
            return layout("Recipes", rows(each for each in RECIPES if each.cuisine.startswith(cuisine)))
    return kitchen(asked)


async def test_lists_one_step_below_their_sections_are_one_tool(study):
    result = await study(boards)

    assert set(result.tools) == {"list_recipes", "get_recipe", "list_boards"}
    found = await result.titles("list_recipes", board=f"{CUISINES[-1]} food")
    assert found == titles(lambda each: each.cuisine == CUISINES[-1])


async def test_a_search_forms_filter_makes_a_list_and_a_tab_gives_the_text(study):
    result = await study(kitchen)
    first, *_, last = (await result.call("list_recipes"))["items"]

    assert await result.titles("list_recipes", cuisine=CUISINES[1]) == titles(lambda each: each.cuisine == CUISINES[1])
    assert first["cuisine"] == RECIPES[0].cuisine
    assert f"Stir the {first['title']}" in (await result.call("get_recipe", url=first["url"]))["content"]
    assert (await result.call("get_recipe", url=last["url"]))["cuisine"] == RECIPES[-1].cuisine
