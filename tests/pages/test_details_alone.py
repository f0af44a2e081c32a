"""What reading each page alone adds to comparing pages."""

import pytest

from tests.pages.markup import NAMES, page
from webmorph.events.errors import CallError
from webmorph.projections.page.extract import extract_detail
from webmorph.projections.page.things.detail import learn_detail

STORY = "<p>The {name} was made by hand in a shed behind the old mill, where it stood for {n} years.</p>" * 3


def thing(template, n):
    return page(template.format(n=n, name=NAMES[n - 1]))


def learnt(*templates):
    pages = [thing(template, n) for n, template in enumerate(templates, start=1)]
    return learn_detail(pages, [{"title": name} for name in NAMES[: len(pages)]], None)


def fourth(template):
    return extract_detail(thing(template, 4), learnt(*[template] * 3))


def test_widgets_whose_words_vary_are_left_out_and_replies_are_not():
    content = fourth(
        f"""<h1>{{name}}</h1><div class="text">{STORY}<p class="newsletter-box">Get more like the {{name}} by mail.</p>
        <figure><img src="a.png"><figcaption>The {{name}} from above</figcaption></figure>
        <div class="comment"><b class="author">Reader {{n}}</b><p>I own a {{name}} too, and would not part with it.</p>
        </div></div><div class="bio">The writer has spent {{n}} years of her life studying the {{name}}.</div>"""
    )["content"]

    assert all(words in content for words in ("made by hand", "Reader 4", "would not part"))
    assert not any(words in content for words in ("by mail", "from above", "The writer"))


def test_a_widgets_name_may_be_the_sites_word_for_its_thing():
    template = f'<div class="ad"><h1>{{name}}</h1>{STORY}<div class="ad-terms">Collect by day {{n}}</div></div>'

    assert "Collect by day 4" in fourth(template)["content"]


@pytest.mark.parametrize(
    "prices",
    [
        '<div class="price"><span>bez DPH</span> <b>{n}0,00 €</b></div><div class="gross">s DPH <b>{n}9,00 €</b></div>',
        '<p class="a">You save <b>€{n}.00</b></p><p class="b"><b>€{n}9.00</b></p>',
        '<p class="price">€{n}9<sup>00</sup></p>',
    ],
)
def test_the_price_is_the_sum_to_pay_and_not_the_first_sum_or_a_caption(prices):
    result = fourth(f"<h1>{{name}}</h1>{prices}<div>{STORY}</div>")

    assert (result["price"], result["currency"]) == (49, "EUR")


@pytest.mark.parametrize(("metadata", "price"), [("", None), ('<meta property="og:price:amount" content="35">', 35)])
def test_a_sale_in_markup_that_was_never_seen_does_not_give_the_old_price(metadata, price):
    usual = f'<h1>{{name}}</h1><p><span class="a">€{{n}}9</span></p><div>{STORY}</div>'
    sale = metadata + usual.replace("</span>", '</span> <span class="b">€35</span>')

    assert extract_detail(thing(sale, 4), learnt(usual, usual, usual))["price"] == price


def test_a_figure_that_is_another_things_price_gives_way_to_the_metadata():
    other = '<div class="tip"><span class="price">{n}1.50</span> <a href="/x">See the spare part</a></div>'
    stated = '<meta property="og:title" content="{name}"><meta property="og:price:amount" content="{n}9">'

    assert fourth(f"{stated}<h1>{{name}}</h1><div>{STORY * 3}</div>{other}")["price"] == 49


def test_a_caption_is_no_price_even_where_there_is_no_other():
    assert "price" not in fourth(f'<h1>{{name}}</h1><span class="price">bez DPH</span><div>{STORY}</div>')


def test_one_page_teaches_how_to_read_another_and_to_notice_a_new_layout():
    template = f'<h1>{{name}}</h1><b class="price">€{{n}}9</b><dl><dt>Height<dd>{{n}} cm</dl><div id="t">{STORY}</div>'
    detail = learnt(template)

    result = extract_detail(thing(template, 4), detail)

    assert (result["title"], result["price"], result["height_cm"]) == ("Tin lantern", 49, 4)
    assert result["content"].startswith("The Tin lantern was made")
    with pytest.raises(CallError, match="not laid out"):
        extract_detail(thing(f"<h1>{{name}}</h1><section>{STORY}</section>", 4), detail)


def test_pages_in_two_layouts_make_one_tool():
    old = f'<div class="old"><h1>{{name}}</h1><div class="text">{STORY}</div></div>'
    new = f"<article><h1>{{name}}</h1><section>{STORY}</section></article>"
    detail = learnt(old, new, old)

    assert all("Tin lantern was made" in extract_detail(thing(each, 4), detail)["content"] for each in (old, new))


@pytest.mark.parametrize(
    "template",
    [
        f'<h1>Please sign in</h1><div class="text">{STORY}</div>',
        '<h1>{name}</h1><div class="text"><p>Coming soon to this very page.</p></div>',
        f"<h1>{{name}}</h1><div>Opening hours</div><div>{STORY}</div>",
    ],
)
def test_one_page_makes_no_tool_without_the_lists_title_a_text_and_a_name_to_find_it_by(template):
    assert learnt(template) is None
