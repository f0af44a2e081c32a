import pytest

from tests.pages.markup import NAMES, each, items_of, page, records_of
from webmorph.projections.page.extract import extract_detail, extract_records
from webmorph.projections.page.markup.furniture import read
from webmorph.projections.page.markup.markdown import to_markdown
from webmorph.projections.page.things.detail import learn_detail

TAX = " <small>Ex VAT: €{n}.00</small>"
STATES = [
    (
        '<p class="price">€{n}5.00' + TAX + "</p>",
        '<p class="price"><b>€{n}5.00</b> <span class="old">€{n}9.00</span>' + TAX + "</p>",
    ),
    ('<p class="price"><span>€{n}5.00</span></p>', '<p class="price"><del>€{n}9.00</del> <ins>€{n}5.00</ins></p>'),
    (
        "<ul><li><h3>€{n}5.00</h3><li>Ex Tax: €{n}.00</ul>",
        '<ul><li><i style="text-decoration:line-through">€{n}9.00</i><li><h3>€{n}5.00</h3><li>Ex Tax: €{n}.00</ul>',
    ),
]
EITHER_WAY = [(one, other) for pair in STATES for one in pair for other in pair]


@pytest.mark.parametrize(("seen", "met"), EITHER_WAY[:8])
def test_a_lists_price_is_the_one_to_pay_in_a_sale_or_out_of_it(seen, met):
    card = '<div class="card"><h2><a href="/things/{n}">{name}</a></h2>%s</div>'
    item = extract_records(page(each(card % met)), records_of(each(card % seen))).items[0]

    assert (item["price"], item["currency"]) == (15, "EUR")
    assert item.get("old_price") in (None, 19)


@pytest.mark.parametrize(("seen", "met"), EITHER_WAY)
def test_a_details_price_is_the_one_to_pay_in_a_sale_or_out_of_it(seen, met):
    def thing(n, price):
        return page(f"<h1>{NAMES[n]}</h1>{price.format(n=n)}<div><p>All there is to know of the {NAMES[n]}.</p></div>")

    detail = learn_detail([thing(n, seen) for n in (1, 2, 3)], [{"title": name} for name in NAMES[1:4]], None)
    result = extract_detail(thing(4, met), detail)

    assert (result["price"], result["currency"]) == (45, "EUR")
    assert result.get("old_price") in (None, 49)


def test_nameless_values_are_named_by_the_lists_filters_and_by_what_they_are():
    form = "<form><input name=location><input name=salary><select name=type><option>Day<option>Night</select></form>"
    cards = "".join(
        f"""<a href="/jobs/{n}"><h3>{name}</h3><p>{name[:3]} Ltd</p>
        <div class="flex"><span>{["Oslo", "Lima"][n % 2]}</span>{f"<span>€{n}0,000</span>" if n % 3 else ""}
        <span>{["Day", "Night"][n // 3]}</span></div>
        <ul>{"".join(f"<li>{tag}</li>" for tag in ["go", "sql", "css", "go"][n % 3 :][: 1 + n % 2])}</ul></a>"""
        for n, name in enumerate(NAMES)
    )
    item = items_of(f"{form}<div>{cards}</div>")[1]

    assert list(item.items())[2:] == [
        ("company", "Oak Ltd"),
        ("location", "Lima"),
        ("salary", 10000),
        ("currency", "EUR"),
        ("type", "Day"),
        ("tags", ["sql", "css"]),
    ]


def test_a_second_author_and_date_are_named_by_their_label_and_a_rows_number_is_no_field():
    row = """<li><i class="numcol">{n}.</i><h3><a href="/t/{n}">{name}</a></h3>
    <p>by <a href="/u/{n}">A{n}</a> <time>{n} May 2024</time></p>
    <div><dfn>Last reply</dfn> by <a href="/u/1{n}">B{n}</a> <time>{n} June 2024</time></div></li>"""

    assert list(items_of(f"<ul>{each(row)}</ul>")[0])[2:] == ["author", "date", "last_reply_author", "last_reply_date"]


def test_a_state_class_does_not_name_a_description():
    row = '<li class="row"><div class="box_read"><a href="/t/{n}">{name}</a><br>All about number {name}.</div></li>'

    assert list(items_of(f"<ul>{each(row)}</ul>")[0]) == ["title", "url", "summary"]


def test_labelled_spans_do_not_run_together():
    document = read(page("<span><i>Kind: </i>Books</span><span>Year: 1999</span><p><span>a</span><span>b</span></p>"))

    assert to_markdown([document.body], (), document) == "*Kind:* Books\nYear: 1999\n\nab"
