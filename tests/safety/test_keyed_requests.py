"""A credential goes to its own origin, and nothing that comes back holds it."""

import base64
import html
import json
from urllib.parse import quote, quote_plus

import pytest

from tests.safety.internet import failure_of, pages, settings_for
from tests.support.server import Reply, redirect
from webmorph.events.http import Page, Request, Response
from webmorph.projections.page.markup.furniture import read
from webmorph.projections.page.refusals.walls import refusal_in
from webmorph.runtime.credentials import CredentialFile, Secret
from webmorph.runtime.policy import Policy
from webmorph.runtime.web.client import HttpClient

API = "https://api.example"
OTHERS = ["https://cdn.example", "http://api.example", "https://api.example:8443"]
KEY = Secret(API, "X-Key", "PLANTED/k+y=")


@pytest.fixture
def file(tmp_path):
    file = CredentialFile(tmp_path / "credentials.json")
    file.set(KEY)
    return file


@pytest.fixture
async def web(internet, file):
    settings = settings_for(f"{API}/", allow_origins=tuple(OTHERS), credentials=(KEY.credential,), post_search=True)
    async with HttpClient(Policy(settings), internet.network(), file) as client:
        yield client


def keyed(url=f"{API}/items", **fields):
    return Request(url, credential=KEY.credential.name, **fields)


def keys_sent(site):
    return [(asked.path, asked.headers["X-Key"]) for asked in site.asked if asked.path != "/robots.txt"]


async def test_only_a_request_that_names_it_carries_it_as_the_file_then_stands(internet, web, file):
    site = internet.host(API, pages({"/items": "[]"}))

    await web.fetch(Request(f"{API}/items"))
    await web.fetch(keyed())
    file.set(Secret(API, "X-Key", "second"))
    await web.fetch(keyed())

    assert [asked.headers["X-Key"] for asked in site.asked] == [None, None, KEY.value, "second"]


@pytest.mark.parametrize("other", OTHERS)
async def test_it_reaches_no_other_origin_and_does_not_come_back_from_one(internet, web, other):
    site = internet.host(API, pages({"/old": redirect("/items"), "/items": redirect(f"{other}/out?k={KEY.value}")}))
    elsewhere = internet.host(other, pages({"/out?k=REDACTED": redirect(f"{API}/back")}))

    await web.fetch(keyed(f"{API}/old"))
    await web.fetch(keyed(f"{other}/direct"))

    assert keys_sent(site) == [("/old", KEY.value), ("/items", KEY.value), ("/back", None)]
    assert keys_sent(elsewhere) == [("/out", None), ("/direct", None)]
    assert "PLANTED" not in str(elsewhere.targets)


@pytest.mark.parametrize(("origin", "key"), [(API, KEY.value), (OTHERS[0], None)])
async def test_a_post_that_becomes_a_get_keeps_it_within_its_origin(internet, web, origin, key):
    app = pages({"/items": redirect(f"{origin}/found", 303)})
    sites = {each: internet.host(each, app) for each in (API, OTHERS[0])}

    await web.fetch(keyed(method="POST", purpose="search"))

    assert keys_sent(sites[origin])[-1] == ("/found", key)


async def test_a_missing_one_names_the_command_and_sends_nothing(internet, web, file):
    site = internet.host(API, pages({}))
    file.remove(API)

    message = await failure_of(web.fetch(keyed()))

    assert message.startswith("PERMISSION_DENIED")
    assert f"`webmorph credentials set {API} --header X-Key`" in message
    assert keys_sent(site) == []


@pytest.mark.parametrize("status", [401, 403])
async def test_a_refused_one_names_the_command(internet, web, status):
    internet.host(API, pages({"/items": Reply(f"No such key: {KEY.value}", status)}))

    message = await failure_of(web.fetch(keyed()))

    assert message.startswith(f"PERMISSION_DENIED: {API}/items refused the credential")
    assert f"`webmorph credentials set {API} --header X-Key`" in message
    assert "PLANTED" not in message


def test_an_api_that_starts_to_want_one_names_the_command():
    response = Response(f"{API}/items", 401, (("content-type", "application/problem+json"),), "", 0)

    assert f"`webmorph credentials set {API}`" in str(refusal_in(read(Page(response, b"{}")), response))


async def test_an_echo_is_replaced_in_any_spelling(internet, web):
    value = KEY.value
    spellings = [value, quote(value, ""), quote(quote_plus(value)), value.rstrip("="), html.escape(value)]
    spellings += [value.replace("/", "\\/"), value.replace("+", "\\u002B"), value.replace("/", "&#x2F;")]
    link = f'</items?page=2&k={quote(value, "")}>; rel="next"'
    site = internet.host(API, pages({"/items": Reply(" ".join(spellings), 500, {"Link": link})}))

    page = await web.fetch(keyed())
    await web.fetch(keyed(f"{API}/items?page=2&k=REDACTED"))

    assert page.body.split() == [b"REDACTED"] * len(spellings)
    assert page.response.header("link") == '</items?page=2&k=REDACTED>; rel="next"'
    assert site.targets[-1] == "/items?page=2"


@pytest.mark.parametrize(
    ("value", "answer", "clean"),
    [
        ("demo", {"demo": "key\ndemo."}, {"demo": "key\nREDACTED."}),
        ("demo", ["demon", "https://demo.example/?k=demo"], ["demon", "https://demo.example/?k=REDACTED"]),
        ("1234", {"key": 1234, "id": 12345, "is": "a,1234"}, {"key": "REDACTED", "id": 12345, "is": "a,REDACTED"}),
    ],
)
async def test_a_wordlike_echo_is_replaced_and_the_json_around_it_survives(internet, web, file, value, answer, clean):
    internet.host(API, pages({"/items": json.dumps(answer)}))
    file.set(Secret(API, "X-Key", value))

    assert json.loads((await web.fetch(keyed())).body) == clean


@pytest.mark.parametrize(("pair", "rest"), [("ann:PLANTED pä", "ann"), ("PLANTED:", "REDACTED")])
async def test_basic_is_replaced_encoded_and_decoded(internet, web, file, pair, rest):
    encoded, (user, _, password) = base64.b64encode(pair.encode()).decode(), pair.partition(":")
    internet.host(API, pages({"/items": json.dumps([f"Basic {encoded}", pair, password or user, user])}))
    file.set(Secret(API, "Authorization", encoded, "Basic"))

    assert json.loads((await web.fetch(keyed())).body) == ["Basic REDACTED", "REDACTED", "REDACTED", rest]
