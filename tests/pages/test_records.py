import pytest

from tests.pages.markup import NAMES, SITE, each, items_of, page, records_of
from webmorph.projections.page.extract import extract_records
from webmorph.projections.page.lists.survey import settle_records
from webmorph.projections.page.outline import outline_of

LINK = '<a href="/things/{n}">{name}</a>'
CARD = f'<div class="card"><h3>{LINK}</h3><span class="price">£{{n}}.50</span></div>'
MENU = "".join(f'<li><a href="/section/{n}">Section number {n} of the shop</a></li>' for n in range(30))


def card(n):
    return CARD.format(n=n, name=NAMES[n - 1])


LAYOUTS = {
    "cards": f'<div class="grid">{each(CARD)}</div>',
    "cards in rows": "".join(f'<div class="row">{card(n)}{card(n + 1)}{card(n + 2)}</div>' for n in (1, 4)),
    "cards that are links": each('<a class="tile" href="/things/{n}"><h3>{name}</h3><p>£{n}.50</p></a>'),
    "list items": f"<ul>{each(f'<li>{LINK} <b>£{{n}}.50</b></li>')}</ul>",
    "table rows": f"<table><tr><th>Name<th>Price{each(f'<tr><td>{LINK}<td>£{{n}}.50')}</table>",
    "table rows under a plain header": (
        f"<table><tr><td><b>Name</b><td><b>Price</b>{each(f'<tr><td>{LINK}<td>£{{n}}.50')}</table>"
    ),
    "terms and definitions": f"<dl>{each(f'<dt>{LINK}<dd>£{{n}}.50')}</dl>",
    "headings and what follows": f"<div>{each(f'<h3>{LINK}</h3><p>£{{n}}.50</p><hr>')}</div>",
    "two rows each": "<table>"
    + each(f'<tr class="top"><td>{{n}}.<td>{LINK}<tr><td><td><span>£{{n}}.50</span><tr class="gap">')
    + "</table>",
    "classes that vary with the record": "".join(
        card(n).replace('"card"', f'"card in-{word} tag-{word} by-{word}"')
        for n, word in enumerate(["a", "b", "c", "d", "e", "f"], start=1)
    ),
    "an advert between": f'{card(1)}{card(2)}<div class="card">Advertisement</div>' + "".join(map(card, range(3, 7))),
    "beside a longer menu": f"<nav><ul>{MENU}</ul></nav><div>{each(CARD)}</div>",
    "beside a menu with no landmark": f'<div id="sidebar"><ul>{MENU}</ul></div><div>{each(CARD)}</div>',
    "in a layout table": f"<table><tr><td>Shop<tr><td>{each(CARD)}<tr><td>Goodbye</table>",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_records(layout):
    found = [(item["title"], item["url"], item["price"], item["currency"]) for item in items_of(LAYOUTS[layout])]

    assert found == [(name, f"{SITE}/things/{n}", n + 0.5, "GBP") for n, name in enumerate(NAMES, start=1)]


def test_entries_under_initials_are_the_records_and_not_their_groups():
    def grouped(*groups):
        entries = iter(enumerate(NAMES, start=1))
        return "".join(
            f'<div class="group"><h3>{letter}</h3><ul>'
            + "".join(f"<li>{LINK.format(n=n, name=name)}</li>" for n, name in (next(entries) for _ in range(size)))
            + "</ul></div>"
            for letter, size in zip("ABCDEF", groups, strict=False)
        )

    records = records_of(grouped(1, 1, 1, 1, 1, 1))

    assert [item["title"] for item in extract_records(page(grouped(4, 2)), records).items] == NAMES


def test_fields_are_named_from_headers_labels_markup_and_links():
    record = (
        f'<article><h2>{LINK}</h2><p>Posted <time datetime="2024-03-0{{n}}">then</time> by '
        '<a href="/u/{n}">Ann {n}</a></p><a href="/category/c{n}">Kind {n}</a><p>Weight: {n}2 kg</p>'
        "<span>{n}1 comments</span></article>"
    )

    assert items_of(each(record))[1] == {
        "title": "Oak stool",
        "url": f"{SITE}/things/2",
        "weight_kg": 22,
        "posted": "2024-03-02",
        "author": "Ann 2",
        "category": "Kind 2",
        "comments": 21,
    }


def test_a_table_without_links_is_read_by_its_headers():
    table = "<table><thead><tr><th>No. ▼<th>Name<th>Opened<tbody>" + each("<tr><td>{n}<td>{name}<td>1{n}/06/2024")

    assert items_of(table)[3] == {"title": "Tin lantern", "no": 4, "opened": "2024-06-14"}


def test_captions_and_buttons_are_no_fields():
    extras = '<span class="byline">Seller</span><a href="/cart/add/{n}">Add to cart</a><button>Like</button></div>'

    assert list(items_of(each(CARD.removesuffix("</div>") + extras))[0]) == ["title", "url", "price", "currency"]


def test_a_missing_value_is_null_and_never_a_neighbours():
    body = each(CARD).replace('<span class="price">£2.50</span>', "")

    assert [item["price"] for item in items_of(body)] == [1.5, None, 3.5, 4.5, 5.5, 6.5]


def test_a_struck_out_price_is_not_the_price():
    body = each(CARD.replace("£{n}.50", "<del>£9{n}.00</del> £{n}.50"))

    assert items_of(body)[0]["price"] == 1.5


def test_a_title_that_the_page_cuts_short_is_given_whole():
    body = "<ul>" + each('<li><a href="/things/{n}" title="{name} of old">{name}...</a></li>') + "</ul>"

    assert items_of(body)[0]["title"] == "Copper kettle of old"


def test_tags_are_a_list():
    tags = '<span class="tags"><a href="/t/old">old</a> <a href="/t/n{n}">new{n}</a></span></div>'

    assert items_of(each(CARD.removesuffix("</div>") + tags))[0]["tags"] == ["old", "new1"]


def test_an_article_with_links_in_its_prose_is_no_list():
    paragraph = f"<p>We have long thought well of the {LINK}, which serves in all seasons and seldom needs mending.</p>"

    assert outline_of(page(f"<h1>On things</h1>{each(paragraph)}")).listings == ()


def test_suggestions_are_not_the_list():
    suggestions = each(CARD).replace("/things/", "/other/") * 2
    body = f"<div>{card(1)}{card(2)}{card(3)}</div><h2>You may also like</h2><section>{suggestions}</section>"

    assert [item["title"] for item in items_of(body)] == NAMES[:3]


def test_markup_nested_past_all_reason_is_still_read():
    assert outline_of(page("<div>" * 3000 + "<h1>Deep</h1>")).title == "Shop"


def test_a_link_around_a_heading_and_loose_text_is_a_card():
    hits = each('<div class="hit"><a href="/things/{n}"><h2>{name}</h2>… was made in 190{n}, by hand …</a></div>')

    assert [item["title"] for item in items_of(f"<div>{hits}</div>")] == NAMES


def test_a_value_that_leads_each_title_is_a_field_of_its_own():
    rows = each(
        '<li><p><a href="/things/{n}">Open</a> <span class="subject"><b class="author">Ann{n}</b> {name}</span>'
    )

    assert [(item["title"], item["author"]) for item in items_of(f"<ul>{rows}</ul>")][1] == (NAMES[1], "Ann2")


def test_a_lead_story_is_the_first_record_unless_it_stands_on_every_page():
    def front(lead):
        story = f'<h1><a href="/things/{lead}">Story {lead}</a></h1><i class="author">Ada</i>'
        story = f"<aside><article>{story}</article></aside>"
        return page(
            story + "<ol>" + each('<li><h2><a href="/things/{n}">{name}</a></h2><i class="author">B{n}</i>') + "</ol>"
        )

    def first_of(*leads):
        pages = [front(lead) for lead in leads]
        return settle_records(outline_of(pages[0]).listings[0].records, pages, [])[1][0]

    assert first_of(70, 80) == {"title": "Story 70", "url": f"{SITE}/things/70", "author": "Ada"}
    assert first_of(70, 70)["title"] == NAMES[0]
