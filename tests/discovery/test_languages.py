from tests.discovery.polyglot import ENGLISH, GERMAN, RUSSIAN, Shop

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
