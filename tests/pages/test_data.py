import codecs
import json

import pytest

from tests.pages.markup import NAMES, SITE, page
from webmorph.events.errors import CallError
from webmorph.events.extractor import Data, Turning
from webmorph.events.http import Page, Request, Response
from webmorph.projections.page.data.extract import extract_data
from webmorph.projections.page.data.lifting import lift_data, lift_records
from webmorph.projections.page.extract import extract_records
from webmorph.projections.page.lists.turning import learn_turning


def answer(value, query=""):
    return Page(Response(f"{SITE}/api{query}", 200, (), "", 0), json.dumps(value).encode())


def thing(name):
    slug = name.lower().replace(" ", "-")
    maker = {"name": f"{name[0]} & Co", "avatar": "/a.png"}
    return {"slug": slug, "name": name, "maker": maker, "note": "<p>Fine <b>work</b></p>", "_rev": slug}


def test_records_are_found_by_the_titles_shown_and_linked_as_the_page_links_them():
    body = answer({"facets": [{"name": "Old"}, {"name": "New"}], "data": {"hits": list(map(thing, NAMES))}})
    links = {name: f"{SITE}/things/{thing(name)['slug']}" for name in NAMES[:3]}

    records = lift_records(body, links, page(""))

    assert extract_records(body, records).items[5] == {
        "title": "Wool blanket",
        "url": f"{SITE}/things/wool-blanket",
        "slug": "wool-blanket",
        "note": "Fine work",
        "maker": "W & Co",
    }


def test_a_slug_is_not_taken_for_the_title_of_a_thing():
    answers = [answer(thing(name)) for name in NAMES[:3]]
    rows = [{"title": name, "slug": thing(name)["slug"]} for name in NAMES[:3]]

    data = lift_data(answers, rows, [page(name) for name in NAMES[:3]])

    assert extract_data(answer(thing("Tin cup")), data)["title"] == "Tin cup"


@pytest.mark.parametrize(
    ("first", "second", "turning"),
    [
        ("", "?page=2", Turning("page", "page", first=1, size=10)),
        ("?draw=1&start=0", "?draw=2&start=10", Turning("offset", "start", size=10)),
        ("", "?after=k9", Turning("token", "after", "/meta/token")),
        ("", "?later=1&x=y", Turning("link", pointer="/meta/link")),
        ("?page=1", "?page=7", None),
    ],
)
def test_paging_is_learnt_from_how_the_second_request_differs(first, second, turning):
    body = answer({"meta": {"token": "k9", "link": "/api?later=1&x=y"}}, first)

    assert learn_turning(Request(body.response.url), body, Request(f"{SITE}/api{second}"), 10) == turning


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
def test_a_sites_shell_is_not_taken_for_a_things_text(mark):
    shell = page('<div id="app"></div>')

    with pytest.raises(CallError, match="SITE_CHANGED"):
        extract_data(shell._replace(body=mark + shell.body), Data(content="", is_json=False))


@pytest.mark.parametrize("content_type", ["application/json", "Application/JSON"])
def test_an_api_that_refuses_a_stranger_is_said_to_want_a_credential(content_type):
    refusal = Page(Response(f"{SITE}/api", 401, (("content-type", content_type),), "", 0), b"{}")

    with pytest.raises(CallError, match="webmorph credentials set"):
        extract_data(refusal, Data(content="/text"))
