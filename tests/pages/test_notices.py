import pytest

from tests.pages.markup import NAMES, SITE, page, records_of
from tests.pages.test_no_hits import FULL, HITS, learnt, outcome, results
from webmorph.events.errors import CallError
from webmorph.projections.page.extract import extract_detail, extract_records
from webmorph.projections.page.refusals.nothing import NONSENSE
from webmorph.projections.page.things.detail import learn_detail


@pytest.mark.parametrize("learnt_from", ["Nothing found", ""])
@pytest.mark.parametrize(
    "notice",
    ['<p role="alert">Shard 3 is rebuilding</p>', '<p class="flash error">Shard 3</p>', "<p>The query failed</p>"],
)
def test_an_error_above_an_empty_container_is_not_an_empty_list(notice, learnt_from):
    assert outcome(notice + results("x"), learnt(results(NONSENSE, learnt_from))) == "SITE_CHANGED"


def test_an_alert_outweighs_the_words_for_no_hits_unless_it_is_those_words_or_is_always_there():
    banner, denial = '<p role="alert">We have moved</p>', '<p role="alert">Sorry, we have none</p>'
    records = learnt(banner + denial + results(NONSENSE))

    assert outcome(banner + denial + results("x"), records) == 0
    assert outcome('<p class="error">Index unavailable</p>' + denial + results("x"), records) == "RUNTIME_ERROR"


def test_the_callers_own_words_are_no_error():
    assert outcome(results("server error"), learnt(results(NONSENSE)), url=f"{SITE}/?q=server+error") == 0


def test_flood_control_is_not_learnt_as_the_words_for_no_hits():
    flood = "<p>Sorry, you cannot search now. Try again in 9 seconds.</p>"

    assert outcome(flood, learnt(flood)) == "BLOCKED"


@pytest.mark.parametrize("notice", ["No data to display", "Nothing found.", "No things match your filters."])
def test_a_stock_denial_is_an_empty_list_though_it_was_never_learnt(notice):
    body, records = f'<h1>Things</h1><a href="/things/new">New thing</a><p>{notice}</p>', records_of(FULL)

    assert outcome(body, records) == 0
    assert outcome(body + HITS.replace("hit", "card"), records) == "SITE_CHANGED"
    assert outcome(body + '<a href="/things/1">Oak stool</a>', records) == "SITE_CHANGED"
    assert outcome(body + "<ul><li>Oak stool<li>Tin lantern</ul>", records) == "SITE_CHANGED"


def test_an_empty_container_with_a_next_page_is_not_an_empty_list():
    assert outcome(results("x") + '<a rel="next" href="?page=2">Next</a>', records_of(FULL)) == "SITE_CHANGED"


@pytest.mark.parametrize(
    ("notice", "code"),
    [
        ("Words must have at least 3 letters.", "INPUT_INVALID"),
        ("Too many searches. Try again later.", "BLOCKED"),
        ("We are closed for maintenance.", "RUNTIME_ERROR"),
        ("Gone fishing.", "SITE_CHANGED"),
    ],
)
def test_a_refusal_has_the_code_that_fits_and_is_quoted(notice, code):
    with pytest.raises(CallError) as raised:
        extract_records(page(f"<h1>Notice</h1><p>{notice}</p>"), records_of(FULL))

    assert raised.value.failure.code == code
    assert raised.value.failure.message.endswith(f'The page says: "{notice}"')


def test_a_hit_in_new_markup_is_not_taken_for_a_notice():
    assert outcome('<p><a href="/things/1">Down for maintenance</a></p>', records_of(FULL)) == "SITE_CHANGED"


@pytest.mark.parametrize(("title", "code"), [("Down for maintenance", "RUNTIME_ERROR"), ("Hello", "SITE_CHANGED")])
def test_a_notice_in_the_sites_layout_is_not_a_thing(title, code):
    def thing(name):
        return page(f"<main><h1>{name}</h1><p>Maker: {name} Works</p><p>All there is to know of the {name}.</p></main>")

    detail = learn_detail(list(map(thing, NAMES[:3])), [{"title": name} for name in NAMES[:3]], None)

    assert extract_detail(thing(title), detail)["title"] == title
    with pytest.raises(CallError, match=code):
        extract_detail(page(f"<main><h1>{title}</h1><p>Thank you for your patience.</p></main>"), detail)
