import json

import pytest

from tests.pages.markup import each, page
from webmorph.projections.page.things.alone import read_alone

CARDS = each('<div class="tile"><a href="/things/{n}">{name}</a> <span class="price">€{n}.50</span></div>')


def fields_of(markup, **offer):
    thing = {"@type": "Product", "name": "Brass bell", "offers": offer}
    head = f'<script type="application/ld+json">{json.dumps(thing)}</script>' if offer else ""
    return read_alone(page(f"<h1>Brass bell</h1>{markup}", head=head))["fields"]


@pytest.mark.parametrize(
    "markup",
    [
        "<p><del>€30.00</del> €24.99</p>",
        "<p>Was €30.00, now €24.99</p>",
        '<div><span class="x1">€30.00</span> <span class="x2">€24.99</span></div>',
        '<p class="price">Regular price €24.99</p><p>Shipping calculated at checkout</p>',
        '<p>You save €9.00</p><p class="price">€24.99</p>',
        '<p>Delivery: €7.90</p><p class="price">€24.99</p>',
        '<p>3 x €8.33</p><p class="price">€24.99</p><p>or €8.50/month</p>',
        '<p class="price">€12.50 / 100 ml</p><p class="price">€24.99</p>',
        '<div class="price"><div>bez DPH</div><div>20,65 €</div></div><div class="price">24,99 €</div>',
        '<p class="price">€24.99 excl. VAT</p>',
        f'<div>{CARDS}</div><p class="price">€24.99</p>',
        '<p class="price">€24<sup>99</sup></p>',
        '<p class="price">24<sup>€99</sup></p>',
        '<p class="price"><span>€</span><span>24</span><span>,</span><span>99</span></p>',
        '<p class="price"><span>€</span><span class="fraction">24</span> <span class="cents">99</span></p>',
        '<div class="price"><div>24,</div><div>99</div><div>€</div></div>',
        '<p class="price">€24<span>99</span></p>',
    ],
)
def test_the_price_to_pay_is_told_from_the_sums_around_it(markup):
    fields = fields_of(markup)

    assert (fields["price"], fields["currency"]) == (24.99, "EUR")


@pytest.mark.parametrize(
    "markup",
    [
        f"<div>{CARDS}</div>",
        "<p>The council paid €900 for it in the spring, and has regretted the purchase ever since.</p>",
        "<p>Sold out</p><p>Free delivery on orders over €50</p>",
    ],
)
def test_other_sums_do_not_stand_in_for_a_missing_price(markup):
    assert "price" not in fields_of(markup)


def test_a_range_gives_both_its_ends():
    fields = fields_of('<p class="price">10,00 – 12,50 €</p>')

    assert (fields["price"], fields["highest_price"]) == (10, 12.5)


def test_a_lone_mark_before_three_digits_groups_thousands():
    assert fields_of('<p class="price">$3.499</p>')["price"] == 3499


def test_what_is_shown_overrules_stale_metadata():
    assert fields_of('<p class="price"><s>€30</s> €24</p>', price=30)["price"] == 24


def test_metadata_chooses_among_the_sums_shown_and_names_their_currency():
    fields = fields_of("<p>Small $20</p><p>Large $95</p>", price=95, priceCurrency="CAD")

    assert (fields["price"], fields["currency"]) == (95, "CAD")


def test_metadata_alone_gives_a_price_only_if_it_has_just_one():
    assert fields_of("", price=30)["price"] == 30
    assert "price" not in fields_of("", lowPrice=30, highPrice=40)
