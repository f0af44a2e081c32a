"""`webmorph credentials`, and the file behind it."""

import io
import json
import os
import pty
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from webmorph.events.errors import StoreError
from webmorph.runtime import credentials
from webmorph.runtime.cli import main
from webmorph.runtime.credentials import Secret
from webmorph.runtime.log.store import Store

API = "https://api.example.com"


@pytest.fixture
def file(webmorph):
    return Store(webmorph.store).credentials


@pytest.fixture
def typed(webmorph, monkeypatch, capsys):
    """Runs the command in this process, which is quicker. Gives its status and all that it said."""

    def run(*words, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return main(["credentials", *words, "--out", str(webmorph.store)]), "".join(capsys.readouterr())

    return run


def test_a_credential_is_set_listed_without_its_value_and_removed(webmorph, file):
    webmorph.env["SHOP_KEY"] = "PLANTED"

    said = webmorph.succeeds("credentials", "set", "api.example.com", "--env", "SHOP_KEY", "--header", "X-Api-Key")
    said += webmorph.succeeds("credentials", "list")

    assert "PLANTED" not in said
    assert said.count("X-Api-Key: ***") == 2
    assert {path.name: stat.S_IMODE(path.stat().st_mode) for path in webmorph.store.iterdir()} == {
        file.path.name: 0o600
    }
    assert webmorph.json("credentials", "remove", API)["name"] == "api.example.com"
    assert "PLANTED" not in file.path.read_text()


def test_at_a_terminal_the_value_is_asked_for_and_not_shown(webmorph, file):
    keyboard, terminal = pty.openpty()
    with webmorph.start("credentials", "set", API, stdin=terminal, start_new_session=True) as process:
        assert process.stderr.read(len("Key for")) == "Key for"
        os.write(keyboard, b"PLANTED\n")
        assert process.wait(30) == 0
    os.write(terminal, b"end")

    assert b"PLANTED" not in os.read(keyboard, 1000)
    assert file.secrets() == [Secret(API, "Authorization", "PLANTED", "Bearer")]
    os.close(keyboard)
    os.close(terminal)


@pytest.mark.parametrize(
    ("flags", "stdin", "sent"),
    [
        ([], b"abc123\n", "Authorization: Bearer abc123"),
        ([], b"\xef\xbb\xbf abc123 \r\n", "Authorization: Bearer abc123"),
        ([], "abc123\r\n".encode("utf-16"), "Authorization: Bearer abc123"),
        ([], b"Authorization: Bearer abc123", "Authorization: Bearer abc123"),
        ([], b"Token abc123", "Authorization: Token abc123"),
        (["--header", "Authorization"], b"abc123", "Authorization: abc123"),
        (["--header", "X-Key"], b"abc123", "X-Key: abc123"),
        (["--basic"], "ann:pä:ss \n".encode(), "Authorization: Basic YW5uOnDDpDpzcyA="),
        (["--basic"], b"key:\n", "Authorization: Basic a2V5Og=="),
    ],
)
def test_a_value_as_people_paste_it_becomes_the_header_that_they_mean(typed, file, flags, stdin, sent):
    assert typed("set", API, *flags, stdin=stdin)[0] == 0

    assert [f"{secret.header}: {secret.header_value}" for secret in file.secrets()] == [sent]


@pytest.mark.parametrize(
    ("host", "origin"),
    [
        ("API.example.com", API),
        ("https://api.example.com:443/v1/", API),
        ("api.example.com:8080", f"{API}:8080"),
        ("localhost:8000", "http://localhost:8000"),
        ("[::1]:8000", "http://[::1]:8000"),
        ("127.example.com", "https://127.example.com"),
        ("http://api.example.com", "http://api.example.com"),
    ],
)
def test_a_host_is_https_unless_it_is_loopback_or_spelt_out(typed, host, origin):
    _, said = typed("set", host, stdin=b"abc123")

    assert ("plain http" in said) == host.startswith("http://")
    assert [each["origin"] for each in json.loads(typed("list", "--json")[1])] == [origin]


@pytest.mark.parametrize(
    ("words", "stdin", "cause"),
    [
        (["set", API], b"\n", "No value"),
        (["set", API], b"Bearer \n", "no key after"),
        (["set", API], b"PLANTED\nmore", "one line"),
        (["set", API], b"PLANTED" * 10_000, "8,000"),
        (["set", API, "--basic"], b"PLANTED", "user:password"),
        (["set", API, "--env", "PLANTED"], b"", "without a $"),
        (["set", API, "--header", "X-Key: PLANTED"], b"x", "name alone"),
        (["set", API, "--header", "Cookie"], b"PLANTED", "itself"),
        (["set", "https://ann:PLANTED@example.com"], b"x", "exact host"),
        (["set", "*.example.com"], b"x", "exact host"),
        (["remove", "other.example.com"], b"", "credentials list"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_is_explained_without_repeating_it_and_changes_nothing(typed, file, words, stdin, cause):
    file.set(Secret(API, "X-Key", "first"))

    status, said = typed(*words, stdin=stdin)

    assert status == 1
    assert cause in said
    assert "PLANTED" not in said
    assert file.secrets() == [Secret(API, "X-Key", "first")]


def test_a_value_given_as_an_argument_is_refused_and_not_repeated(webmorph):
    message = webmorph.fails("credentials", "set", API, "PLANTED")

    assert "never an argument" in message
    assert "PLANTED" not in message


def test_writers_at_once_lose_nothing(file):
    secrets = [Secret(f"https://{number:02}.example.com", "X-Key", "abc") for number in range(12)]

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(file.set, secrets))

    assert file.secrets() == secrets


def test_the_lock_of_a_killed_writer_is_named(file, monkeypatch):
    monkeypatch.setattr(credentials, "_PATIENCE", 0.05)
    file.set(Secret(API, "X-Key", "first"))
    file.path.with_name("credentials.json.lock").touch()

    with pytest.raises(StoreError, match=r"delete .*credentials\.json\.lock"):
        file.remove(API)
    assert file.secrets()


def test_a_file_that_others_can_read_is_refused(typed, file):
    file.set(Secret(API, "X-Key", "first"))
    file.path.chmod(0o644)

    assert f"chmod 600 {file.path}" in typed("list")[1]


def test_a_damaged_file_is_neither_quoted_nor_overwritten(file):
    file.set(Secret(API, "X-Key", "PLANTED"))
    file.path.write_text(damaged := file.path.read_text()[:-5])

    with pytest.raises(StoreError, match="damaged") as raised:
        file.set(Secret(API, "X-Key", "second"))

    assert "PLANTED" not in str(raised.value)
    assert [path.read_text() for path in file.path.parent.iterdir()] == [damaged]
