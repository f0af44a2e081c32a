import pytest
from msgspec.structs import replace

from tests.pages.markup import each, page, records_of
from webmorph.events.errors import CallError
from webmorph.projections.page.extract import extract_records
from webmorph.projections.page.lists.survey import listings_anywhere, settle_records
from webmorph.projections.page.refusals.nothing import NONSENSE

HITS = each('<div class="hit"><a href="/things/{n}">{name}</a></div>')


def results(word, notice="", hits=""):
    return f'<div class="main"><h1>Results for {word}</h1><p>{notice}</p><div class="hits">{hits}</div></div>'


FULL = results("tin", "Found 10 things in 0.2 s", HITS)


def learnt(empty):
    return settle_records(records_of(FULL), [page(FULL)], [page(empty)])[0]


def outcome(body, records, **options):
    try:
        return len(extract_records(page(body, **options), records).items)
    except CallError as error:
        return error.failure.code


@pytest.mark.parametrize("notice", ["Sorry, nothing matches {}.", "Found 0 things in 0.{n} s", "Keine Treffer", ""])
def test_the_sites_own_page_for_no_hits_is_an_empty_list(notice):
    records = learnt(results(NONSENSE, notice.format(NONSENSE, n=1)))

    assert outcome(results("other words", notice.format("other words", n=7)), records) == 0
    assert outcome(FULL, records) == 6


def test_a_sign_in_box_beside_the_words_for_no_hits_is_no_wall():
    box = "<form><input name=user><input type=password></form>"
    records = learnt(box + results(NONSENSE, "Nothing was found."))

    assert outcome(box + results("tin", "Nothing was found."), records) == 0
    assert outcome(box, records) == "PERMISSION_DENIED"


@pytest.mark.parametrize("notice", ["Found 0 things", ""])
def test_hits_in_new_markup_are_never_an_empty_list(notice):
    records = learnt(results(NONSENSE, notice))

    assert outcome(FULL.replace('"hit"', '"result"'), records) == "SITE_CHANGED"
    assert outcome(FULL.replace("class=", "data-was="), records) == "SITE_CHANGED"


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ("<h1>Down for maintenance</h1>", 200, "RUNTIME_ERROR"),
        ("", 200, "SITE_CHANGED"),
        ('<form><input name="u"><input type="password" name="p"></form>', 200, "PERMISSION_DENIED"),
        ("<h1>Checking your browser</h1>", 200, "BLOCKED"),
        (results("x", "Nothing found"), 500, "RUNTIME_ERROR"),
    ],
)
def test_a_wall_or_a_fault_is_never_an_empty_list(body, status, code):
    assert outcome(body, learnt(results(NONSENSE, "Nothing found")), status=status) == code


def test_what_a_site_recommends_in_place_of_hits_is_not_hits():
    records = learnt(results(NONSENSE, "No luck. Try these:", HITS))

    assert outcome(results("x", "No luck. Try these:", HITS), records) == 0
    assert outcome(FULL, records) == 6


def test_an_empty_container_is_no_proof_where_a_script_should_have_filled_it():
    records = records_of(FULL)

    assert outcome(results("tin"), records) == 0
    assert outcome(results("tin"), replace(records, drawn=True)) == "SITE_CHANGED"


def test_no_hits_may_come_with_status_404():
    assert outcome(results("x", "Nothing found"), learnt(results(NONSENSE, "Nothing found")), status=404) == 0


def test_a_pop_up_in_the_header_has_words_of_its_own_for_no_hits():
    def pop_up(inside):
        return page(f"<nav><p>{inside}</p></nav><main><p>Welcome to the shop, where all is well.</p></main>")

    hits = each('<div class="hit"><a href="/things/{n}"><p class="title">{name}</p><p>Made in 190{n}.</p></a></div>')
    full = pop_up(f"6 matches</p><div>{hits}</div><p>")
    records = settle_records(listings_anywhere(full)[0].records, [full], [pop_up("No matches here")])[0]

    assert extract_records(full, records).items[0]["title"] == "Copper kettle"
    assert extract_records(pop_up("No matches here"), records).items == []
    with pytest.raises(CallError, match="SITE_CHANGED"):
        extract_records(pop_up("Type to search"), records)


@pytest.mark.parametrize(
    "lead", ["<h2>Our customers love these</h2>", "<p>We looked everywhere for {}. Here are some bestsellers.</p>"]
)
def test_recommendations_are_not_hits_though_the_site_denies_nothing(lead):
    records = learnt(lead.format(NONSENSE) + results(NONSENSE, "", HITS.replace("Oak stool", "No-spill jug")))

    assert outcome(lead.format("x") + results("x", "", HITS), records) == 0
    assert outcome(FULL.replace("Oak stool", "No-spill jug"), records) == 6


def test_an_empty_container_is_no_proof_on_a_site_that_shows_words_in_its_place():
    records = learnt("<h1>Results</h1><p>Nothing matches.</p>")

    assert outcome(results("tin"), records) == "SITE_CHANGED"
    assert outcome(results("tin", "Could not connect to the database."), records) == "RUNTIME_ERROR"
