import pytest

from tests.pages.markup import SITE, page
from webmorph.actors.modeller.translations import renamed
from webmorph.events.extractor import Field
from webmorph.projections.page.editions import Editions
from webmorph.projections.page.outline import outline_of


def outline(body, path="/things", head=""):
    return outline_of(page(body, SITE + path, head=head))


@pytest.mark.parametrize(
    "switch",
    [
        '<link rel="alternate" hreflang="de" href="/de/"><link rel="alternate" hreflang="x-default" href="/">',
        '<a href="/de/">Deutsch</a>',
        '<a href="/de/"><img alt="German" src="/flag.png"></a>',
        '<p><b>EN</b> | <a href="/de/">DE</a></p>',
        '<div class="language-menu"><a href="/de/">de</a></div>',
        '<select><option value="/de/">Deutsch</select>',
    ],
)
def test_a_language_switch_is_found(switch):
    assert outline(switch).translations == (("de", f"{SITE}/de/"),)


@pytest.mark.parametrize(
    "links",
    [
        '<p>States: <a href="/ca/">CA</a> <a href="/de/">DE</a></p>',
        '<a href="/it/">IT services</a>',
        '<a href="/courses/german">German</a>',
        '<a href="https://elsewhere.example/de/">Deutsch</a>',
        '<a hreflang="de" href="/report">The full report</a>',
    ],
)
def test_other_links_are_no_language_switch(links):
    assert outline(links).translations == ()


@pytest.mark.parametrize(
    ("path", "alternate", "own", "foreign"),
    [
        ("/en/things", "/de/dinge", "/en/p/1", "/de/p/1"),
        ("/go/things", "/de/go/things", "/go/p/1", "/de/go/p/1"),
        ("/en/things", "/dinge", "/en/p/1", "/p/1"),
        ("/shop/things", "/shop/de/", "/shop/p/1", "/shop/de/p/1"),
        ("/things?hl=en", "/things?hl=de", "/p?id=1", "/p?id=1&hl=de"),
    ],
)
def test_one_alternate_shows_where_a_whole_language_is(path, alternate, own, foreign):
    editions = Editions([outline("", path, f'<link rel="alternate" hreflang="de" href="{alternate}">')])
    assert [editions.language_of(SITE + each) for each in (own, foreign)] == ["", "de"]
    assert editions.edition_for(SITE + path, "de").counterpart(SITE + own) == SITE + foreign


def test_a_bare_choice_of_languages_leads_into_one_of_them():
    start = outline('<ul><li><a href="/de/">Deutsch</a><li><a href="/fr/">Français</a><li><a href="/it/">Italiano</a>')
    assert not start.listings
    assert Editions([start]).worth_crawling(link.url for link in start.links) == {f"{SITE}/de/"}


def test_a_translated_field_takes_the_name_of_the_same_value_only():
    english = [Field("roast", label="Roast"), Field("weight_lb", "> b", type="number"), Field("note", "> i")]
    german = [Field("rostung", label="Röstung"), Field("weight_kg", "> b", type="number"), Field("hinweis", "> i")]
    assert [field.name for field in renamed(german, english).values()] == ["roast", "weight_kg", "note"]
