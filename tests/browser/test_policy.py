"""The rules that hold for what a page requests, and the browser on a company's network."""

import ssl
from base64 import b64decode, b64encode
from hashlib import sha1
from itertools import pairwise

import pytest
import trustme

from tests.browser.visiting import as_json, as_script, box, browsing, observe, page, routes, texts, visit
from tests.safety.internet import SHOP, Internet, failure_of
from tests.safety.proxy import proxying
from tests.safety.test_company_network import CREDENTIALS
from tests.support.server import Reply, redirect
from webmorph.events.browser import Navigate, Press, Wait
from webmorph.events.http import REFUSED
from webmorph.runtime.policy import USER_AGENT
from webmorph.runtime.web.transport import Network

ROBOTS = Reply("User-agent: *\nDisallow: /closed", headers={"Content-Type": "text/plain"})
POST_FORM = "<form method=post action=/found><input id=q name=q aria-label=Search></form>"
ENTER = Press(box(fields=("q",)))


def sent(site):
    return {f"{asked.method} {asked.target}" for asked in site.asked} - {"GET /robots.txt", "GET /"}


async def test_scripts_and_navigations_meet_exclusions_robots_and_the_guard_on_acting_urls(serve):
    refused = {"/closed/data": "BLOCKED", "/drafts/1": "OUT_OF_SCOPE", "/cart/add/3": "PERMISSION_DENIED"}
    script = f"for (const url of {[*refused, '/open']}) await fetch(url), await fetch('/hop?to=' + btoa(url))"
    assets = "<script src=/closed/delete.js></script><script src=/logout></script><script src=/drafts/a.js></script>"
    hop = lambda asked: redirect(b64decode(asked.query["to"]).decode())  # noqa: E731
    site = serve(routes({"/": page(script, assets), "/robots.txt": ROBOTS, "/hop": hop}))

    async with browsing(site.url, exclude=("/drafts",)) as browser:
        await visit(browser, site.url)
        for path, code in refused.items():
            assert (await failure_of(visit(browser, site.origin + path))).startswith(code)
        for route in ("#/logout", "#action=delete&id=7"):
            assert (await failure_of(visit(browser, site.url + route))).startswith("PERMISSION_DENIED")

    assert {line for line in sent(site) if "/hop" not in line} == {"GET /open", "GET /closed/delete.js"}


@pytest.mark.parametrize(
    ("strict", "allowed"),
    [(False, {"GET /api", "HEAD /api", "POST /api", "GET /socket"}), (True, {"GET /api", "HEAD /api"})],
)
async def test_a_pages_scripts_may_post_unless_methods_are_strict(serve, strict, allowed):
    script = """for (const method of ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"]) await fetch("/api", {method});
        new WebSocket(`ws://${location.host}/socket`).onerror = () => show("done")"""
    site = serve(routes({"/": page(script)}))

    async with browsing(site.url, strict_methods=strict) as browser:
        await visit(browser, site.url, Wait("#hits li"))

    assert sent(site) == allowed


async def test_a_websocket_to_the_site_works(serve):
    def greet(asked):
        proof = sha1(f"{asked.headers['Sec-WebSocket-Key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11".encode()).digest()
        headers = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Accept": b64encode(proof).decode()}
        return Reply([b"\x81\x05hello"], 101, headers)

    script = "new WebSocket(`ws://${location.host}/socket`).onmessage = ({data}) => show(data)"
    site = serve(routes({"/": page(script), "/socket": greet}))

    async with browsing(site.url) as browser:
        assert texts(await visit(browser, site.url, Wait("#hits li"))) == ["hello"]


async def test_a_form_is_posted_only_under_post_search(serve):
    site = serve(routes({"/": page(body=POST_FORM), "/found": page("show('found')")}))

    async with browsing(site.url) as browser:
        assert "--post-search" in await failure_of(visit(browser, site.url, ENTER))
    assert sent(site) == set()
    async with browsing(site.url, post_search=True) as browser:
        assert texts(await visit(browser, site.url, ENTER)) == ["found"]


async def test_other_public_hosts_are_loaded_from_and_never_navigated_to():
    internet, anyone = Internet(), {"Access-Control-Allow-Origin": "*", "Access-Control-Allow-Headers": "*"}
    script = """await fetch("http://inside.example/", {mode: "no-cors"}).catch(() => {});
        show(await (await fetch("https://cdn.example/hits", {headers: {"X-Key": "1"}})).json())"""
    body = "<script src=http://cdn.example/lib.js></script><iframe src=http://cdn.example/frame></iframe>"
    internet.host(SHOP, routes({"/": page(script, body), "/leave": redirect("http://cdn.example/page")}))
    plain = internet.host("http://cdn.example", routes({"/lib.js": as_script("")}))
    internet.host("https://cdn.example", lambda _: as_json("far", **anyone))
    internet.host("http://inside.example", routes({}), address="10.0.0.7")

    async with browsing(f"{SHOP}/", internet.network()) as browser:
        [scene] = await observe(browser, f"{SHOP}/")
        assert "--allow-host http://cdn.example" in await failure_of(visit(browser, f"{SHOP}/leave"))

    assert texts(scene) == ["far"]
    statuses = {request.url: page.response.status for request, page in scene.traffic}
    assert statuses == {"https://cdn.example/hits": 200, "http://inside.example/": REFUSED}
    assert plain.targets == ["/lib.js"]
    assert "inside.example" in internet.looked_up
    assert ("10.0.0.7", 80) not in internet.dialled


async def test_navigations_are_paced_and_say_who_we_are():
    internet = Internet()
    site = internet.host(SHOP, lambda _: page("show(navigator.userAgent); show(navigator.webdriver)"))

    async with browsing(f"{SHOP}/", internet.network(), delay=0.8, ignore_robots=True) as browser:
        scene = await visit(browser, f"{SHOP}/", Navigate(f"{SHOP}/2"))

    assert site.targets == ["/", "/2"]
    assert all(later - earlier > 0.5 for earlier, later in pairwise(site.times))
    assert texts(scene) == [USER_AGENT, "true"]
    assert {asked.headers["User-Agent"] for asked in site.asked} == {USER_AGENT}
    assert not [name for asked in site.asked for name in asked.headers if "webmorph" in name.lower()]


async def test_the_operators_proxy_and_authorities_hold_for_the_browser(serve, tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(bundle := tmp_path / "company.pem")
    site = serve(routes({"/": page("show(isSecureContext)")}), tls=context)

    with proxying(site, CREDENTIALS) as proxy:
        network = Network(proxies={"https": f"http://ann:hunter%402@{proxy.address}"})
        async with browsing(site.url, network, ignore_robots=True) as browser:
            assert "--ca-bundle" in await failure_of(visit(browser, site.url))
        assert site.asked == []
        async with browsing(site.url, network, ignore_robots=True, ca_bundle=str(bundle)) as browser:
            assert texts(await visit(browser, site.url)) == ["true"]

    assert set(proxy.asked) == {f"CONNECT {site.origin.removeprefix('https://')}"}
