"""Whole runs on sites that have several oddities each."""

from dataclasses import replace
from html import escape

from tests.discovery.recipes import CUISINES, RECIPES, cookbook, layout, listing, matching, titles
from tests.discovery.sessions import minted, rows, spends, web_form, with_sessions
from tests.support.server import Reply, redirect

SEARCH = '<form action="/find"><input type="search" name="q"></form>'
MEALS = [each._replace(title=f"{each.title} {'supper' if each.id % 4 else 'lunch'}") for each in RECIPES]


def meals(word):
    return [each for each in MEALS if word in each.title.lower()]


def kept_search(method, token):
    """It takes each token once, keeps the words for its visitor, and shows a stranger everything."""

    def site(asked, session):
        if asked.path == "/find":
            sent = asked.form or asked.query
            if not spends(session, sent.get(token)):
                return Reply(layout("Expired", "Your session has expired."), 403)
            session["words"] = sent["q"]
            hits = meals(sent["q"])
            return redirect(f"/recipes/{hits[0].id}" if len(hits) == 1 else "/results")
        if asked.path not in ("/", "/results"):
            return None
        hidden = f'<input type="hidden" name="{token}" value="{minted(session)}">'
        form = f'<form action="/find" method="{method}">{hidden}<input type="search" name="q"></form>'
        form += f'<form action="/subscribe" method="post"><input type="hidden" name="{token}" value="other"></form>'
        return layout("Recipes", listing(asked, meals(session.get("words", "") if asked.path != "/" else "")), form)

    return cookbook(with_sessions(site))


async def test_a_search_with_a_one_time_token_in_its_url_pages_by_its_cookie(study):
    found = await study(kept_search("get", "csrf_token"))

    assert await found.titles("search_recipes", query="supper") == [each.title for each in meals("supper")]
    assert await found.titles("search_recipes", query="nope") == []
    [hit] = (await found.call("search_recipes", query="spiced leeks"))["items"]
    assert hit == {
        "title": "Spiced leeks",
        "url": f"{found.site.origin}/recipes/30",
        "cuisine": "Greek",
        "minutes": None,
    }
    tokens = [asked.query["csrf_token"] for asked in found.site.asked if "csrf_token" in asked.query]
    assert tokens
    assert not any(token in repr(list(found.log.read())) for token in tokens)
    refusal = await found.error("list_recipes", cursor="/?page=2&csrf_token=x")
    assert refusal.startswith("OUT_OF_SCOPE")


async def test_a_posted_search_gets_a_fresh_token_whatever_that_is_called(study):
    found = await study(kept_search("post", "t"), post_search=True)

    assert await found.titles("search_recipes", query="n") == [each.title for each in meals("n")]


def postbacks(asked, session):
    words = asked.form.get("ctl00$txtSearch", "")
    box = f'<input name="ctl00$txtSearch" value="{escape(words)}"><input type="submit" name="ctl00$go" value="Search">'
    return web_form(asked, session, meals(words), box) if asked.path == "/" else None


async def test_a_list_and_its_search_page_by_postback(study):
    found = await study(cookbook(with_sessions(postbacks)), post_search=True)

    assert await found.titles("list_recipes") == [each.title for each in MEALS]
    assert await found.titles("search_recipes", query="supper") == [each.title for each in meals("supper")]


async def test_without_leave_to_post_later_pages_are_a_gap(study):
    found = await study(cookbook(with_sessions(postbacks)))

    assert "first page only" in found.tools["list_recipes"].description
    assert [gap.kind for gap in found.website.gaps if gap.subject.startswith("later pages")] == ["post_search"]
    assert {asked.method for asked in found.site.asked} == {"GET"}


async def test_a_list_ends_though_its_last_page_repeats_and_keeps_a_filter_that_its_links_lack(study):
    options = "".join(f'<option value="{n}">{cuisine}' for n, cuisine in enumerate(["Any cuisine", *CUISINES]))
    controls = f'<form><select name="ids[]">{options}</select><button>Show</button></form>'
    controls += '<a href="/?action=delete&id=3">Tidy</a> <a href="/subscribe?list=1">News</a>'

    def site(asked, session):
        if asked.path == "/find":
            hits = matching(asked.query["q"])
            advice = f"<p>Nothing found for that. Try these:</p>{rows(RECIPES[:4], 1)}"
            return layout("Search", listing(asked, hits) if hits else advice, SEARCH)
        chosen = session["cuisine"] = int(asked.query.get("ids[]", session.get("cuisine", 0)))
        recipes = [each for each in RECIPES if not chosen or each.cuisine == CUISINES[chosen - 1]]
        page = int(asked.query.get("page", 1))
        table = rows(recipes, min(page, -(-len(recipes) // 10)))
        return layout("Recipes", f'{controls}{table}<a href="?page={page + 1}">Next</a>', SEARCH)

    found = await study(cookbook(with_sessions(site)))

    assert found.inputs("list_recipes")["cuisine"]["enum"] == CUISINES
    assert await found.titles("list_recipes") == titles()
    assert await found.titles("list_recipes", cuisine="Greek") == titles(lambda each: each.cuisine == "Greek")
    assert await found.titles("search_recipes", query="nope") == []
    assert not [target for target in found.site.targets if "delete" in target or "subscribe" in target]

    gate = "<h1>Your privacy</h1><p>We use cookies.</p><form method=post><button>Accept all</button></form>"
    found.site.app = lambda asked: gate if asked.path == "/gate" else redirect("/gate")
    assert "consent" in await found.error("get_recipe", url="/recipes/3")
    assert (await found.error("list_recipes")).startswith("PERMISSION_DENIED")


async def test_files_are_listed_and_searched_though_each_word_has_one_hit_and_are_never_fetched(study):
    names = ["Anchovies", "Borscht", "Chowder", "Dumplings", "Eclairs", "Falafel", "Goulash", "Kimchi"]

    def site(asked):
        word = asked.query.get("q", "")
        links = [
            f'<a href="/get?id={n}" type="text/csv">{name}</a> <small>{n}.5 MB</small>'
            for n, name in enumerate(names, start=1)
            if word in name.lower()
        ]
        if asked.path == "/find":
            hits = "".join(f'<div class="hit">{link}</div>' for link in links)
            return layout("Search", f"<div>{hits}</div>" if hits else "<p>No tables.</p>", SEARCH)
        return layout("Tables", f"<ul><li>{'<li>'.join(links)}</ul>", SEARCH) if asked.path == "/" else None

    found = await study(site)

    assert list(found.tools) == ["search_tables", "list_tables"]
    kimchi = {"title": "Kimchi", "url": f"{found.site.origin}/get?id=8", "file_type": "csv", "file_size": "8.5 MB"}
    assert (await found.call("list_tables"))["items"][-1] == kimchi
    assert await found.titles("search_tables", query="ch") == ["Anchovies", "Borscht", "Chowder", "Kimchi"]
    assert not [target for target in found.site.targets if target.startswith("/get")]


async def test_a_search_pages_though_discovery_saw_only_a_last_page_that_repeats(study):
    def site(asked):
        if asked.path != "/find":
            return layout("Recipes", listing(asked), SEARCH)
        hits, number = matching(asked.query["q"]), int(asked.query.get("page", 1))
        shown = hits[min(number - 1, (len(hits) - 1) // 10) * 10 :][:10]
        onward = f'<a href="?q={escape(asked.query["q"])}&page={number + 1}">Next</a>' * bool(hits)
        return layout("Found", listing(replace(asked, target="/find"), shown) + onward, SEARCH)

    found = await study(cookbook(site))

    assert await found.titles("search_recipes", query="s") == [each.title for each in matching("s")]


async def test_a_token_in_a_next_link_that_discovery_never_saw_is_still_sent(study):
    def site(asked, session):
        if asked.path == "/find" and not spends(session, asked.query.get("csrf_token")):
            return Reply(layout("Expired", "Your session has expired."), 403)
        token = minted(session)
        form = SEARCH.replace("</form>", f'<input type="hidden" name="csrf_token" value="{token}"></form>')
        shown = listing(asked, matching(asked.query.get("q", "")))
        return layout("Recipes", shown.replace(asked.query.get("csrf_token", token), token), form)

    found = await study(cookbook(with_sessions(site)))

    assert await found.titles("search_recipes", query="s") == [each.title for each in matching("s")]
