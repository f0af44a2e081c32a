"""Lists of sites, as people save them."""

import gzip
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webmorph.events.errors import WebMorphError
from webmorph.runtime import site_list
from webmorph.runtime.site_list import read_site_list

BOTH = ["https://ash.com/", "https://elm.org/docs"]
PLAIN = "ash.com\nhttps://elm.org/docs\n"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("lists") / "sites.txt"

    def read(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_site_list(path)

    return read


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.encode("utf-8-sig"),
        PLAIN.replace("\n", "\r\n").encode("utf-16"),
        PLAIN.encode("utf-16-be"),
        PLAIN.replace("\n", "\r"),
        gzip.compress(PLAIN.encode(), mtime=0),  # The bytes are the test's name, on which all workers must agree.
        "# Ours, all; mine\n\n  ash.com  # a shop, large\n// old.com\n\telm.org/docs#top\t# more, later\n",
        '- "ash.com",\n* [Elm](https://elm.org/docs)\n',
        "1. <https://ash.com>\n•\xa0“elm.org/docs”\u200b\n",
        "Start URL\nASH.com\nelm.org/docs",
        "1,ash.com\n2,elm.org/docs\n",
        "https://ash.com/,Ash\nhttps://elm.org/docs,Elm\n",
        "ash.com,Ash\nelm.org/docs,Elm\n",
        'name,url\n"Ash, Inc.",ash.com\n"Elm\nand sons", "https://elm.org/docs"\n,\n',
        "sep=;\nFirma;Preis;Adresse\nAsh;1,5;ash.com\nElm;2,5;elm.org/docs\n",
        "Our sites;;\n\nFirma;Preis;Website\nAsh, Inc;1,5;ash.com\nElm;2,5;elm.org/docs\n",
        "bob@ash.com\t1.2\t1.2.3.4\tash.pdf\tash.com\neve@elm.org\t01.02.2024\t2.0.0.1\telm.pdf\telm.org/docs\n",
        "#,Logo URL,Website\n1,https://cdn.com/a.png,ash.com\n2,https://cdn.com/e.png,elm.org/docs\n",
        "Ash.com,https://ash.com\nElm.org,https://elm.org/docs\n",
        "name,url\nAsh,ash.com\nname,url\nElm,elm.org/docs\n",
        'name,url\n"Ash,ash.com\n"Elm",elm.org/docs\n',
    ],
)
def test_every_way_of_saving_gives_the_same_sites(read, content):
    assert read(content) == (BOTH, 0, [])


@pytest.mark.parametrize(
    "urls",
    [
        ["https://ash.com/map/1.5,2.5"],
        ["https://ash.com/a,b", "https://elm.org/a;b,c,d", "https://oak.net/"],
        ["https://ash.com/#/books", "http://wiki/", "http://127.0.0.1:8000/", "http://[::1]:8000/"],
    ],
)
def test_a_url_keeps_all_that_belongs_to_it(read, urls):
    assert read("\n".join(urls)) == (urls, 0, [])


def test_a_host_needs_no_scheme(read):
    hosts = "gov.uk\nbücher.de\nwiki.corp\nlocalhost:8000\n127.0.0.2:81\n192.0.2.7"

    assert read(hosts).urls == [
        "https://gov.uk/",
        "https://xn--bcher-kva.de/",
        "https://wiki.corp/",
        "http://localhost:8000/",
        "http://127.0.0.2:81/",
        "https://192.0.2.7/",
    ]


def test_the_first_spelling_of_a_site_is_kept(read):
    assert read(f"{PLAIN}http://ASH.com/?utm_source=x\nelm.org/docs/\n") == (BOTH, 2, [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"hunter2", "does not look like a site"),
        (b"notes.txt", "does not look like a site"),
        (b"1.2.3", "does not look like a site"),
        (b"/oak.net", "does not look like a site"),
        (b"bob@oak.net", "e-mail"),
        (b"bob:hunter2@oak.net", "password"),
        (b"https://bob:hunter2@oak.net/", "password"),
        (b"https://oak.net/?password=hunter2", "password"),
        (b"ftp://bob:hunter2@oak.net/", "not a web address"),
        (b"*.oak.net", "not a web address"),
        (b"oak.net fir.net", "more than a URL"),
        (b"https://oak.net/,https://fir.net/", "more than a URL"),
        (b"oak.net/caf\xe9", "UTF-8"),
        (b"oak.net/" + b"x" * 5000, "longer"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_named_but_not_repeated_and_stops_no_other(read, line, cause):
    urls, _, [mistake] = read(b"ash.com\r\n\r\n" + line + b"\r\nelm.org/docs")

    assert urls == BOTH
    assert mistake.startswith("Line 3: ")
    assert cause in mistake
    assert "hunter2" not in mistake


def test_a_bad_row_is_named_by_its_line(read):
    urls, _, mistakes = read('name,url\n"A\nsh",ash.com\nOak,\nFir,fir.net/a,b\nYew,n/a\nElm,elm.org/docs\n')

    assert urls == BOTH
    assert [mistake[:22] for mistake in mistakes] == [
        "Line 4: It has no URL ",
        "Line 5: It has more ce",
        "Line 6: It does not lo",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "lists no site"),
        ("# later\nurl\n", "lists no site"),
        ("name,city\nAsh,Leeds\n", "lists no site.*Line 1"),
        (b"PK\x03\x04ash.com", "as CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0\nash.com", "not plain text"),
        ('["https://ash.com/","https://elm.org/"]', "is JSON"),
        ('{"name":"Ash","url":"https://ash.com/"}', "is JSON"),
        (gzip.compress(PLAIN.encode(), mtime=0)[:-9], "cut short"),
        ("ash.com, elm.org", "Columns 1 and 2"),
        ("ash.com/a,b\nelm.org/c,d", "names the columns"),
    ],
)
def test_a_file_that_is_no_list_or_can_be_read_two_ways_is_refused(read, content, cause):
    with pytest.raises(WebMorphError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("header", "urls"), [("url", ["ash.com/a,b", "elm.org/c,d"]), ("url,name", ["ash.com/a", "elm.org/c"])]
)
def test_a_header_settles_what_a_comma_means(read, header, urls):
    assert read(f"{header}\nash.com/a,b\nelm.org/c,d") == ([f"https://{url}" for url in urls], 0, [])


@pytest.mark.parametrize(("limit", "value"), [("MOST_LINES", 1), ("MOST_BYTES", 10)])
def test_a_list_past_a_limit_is_refused(read, monkeypatch, limit, value):
    monkeypatch.setattr(site_list, limit, value)

    with pytest.raises(WebMorphError, match=r"limit of .*Split it"):
        read(PLAIN)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(WebMorphError, match=r"absent\.txt cannot be read"):
        read_site_list(tmp_path / "absent.txt")


def test_a_dash_is_standard_input(tmp_path, monkeypatch):
    (tmp_path / "piped").write_bytes(gzip.compress(PLAIN.encode("utf-16")))
    with (tmp_path / "piped").open() as piped:
        monkeypatch.setattr(sys, "stdin", piped)

        assert read_site_list(Path("-")).urls == BOTH


@given(st.lists(st.sampled_from([*'\n\n,;\t"#@:/[]. é1', "ash.com", "https://", "url", "sep="]), max_size=20))
def test_any_text_gives_sites_or_a_clear_refusal(read, parts):
    try:
        urls = read("".join(parts)).urls
    except WebMorphError:
        return
    assert urls
    assert all(url.startswith(("http://", "https://")) for url in urls)
