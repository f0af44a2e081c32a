import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.pages.markup import SITE, page
from webmorph.events.http import Page, Response
from webmorph.events.urls import identity, query_of, resolve, with_query
from webmorph.projections.page.addresses.risk import acts
from webmorph.projections.page.addresses.sitemap import read_sitemap
from webmorph.projections.page.addresses.templates import fits, generalise, template_of
from webmorph.projections.page.outline import outline_of


@pytest.mark.parametrize(
    ("target", "template"),
    [
        ("/books/12/", "/books/{n}"),
        ("/2024/03/the-long-way-home.html", "/{n}/{n}/{}.html"),
        ("/about", "/about"),
        ("/index.php?title=Topic:The_Long_Way&old=", "/index.php?title=Topic:{}"),
        ("/index.php?page=item&id=7", "/index.php?id={n}&page=item"),
    ],
)
def test_a_url_suggests_its_template(target, template):
    assert template_of(SITE + target) == SITE + template


@pytest.mark.parametrize(
    ("seen", "kin", "strangers"),
    [
        (["/b/1", "/b/2"], ["/b/30/"], ["/b/x", "/c/1", "/b/1/more", "/b/1?x=1", "/b"]),
        (["/w/Oak", "/w/Tin"], ["/w/Z%C3%BCrich", "/w/A%2FB"], ["/w/a/b", "/w/..%2Fadmin"]),
        (["/d/a/x", "/d/b/y", "/d/c"], ["/d/a/b/c/d"], ["/e/a"]),
        (["/i.php?do=show&id=1", "/i.php?do=show&id=2&hl=a"], ["/i.php?id=9&do=show"], ["/i.php?do=other&id=1"]),
        (["/i.php?t=Oak", "/i.php?t=Tin"], ["/i.php?t=A/B"], ["/i.php", "/i.php?t=Oak&view=raw"]),
    ],
)
def test_a_rule_from_a_few_urls_fits_their_kin_and_nothing_else(seen, kin, strangers):
    rule = generalise(SITE + target for target in seen)

    assert [target for target in (*seen, *kin, *strangers) if fits(SITE + target, rule)] == [*seen, *kin]


@given(st.lists(st.text("ab1/?&=%{}:. é+", max_size=12), min_size=1, max_size=4))
def test_a_rule_fits_the_urls_that_it_was_made_from(targets):
    urls = [url for target in targets if ".." not in target and (url := resolve(f"{SITE}/{target}"))]
    single_valued = [url for url in urls if len(dict(query_of(url))) == len(query_of(url))]
    rule = generalise(single_valued)

    assert [url for url in single_valued if not fits(url, rule)] == []


@given(st.text(st.characters(codec="utf-8"), min_size=1))
def test_any_text_stays_one_parameter(text):
    assert query_of(with_query(f"{SITE}/s?a=1&q=old", (("q", text),))) == (("a", "1"), ("q", text))


def test_spelling_does_not_make_two_pages_of_one():
    assert identity(f"{SITE}/caf%C3%A9/?b=2&a=1+1&c=") == identity(f"{SITE}/café?a=1%201&b=2")
    assert identity(f"{SITE}/a?b=1") != identity(f"{SITE}/a?b=2")


def sitemap(text):
    return read_sitemap(Page(Response(f"{SITE}/map", 200, (), "", 0), text.encode("utf-8-sig")))


def test_a_large_sitemap_gives_a_few_urls_of_every_template():
    urls = [f"{SITE}/{kind}/{n}" for kind in ("books", "maps") for n in range(20_000)]

    found = sitemap("<urlset>" + "".join(f"<url><loc>{url}</loc></url>" for url in urls))

    assert found.total == 40_000
    assert [template_of(url) for url in found.sample[:2]] == [f"{SITE}/books/{{n}}", f"{SITE}/maps/{{n}}"]
    assert len(found.sample) < 50


def test_a_sitemap_is_told_by_its_content():
    assert sitemap(f"{SITE}/a\r\n\r\n{SITE}/b\r\n").sample == [f"{SITE}/a", f"{SITE}/b"]
    assert sitemap(f"<sitemapindex><loc><![CDATA[{SITE}/m.gz]]></loc>").children == [f"{SITE}/m.gz"]
    assert sitemap(f"<urlset><loc> {SITE}/?a=1&amp;b=2 </loc><image:loc>{SITE}/i").sample == [f"{SITE}/?a=1&b=2"]
    assert sitemap(f"<html>Not found. See\n{SITE}/a").sample == []


def test_a_fragment_that_names_no_part_of_the_page_and_is_its_links_text_is_a_route():
    anchors = (
        '<a href="#Old%20map">Old map</a> <a href="#Usage">Usage</a> <a href="#top">Back</a><h2 id="x-usage">Use</h2>'
    )

    links = outline_of(page(f"{anchors}<script></script>")).links

    assert [link.url for link in links] == [f"{SITE}/things#Old%20map"]


@pytest.mark.parametrize(
    ("fragment", "is_kept"),
    [
        ("id=7&panel=details", True),
        ("view=list&shelf=a", True),
        ("at_medium=rss&at_campaign=news", False),
        ("page=2&view=FitH", False),
        ("t=30", False),
    ],
)
def test_a_fragment_of_pairs_is_a_route_only_if_it_names_a_view(fragment, is_kept):
    assert resolve(f"#{fragment}", "https://shop.example/") == "https://shop.example/" + f"#{fragment}" * is_kept


def test_a_route_of_pairs_acts_as_its_pairs_would_in_a_query():
    assert acts("https://shop.example/#action=delete&id=7", "")
    assert acts("https://shop.example/#id=7&panel=delete_book", "")
    assert not acts("https://shop.example/#id=7&panel=book_list", "")
