"""A request that a page's script made, sent again without the browser."""

import pytest

from tests.safety.internet import SHOP, Internet, failure_of, pages
from tests.support.server import redirect
from webmorph.events.http import Request
from webmorph.runtime.policy import USER_AGENT

HEADERS = (("content-type", "application/json"), ("x-key", "k"))


async def test_its_headers_and_body_are_sent_but_no_fragment_and_no_disguise():
    internet = Internet()
    site = internet.host(SHOP, pages({}))
    headers = (*HEADERS, ("user-agent", "Mozilla"), ("host", "other.example"))

    async with internet.client(post_search=True) as web:
        await web.fetch(Request(f"{SHOP}/api#/hits", "POST", purpose="search", headers=headers, body='{"q": "é"}'))
        assert (await failure_of(web.fetch(Request(SHOP, headers=(("x-key", "a\r\nb: c"),))))).startswith(
            "INPUT_INVALID"
        )

    asked = site.asked[-1]
    assert (asked.target, asked.body.decode()) == ("/api", '{"q": "é"}')
    assert [asked.headers[name] for name in ("Content-Type", "X-Key", "User-Agent")] == [
        "application/json",
        "k",
        USER_AGENT,
    ]


@pytest.mark.parametrize(
    ("method", "status", "origin", "kept"),
    [
        ("GET", 302, SHOP, True),
        ("POST", 307, SHOP, True),
        ("POST", 303, SHOP, False),
        ("GET", 302, "http://api.example", False),
        ("POST", 307, "http://api.example", False),
    ],
)
async def test_they_follow_only_a_redirect_that_keeps_the_method_and_the_origin(method, status, origin, kept):
    internet, app = Internet(), pages({"/old": redirect(f"{origin}/new", status)})
    sites = {name: internet.host(name, app) for name in (SHOP, "http://api.example")}
    body = "{}" if method == "POST" else ""

    async with internet.client(post_search=True, allow_origins=("http://api.example",)) as web:
        await web.fetch(Request(f"{SHOP}/old", method, purpose="search", headers=HEADERS, body=body))

    asked = sites[origin].asked[-1]
    assert (asked.target, asked.headers["X-Key"], asked.body.decode()) == (
        "/new",
        *(("k", body) if kept else (None, "")),
    )
