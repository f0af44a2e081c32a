"""What a page embeds is read without running it, under addresses that last."""

import json
import time

import pytest

from tests.pages.markup import NAMES, SITE, each, page
from webmorph.events.errors import CallError
from webmorph.projections.page.data.json_pointers import at
from webmorph.projections.page.embedded.sections import embedded_data
from webmorph.projections.page.extract import extract_records
from webmorph.projections.page.outline import outline_of

THINGS = [{"id": n, "name": name, "url": f"/things/{n}", "price": n * 5} for n, name in enumerate(NAMES, start=1)]


def ld(*things):
    return f'<script type="application/ld+json">{json.dumps(things)}</script>'


def shell(state):
    return page(f'<div id="app"></div><script>window.state = {json.dumps(state)}</script>')


def read(body, pointer):
    return at(embedded_data(page(body), pointer), pointer)


@pytest.mark.parametrize(
    "body",
    [
        ld({"@type": "Product", "offers": {"price": "5"}}),
        ld({"@type": "WebSite"}, {"@type": ["Thing", "https://schema.org/Product"], "offers": [{"price": "5"}]}),
        ld({"@type": "Product", "offers": {"@id": "#o"}}, {"@id": "#o", "schema:price": {"@value": "5"}}),
        '<div itemscope itemtype="http://schema.org/Product"><p itemprop="offers" itemscope><b itemprop="price">5',
    ],
)
def test_a_thing_has_one_address_however_it_is_written(body):
    assert read(body, "/things/Product/0/offers/price") == "5"


@pytest.mark.parametrize(
    ("body", "name"),
    [
        ('<script type="application/json" id="boot">{"a": [1, true]}</script>', "boot"),
        ('<script type="application/json"><!--{"a": [1, true]}--></script>', "script a"),
        ("<script>// boot = {a: 2}\nvar x = 'boot = {a: 3}'; window.boot = {a: [1, !0,],};</script>", "boot"),
        ("""<script>let boot = {}; window["boot"] = JSON.parse('{\\x22a\\x22: [1, true]}');</script>""", "boot"),
        ('<div id="app" data-page="{&quot;a&quot;: [1, true]}"></div>', "data-page #app"),
    ],
)
def test_state_goes_by_its_name(body, name):
    assert read(body, f"/state/{name}") == {"a": [1, True]}


def test_what_would_have_to_be_computed_is_not_guessed():
    script = "a = {x: y, f() { return {x: 1} }, n: 2 * 3, t: `${y}`, ...z, d: new Date(1, 2), ok: -1.5}; b = [1].map(f)"

    assert read(f"<script>{script}</script>", "/state") == {"a": dict.fromkeys("xntd") | {"ok": -1.5}}


def test_a_pointer_reads_only_its_own_part():
    body = f"<script>a = [1]</script><script>other = [2]</script>{ld({'@type': 'Product'})}"

    assert embedded_data(page(body), "/state/other/0") == {"state": {"other": [2]}}


HOSTILE = {
    "cycles": ld(*({"@id": str(n), "name": "Shop", "to": [{"@id": str(m)} for m in range(40)]} for n in range(40))),
    "quotes": "<script>" + '"\\' * 200_000 + "</script>",
    "assignments": "<script>" + "a={b};" * 100_000 + "</script>",
    "depth": "<script>a=" + "[" * 200_000 + "</script>",
    "spaces": "<script>a" + " " * 400_000 + "</script>",
    "nested items": '<div itemscope itemprop="a">words ' * 1500,
    "wrong types": ld(
        {"@type": [1, {}], "@id": [], "name": {"name": []}},
        {"@type": "ItemList", "itemListElement": [1, None, {"name": "\ud800", "item": 2}]},
    ),
}


@pytest.mark.parametrize("kind", HOSTILE)
def test_hostile_data_costs_little(kind):
    start = time.process_time()

    assert "state" in embedded_data(page(HOSTILE[kind]))
    assert outline_of(page(HOSTILE[kind])).listings == ()
    assert time.process_time() - start < 2


@pytest.mark.parametrize("things", [THINGS, {thing["id"]: thing for thing in THINGS}])
def test_a_shell_has_the_list_in_its_state_and_links_to_its_items(things):
    menu = [{"name": f"Section {n}", "url": f"/s/{n}", "rank": n, "depth": 1} for n in range(20)]
    outline = outline_of(shell({"navigation": menu, "shop": {"things": things}}))

    assert [item.title for item in outline.listings[0].items] == NAMES
    assert [link.place for link in outline.links] == ["item"] * len(NAMES)


def test_a_list_that_the_page_shows_is_read_from_its_markup():
    cards = each('<li><a href="/things/{n}">{name}</a> <b>€{n}</b></li>')
    outline = outline_of(page(f'<ul>{cards}</ul><div id="app"></div><script>state = {json.dumps(THINGS)}</script>'))

    assert {listing.records.syntax for listing in outline.listings} == {"html"}


@pytest.mark.parametrize(
    "body",
    [
        ld({"@type": "BreadcrumbList", "itemListElement": THINGS}),
        ld({"@type": "ItemList", "name": "Related things", "itemListElement": THINGS}),
        ld({"@type": "ItemList", "itemListElement": THINGS}, {"@type": "Book", "name": "Jugs", "author": "Ann"}),
        f"<script>chart = {json.dumps([{'x': n, 'y': n * n} for n in range(9)])}</script>",
    ],
)
def test_trails_suggestions_and_charts_are_no_list(body):
    assert outline_of(page(body)).listings == ()


def test_the_sites_owner_does_not_hide_the_list_on_its_front_page():
    body = ld({"@type": "Organization", "name": "Shop", "url": "/"}, {"@type": "ItemList", "itemListElement": THINGS})

    assert len(outline_of(page(body, url=f"{SITE}/")).listings[0].items) == len(NAMES)


def test_an_error_beside_an_empty_list_is_not_no_hits():
    records = outline_of(shell({"things": THINGS})).listings[0].records

    assert extract_records(shell({"things": []}), records).items == []
    with pytest.raises(CallError):
        extract_records(shell({"things": [], "error": "The index is down"}), records)
