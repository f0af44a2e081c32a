"""What is marked on a page's inert copy."""

import json

from selectolax.lexbor import LexborHTMLParser

from webmorph.events.extractor import Data, Detail, Field, Records
from webmorph.events.http import Page, Response
from webmorph.projections.page.extract import extract_records
from webmorph.runtime.studio.exhibits import exhibit

LIST = """<nav><a href=/>Home</a> <a href=/about>About</a></nav><main><ul>
<li class=row><a href=/1>Oak</a> <b>soon</b> <b>£3</b></li>
<li class=row>No link here</li>
<li class=row><a href=/2>Ash</a> <b>£4</b></li>
<li class=row><a href=/3>Elm</a></li></ul></main>"""
TITLE, URL = Field("title", "a"), Field("url", "a", attribute="href", type="url")


def page_of(body, media_type="text/html"):
    return Page(Response("https://shop.example/", 200, (("content-type", media_type),), "", 0), body.encode())


def texts(found, selector):
    return [" ".join(node.text().split()) for node in LexborHTMLParser(found.body).css(selector)]


def test_only_the_records_and_elements_that_gave_a_value_are_marked():
    page, records = page_of(LIST), Records("li.row", (TITLE, URL, Field("price", "b", type="money")))
    found = exhibit(page, records, {"items": extract_records(page, records).items[1:2]})

    assert texts(found, "[data-fields='title, url']") == ["Oak", "Ash", "Elm"]
    assert texts(found, "[data-fields=price]") == ["£3", "£4"]
    assert texts(found, "#item-0") == ["Ash £4"]
    assert texts(found, ".spare") == ["Oak soon £3", "Elm"]
    assert texts(found, "summary") == ["Home About"]


def test_a_thing_shows_its_fields_its_content_and_what_that_leaves_out():
    page = page_of("<h1>Oak</h1><dl><dt>Origin<dd>Wales</dl><article>Grows slowly. <p class=ad>Buy now</p></article>")
    detail = Detail(
        (Field("title", "h1"), Field("origin", label="Origin"), Field("age", "i")), "h1", "article", (".ad",)
    )
    found = exhibit(page, detail, {})

    assert texts(found, "[data-fields]") == ["Oak", "Wales", "Grows slowly. Buy now"]
    assert texts(found, ".omitted") == ["Buy now"]
    assert list(found.fields) == ["title", "origin", "content"]


def test_in_data_a_value_is_marked_by_its_place_and_not_by_its_looks():
    answer = {"hits": [{"name": "<b>Oak", "id": 1, "rank": 1, "links": {"self": "x"}}], "<i>": 1}
    page = page_of(json.dumps(answer), "application/json")
    listed = exhibit(page, Records("/hits", (Field("title", "/name"), Field("id", "/id")), syntax="json"), {})
    single = exhibit(page, Data((Field("title", "/hits/0/name"),)), {})

    assert texts(listed, ".record div:has(> [data-fields])") == ['name "<b>Oak"', "id 1"]
    assert texts(listed, "details:not([open]) > summary") == ["links {1}"]
    assert texts(single, "[data-fields]") == ['"<b>Oak"']
    assert texts(listed, "b, i") == []
