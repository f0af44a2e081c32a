import json

import pytest
from msgspec.structs import replace

from tests.pages.markup import page
from webmorph.events.extractor import Field, Records
from webmorph.events.http import Page, Response
from webmorph.projections.page.totals.learning import Seen, learn_total
from webmorph.projections.page.totals.reading import Extent, total_in

SIZE = 10
LISTED = Records("ul > li", (Field("title"),))
IN_JSON = Records("/things", (Field("title", "/name"),), syntax="json")


def shown(wording, total, word="", number=1):
    """A page of a list with so many things, and what an experiment would know of it."""
    keys = [f"{word} {n}" for n in range(total)][(number - 1) * SIZE : number * SIZE]
    first, pages = (number - 1) * SIZE + 1, -(-total // SIZE)
    values = {"total": total, "word": word, "here": len(keys), "page": number, "pages": pages}
    said = wording.format(first=first, last=first + len(keys) - 1, spaced=f"{total:,}".replace(",", "\u202f"), **values)
    if said.startswith(("json ", "header ")):
        kind, name, value = said.split(maxsplit=2)
        body = {"things": [{"name": key} for key in keys]} | ({name: int(value)} if kind == "json" else {})
        headers = (("content-type", "application/json"), *[(name, value)] * (kind == "header"))
        answer = Page(Response("https://shop.example/api", 200, headers, "", 0), json.dumps(body).encode())
    else:
        answer = page(f"<p>{said}</p><ul>{''.join(f'<li>{key} results</li>' for key in keys)}</ul>")
    return Seen(answer, keys, word, (("q", word),), 0 if number > 1 else None, number < pages)


def learnt(wording, *others):
    """From a long list, its second page, and other searches with so many hits."""
    pages = [shown(wording, 534, "oak"), shown(wording, 534, "oak", 2)]
    pages += [shown(wording, total, f"elm{'x' * n}") for n, total in enumerate(others)]
    records = IN_JSON if wording.startswith(("json ", "header ")) else LISTED
    return replace(records, total=learn_total(records, pages))


def read(records, seen):
    return total_in(seen.page, records, Extent(len(seen.keys), seen.follows is None, seen.goes_on), seen.asked)


@pytest.mark.parametrize(
    "wording",
    [
        "{first}-{last} of {total:,} results",
        "Showing <b>{first}</b> to <b>{last}</b> of <b>{total}</b> for {word}",
        "Page {page} of {pages}, in 2026. Kettles ({total})",
        "{spaced} résultats pour « {word} »",
        "Seite {page} von {pages}: {total} Treffer",
        "「{word}」の検索結果 {total:,}件中 {first}〜{last}件",
        "Найдено товаров: {total}",
        "json numberMatched {total}",
        "json whatever {total}",
        "header x-total-count {total}",
        "header content-range things {first}-{last}/{total}",
    ],
)
def test_a_number_that_the_experiments_bear_out_is_the_total(wording):
    records = learnt(wording, 7, 0)

    assert read(records, shown(wording, 1234, "tin")) == 1234
    assert read(records, shown(wording, 23, "tin", 3)) == 23
    assert read(records, shown(wording, 4, "tin")) == 4


@pytest.mark.parametrize(
    ("wording", "is_proven"),
    [
        ("{first}–{last} of {total}", True),
        ("{total} results", True),
        ('{total} kettles <a href="?page={pages}">Last</a>', True),
        ("json total {total}", True),
        ("{total} kettles", False),
        ('Call 555 {total} now <a href="?page={pages}">Last</a>', False),
        ("© 2026 Shop: {first}–{last}", False),
        ("json userCount {total}", False),
    ],
)
def test_where_no_list_was_seen_to_its_end_something_else_must_prove_it(wording, is_proven):
    assert bool(learnt(wording).total) == is_proven


@pytest.mark.parametrize("others", [(), (7, 0), (310,)])
@pytest.mark.parametrize(
    "wording",
    [
        "Page {page} of {pages}",
        "{pages} pages of results",
        "© 2026 Shop",
        "Showing {here} results",
        "Results {first}-{last}",
        "About {total} results",
        "{total}+ results",
        "json total_pages {pages}",
        "json count {here}",
        "header x-ratelimit-remaining {total}",
    ],
)
def test_other_numbers_are_no_total(wording, others):
    assert learnt(wording, *others).total is None


@pytest.mark.parametrize("others", [(7,), (0,), (310,)])
@pytest.mark.parametrize("wording", ["Search 9,000 records", "json total 9000"])
def test_the_size_of_the_catalogue_is_no_total(wording, others):
    assert learnt(wording, *others).total is None


def test_a_count_that_was_never_seen_to_pass_one_page_is_not_trusted_beyond_it():
    wording = "Showing {here} results"
    records = replace(LISTED, total=learn_total(LISTED, [shown(wording, 4, "oak"), shown(wording, 7, "elm")]))

    assert read(records, shown(wording, 5, "tin")) == 5
    assert read(records, shown(wording, 25, "tin")) is None
    assert read(records, shown(wording, 25, "tin", 3)) is None


def test_a_total_is_null_where_the_page_leaves_a_doubt():
    wording = "{total} results for {word}"
    records = learnt(wording, 7)

    assert read(records, shown("{total} result for {word}", 1, "tin")) == 1
    assert read(records, shown(wording, 30, "99 results")) == 30
    assert read(records, shown("About " + wording, 30, "tin")) is None
    assert read(records, shown("3 results for {word}", 30, "tin")) is None
    assert read(records, shown("900 results for {word}", 4, "tin")) is None
    assert read(records, shown(f"{wording}</p><p>50 results for you", 30, "tin")) is None
