import gzip
import json

import pytest

from tests.pages.markup import NAMES, SITE, each, page
from tests.support.har import entry, har
from webmorph.events.errors import CallError, ErrorCode, WebMorphError
from webmorph.runtime.cli import main
from webmorph.runtime.inspection.report import report_on
from webmorph.runtime.inspection.saved import _report_or_failure, pages_in

SEARCH = '<form action="/find"><input name="q"></form>'
BUY = '<form method="post"><button>Buy</button></form>'
CARDS = each('<li><a href="/things/{n}">{name}</a> <span class="price">${n}.50</span></li>')
LIST = f'<header>{SEARCH}</header><h1>Things</h1><ul>{CARDS}</ul><a href="?page=2">Next</a>{BUY}{BUY}'


def test_a_list_is_reported_with_every_form_its_records_and_its_next_page():
    report = report_on(page(LIST))

    assert [(form.kind, form.risk) for form in report.forms] == [("search", "read"), *[("other", "write")] * 2]
    assert [(record["title"], record["price"]) for record in report.records[:1]] == [(NAMES[0], 1.5)]
    assert (report.next, report.candidates, report.error) == (f"{SITE}/things?page=2", None, None)
    assert (report.readiness.score, report.readiness.missing) == (100, {})


def test_the_next_page_is_reported_as_the_page_wrote_it():
    report = report_on(page(LIST.replace("?page=2", "?page=2&amp;PHPSESSID=k7&amp;")))

    assert report.next == f"{SITE}/things?page=2&PHPSESSID=k7&"


def test_a_wall_is_named_as_the_reason_for_finding_nothing():
    assert report_on(page("<h1>Members</h1><p>Sign in to continue.</p>")).error.startswith("PERMISSION_DENIED")


@pytest.mark.parametrize(("body", "reason"), [(b"", "empty"), (b"%PDF-1.4 <<>>", "no HTML"), (b"[1, 2]", "no HTML")])
def test_a_file_that_is_no_page_is_refused(tmp_path, body, reason):
    (path := tmp_path / "saved").write_bytes(body)

    with pytest.raises(WebMorphError, match=reason):
        pages_in(path)


def test_readiness_names_what_a_shell_lacks():
    readiness = report_on(page('<div id="app"></div><script src="/app.js"></script>')).readiness

    assert (readiness.score, set(readiness.missing)) == (0, {"data", "search", "fields", "links", "html"})


@pytest.mark.parametrize("error", [CallError(ErrorCode.TIMEOUT, "Too slow."), RuntimeError("A fault of ours")])
async def test_a_page_that_cannot_be_read_is_a_report_too(error):
    async def read(*_):
        raise error

    report = await _report_or_failure(page(LIST), read)

    assert (report.url, report.forms, report.readiness.score) == (f"{SITE}/things", [], 0)
    assert report.error.startswith(("TIMEOUT", "RUNTIME_ERROR"))


def test_a_har_file_gives_a_line_for_each_page_in_order_and_makes_no_request(serve, inside, tmp_path):
    site = serve(lambda _: "live")
    answers = {"things": LIST, "data": {"a": 1}, "lost": "", "about": '<img src="/logo.png">'}
    path = tmp_path / "visit.har.gz"
    path.write_bytes(gzip.compress(har(*(entry(f"{site.url}/{n}", each) for n, each in answers.items())).encode()))

    reports = list(map(json.loads, inside.succeeds("inspect", path, "--json").splitlines()))

    assert [(each["url"].rpartition("/")[2], bool(each["error"])) for each in reports] == [
        ("things", False),
        ("lost", True),
        ("about", False),
    ]
    assert site.asked == []


def test_an_html_file_is_read_in_its_own_encoding_at_its_own_address_and_stays_text(inside, tmp_path):
    head = f'<meta charset="windows-1251"><link rel="canonical" href="{SITE}/things"><title>Вещи</title>'
    path = tmp_path / "saved.html"
    path.write_bytes(f'{head}{LIST}<form><input name="a\x1b[2J"></form>'.encode("cp1251"))

    said = inside.succeeds("inspect", path)

    assert said.startswith(f"{SITE}/things  Вещи\n")
    assert "a\\u001b[2J" in said
    assert "\x1b" not in said


@pytest.mark.parametrize("typed", ["saved.html", "pages/saved", "./visit"])
def test_a_mistyped_file_is_not_taken_for_a_host(typed, capsys):
    assert main(["inspect", typed]) == 1
    assert "There is no file" in capsys.readouterr().err


def test_a_picture_is_not_read_as_a_page(tmp_path, capsys):
    (path := tmp_path / "logo.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")

    assert main(["inspect", str(path)]) == 1
    assert "is no HTML" in capsys.readouterr().err


def test_a_url_is_fetched_under_the_policy_and_read_without_a_browser_if_need_be(serve, webmorph):
    site = serve(lambda _: LIST)
    webmorph.env["WEBMORPH_BROWSER"] = "/no/such/browser"

    assert "--allow-private" in webmorph.fails("inspect", site.url)
    assert site.asked == []
    report = webmorph.json("inspect", site.url, "--allow-private", "--delay", 0)

    assert (len(report["records"]), report["candidates"]) == (len(NAMES), None)
    assert site.targets == ["/robots.txt", "/"]


def test_a_page_that_scripts_draw_is_read_in_the_browser_with_its_candidates(serve, inside):
    site = serve(lambda _: f'<div id="app"></div><script>app.innerHTML = {json.dumps(LIST)}</script>')

    report = inside.json("inspect", site.url, "--allow-private", "--delay", 0)

    assert [record["title"] for record in report["records"]] == NAMES
    assert ("search", "read") in [(each["purpose"], each["risk"]) for each in report["candidates"]]
    assert "html" in report["readiness"]["missing"]
