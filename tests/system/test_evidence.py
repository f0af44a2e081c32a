"""`run --har` and `run --openapi`: what is kept of the operator's files."""

import base64
import gzip
import json

import pytest
from structlog.testing import capture_logs

from tests.support.har import entry, har, pairs
from tests.support.server import bookshop
from webmorph.events.discovery import GapFound, HostAdopted
from webmorph.events.errors import WebMorphError
from webmorph.events.lifecycle import EvidenceSupplied
from webmorph.events.settings import Settings
from webmorph.runtime.evidence import read_evidence
from webmorph.runtime.evidence.har import MAX_HAR_BYTES, read_har
from webmorph.runtime.evidence.visits import MOST_READS

SHOP = "https://shop.example.com"
SETTINGS = Settings(f"{SHOP}/", max_pages=50, delay=0, exclude=("/admin",))
BOOKS = entry(f"{SHOP}/api/books", [{"title": "Café"}])
SAVINGS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a BOM": lambda text: text.encode("utf-16-le"),
    "gzip": lambda text: gzip.compress(text.encode("utf-8-sig")),
}


@pytest.fixture
def saved(tmp_path):
    def save(content, name="visit.har"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def of_type(evidence, kind):
    return [event for event in evidence.events if isinstance(event, kind)]


def exchanges(evidence):
    return [each for event in of_type(evidence, EvidenceSupplied) for each in event.exchanges]


def gaps(evidence):
    return {event.gap.kind: event.gap for event in of_type(evidence, GapFound)}


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_file_reads_the_same_however_it_was_saved(saved, saving):
    def read(encode):
        files = saved(encode(har(BOOKS))), saved(encode("openapi: 3.1.0\ninfo: {title: Café}\n"), "api.yaml")
        return read_evidence(SETTINGS, files[:1], files[1:])

    assert len(exchanges(read(str.encode))) == 2
    assert read(SAVINGS[saving]) == read(str.encode)


@pytest.mark.parametrize(
    ("content", "body"),
    [
        ({"text": "Café"}, "Café"),
        ({"text": base64.b64encode("Café".encode("latin-1")).decode(), "encoding": "base64"}, "Café"),
        ({"text": "Caf\ud83d", "encoding": None}, "Caf?"),
        ({"text": "%", "encoding": "base64"}, ""),
        ({"comment": "Response bodies are not included."}, ""),
    ],
)
def test_a_body_comes_out_in_utf8(saved, content, body):
    page = entry(SHOP, "", status=304, received={"Content-Type": "text/html; charset=ISO-8859-1"})
    page["response"]["content"] = content

    [captured] = read_har(saved(har(page)))

    assert captured.page.body.decode() == body
    assert captured.page.response.ok
    assert captured.page.response.header("content-type") == "text/html; charset=utf-8"


def test_malformed_entries_are_counted_and_cost_no_other(saved):
    with capture_logs() as said:
        captured = read_har(saved(har({"request": "PLANTED"}, BOOKS, {})))

    assert [each.request.url for each in captured] == [f"{SHOP}/api/books"]
    assert [each["event"] for each in said] == [
        "Entries of visit.har left out for not being a request with its answer: 2."
    ]


def test_a_request_keeps_its_scripts_own_headers_and_only_the_names_of_credentials(saved):
    sent = {":authority": "shop.example.com", "If-None-Match": "1", "Sec-Fetch-Mode": "cors", "X-Client": "web"}
    asked = entry(f"{SHOP}/graphql", {}, sent=sent | {"Cookie": "a=1", "Authorization": "Bearer x"}, method="POST")
    asked["request"]["postData"] = {"mimeType": "multipart/form-data", "params": pairs({"query": "{ books { id } }"})}

    [kept] = exchanges(read_evidence(SETTINGS, [saved(har(asked))]))

    assert dict(kept.request.headers) == {"authorization": "REDACTED", "cookie": "REDACTED", "x-client": "web"}
    assert kept.request.form == (("query", "{ books { id } }"),)


def test_only_the_sites_own_reads_are_kept_once_each(saved):
    script = entry(f"{SHOP}/app.js", "let a", received={"content-type": "text/javascript"})
    file = har(
        entry(f"{SHOP}/about", "<h1>About</h1>"),
        entry(f"{SHOP}/api/books"),
        BOOKS,
        entry(f"{SHOP}/graphql", {}, post={"query": "{ books { id } }"}),
        entry(f"{SHOP}/api/orders", {}, status=401),
        entry(f"{SHOP}/graphql", {}, post={"query": "mutation { buy }"}),
        entry(f"{SHOP}/api/basket", {}, post={"book": 1}),
        entry(f"{SHOP}/graphql", {}, post={"query": "{ authors { id } }"}, method="PUT"),
        *(entry(f"{SHOP}/api/{status}", {}, status=status) for status in (0, 302, 404)),
        *(entry(url, {}) for url in (f"{SHOP}/logout", f"{SHOP}/admin/users", "data:,1", "blob:x", "http://[")),
        entry("wss://shop.example.com/live", status=101),
        script,
        {"request": 7},
        None,
    )

    evidence = read_evidence(SETTINGS, [saved(file)])

    targets = [each.request.url.removeprefix(SHOP) for each in exchanges(evidence)]
    assert targets == ["/api/books", "/graphql", "/api/orders", "/about"]
    assert evidence.blobs[exchanges(evidence)[0].response.body]


def test_the_owners_api_host_is_adopted_if_the_site_called_it_and_other_hosts_are_named(saved):
    from_site = {"Referer": f"{SHOP}/books"}
    file = har(
        entry("https://api.example.com/books", [], sent=from_site),
        entry("https://mail.example.com/inbox", [], sent={"Referer": "https://mail.example.com/"}),
        *(entry(f"https://search.example.net/{page}", [], sent=from_site) for page in (1, 2)),
    )

    evidence = read_evidence(SETTINGS, [saved(file)])

    assert of_type(evidence, HostAdopted) == [HostAdopted(origin="https://api.example.com")]
    assert [each.request.url for each in exchanges(evidence)] == ["https://api.example.com/books"]
    assert gaps(evidence)["host"].subject == "https://search.example.net, https://mail.example.com"
    assert gaps(evidence)["host"].reason.endswith("--allow-host https://search.example.net")


def test_a_secret_from_any_entry_is_replaced_in_all(saved):
    cookies = "a=PLANTED-1; Expires=Fri, 1 Jan 2027 00:00:00 GMT, b=PLANTED%2F2\nhome=shop.example.com"
    file = har(
        entry("https://id.example.net/", {"access_token": "PLANTED-0123456789"}, post={"user": "ann"}),
        entry("wss://id.example.net/", status=101, sent={"X-Api-Key": "PLANTED-3"}, received={"Set-Cookie": cookies}),
        entry(f"{SHOP}/api/PLANTED-1?a=PLANTED/2&b=PLANTED-0123456789&token=PLANTED", {}, sent={"X-Who": "PLANTED-3"}),
    )

    evidence = read_evidence(SETTINGS, [saved(file)])

    assert exchanges(evidence)[0].request.url == f"{SHOP}/api/REDACTED?a=REDACTED&b=REDACTED&token=REDACTED"
    assert "PLANTED" not in repr(evidence)


def test_of_what_the_visitor_was_shown_only_the_shape_is_kept(saved):
    orders = [{"id": 71, "to": "Ann Lee", "total": 12.5, "paid": True, "by": {"ann@example.org": None}}]
    file = har(entry(f"{SHOP}/me", "Ann Lee"), entry(f"{SHOP}/api/orders", orders), entry(f"{SHOP}/api/orders/71"))

    evidence = read_evidence(SETTINGS, [saved(file)])

    [shape] = json.loads(evidence.blobs[exchanges(evidence)[0].response.body])
    assert shape == {"id": 71, "to": "text 1", "total": 0.0, "paid": True, "by": {"text 2": None}}
    assert "Ann Lee" not in repr(evidence)


def test_a_visit_that_is_too_long_or_to_another_site_is_a_gap(saved):
    long = har(*(entry(f"{SHOP}/api/books/{number}") for number in range(MOST_READS + 2)))

    assert "and 2 are not" in gaps(read_evidence(SETTINGS, [saved(long)]))["budget"].reason
    assert "from this site" in gaps(read_evidence(SETTINGS, [saved(har())]))["description"].reason


@pytest.mark.parametrize(
    ("content", "cause"),
    [("", "not JSON"), (har(BOOKS)[:-9], "cut short"), ("[1]", "no list of entries"), (b"\x1f\x8b\x08", "gzip")],
    ids=["empty", "cut short", "other JSON", "damaged gzip"],
)
def test_what_is_no_har_file_is_an_error(saved, content, cause):
    with pytest.raises(WebMorphError, match=cause):
        read_evidence(SETTINGS, [saved(content)])


def test_a_file_past_its_limit_is_not_read(saved):
    with (huge := saved("")).open("wb") as file:
        file.truncate(MAX_HAR_BYTES + 1)

    with pytest.raises(WebMorphError, match="200 MiB"):
        read_evidence(SETTINGS, [huge])
    for path in (huge, saved(gzip.compress(bytes(21 << 20), 1), "api.gz")):
        assert "20 MiB" in gaps(read_evidence(SETTINGS, [], [path]))["description"].reason


def test_a_file_that_is_no_description_is_a_gap_and_is_not_kept(saved):
    evidence = read_evidence(SETTINGS, [], [saved("STRIPE=PLANTED", ".env")])

    assert "no OpenAPI description" in gaps(evidence)["description"].reason
    assert not evidence.blobs


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["--har", "gone.har"], "No such file"), (["--openapi", f"{SHOP}/api.json?token=PLANTED"], "password or token")],
)
def test_a_missing_file_or_a_url_with_a_secret_is_refused_before_anything_is_stored(inside, flags, cause):
    message = inside.fails("run", "127.0.0.1:1", *flags)

    assert cause in message
    assert "PLANTED" not in message
    assert not inside.store.exists()


def test_a_run_goes_on_past_a_broken_description_and_is_rerun_without_its_files(serve, inside, saved):
    site = serve(bookshop)
    visit = saved(har(entry(f"{site.origin}/books?page=2", "Books"), entry(f"{SHOP}/api/books", [])))
    broken = saved("openapi: 3.0.0\npaths: [", "api.yaml")

    report = inside.run(site.url, "--har", visit, "--openapi", broken, "--max-pages", 6)
    visit.unlink()
    broken.unlink()
    export = saved(inside.succeeds("export", site.url, "--format", "log"), "export.jsonl")

    assert {("description", "api.yaml"), ("host", SHOP)} <= {(gap["kind"], gap["subject"]) for gap in report["gaps"]}
    assert "No difference" in inside.succeeds("replay", export, "--rerun")
