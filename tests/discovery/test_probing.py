from tests.discovery.recipes import CUISINES, RECIPES, cookbook, layout, listing, matching, one_page, titles
from tests.support.server import redirect
from webmorph.events.discovery import ItemsOpened
from webmorph.events.lifecycle import RequestAnswered

SEARCH = '<form action="/find"><input type="search" name="q"></form>'


def roles(found, name):
    capability = next(each for each in found.website.capabilities if each.name == name)
    return {parameter.key: parameter.role for source in capability.sources for parameter in source.parameters}


async def test_parameters_with_meaningless_names_get_their_roles_from_what_they_do(study):
    def content(asked):
        query = asked.query
        recipes = [each for each in RECIPES if each.cuisine == CUISINES[int(query["k"])]] if "k" in query else RECIPES
        if "w" in query:
            recipes = sorted(recipes, key=lambda each: each.minutes, reverse=query["w"] == "2")
        menu = "".join(f'<a href="?k={n}">{cuisine} (9)</a> ' for n, cuisine in enumerate(CUISINES))
        menu += (
            '<a href="?w=1">Quickest</a> <a href="?w=2">Slowest</a> <a href="?z=1">Light</a> <a href="?z=2">Dark</a>'
        )
        return f"<nav>{menu}</nav>{listing(asked, recipes)}"

    found = await study(one_page(content))

    assert roles(found, "list_recipes") == {"k": "filter", "w": "sort", "z": "nothing"}
    assert list(found.inputs("list_recipes")) == ["cuisine", "sort", "cursor"]
    assert found.inputs("list_recipes")["cuisine"]["enum"] == CUISINES
    assert await found.titles("list_recipes", cuisine="greek") == titles(lambda each: each.cuisine == "Greek")
    assert (await found.call("list_recipes", sort="Quickest"))["items"][0]["minutes"] == min(r.minutes for r in RECIPES)


async def test_a_forms_menus_boxes_and_numbers_become_typed_inputs(study):
    form = f"""<form><select name="region"><option value="">Any<option>{"<option>".join(CUISINES)}</select>
        <input type="number" name="max_minutes"><label><input type="checkbox" name="smoked" value="y"> Smoked</label>
        <button>Show</button></form>"""

    def wanted(recipe, query):
        return (
            query.get("region", recipe.cuisine) == recipe.cuisine
            and recipe.minutes <= float(query.get("max_minutes", 99))
            and ("smoked" not in query or "Smoked" in recipe.title)
        )

    found = await study(one_page(lambda asked: form + listing(asked, [r for r in RECIPES if wanted(r, asked.query)])))

    types = {name: schema["type"] for name, schema in found.inputs("list_recipes").items()}
    assert types == {"cuisine": "string", "max_minutes": "number", "smoked": "boolean", "cursor": "string"}
    query = {"max_minutes": 40, "smoked": True}
    assert await found.titles("list_recipes", **query) == titles(lambda each: wanted(each, query))
    assert await found.titles("list_recipes", smoked=False) == titles()
    assert await found.titles("list_recipes", max_minutes=1) == []


async def test_a_menu_of_columns_beside_a_box_becomes_a_filter_for_each_column_that_has_few_values(study):
    form = """<form><select name="col"><option value="">-<option>Minutes<option>Cuisine</select>
        <input name="val"><button>Show</button></form>"""

    def content(asked):
        is_filtered = asked.query.get("col") == "Cuisine"
        return form + listing(asked, [r for r in RECIPES if not is_filtered or r.cuisine == asked.query["val"]])

    found = await study(one_page(content))

    assert list(found.inputs("list_recipes")) == ["cuisine", "cursor"]
    assert await found.titles("list_recipes", cuisine="Nordic") == titles(lambda each: each.cuisine == "Nordic")


def shelves(unknown):
    """Only the categories list recipes, and the menu has not all of them."""
    slugs = {cuisine.lower().replace(" ", "-"): cuisine for cuisine in CUISINES}
    menu = '<nav><a href="/cuisines/greek/">Greek</a> <a href="/cuisines/nordic/">Nordic</a></nav>'

    def site(asked):
        if not asked.path.startswith("/cuisines/"):
            return layout("Welcome", "Come in.", menu) if asked.path == "/" else None
        cuisine = slugs.get(asked.path.split("/")[2])
        recipes = [each for each in RECIPES if each.cuisine == cuisine]
        return layout(cuisine, listing(asked, recipes, size=5), menu) if cuisine else unknown(asked)

    return cookbook(site)


async def test_a_path_segment_is_a_filter_that_takes_values_we_never_saw(study):
    found = await study(shelves(lambda _: None))

    assert found.tools["list_recipes"].input_schema["required"] == ["cuisine"]
    assert await found.titles("list_recipes", cuisine="West African") == titles(lambda r: r.cuisine == "West African")
    assert (await found.error("list_recipes", cuisine="Martian")).startswith("NOT_FOUND")


async def test_where_a_site_ignores_an_unknown_value_only_known_ones_are_taken(study):
    found = await study(shelves(lambda asked: layout("Everything", listing(asked))))

    assert await found.error("list_recipes", cuisine="Martian") == (
        'INPUT_INVALID: `cuisine` cannot be \'Martian\'. Give one of ["Greek", "Nordic"].'
    )


async def test_a_search_is_found_on_a_site_with_no_list_at_all(study):
    def site(asked):
        if asked.path == "/find":
            return layout("Search", listing(asked, matching(asked.query["q"])), SEARCH)
        return layout("Pickled, smoked and braised", "We have it all.", SEARCH) if asked.path == "/" else None

    found = await study(cookbook(site))

    assert list(found.tools) == ["search_recipes", "get_recipe"]
    assert await found.titles("search_recipes", query="spiced leeks") == ["Spiced leeks"]
    assert await found.titles("search_recipes", query="<b>&page=2#") == []
    # No word that was tried had a second page of hits.
    assert await found.titles("search_recipes", query="e") == titles(lambda each: "e" in each.title.lower())


async def test_a_search_that_redirects_to_a_tidier_url_still_works(study):
    def site(asked):
        if asked.path == "/find":
            return redirect(f"/hits/{asked.target.partition('q=')[2]}")
        recipes = matching(asked.path[6:]) if asked.path.startswith("/hits/") else RECIPES
        return layout("Recipes", listing(asked, recipes), SEARCH)

    found = await study(cookbook(site))

    assert await found.titles("search_recipes", query="plums") == titles(lambda each: "plums" in each.title)


async def test_a_search_box_that_changes_nothing_is_a_gap_and_no_tool(study):
    found = await study(cookbook(lambda asked: layout("Recipes", listing(asked), SEARCH)))

    assert list(found.tools) == ["list_recipes", "get_recipe"]
    assert [gap.kind for gap in found.website.gaps if "/find" in gap.subject] == ["unproven"]


async def test_a_next_link_that_repeats_the_page_is_not_offered_as_a_cursor(study):
    found = await study(one_page(lambda asked: listing(asked, turn="x").replace("?x=2", "?page=2")))

    assert await found.titles("list_recipes") == titles()[:10]
    assert "first page only" in found.tools["list_recipes"].description
    assert any(gap.subject.startswith("later pages") for gap in found.website.gaps)


async def test_a_forum_gives_its_boards_as_a_filter_and_its_threads_as_details(study):
    def posts(recipe):
        return "".join(
            f'<div class="post"><a href="/members/{name}">{name}</a><div class="body">'
            f"<p>Here {name} has a good deal to say about the {recipe.title.lower()}, and says it.</p></div></div>"
            for name in ("anna", "bodil", "cyrus", "dinah")
        )

    def site(asked):
        if asked.path == "/viewforum.php":
            cuisine = CUISINES[int(asked.query["f"])]
            return layout(cuisine, listing(asked, [r for r in RECIPES if r.cuisine == cuisine], "/viewtopic.php?t={}"))
        if asked.path == "/viewtopic.php" and int(asked.query["t"]) <= len(RECIPES):
            return layout((recipe := RECIPES[int(asked.query["t"]) - 1]).title, posts(recipe))
        boards = "".join(f'<li><a href="/viewforum.php?f={n}">{name}</a></li>' for n, name in enumerate(CUISINES))
        return layout("Forums", f"<ul>{boards}</ul>") if asked.path == "/" else None

    found = await study(site)

    assert set(found.tools) == {"list_topics", "get_topic", "list_forums"}
    assert await found.titles("list_topics", forum="Nordic") == titles(lambda each: each.cuisine == "Nordic")
    thread = await found.call("get_topic", url=f"{found.site.origin}/viewtopic.php?t=30")
    assert thread["content"].count("has a good deal to say") == 4


async def test_a_selection_does_not_pass_for_the_whole_list(study):
    def site(asked):
        if asked.path == "/picks":
            return layout("Found", listing(asked, matching(asked.query["show"])))
        if asked.path == "/find":
            return layout("Search", listing(asked, matching(asked.query["q"])), SEARCH)
        return layout("Welcome", '<a href="/picks?show=smoked">Ours</a> or <a href="/find?q=plums">plums</a>', SEARCH)

    found = await study(cookbook(site))

    assert set(found.tools) == {"search_recipes", "list_smoked_recipes", "get_recipe"}
    assert "may not hold them all" in found.tools["list_smoked_recipes"].description


async def test_a_filter_says_what_the_site_takes_without_it(study):
    form = '<form><select name="kind"><option selected>Smoked<option>Spiced<option>Braised</select></form>'

    found = await study(one_page(lambda asked: form + listing(asked, matching(asked.query.get("kind", "Smoked")))))

    assert 'Without it, the site takes "Smoked".' in found.inputs("list_recipes")["kind"]["description"]


async def test_links_that_carry_their_lists_parameters_still_lead_to_one_kind_of_thing(study):
    def site(asked):
        word = asked.query.get("q", "")
        href = f"/recipes/{{}}?q={word}" if word else "/recipes/{}"
        return layout(f"Search - {word}" if word else "Recipes", listing(asked, matching(word), href), SEARCH)

    found = await study(cookbook(site))

    assert list(found.tools) == ["search_recipes", "list_recipes", "get_recipe"]
    hit = (await found.call("search_recipes", query="walnuts"))["items"][0]
    assert (await found.call("get_recipe", url=hit["url"]))["title"] == hit["title"]


async def test_an_item_that_the_crawl_has_read_is_a_sample_without_another_request(study):
    found = await study(one_page(listing))

    (opened,) = (entry.event for entry in found.log.read(types=(ItemsOpened,)))
    fetches = [entry for entry in found.log.read(types=(RequestAnswered,)) if not entry.event.request.headers]
    crawled, probed = ({e.event.request.url for e in fetches if e.actor == actor} for actor in ("crawler", "prober"))
    reused = {sample.response.url for sample in opened.samples} & crawled
    assert reused
    assert not reused & probed
