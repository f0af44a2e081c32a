"""A thing's page gives what it embeds about that thing, and what it shows has the last word."""

import json

import pytest

from tests.pages.markup import NAMES, SITE, page
from webmorph.events.errors import CallError
from webmorph.projections.page.extract import extract_detail
from webmorph.projections.page.scripts import awaits_scripts
from webmorph.projections.page.things.detail import learn_detail

SHELL = '<div id="app"></div><script src="/app.js"></script>'


def ld(*things):
    return f'<script type="application/ld+json">{json.dumps({"@graph": things})}</script>'


def product(n, **changes):
    offer = {"price": f"{n}9.00", "priceCurrency": "USD", "availability": "https://schema.org/InStock"}
    return {
        "@type": "Product",
        "name": NAMES[n - 1],
        "description": f"The story of number {n}.",
        "sku": 100 + n,
        "brand": {"@type": "Brand", "name": f"Works {n}"},
        "releaseDate": f"2024-05-0{n}",
        "aggregateRating": {"ratingValue": f"4.{n}", "reviewCount": str(n * 7)},
        "countryOfOrigin": "Everywhere the same",
        "offers": offer,
    } | changes


def shown(n, data, extra=""):
    story = f"<p>The {NAMES[n - 1]} was made to last for many a long year.</p>"
    return page(f"<main><h1>{NAMES[n - 1]}</h1>{extra}<div>{story}</div></main>{data}", url=f"{SITE}/things/{n}")


def shell(n, data):
    return page(SHELL + data, url=f"{SITE}/things/{n}")


def learnt(make, missing=None):
    return learn_detail([make(n) for n in (1, 2, 3)], [{"title": name} for name in NAMES[:3]], missing)


def code_of(unknown, detail):
    with pytest.raises(CallError) as raised:
        extract_detail(unknown, detail)
    return raised.value.failure.code


def test_the_things_own_facts_are_typed_and_those_of_others_left_out():
    others = [product(6), {"@type": "Review", "name": NAMES[3], "author": "Ann"}, {"@type": "WebSite", "name": "Shop"}]

    assert extract_detail(shown(4, ld(*others, product(4))), learnt(lambda n: shown(n, ld(product(n))))) == {
        "title": "Tin lantern",
        "url": f"{SITE}/things/4",
        "price": 49,
        "currency": "USD",
        "availability": "in stock",
        "rating": 4.4,
        "review_count": 28,
        "sku": "104",
        "brand": "Works 4",
        "release_date": "2024-05-04",
        "content": "The Tin lantern was made to last for many a long year.",
    }


@pytest.mark.parametrize(
    ("data", "extra", "name"),
    [
        (ld(product(5)), "", "price"),
        (ld(product(4, offers=[{"price": 1}, {"price": 2}])), "", "price"),
        (ld(product(4)), "<p><del>$49.00</del> <b>$39.00</b></p>", "price"),
        (ld(product(4)), "<p>Sold out</p>", "availability"),
        ("", "", "brand"),
    ],
    ids=["another thing's", "ambiguous", "stale price", "stale stock", "gone"],
)
def test_a_doubtful_fact_is_null_and_the_rest_is_still_given(data, extra, name):
    result = extract_detail(shown(4, data, extra), learnt(lambda n: shown(n, ld(product(n)))))

    assert (result["title"], result[name]) == ("Tin lantern", None)


def test_a_value_that_is_shown_too_is_one_field_and_the_shown_one_wins():
    def priced(n, price=None):
        return shown(n, ld(product(n)), f'<p class="price">${price or f"{n}9.00"}</p><p>Maker: Works {n}</p>')

    detail = learnt(priced)
    result = extract_detail(priced(4), detail)

    assert (result["price"], result["currency"], list(result.values()).count("Works 4")) == (49, "USD", 1)
    assert extract_detail(priced(4, "12.50"), detail)["price"] == 12.5


def test_a_caption_that_the_markup_calls_price_gives_way_to_the_sum():
    def captioned(n):
        return shown(n, ld(product(n)), '<a class="price" href="/terms">with tax</a>')

    assert extract_detail(captioned(4), learnt(captioned))["price"] == 49


def test_open_graph_fills_gaps():
    def tagged(n):
        properties = {"og:title": f"{NAMES[n - 1]} | Shop", "article:published_time": f"2024-05-0{n}T10:00:00Z"}
        return shown(n, "".join(f'<meta property="{name}" content="{value}">' for name, value in properties.items()))

    assert extract_detail(tagged(4), learnt(tagged))["published"] == "2024-05-04T10:00:00+00:00"


def test_a_shell_is_read_from_its_json_ld_and_fails_without_it():
    owner = {"@type": "Organization", "name": "Shop", "description": "We sell things."}
    detail = learnt(lambda n: shell(n, ld(owner, product(n))))
    result = extract_detail(shell(4, ld(owner, product(4))), detail)

    assert (result["title"], result["price"], result["content"]) == ("Tin lantern", 49, "The story of number 4.")
    assert code_of(shell(4, ld(owner)), detail) == "SITE_CHANGED"
    assert code_of(shell(4, ld({"@type": "Product", "name": "Tin lantern"})), detail) == "SITE_CHANGED"


def state(value):
    return f"<script>window.state = {json.dumps(value)}</script>"


def record(n):
    return {"id": n, "title": NAMES[n - 1], "weight": n * 3, "body": f"All about number {n}."}


@pytest.mark.parametrize(
    "store",
    [
        {
            f"{kind}:{n}": record(n) if kind == "Thing" else {"name": "Ann"}
            for n in range(1, 7)
            for kind in ("User", "Thing")
        },
        [record(n) for n in range(1, 7)],
    ],
    ids=["keyed", "array"],
)
def test_the_url_picks_the_thing_out_of_a_store_of_many(store):
    detail = learnt(lambda n: shell(n, state({"store": store})))
    result = extract_detail(shell(5, state({"store": store})), detail)

    assert (result["title"], result["weight"], result["content"]) == ("Slate board", 15, "All about number 5.")
    assert code_of(shell(9, state({"store": store})), detail) == "NOT_FOUND"


def test_a_page_that_shows_its_thing_gives_no_bookkeeping_from_its_state():
    def kept(n):
        thing = {"name": NAMES[n - 1], "price": n * 100, "shelf_id": 70 + n, "sku": f"K{n}"}
        return shown(n, state({"thing": thing, "events": {"thingName": NAMES[n - 1], "brand": f"b{n}"}}))

    assert extract_detail(kept(4), learnt(kept)).keys() == {"title", "url", "sku", "content"}


def test_a_heading_over_data_is_no_success_once_the_data_has_gone():
    def headed(n, data=None):
        return page(f"<h1>{NAMES[n - 1]}</h1>{SHELL}{data or state({'thing': record(n)})}", url=f"{SITE}/things/{n}")

    assert extract_detail(headed(4), learnt(headed))["content"] == "All about number 4."
    assert code_of(headed(4, state({})), learnt(headed)) == "SITE_CHANGED"


def test_a_stand_in_for_a_missing_thing_is_not_found():
    sorry = shell(9, state({"thing": {"id": 0, "title": "Oh dear", "weight": 0, "body": "Try the search."}}))

    assert code_of(sorry, learnt(lambda n: shell(n, state({"thing": record(n)})), sorry)) == "NOT_FOUND"


def test_only_a_shell_with_no_more_than_a_teaser_needs_a_browser():
    teaser = {"@type": "Article", "headline": NAMES[0], "description": "Read on.", "author": "Ann"}

    assert awaits_scripts(shell(1, ld(teaser)), NAMES[0])
    assert not awaits_scripts(shell(1, ld(teaser | {"articleBody": "All of it."})), NAMES[0])
    assert not awaits_scripts(shell(1, state({"thing": record(1)})), NAMES[0])
