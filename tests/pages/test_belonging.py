import pytest

from tests.pages.markup import NAMES, SITE, page
from webmorph.projections.page.extract import extract_detail
from webmorph.projections.page.things.detail import learn_detail


def fourth(extra, row=lambda n: {}):
    """The fields of a fourth page, learnt from three. `{n}` in the markup is the page's number."""

    def thing(n):
        story = f"<h1>{NAMES[n]}</h1><div class=story><p>All that there is to know of the {NAMES[n]}.</p></div>"
        return page(f"<main>{story}{extra.format(n=n)}</main>", url=f"{SITE}/things/{n}")

    detail = learn_detail([thing(n) for n in (1, 2, 3)], [{"title": NAMES[n], **row(n)} for n in (1, 2, 3)], None)
    return {k: v for k, v in extract_detail(thing(4), detail).items() if k not in ("title", "url", "content")}


@pytest.mark.parametrize(
    "others",
    [
        '<h2>Similar things</h2><a href="/things/9{n}"><h3>Jug</h3><div>{n} May 2024</div></a>',
        '<a href="/things/9{n}"><h3>Jug</h3><div>{n} May 2024</div></a>',
        '<aside><div><a href="/things/9{n}">Jug</a><p>Maker: Works {n}</p><i>{n} May 2024</i></div></aside>',
        '<div class=reply><a href="/users/{n}">Ann</a><p>Posts: {n}</p><time>{n} May 2024</time></div>' * 2,
        "<table><tr><th>Shelf<th>Mark<th>Due" + "<tr><td>Top<td>82.{n} HOL<td>{n} May 2024" * 2 + "</table>",
    ],
)
def test_a_value_in_another_things_record_is_not_this_things(others):
    assert fourth(others) == {}


def test_labelled_values_in_an_aside_of_the_content_are_data_if_they_vary():
    aside = "<aside><dl><dt>Posted<dd>{n} May 2024<dt>Helpline<dd>Always open</dl></aside>"

    assert fourth(aside) == {"posted": "2024-05-04"}


def test_a_detail_does_not_contradict_its_row():
    assert fourth("<time>{n} May 2024</time>", lambda n: {"date": f"2024-05-0{n}T10:00:00"}) == {"date": "2024-05-04"}
    assert fourth("<time>{n} May 2024</time>", lambda n: {"date": f"2023-01-0{n}"}) == {}


@pytest.mark.parametrize(
    ("markup", "fields"),
    [
        ('<p class=author>by <a href="/users/{n}">A{n}</a> <a href="/days/{n}">long</a> ago</p>', {"author": "A4"}),
        ("<p class=author>by <b>Ann</b> » <time>soon</time></p>" + "<div id=views><span>Normal view</span></div>", {}),
        ("<p>Description: {n}00 p</p>", {"description": "400 p"}),
    ],
)
def test_no_field_is_better_than_a_junk_one(markup, fields):
    assert {name: value for name, value in fourth(markup).items() if value != "Ann"} == fields
