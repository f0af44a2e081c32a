"""JSON as APIs give it becomes flat records, and an answer that complains is never a result."""

import json

import pytest

from webmorph.events.api import Operation
from webmorph.events.errors import CallError
from webmorph.events.http import Page, Response
from webmorph.events.model import Endpoint, Parameter
from webmorph.projections.page.api.operations import acts
from webmorph.projections.page.data.extract import extract_data
from webmorph.projections.page.data.paging import paging_in
from webmorph.projections.page.data.shaping import shape_records
from webmorph.projections.page.data.things import shape_thing
from webmorph.projections.page.extract import extract_records

API = "https://notes.example/api"
NOTES = [{"id": n, "title": f"Note {n}", "link": f"/notes/{n}", "stars": n} for n in range(1, 7)]


def answer(value):
    return Page(
        Response(f"{API}/notes", 200, (("content-type", "application/json"),), "", 0), json.dumps(value).encode()
    )


def items(value, learnt_from=None):
    return extract_records(answer(value), shape_records(answer(learnt_from or value))).items


def test_a_record_without_its_title_or_link_is_kept():
    odd = [{"id": 7, "link": "/notes/7", "stars": 1}, {"id": 8, "title": "Draft", "link": None, "stars": 0}, {"ad": 1}]

    assert items(NOTES + odd)[6:] == [
        {"title": "", "url": "https://notes.example/notes/7", "id": 7, "stars": 1},
        {"title": "Draft", "id": 8, "stars": 0},
    ]


@pytest.mark.parametrize(
    ("value", "first"),
    [
        ({"columns": ["id", "name"], "rows": [[1, "Ash"], [2, "Elm"]]}, {"title": "Ash", "id": 1}),
        ({"links": [{"id": 1, "title": "Ash"}, {"id": 2, "title": "Elm"}]}, {"title": "Ash", "id": 1}),
        ([{"id": 2**60 + n, "name": "Ash"} for n in range(2)], {"title": "Ash", "id": str(2**60)}),
        (
            [{"id": n, "created_at": 1_700_000_000 + n} for n in (1, 2)],
            {"title": "1", "id": 1, "created_at": "2023-11-14T22:13:21+00:00"},
        ),
        ([{"name": "Ash", "created": "20250731120000000"}], {"title": "Ash", "created": "2025-07-31"}),
        (
            {"data": [{"id": "1", "attributes": {"name": "Ash"}, "relationships": {"owner": {"data": {"id": "9"}}}}]},
            {"title": "Ash", "id": "1", "owner_id": "9"},
        ),
        (
            {"features": [{"geometry": {"type": "Point", "coordinates": [4.5, 52]}, "properties": {"name": "Ash"}}]},
            {"title": "Ash", "longitude": 4.5, "latitude": 52},
        ),
    ],
)
def test_records_are_found_flattened_and_typed(value, first):
    assert items(value)[0] == first


def test_a_list_goes_on_after_its_last_id():
    page = answer({"data": NOTES, "has_more": True})

    turning = paging_in(page, shape_records(page), [Parameter("starting_after", "starting_after")])

    assert (turning.key, turning.pointer, turning.more) == ("starting_after", "/data/-1/id", "/has_more")


@pytest.mark.parametrize(
    "complaint",
    [
        {"success": False, "message": "The database is away", "data": []},
        {"data": [NOTES[0] | {"stars": None}], "errors": [{"message": "The database is away", "path": [0, "stars"]}]},
    ],
)
def test_a_list_with_an_error_is_an_error(complaint):
    with pytest.raises(CallError, match=r"RUNTIME_ERROR.*The database is away"):
        items(complaint, learnt_from={"data": NOTES})


@pytest.mark.parametrize(
    ("value", "code"),
    [
        ({"data": None}, "NOT_FOUND"),
        ({"error": "no such note"}, "NOT_FOUND"),
        ({"data": {"title": "RateLimitError"}, "error": True}, "RUNTIME_ERROR"),
        ({"data": None, "errors": [{"message": "The database is away"}]}, "RUNTIME_ERROR"),
        ({"note": NOTES[0]}, "SITE_CHANGED"),
    ],
)
def test_an_answer_without_the_thing_says_why(value, code):
    data = shape_thing([answer({"data": note}) for note in NOTES])

    assert extract_data(answer({"data": NOTES[0] | {"title": None}}), data)["stars"] == 1
    with pytest.raises(CallError, match=f"^{code}"):
        extract_data(answer(value), data)


@pytest.mark.parametrize(
    ("path", "summary", "is_order"),
    [
        ("/orders/{id}/dispatch", "Dispatch order", True),
        ("/reindex", "Reindex", True),
        ("/orders/{id}/status", "Order status", False),
        ("/orders/{id}/refunds", "Refunds of an order", False),
        ("/weather", "Weather forecast", False),
    ],
)
def test_a_get_whose_summary_is_an_order_acts(path, summary, is_order):
    assert acts(Operation("operation", "openapi", Endpoint(API + path), summary=summary)) is is_order
