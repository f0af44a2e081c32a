"""No socket is opened here: the resolver is a table, and the dialler only takes notes."""

import pytest

from tests.safety.internet import PUBLIC, SHOP, failure_of, get, pages
from tests.support.server import redirect
from webmorph.runtime.log.store import start_url

PRIVATE = [
    *["127.0.0.1", "127.8.9.10", "0.0.0.0", "10.0.0.5", "172.16.0.1", "172.31.255.254", "192.168.1.1", "100.64.0.1"],
    *["192.0.0.9", "192.0.2.1", "198.18.0.1", "203.0.113.7", "240.0.0.1", "255.255.255.255"],
    *["::1", "::", "fc00::1", "fd12:3456::1", "fec0::1", "2001:db8::1", "100::1"],
    # IPv4 inside IPv6: mapped, compatible, translated, NAT64, 6to4 and Teredo.
    *["::ffff:127.0.0.1", "::ffff:10.0.0.5", "::10.0.0.5", "::ffff:0:10.0.0.5", "64:ff9b::10.0.0.5"],
    *["64:ff9b:1::10.0.0.5", "2002:a00:5::1", "2001:0:4136:e378:8000:63bf:f5ff:fffa"],
    # A network's own NAT64 prefix may hold 10.0.0.5 in the middle, whatever the end looks like.
    "64:ff9b:1:a00:0:500:5db8:d822",
]
NEVER = [
    *["169.254.169.254", "169.254.0.1", "fe80::1", "fe80::1%eth0", "224.0.0.1", "ff02::1"],
    *["::ffff:169.254.169.254", "64:ff9b::169.254.169.254", "64:ff9b:1::169.254.169.254", "2002:a9fe:a9fe::1"],
    *["fd00:ec2::254", "100.100.100.200", "168.63.129.16", "192.0.0.192"],
]
LOCAL_NAMES = ["localhost", "localhost.", "app.localhost", "intranet", "printer.local", "db.internal", "nas.home.arpa"]
METADATA_NAMES = ["metadata", "metadata.google.internal", "METADATA.google.internal.", "instance-data"]
PROXY = {"http": "http://proxy.example:3128"}


def hello(_):
    return "hello"


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:220:1::1", f"64:ff9b::{PUBLIC}", f"::ffff:{PUBLIC}"])
async def test_a_public_address_is_dialled(internet, address):
    internet.host(SHOP, hello, address)

    assert (await get(internet.client(), f"{SHOP}/")).body == b"hello"
    assert set(internet.dialled) == {(address, 80)}


@pytest.mark.parametrize("address", PRIVATE)
async def test_a_private_address_is_dialled_only_with_the_flag(internet, address):
    internet.host(SHOP, hello, address)

    refusal = await failure_of(get(internet.client(), f"{SHOP}/"))

    assert refusal.startswith("OUT_OF_SCOPE")
    assert refusal.endswith("--allow-private")
    assert internet.dialled == []
    assert (await get(internet.client(allow_private=True), f"{SHOP}/")).body == b"hello"


@pytest.mark.parametrize("address", NEVER)
async def test_no_flag_opens_a_link_local_or_metadata_address(internet, address):
    internet.host(SHOP, hello, address)

    assert "no flag allows" in await failure_of(get(internet.client(allow_private=True), f"{SHOP}/"))
    assert internet.dialled == []


@pytest.mark.parametrize("name", LOCAL_NAMES)
async def test_a_local_name_is_not_even_looked_up_without_the_flag(internet, name):
    url = internet.host(f"http://{name}", hello).url

    assert "local name" in await failure_of(get(internet.client(url), url))
    assert internet.looked_up == []
    assert (await get(internet.client(url, allow_private=True), url)).body == b"hello"


@pytest.mark.parametrize("name", [*METADATA_NAMES, "instance-data.ec2.internal"])
async def test_no_flag_opens_a_metadata_name(internet, name):
    url = internet.host(f"http://{name}", hello).url

    assert "metadata service" in await failure_of(get(internet.client(url, allow_private=True), url))
    assert internet.looked_up == []


@pytest.mark.parametrize(
    "host", ["2130706433", "0x7f.1", "0177.0.0.1", "127.1", "127.0.0.1.", "①②⑦.0.0.1", "[::ffff:7f00:1]", "localhost"]
)
async def test_a_proxy_is_not_asked_for_loopback_however_it_is_spelt(internet, host):
    url = start_url(f"http://{host}/")

    assert "--allow-private" in await failure_of(get(internet.client(url, PROXY), url))
    assert internet.dialled == []


async def test_a_public_name_goes_to_the_proxy_unresolved(internet):
    internet.host("http://shop.example:3128", hello)  # The proxy's port, and the site's Host header.

    assert (await get(internet.client(proxies=PROXY), f"{SHOP}/")).body == b"hello"
    assert (internet.looked_up, set(internet.dialled)) == ([], {("proxy.example", 3128)})


async def test_one_private_address_among_public_ones_is_enough_to_refuse(internet):
    internet.host(SHOP, hello)
    internet.names["shop.example"] = [PUBLIC, "10.0.0.5"]

    assert "10.0.0.5" in await failure_of(get(internet.client(), f"{SHOP}/"))
    assert internet.dialled == []


async def test_a_name_that_turns_private_between_two_hops_is_refused(internet):
    def rebinding(_):
        internet.names["shop.example"] = ["10.0.0.5"]
        return redirect("/inside")

    internet.host(SHOP, rebinding)

    assert "10.0.0.5" in await failure_of(get(internet.client(ignore_robots=True), f"{SHOP}/"))
    assert internet.dialled == [(PUBLIC, 80)]
    assert len(internet.looked_up) == 2  # Once for each hop: a second answer has no chance to differ from the first.


async def test_a_redirect_to_an_allowed_host_meets_the_address_check(internet):
    internet.host(SHOP, pages({"/": redirect("http://api.example/")}))
    internet.host("http://api.example", hello, "10.0.0.5")
    allowed = {"allow_origins": ("http://api.example",)}

    assert "--allow-private" in await failure_of(get(internet.client(**allowed), f"{SHOP}/"))
    assert set(internet.dialled) == {(PUBLIC, 80)}
    assert (await get(internet.client(**allowed, allow_private=True), f"{SHOP}/")).body == b"hello"


async def test_allow_private_does_not_cover_a_twin_that_nobody_typed(internet):
    internet.host(SHOP, lambda asked: redirect(f"http://www.shop.example{asked.target}"))
    internet.host("http://www.shop.example", hello, "10.0.0.5")

    refusal = await failure_of(get(internet.client(allow_private=True), f"{SHOP}/"))

    assert refusal.endswith("--allow-private --allow-host www.shop.example:80")
    assert set(internet.dialled) == {(PUBLIC, 80)}
    typed = internet.client(allow_private=True, allow_origins=("http://www.shop.example",))
    assert (await get(typed, f"{SHOP}/")).body == b"hello"


async def test_a_name_that_does_not_resolve_is_named(internet):
    assert "the name shop.example was not found" in await failure_of(get(internet.client(), f"{SHOP}/"))
