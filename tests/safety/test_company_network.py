"""Certificates and proxies, over real sockets on loopback."""

import base64
import os
import ssl
from datetime import UTC, datetime

import pytest
import trustme

from tests.safety.internet import failure_of, get, settings_for
from tests.safety.proxy import proxying
from tests.support.server import bookshop
from webmorph.runtime.policy import Policy
from webmorph.runtime.web.client import HttpClient

CREDENTIALS = "Basic " + base64.b64encode(b"ann:hunter@2").decode()


@pytest.fixture(autouse=True)
def no_proxy_of_the_machine(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture(scope="module")
def authority():
    return trustme.CA()


@pytest.fixture
def bundle(authority, tmp_path):
    authority.cert_pem.write_to_path(tmp_path / "company.pem")
    return str(tmp_path / "company.pem")


@pytest.fixture
def serve_https(serve, authority):
    def start(name="127.0.0.1", **certificate):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert(name, **certificate).configure_cert(context)
        return serve(bookshop, tls=context)

    return start


async def status_of(url, **settings):
    async with HttpClient(Policy(settings_for(url, allow_private=True, **settings))) as web:
        return (await get(web, url)).response.status


def test_an_unknown_authority_is_refused_until_a_bundle_names_it_for_the_run_and_its_calls(
    serve_https, bundle, webmorph
):
    site = serve_https()

    [message] = webmorph.fails("run", site.url, "--allow-private").splitlines()
    assert "certificate" in message
    assert "--ca-bundle" in message
    assert site.asked == []

    webmorph.run(site.url, "--ca-bundle", bundle)
    assert webmorph.json("call", site.url, "list_books")["items"]


async def test_the_systems_store_is_trusted_with_or_without_a_bundle(serve_https, bundle, monkeypatch, tmp_path):
    site = serve_https()
    trustme.CA().cert_pem.write_to_path(unrelated := tmp_path / "unrelated.pem")
    assert "not trusted" in await failure_of(status_of(site.url, ca_bundle=str(unrelated)))

    monkeypatch.setenv("SSL_CERT_FILE", bundle)

    assert await status_of(site.url) == 200
    assert await status_of(site.url, ca_bundle=str(unrelated)) == 200


@pytest.mark.parametrize(
    ("certificate", "cause"),
    [({"name": "other.example"}, "mismatch"), ({"not_after": datetime(2020, 1, 1, tzinfo=UTC)}, "expired")],
)
async def test_a_bundle_does_not_excuse_a_wrong_certificate(serve_https, bundle, certificate, cause):
    site = serve_https(**certificate)

    refusal = await failure_of(status_of(site.url, ca_bundle=bundle))

    assert cause in refusal
    assert "--ca-bundle" not in refusal  # That would be no way out.
    assert site.asked == []


async def test_https_to_a_plain_server_suggests_http(serve):
    assert "use http://" in await failure_of(status_of(serve(bookshop).url.replace("http:", "https:")))


async def test_a_bundle_without_certificates_is_named(serve_https, tmp_path):
    (tmp_path / "empty.pem").write_text("nothing")

    assert "empty.pem" in await failure_of(status_of(serve_https().url, ca_bundle=str(tmp_path / "empty.pem")))


async def test_http_proxy_carries_plain_requests(serve, monkeypatch):
    site = serve(bookshop)
    with proxying(site) as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.address)

        assert await status_of(site.url) == 200
    assert proxy.asked == [f"GET {site.url}robots.txt", f"GET {site.url}"]


async def test_https_proxy_tunnels_and_the_certificate_is_still_checked(serve_https, bundle, monkeypatch):
    site = serve_https()
    with proxying(site, CREDENTIALS) as proxy:
        monkeypatch.setenv("HTTPS_PROXY", f"http://ann:hunter%402@{proxy.address}")

        assert "not trusted" in await failure_of(status_of(site.url))
        assert await status_of(site.url, ca_bundle=bundle) == 200
    assert set(proxy.asked) == {f"CONNECT {site.origin.removeprefix('https://')}"}
    assert [asked.headers["Proxy-Authorization"] for asked in site.asked] == [None, None]


@pytest.mark.parametrize(
    ("no_proxy", "bypasses"),
    [("127.0.0.1", True), ("*", True), ("a.example, 127.0.0.0/8", True), ("a.example,10.0.0.0/8", False)],
)
async def test_no_proxy_goes_around_the_proxy(serve, monkeypatch, no_proxy, bypasses):
    site = serve(bookshop)
    with proxying(site) as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.address)
        monkeypatch.setenv("NO_PROXY", no_proxy)

        assert await status_of(site.url) == 200
    assert (proxy.asked == []) is bypasses


@pytest.mark.parametrize("scheme", ["http", "https"])
async def test_a_proxy_that_refuses_is_blamed_without_its_password(serve, monkeypatch, scheme):
    site = serve(bookshop)
    with proxying(site, CREDENTIALS) as proxy:
        monkeypatch.setenv(f"{scheme.upper()}_PROXY", f"http://ann:mistyped@{proxy.address}")

        refusal = await failure_of(status_of(site.url.replace("http", scheme)))
    assert "407" in refusal
    assert "HTTPS_PROXY or HTTP_PROXY" in refusal
    assert "mistyped" not in refusal
    assert site.asked == []
