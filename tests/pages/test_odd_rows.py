"""Rows whose sums, links and labels are not what they first seem."""

import pytest

from tests.pages.markup import SITE, each, items_of, page
from webmorph.projections.page.addresses.risk import acting_part
from webmorph.projections.page.markup.furniture import read
from webmorph.projections.page.markup.labels import labelled_values
from webmorph.projections.page.outline import outline_of

KEY = "9f86d081884c7d659a2feaa0c5"


def rows(inside, href="/things/{n}"):
    return "<ul>" + each(f'<li><a href="{href}">{{name}}</a> {inside}</li>') + "</ul>"


@pytest.mark.parametrize(
    ("sums", "others"),
    [
        ('<span class="price">Was £{n}9.00, now £{n}.50</span>', {}),
        ('<span class="price">£{n}.50 (save £{n})</span>', {}),
        ('<span class="badge">Save £{n}</span> <span class="amount">£{n}.50</span>', {"saving": 2}),
        ('<p class="price">£{n} off</p> <p class="sum">£{n}.50</p>', {"saving": 2}),
    ],
)
def test_words_alone_tell_the_price_from_other_sums(sums, others):
    item = items_of(rows(sums))[1]

    assert item == {"title": "Oak stool", "url": f"{SITE}/things/2", "price": 2.5, "currency": "GBP", **others}


def test_a_sum_and_a_date_are_found_among_bare_siblings_that_come_and_go():
    body = rows("<span>2024-03-0{n}</span><span>{n} left</span><span>£{n}.50</span>")
    body = body.replace("<span>2024-03-01</span><span>1 left</span>", "").replace("<span>2 left</span>", "")

    found = [(item["date"], item["price"]) for item in items_of(body)[:3]]

    assert found == [(None, 1.5), ("2024-03-02", 2.5), ("2024-03-03", 3.5)]


@pytest.mark.parametrize(
    ("query", "left"),
    [(f"?shopsid={KEY}", ""), ("?CFID=12&CFTOKEN=34&_ga=2.{n}", ""), (f"?newsid={{n}}{KEY}", f"?newsid=1{KEY}")],
)
def test_a_session_id_is_dropped_under_any_name_and_a_things_id_is_not(query, left):
    assert items_of(rows("", "/things/{n}" + query))[0]["url"] == f"{SITE}/things/1{left}"


@pytest.mark.parametrize(("label", "acts"), [("♡", True), ("Reserve", True), ("Watch", False), ("Reviews", False)])
def test_an_order_that_every_row_gives_is_left_alone(label, acts):
    links = outline_of(page(rows(f'<a href="/things?k={{n}}">{label}</a>'))).links

    assert {link.acts for link in links if "?k=" in link.url} == {acts}


@pytest.mark.parametrize(("path", "part"), [("/issues/7/close", "close"), ("/x?op=hide", "op=hide"), ("/a/star", None)])
def test_a_word_that_may_name_a_section_is_an_order_after_an_id(path, part):
    assert acting_part(SITE + path) == part


def test_a_menu_beside_the_content_is_not_its_label():
    layout = '<table><tr><td><a href="/">Home</a> <a href="/a">About</a><td><p>Wood: oak</p></table>'

    assert list(labelled_values([read(page(layout)).body])) == ["Wood"]
