"""How a site is named, where its log is kept, and what a wrong name gives."""

import re
import shutil
from pathlib import Path

import pytest

from tests.system.aids import TOOLS
from webmorph.events.errors import WebMorphError
from webmorph.runtime.log.store import Store, site_id, start_url


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("example.com", "https://example.com/"),
        (" Example.COM/docs/ ", "https://example.com/docs/"),
        ("example.com:8443", "https://example.com:8443/"),
        ("example.com:443/a", "https://example.com/a"),
        ("example.com:8000/a?b=c:1", "http://example.com:8000/a?b=c:1"),
        ("example.com:8000#top", "http://example.com:8000/"),
        ("example.com/wiki/Talk:80", "https://example.com/wiki/Talk:80"),
        ("localhost", "http://localhost/"),
        ("127.0.0.1:8000", "http://127.0.0.1:8000/"),
        ("[::1]:8000", "http://[::1]:8000/"),
        ("bücher.example", "https://xn--bcher-kva.example/"),
        ("HTTP://example.com/#top", "http://example.com/"),
    ],
)
def test_a_url_is_read_as_its_typist_means_it(typed, url):
    assert start_url(typed) == url


@pytest.mark.parametrize("typed", ["", "two words", "ftp://example.com", "file:///a", "https://", "example.com:99999"])
def test_what_is_no_web_address_is_refused_with_an_example(typed):
    with pytest.raises(WebMorphError, match=r"such as https://example\.com/"):
        start_url(typed)


@pytest.mark.parametrize(
    ("url", "site"),
    [
        ("https://example.com/", "example.com"),
        ("http://example.com/", "example.com"),
        ("https://example.com/docs/", "example.com_docs"),
        ("https://example.com/docs", "example.com_docs"),
        ("http://127.0.0.1:8000/", "127.0.0.1-8000"),
    ],
)
def test_an_id_reads_like_its_url(url, site):
    assert site_id(url) == site


def test_different_places_get_different_ids_that_suit_a_file_and_a_command_line():
    paths = ["a/b", "a_b", "a/B", "a?b", "a%2Fb", "a//b", "%E6%9B%B8", "%E6%9C%AC", "x" * 300, "x" * 301]
    urls = [f"https://example.com/{path}" for path in paths] + ["http://[::1]:8000/", "http://[::1]:8001/"]

    ids = [site_id(url) for url in urls]

    assert len(set(ids)) == len(urls)
    assert [site for site in ids if not re.fullmatch(r"[a-z0-9][a-z0-9._-]{0,79}", site)] == []


def test_a_site_is_found_by_its_id_or_its_url_with_or_without_a_scheme(inside, shop, site):
    for name in (site, shop.url, shop.origin, shop.origin.removeprefix("http://")):
        assert inside.json("show", name)["site"] == site


def test_out_comes_before_webmorph_home_and_that_before_the_data_folder(webmorph, site, tmp_path, monkeypatch):
    def ids(*flags):
        return [each["id"] for each in webmorph.json("sites", *flags)]

    for name in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "user"))
        webmorph.env[name] = str(tmp_path / "user")
    monkeypatch.delenv("WEBMORPH_HOME", raising=False)
    data_folder = Store().folder
    assert data_folder.is_relative_to(tmp_path / "user")
    for folder, name in ((tmp_path / "out", "from.out"), (data_folder, "from.data")):
        folder.mkdir(parents=True)
        shutil.copy(webmorph.store / f"{site}.sqlite", folder / f"{name}.sqlite")

    assert ids("--out", tmp_path / "out") == ["from.out"]
    assert ids() == [site]
    del webmorph.env["WEBMORPH_HOME"]
    assert ids() == ["from.data"]


def test_a_store_that_cannot_be_made_names_the_way_out(inside, shop, tmp_path):
    (tmp_path / "file").touch()

    assert "Choose another with --out" in inside.fails("run", shop.url, "--out", tmp_path / "file" / "store")


def test_output_to_a_full_disk_gives_one_message(webmorph, site):
    with Path("/dev/full").open("w") as full:
        process = webmorph.start("export", site, "--format", "log", stdout=full)

    [message] = process.communicate()[1].splitlines()
    assert "No space left" in message
    assert process.returncode == 1


@pytest.mark.parametrize(
    "command",
    [
        *("resume", "runs", "show", "tools", "publish", "unpublish", "serve", "tail", "replay"),
        *("why get_book", "call get_book", "edit get_book --name read", "export --format log"),
    ],
)
def test_an_unknown_site_is_answered_with_the_known_ones(inside, site, command):
    name, *rest = command.split()

    [message] = inside.fails(name, "../nowhere", *rest).splitlines()

    assert "no site '../nowhere'" in message
    assert site in message
    assert [path.name for path in inside.store.parent.rglob("*.sqlite")] == [f"{site}.sqlite"]


@pytest.mark.parametrize("command", ["tools", "publish", "unpublish", "why", "call", "edit --name n"])
def test_an_unknown_tool_is_answered_with_the_known_ones(inside, site, command):
    [message] = inside.fails(*command.split(), site, "buy_book").splitlines()

    assert "no tool 'buy_book'" in message
    assert all(name in message for name in TOOLS)
