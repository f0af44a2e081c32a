"""Odd markup gives the items that clean markup gives."""

import re

import pytest

from tests.pages.markup import NAMES, SITE, each, page, records_of
from webmorph.projections.page.extract import extract_records
from webmorph.projections.page.forms.reading import read_forms
from webmorph.projections.page.lists.lone import lone_listing
from webmorph.projections.page.lists.survey import settle_records
from webmorph.projections.page.markup.furniture import read
from webmorph.projections.page.markup.generated import authored_part

CLEAN = [(name, f"{SITE}/things/{n}", n + 0.5) for n, name in enumerate(NAMES, start=1)]
ADVERT = '<h3><a href="https://ads.example/click?to=9">Win a cruise</a></h3>'


def card(href="/things/{n}", more=""):
    return f'<div class="card"><h3><a href="{href}">{{name}}</a></h3>{more}<span class="price">£{{n}}.50</span></div>'


def with_between(extra, template=None):
    cards = [(template or card()).format(n=n, name=name) for n, name in enumerate(NAMES, start=1)]
    return "".join([*cards[:2], extra, *cards[2:5], extra, *cards[5:]])


def items(body, later=None, **options):
    """What a tool that was learnt from `body` gives for it, or for a later state of the page."""
    records, _ = settle_records(records_of(body, **options), [page(body, **options)], [])
    return extract_records(page(later or body, **options), records).items


def essence(found):
    return [(item["title"], item["url"].rstrip("/"), item["price"]) for item in found]


@pytest.mark.parametrize(
    ("body", "options"),
    [
        (each(card("{n}")), {"head": '<base href="/things/">', "url": f"{SITE}/a/b/list"}),
        (each(card("../things/{n}/")), {"url": f"{SITE}/list/"}),
        (each(card("/things/{n};jsessionid=A1B2?utm_source=list&amp;PHPSESSID=9f&amp;fbclid=x{n}")), {}),
        ("<ul>" + each("<li><a href=/things/{n}><b>{name}</a><p class=price>£{n}.50"), {}),
        (
            '<table><tr><td><a href="/">Home</a><br><a href="/help">Help</a><td><table>'
            + each('<tr><td><font><a href="/things/{n}">{name}</a></font><td>£{n}.50<tr><td colspan=2><hr>')
            + "</table><tr><td colspan=2>Since 1999</table>",
            {},
        ),
        (each('<table><tr><td><a href="/things/{n}">{name}</a></tr><tr><td>£{n}.50</table><br>'), {}),
        (with_between(f'<div class="promo">{ADVERT}</div>'), {}),
        (with_between(f'<div class="card sponsored">{ADVERT}<span class="price">£0.99</span></div>'), {}),
        (with_between(f'<div class="card">{ADVERT}<small>Advertisement</small></div>'), {}),
        (with_between('<div class="card"><ins class="adsbygoogle"></ins></div>'), {}),
        (
            "<table>"
            + with_between(f"<tr><td colspan=2>{ADVERT}", '<tr><td><a href="/things/{n}">{name}</a><td>£{n}.50'),
            {},
        ),
    ],
)
def test_odd_markup_gives_the_items_of_a_clean_page(body, options):
    assert essence(items(body, **options)) == CLEAN


def test_an_advert_that_comes_later_is_no_item():
    advert = f'<div class="card">{ADVERT.replace("<a", "<a rel=sponsored")}<span class="price">£0.99</span></div>'

    assert essence(items(each(card()), with_between(advert))) == CLEAN


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (("css-1x2y3z", "css-9k8j7h", "css-4d5e6f"), ("css-7a1b2c", "css-0q9w8e", "css-3r4t5y")),
        (("sc-bdVaJa kXyZab", "sc-htpNat gqzTuv", "sc-ifAKCX dWqPlm"), ("sc-EHOje fJkLqw", "sc-bZQynM hPxRtz", "")),
        (
            ("Card_card__aBcDe", "Card_title__xYzQw", "Card_price__k3Lm_"),
            ("Card_card__Zq-1x", "Card_title__mnopq", "Card_price__PoIuY"),
        ),
        (("card svelte-qwxzpt", "_title_1x2y3_7", "price jKqWzx"), ("card svelte-1bcdfg", "_title_9z8y7_7", "price")),
    ],
)
def test_generated_class_names_may_change_with_a_deployment(before, after):
    def built(names):
        outer, title, price = names
        row = f'<div class="{outer}"><div class="{title}"><a href="/things/{{n}}">{{name}}</a></div>'
        return "<main><h1>Things</h1><div>" + each(row + f'<div class="{price}">£{{n}}.50</div></div>')

    assert essence(items(built(before), built(after))) == CLEAN


@pytest.mark.parametrize("name", ["navBar", "postID", "card__title", "my_card__price", "btnNext", "myList", "topNav"])
def test_an_authors_names_are_kept(name):
    assert authored_part(name) == name


@pytest.mark.parametrize(
    "image",
    [
        '<img src="/blank.gif" data-src="/i/{n}.jpg">',
        '<img src="data:image/gif;base64,R0lG" data-lazy-src="/i/{n}.jpg">',
        '<img src="/spacer.gif" data-original="/i/{n}.jpg">',
        '<img data-srcset="/i/{n}.jpg 1x, /i/{n}-2.jpg 2x">',
        '<img src="/loading.svg" data-lazy="/i/{n}.jpg">',
    ],
)
def test_a_lazy_image_gives_its_real_address(image):
    assert [item["image"] for item in items(each(card(more=image)))] == [f"{SITE}/i/{n}.jpg" for n in range(1, 7)]


def test_an_optional_field_is_null_and_shifts_no_other():
    body = re.sub(r'<span class="maker">Maker [25]</span>', "", each(card(more='<span class="maker">Maker {n}</span>')))

    found = items(body)

    assert essence(found) == CLEAN
    assert [item["maker"] for item in found] == ["Maker 1", None, "Maker 3", "Maker 4", None, "Maker 6"]


@pytest.mark.parametrize(
    ("action", "target"), [("", "/a/list"), ('action=""', "/a/list"), ('action="find;jsessionid=A1"', "/b/find")]
)
def test_a_forms_action_is_read_as_a_browser_reads_it(action, target):
    document = read(page(f'<form {action}><input name="q"></form>', f"{SITE}/a/list?q=x", head='<base href="/b/">'))

    assert read_forms(document)[0].action == SITE + target


@pytest.mark.parametrize(
    ("holder", "hit"),
    [
        ("<ol>{}</ol>", '<li><a href="/things/{n}">{name}</a> <span class="price">£{n}.50</span></li>'),
        ("<div>{}</div>", card()),
        ("<div>{}</div>", '<h3><a href="/things/{n}">{name}</a></h3><p class="price">£{n}.50</p>'),
        (
            "<article><div>{}</div></article>",
            '<div><a href="/things/{n}">{name}</a> <i class="price">£{n}.50</i></div>',
        ),
        ("<p>{}</p>", '<a href="/things/{n}">{name}</a> <span class="price">£{n}.50</span><br>'),
        ("<dl>{}</dl>", '<dt><a href="/things/{n}">{name}</a><dd>£{n}.50'),
        ("<table><tr><th>Name<th>Price{}</table>", '<tr><td><a href="/things/{n}">{name}</a><td>£{n}.50'),
    ],
)
def test_markup_that_was_learnt_from_lone_hits_reads_many(holder, hit):
    def results(word, hits):
        return page(f'<h1>Search</h1><div>For {word}: <a href="?q={word}&by=price">sort {word}</a></div>{hits}')

    words = {name.split()[1]: holder.format(hit.format(n=n, name=name)) for n, name in enumerate(NAMES[:3], start=1)}

    listing = lone_listing({word: results(word, hits) for word, hits in words.items()}, results("x", holder.format("")))

    assert essence(extract_records(results("a", holder.format(each(hit))), listing.records).items) == CLEAN


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (
            '<li><a href="/f/{n}.pdf">{name} (PDF, {n}.2 MB)</a></li>',
            {"url": f"{SITE}/f/1.pdf", "file_type": "pdf", "file_size": "1.2 MB"},
        ),
        (
            '<li><a href="/get?id={n}" type="text/csv">{name}</a> [{n}0 kB]</li>',
            {"url": f"{SITE}/get?id=1", "file_type": "csv", "file_size": "10 kB"},
        ),
        (
            '<li><h3><a href="/things/{n}">{name}</a></h3><a href="/f/{n}.XLSX?v=2">Download</a></li>',
            {"url": f"{SITE}/things/1", "file_url": f"{SITE}/f/1.XLSX?v=2", "file_type": "xlsx"},
        ),
    ],
)
def test_a_row_with_a_file_gives_its_link_type_and_size(row, expected):
    assert items(f"<ul>{each(row)}</ul>")[0] == {"title": NAMES[0], **expected}


@pytest.mark.parametrize("link", ['href="/wiki/File:{n}.pdf">{name}', 'href="/posts/{n}">PDF {n}.0 and the {name}'])
def test_a_page_about_a_file_is_no_file(link):
    assert set(items(f"<ul>{each(f'<li><a {link}</a>')}</ul>")[0]) == {"title", "url"}
