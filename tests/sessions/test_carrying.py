import json
from functools import partial

import pytest
import trio

from tests.sessions.club import PRIVATE, App, Club, cookies_of, new_key
from tests.sessions.conftest import cookies_txt, signed_in
from tests.support.server import Reply, redirect
from webmorph.events.browser import Errand, Navigate
from webmorph.events.errors import CallError
from webmorph.events.http import Page, Request, Response
from webmorph.runtime.sessions import signs


def fetched(store, site, path, *others):
    async def fetch():
        async with signed_in(store, site.url, *others) as (web, _):
            return (await web.fetch(Request(site.origin + path))).body.decode()

    return trio.run(fetch)


def test_a_cookie_that_every_answer_replaces_survives_many_clients_at_once(inside, serve, login):
    site = serve(club := Club(rotates=True))
    login(site.url, cookies_txt(club.admit()))
    club.strangers, pages = 0, []

    async def client():
        async with signed_in(inside.store, site.url) as (web, _):
            pages.extend([await web.fetch(Request(f"{site.url}notes/9")) for _ in range(3)])

    async def crowd():
        async with trio.open_nursery() as nursery:
            for _ in range(4):
                nursery.start_soon(client)

    trio.run(crowd)

    assert ([page.response.status for page in pages], club.strangers) == ([200] * 12, 0)
    assert [key for key in club.issued for page in pages if key.encode() in page.body] == []


def test_a_cookie_that_the_site_clears_stays_in_the_file(inside, serve, login):
    site = serve(club := Club())
    login(site.url, cookies_txt(key := club.admit()))
    club.valid.clear()
    with pytest.raises(CallError, match="PERMISSION_DENIED: The session work has expired"):
        fetched(inside.store, site, "/api/notes")
    club.valid.add(key)

    assert PRIVATE[0] in fetched(inside.store, site, "/api/notes")


def test_a_remembered_member_is_signed_in_again_and_never_given_a_strangers_answer(inside, serve, login):
    club, memory = Club(), new_key()

    def remembering(asked):
        cookies = cookies_of(asked)
        if cookies.get("memory") != memory or cookies.get("crumb") in club.valid or asked.path == "/api/notes":
            return club(asked)
        if asked.path == "/login":
            return Reply(status=302, headers={"Location": "/", "Set-Cookie": f"crumb={club.admit()}; Path=/"})
        return redirect("/login")

    site = serve(remembering)
    login(site.url, cookies_txt(memory).replace("crumb", "memory"))
    club.valid.clear()

    assert PRIVATE[0] in fetched(inside.store, site, "/api/notes")


def test_a_site_that_is_down_is_not_taken_for_an_expired_session(inside, serve, login):
    site = serve(club := Club())
    login(site.url, cookies_txt(club.admit()))
    site.app = lambda asked: Reply("Oops", 500) if asked.path == "/" else club(asked)

    with pytest.raises(CallError, match=r"RUNTIME_ERROR.*status 500"):
        fetched(inside.store, site, "/api/notes")


def test_neither_client_takes_the_session_to_another_port(inside, serve, login):
    site, other = serve(club := Club()), serve(lambda _: "<p>Elsewhere</p>")
    login(site.url, cookies_txt(key := club.admit()))
    script = f"<p>Here</p><script>fetch('{other.url}data', {{credentials: 'include'}})</script>"
    site.app = lambda asked: {"/away": redirect(f"{other.url}page"), "/script": script}.get(asked.path) or club(asked)

    async def browse():
        async with signed_in(inside.store, site.url, other.origin) as (_, browser):
            await browser.run(Errand((Navigate(f"{site.url}script"),)))

    fetched(inside.store, site, "/away", other.origin)
    trio.run(browse)

    assert [cookies_of(asked) for asked in site.asked if asked.path == "/script"] == [{"crumb": key}]
    assert {"/page", "/data"} <= set(other.targets)
    assert [asked.target for asked in other.asked if asked.headers["Cookie"]] == []


def test_a_stored_token_is_sent_over_http_and_renewed_by_the_page_which_may_post_nothing_else(inside, serve, login):
    site = serve(app := App())
    stored = [{"name": "state", "value": json.dumps({"user": app.user})}]
    done = login(site.url, json.dumps({"origins": [{"origin": site.origin, "localStorage": stored}]}))
    notes = partial(fetched, inside.store, site, "/api/notes")
    assert done.status == 0, done.err

    site.asked.clear()
    assert (json.loads(notes()), "/" in site.targets) == (PRIVATE, False)

    app.user["access"] = new_key()
    assert json.loads(notes()) == PRIVATE
    assert [asked.path for asked in site.asked if asked.method == "POST"] == ["/api/refresh"]

    last = app.user
    app.renew()
    with pytest.raises(CallError, match="has expired"):
        notes()
    assert last["refreshToken"] in (inside.store / "sessions/work.json").read_text()


def page(text, status=200):
    return Page(Response("https://a.test/", status, (), "", 0), text.encode())


@pytest.mark.parametrize(
    ("member", "stranger"),
    [
        (page("<b>Hello, Ann</b><i>News</i>"), page('<a href="/login">Sign in</a><i>News</i>')),
        (page('<a href="/p/1">Open</a><a href="/p/2">Shut</a>'), page('<a href="/p/1">Open</a>')),
        (page('{"user":{"name":"ann"}}'), page('{"user":null}')),
        (page("[]"), page("[]", 404)),
    ],
)
def test_a_sign_is_learnt_where_no_link_signs_out(member, stranger):
    sign = signs.learn(Request("https://a.test/"), [member] * 2, [stranger] * 2)

    assert (signs.is_shown(sign, member), signs.is_shown(sign, stranger)) == (True, False)


def test_a_dismissed_banner_and_a_changing_advert_are_no_signs():
    invited = '<a href="/login">Sign in</a>'
    request, adverts = Request("https://a.test/"), [page(f"<p>Advert {number}</p>") for number in range(4)]

    assert signs.learn(request, [page(f"{invited}<p>Thanks</p>")] * 2, [page(f"{invited}<p>Cookies?</p>")] * 2) is None
    assert signs.learn(request, adverts[:2], adverts[2:]) is None


def test_a_link_to_sign_out_that_someone_wrote_on_a_public_page_vouches_for_nothing():
    member, stranger = page('<a href="/logout">Bye</a>'), page('<a href="/login">Hi</a>')
    sign = signs.learn(Request("https://a.test/"), [member] * 2, [stranger] * 2)

    assert signs.vouches(sign, member)
    assert not signs.vouches(sign, page((stranger.body + member.body).decode()))
