import re
from dataclasses import replace

from tests.discovery.polyglot import ENGLISH, GERMAN, RUSSIAN, Shop
from tests.support.server import redirect

TOOLS = {"search_products", "list_products", "get_product"}


def facts(item):
    return item["title"], item["price"], item["currency"], item["date"], item["category"]


async def test_a_russian_site_in_an_undeclared_encoding_gives_the_tools_of_an_english_one(study):
    shop = await study(Shop(RUSSIAN, encoding="cp1251", declared=""))

    assert set(shop.tools) == TOOLS
    hits = (await shop.call("search_products", query="Ореховый фонарь"))["items"]
    assert list(map(facts, hits)) == [("Ореховый фонарь", 1200.5, "EUR", "2024-03-08", "Кухня")]
    assert facts(await shop.call("get_product", url=hits[0]["url"])) == facts(hits[0])
    assert await shop.titles("search_products", query="ый") == RUSSIAN.titles
    assert await shop.titles("search_products", query="茶") == []
    assert await shop.titles("list_products", category="Сад") == RUSSIAN.titles[::2]


async def test_a_site_with_a_folder_for_each_language_gets_one_set_of_tools(study):
    def switch(path):
        return f'<a href="/{path}">English</a> <a href="/de/{path}">Deutsch</a>'

    english, german = Shop(ENGLISH, switch=switch), Shop(GERMAN, "cp1252", "iso-8859-1", "/de/", switch=switch)
    shop = await study(lambda asked: (german if asked.path.startswith("/de/") else english)(asked))

    assert set(shop.tools) == TOOLS
    assert shop.inputs("list_products")["language"]["enum"] == ["de", "en"]
    assert await shop.titles("list_products", language="en") == ENGLISH.titles
    assert await shop.titles("list_products", language="de", category="Garden") == GERMAN.titles[::2]
    hits = (await shop.call("search_products", query="Nussbaum Kübel", language="de"))["items"]
    assert list(map(facts, hits)) == [("Nussbaum Kübel", 1350.5, "EUR", "2024-03-09", "Garten")]
    assert facts(await shop.call("get_product", url=hits[0]["url"])) == facts(hits[0])
    assert (await shop.call("get_product", url=f"{shop.site.origin}/p/09"))["price"] == 1350.5
    assert await shop.titles("search_products", query="kettle", language="de") == []
    cursor = (await shop.call("list_products", language="de"))["next_cursor"]
    assert "another language" in await shop.error("list_products", language="en", cursor=cursor)


async def test_a_language_that_links_do_not_carry_is_kept_from_page_to_page(study):
    def switch(path):
        return f'<link rel="alternate" hreflang="en" href="/{path}?lang=en">'

    german, english = Shop(GERMAN, switch=switch), Shop(ENGLISH)
    shop = await study(lambda asked: (english if asked.query.get("lang") == "en" else german)(asked))

    assert set(shop.tools) == TOOLS
    assert await shop.titles("list_products") == GERMAN.titles
    assert await shop.titles("list_products", language="en") == ENGLISH.titles
    assert await shop.titles("search_products", query="l", language="en") == [t for t in ENGLISH.titles if "l" in t]


class Stockist(Shop):
    """It lists a few things unless "All" is chosen, which has no value."""

    def __call__(self, asked):
        return super().__call__(replace(asked, target=re.sub(r"stock=(?=&|$)", "stock=any", asked.target)))

    def _link(self, path, **query):
        return super()._link(path, **query).replace("stock=any", "stock=")

    def _list(self, path, query):
        if path:
            return super()._list(path, query)
        menu = '<select name="stock"><option value="1" selected>In stock<option value="">All</select>'
        few = {} if query.get("stock") == "any" else {"q": self.tongue.materials.split()[0]}
        return f'<form action="{self.root}">{menu}<button>Filter</button></form>{super()._list(path, query | few)}'


class Slashed(Shop):
    """Its things' URLs end in a slash, and one that it lacks gets a page like theirs."""

    def __call__(self, asked):
        if "/p/" not in asked.path:
            return super().__call__(asked)
        if not asked.path.endswith("/"):
            return redirect(f"{asked.path}/")
        page = super().__call__(replace(asked, target=asked.path[:-1]))
        if page is None:
            page = super().__call__(replace(asked, target=f"{self.root}p/01"))
            page.body = re.sub(self.tongue.titles[0].encode(), b"Hoppla", page.body, flags=re.I)
        return page

    def _link(self, path, **query):
        return super()._link(path + "/" * path.startswith("p/"), **query)


async def in_two_languages(study, kind):
    def switch(path):
        return f'<a href="/{path}">English</a> <a href="/de/{path}">Deutsch</a>'

    english, german = kind(ENGLISH, switch=switch), kind(GERMAN, root="/de/", switch=switch)
    return await study(lambda asked: (german if asked.path.startswith("/de/") else english)(asked))


async def test_a_choice_without_a_value_works_in_another_language(study):
    shop = await in_two_languages(study, Stockist)

    assert await shop.titles("list_products", stock="All") == ENGLISH.titles
    assert await shop.titles("list_products", stock="All", language="de") == GERMAN.titles


async def test_another_languages_page_for_a_missing_thing_is_learnt_at_a_url_like_the_things(study):
    shop = await in_two_languages(study, Slashed)

    assert (await shop.call("get_product", url=f"{shop.site.origin}/de/p/09/"))["title"] == "Nussbaum Kübel"
    for root in ("/", "/de/"):
        assert (await shop.error("get_product", url=f"{shop.site.origin}{root}p/77/")).startswith("NOT_FOUND")
