"""Texts and markup that are put together at random read the same in the page as in Python."""

import json
from datetime import date
from random import Random

import pytest
from babel.dates import format_date

from tests.support.server import serving
from tests.webmcp.depot import depot
from webmorph.events.http import Page, Response
from webmorph.projections.page.addresses.risk import acting_part
from webmorph.projections.page.lists.paging import next_page
from webmorph.projections.page.markup.furniture import read
from webmorph.projections.page.markup.markdown import to_markdown
from webmorph.projections.page.refusals.notices import is_only_a_notice
from webmorph.projections.page.text.dates import read_date
from webmorph.projections.page.text.values import currency_in, read_money, read_number
from webmorph.projections.page.text.words import plain
from webmorph.projections.page.things.belonging import own_labelled

URL = "https://shop.example/list?page=2"
SUMS = "1|12|0|007|234|1,234|1.234|5 678|.5|,50|-|−|–| | | |k|£|$|€|US$|EUR|kr|:25|円|万|元|٣|５|Mio|+|<|per month|(|'"
DATES = (
    "2024|1999|2567|03|3|31|13|-|-|/|.| | |, |T|10:30|25:00|:15|Z|+01:00|-0530| PM|March|Sept|mars|1st|年|月|令和"
    "|2024-02-29"
)
WORDS = "Größe|Œuvre|Цена|Ελλάδα|çay|İ|ệ|đ|€|–|’| | |-|_|camelCase|12|Łódź"
PATHS = "/|/|?|&|=|;|-|7|logout|log-in|delete|cart|add|new|close|action|page|how|to|l%C3%B6schen|csrf|submit|Save|edit"
MARKUP = """<p>|</p>|<div>|</div>|<b>|</b>|<ul>|<ol>|<li>|</ul>|<table>|<tr>|<td>|<th>|</table>|<h2>|</h2>|<pre>|</pre>
|<br>|<blockquote>|<code>|</code>|`|<span>|</span>|<dl><dt>|<dd>|<nav>|</nav>|<main>|<aside>|<div class=share>
|<div hidden>|<form>|<button>|</button>|<script>x</script>|<svg><a>y</a></svg>|<a href=/list?page=3>|<a href=/item/4>
|<a href=/logout>|</a>|</a>|<a rel=next href=?page=9>|<img alt=Cat src=c.png>|Next|3|2|»|<p>Colour: red</p>|Size
|some words| |&nbsp;|&#x202e;|$&|<input name=id>""".replace("\n", "")
LANGUAGES = "en de fr es it pt nl pl ru uk cs fi sv el tr he ja"


@pytest.fixture(scope="module")
def in_page(browser):
    def in_page(function, cases):
        """`function` is given a way to import a module, and a case."""
        script = f"""async (cases) => {{
            const load = (name) => import(`/runtime/webmcp/page/${{name}}.js`);
            const results = [];
            for (const each of JSON.parse(cases)) results.push(await ({function})(load, each));
            return JSON.stringify(results);
        }}"""
        return dict(zip(cases, json.loads(page.evaluate(script, json.dumps(cases))), strict=True))

    with serving(depot) as site:
        page = browser.new_page()
        page.goto(site.url)
        yield in_page


def texts(pieces, count, longest):
    random = Random(1)
    return ["".join(random.choices(pieces.split("|"), k=random.randint(1, longest))) for _ in range(count)]


def test_numbers_and_sums(in_page):
    cases = [(text, notation) for text in texts(SUMS, 1500, 5) for notation in ("standard", "decimal_comma")]
    ours = {case: [read_number(*case), read_money(*case), currency_in(case[0], "")] for case in cases}

    assert ours == in_page(
        """async (load, each) => {
            const { readNumber, readMoney, currencyIn } = await load("text/values");
            return [readNumber(...each), readMoney(...each), currencyIn(each[0], "")];
        }""",
        cases,
    )
    assert sum(money is not None for _, money, _ in ours.values()) > 100


def test_dates(in_page):
    random = Random(1)
    whole = ["2024-02-29", "2023-02-29", "3/4/2024", "13.3.2024", "1st March 2024", "Sept 3, 1999", "令和3年3月31日"]
    joined = [random.choice(whole) + ending for ending in texts(DATES, 1000, 3)]
    cases = [
        (text, random.choice(["standard", "day_first", "month_first"]), "") for text in [*joined, *texts(DATES, 500, 7)]
    ]
    cases += [
        (format_date(date(2024, month, 15), width, language), "day_first", language)
        for language in LANGUAGES.split()
        for month in range(1, 13)
        for width in ("long", "medium")
    ]
    ours = {case: read_date(*case) for case in cases}

    assert ours == in_page("async (load, each) => (await load('text/dates')).readDate(...each)", cases)
    assert sum(map(bool, ours.values())) > 500


def test_words_in_ascii(in_page):
    cases = texts(WORDS, 300, 4)

    assert {text: plain(text) for text in cases} == in_page(
        "async (load, text) => (await load('text/words')).plain(text)", cases
    )


def test_addresses_that_act(in_page):
    cases = [f"https://shop.example/{path}" for path in texts(PATHS, 1500, 6)]
    ours = {url: acting_part(url) for url in cases}

    assert ours == in_page("async (load, url) => (await load('addresses/acting')).actingPart(url)", cases)
    assert 100 < sum(map(bool, ours.values())) < 1000


def test_markup(in_page):
    def reading(html):
        document = read(Page(Response(URL, 200, (), "", 0), html.encode()))
        labelled = {label: found.text for label, found in own_labelled(document, []).items()}
        return [to_markdown([document.body], (), document), next_page(document), labelled, is_only_a_notice(document)]

    cases = [f"<!doctype html>{html}" for html in texts(MARKUP, 400, 30)]
    ours = {html: reading(html) for html in cases}

    assert ours == in_page(
        f"""async (load, text) => {{
            const tree = (await load("markup/furniture")).treeOf({{ url: "{URL}", text, encoding: "utf-8" }});
            return [
                (await load("markup/markdown")).toMarkdown([tree.body], [], tree),
                (await load("reading/paging")).nextPage(tree),
                Object.fromEntries((await load("markup/belonging")).ownLabelled(tree)),
                (await load("reading/notices")).isOnlyANotice(tree),
            ];
        }}""",
        cases,
    )
    assert all(sum(bool(each[part]) for each in ours.values()) > 10 for part in range(4))


def test_every_shared_pattern_compiles(in_page):
    counts = in_page(
        """async (load) => {
            const parts = (value) => (value instanceof Map ? [...value.values()] : Object.values(value));
            const within = (value) =>
                value.fullmatch ? [value.search("")] : typeof value === "object" ? parts(value).flatMap(within) : [];
            return within({ ...(await load("lore")) }).length;
        }""",
        ["all"],
    )

    assert counts["all"] > 100
