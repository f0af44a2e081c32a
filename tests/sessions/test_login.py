import json
import time

import pytest
from structlog.testing import capture_logs

from tests.sessions.club import Club, new_key
from tests.sessions.conftest import ACCESS, cookies_txt
from webmorph.events.settings import Settings
from webmorph.runtime.sessions.adopting import narrowed
from webmorph.runtime.sessions.cookies import Cookie, set_by
from webmorph.runtime.sessions.sources import State, read_state

SID = {"name": "sid", "value": "a=b", "domain": ".a.test", "httpOnly": True, "secure": True}


@pytest.mark.parametrize(
    "saved",
    [
        b"# a.test\tTRUE\t/\tTRUE\t0\told\tx\r\n#HttpOnly_.a.test\tTRUE\t/\tTRUE\t0\tsid\ta=b\r\n",
        "#HttpOnly_A.test:8443    TRUE  /  TRUE    0   sid   a=b".encode("utf-16"),
        b"#HttpOnly_a.test\tTRUE\t/\tTRUE\t\tsid\ta=b",
        json.dumps({"cookies": [SID | {"expires": -1, "sameSite": "Lax"}], "origins": []}).encode(),
        json.dumps([SID | {"sameSite": "unspecified", "storeId": None}]).encode("utf-8-sig"),
    ],
    ids=["curl", "pasted", "python", "playwright", "extension"],
)
def test_a_file_is_read_as_people_save_it(tmp_path, saved):
    (tmp_path / "saved").write_bytes(saved)

    assert read_state(tmp_path / "saved").cookies == [Cookie("sid", "a=b", ".a.test", http_only=True, secure=True)]


def test_a_line_that_is_no_cookie_is_named_and_not_quoted(tmp_path):
    (tmp_path / "saved").write_text("\na.test TRUE / TRUE 4E+09 a b\na.test TRUE / TRUE n/a sid PLANTED")

    with capture_logs() as said:
        assert [cookie.expires for cookie in read_state(tmp_path / "saved").cookies] == [4e9]

    assert [each["event"] for each in said] == ["Line 3 of saved is not a cookie's seven fields, and is left out."]


def test_cookies_that_no_header_can_carry_are_counted(tmp_path):
    (tmp_path / "saved").write_text("a.test TRUE / TRUE 0 a b\na.test TRUE / TRUE 0 sid x;PLANTED")

    with capture_logs() as said:
        assert [cookie.name for cookie in read_state(tmp_path / "saved").cookies] == ["a"]

    assert [each["event"] for each in said] == [
        "Cookies left out for having no name, or a semicolon or a control character: 1."
    ]


def test_only_what_belongs_to_the_sites_hosts_is_kept():
    domains = ("app.example.com", ".example.com", "sso.example.com", "api.example.com", "example.com", ".other.org")
    cookies = [Cookie(f"c{index}", "x", domain) for index, domain in enumerate(domains)]
    storage = {"https://app.example.com": {"a": "b"}, "https://sso.example.com": {"c": "d"}}
    state = State(cookies, storage, called=("https://api.example.com", "https://stats.other.org"))

    session = narrowed(state, Settings("https://app.example.com/", 1, 0), [])

    assert session.origins == ("https://app.example.com", "https://api.example.com")
    assert [cookie.domain for cookie in session.cookies] == ["app.example.com", ".example.com", "api.example.com"]
    assert list(session.storage) == ["https://app.example.com"]


@pytest.mark.parametrize(
    ("header", "url", "goes"),
    [
        ("a=1", "https://www.a.test/app/x", True),
        ("a=1", "https://sub.www.a.test/app/x", False),
        ("a=1", "https://www.a.test/apple", False),
        ("a=1; Domain=a.test; Path=/", "https://api.a.test/", True),
        ("a=1; Domain=b.test; Path=/", "https://b.test/", False),
        ("a=1; Secure", "http://www.a.test/app/x", False),
        ("a=1; Expires=Thu, 01-Jan-1970 00:00:01 GMT", "https://www.a.test/app/x", False),
        ("a=1; Max-Age=60; Expires=Thu, 01 Jan 1970 00:00:01 GMT", "https://www.a.test/app/x", True),
    ],
)
def test_a_cookie_goes_where_its_rules_say(header, url, goes):
    cookie = set_by(header, "https://www.a.test/app/page")

    assert bool(cookie and cookie.goes_to(url)) == goes


def test_a_session_is_kept_for_its_owner_listed_without_values_and_removed(inside, serve, login):
    site = serve(club := Club())
    done = login(f"{site.url}login", cookies_txt(key := club.admit()))
    [listed] = inside.json("sessions")

    assert f"webmorph run {site.url} --session work --allow-private" in done.out
    assert (listed["name"], listed["origins"], listed["cookies"]) == ("work", [site.origin], 1)
    assert (inside.store / "sessions/work.json").stat().st_mode & 0o777 == 0o600
    assert key not in done.out + done.err + json.dumps(listed) + inside.succeeds("sessions")
    assert f"is for {site.origin}. Choose another name" in login(serve(club).url, cookies_txt(key)).err
    assert f"is for {site.origin}, and goes to no other host" in inside.fails("run", serve(club).url, *ACCESS)

    inside.succeeds("sessions", "remove", "work")

    assert list((inside.store / "sessions").iterdir()) == []
    assert "There is no session 'work'" in inside.fails("sessions", "remove", "work")
    assert f"`webmorph login {site.url} --allow-private --session work" in inside.fails("run", site.url, *ACCESS)
    assert inside.json("sites") == []


def test_a_file_that_does_not_sign_in_replaces_no_good_session(inside, serve, login):
    site, stale = serve(club := Club()), new_key()
    login(site.url, cookies_txt(club.admit()))
    good = (inside.store / "sessions/work.json").read_bytes()

    for text, cause in [
        (f"Cookie: crumb={stale}", "holds no cookies that can be read"),
        (json.dumps({"cookies": [{"name": "crumb", "value": stale}]}), "missing required field `domain`"),
        (json.dumps({"cookies": [{"value": stale}]})[:-1], "not valid JSON at line 1"),
        (cookies_txt(stale).replace("127.0.0.1", "a.test"), "is missing"),
        (cookies_txt(stale).replace("\t0\t", f"\t{int(time.time()) - 9}\t"), "has expired"),
        (cookies_txt(stale), "shows no sign of being signed in"),
    ]:
        done = login(site.url, text)
        assert (done.status, cause in done.err, stale in done.err) == (1, True, False), done.err
    assert (inside.store / "sessions/work.json").read_bytes() == good


def test_without_a_screen_the_error_names_the_way_out(inside, monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)

    assert "--from FILE" in inside.fails("login", "http://127.0.0.1:9/", *ACCESS)


def test_a_file_that_others_can_read_is_refused(inside, serve, login):
    site = serve(club := Club())
    login(site.url, cookies_txt(club.admit()))
    (inside.store / "sessions/work.json").chmod(0o644)

    assert "chmod 600" in inside.fails("run", site.url, *ACCESS)
