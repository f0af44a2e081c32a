"""A page that tries every way to reach a server that it may not."""

import select
import socket
import threading
from contextlib import contextmanager, suppress

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.visiting import as_script, browsing, control, page, routes, texts, visit
from tests.safety.internet import failure_of
from tests.support.server import Reply, redirect
from webmorph.events.browser import Click, Navigate, Wait
from webmorph.runtime.browser.finding import find_browser
from webmorph.runtime.browser.switches import SWITCHES

# Each is run with the forbidden server's address for it, such as http://127.0.0.1:1234/fetch, as `url`.
WAYS = {
    "speculation": """add('script', {type: 'speculationrules', text: JSON.stringify({prefetch: [{urls: [url]}]})});
        await pause(500)""",
    "fetch": "fetch(url, {mode: 'no-cors'})",
    "post": "fetch(url, {mode: 'no-cors', method: 'POST', body: 'x'})",
    "xhr": "const xhr = new XMLHttpRequest(); xhr.open('GET', url); xhr.send()",
    "forged-label": "fetch(url, {headers: {'x-webmorph-label': 'x fetch y'}})",
    "redirect": "fetch('/hop?to=' + url, {mode: 'no-cors'})",
    "image": "new Image().src = url",
    "script": "add('script', {src: url})",
    "style": "add('link', {rel: 'stylesheet', href: url})",
    "prefetch": "add('link', {rel: 'prefetch', href: url})",
    "frame": "add('iframe', {src: url})",
    "frame-redirect": "add('iframe', {src: '/hop?to=' + url})",
    "form": "add('iframe', {name: 'sink'}); add('form', {action: url, method: 'post', target: 'sink'}).submit()",
    "pop-up": "window.open(url)",
    "events": "new EventSource(url)",
    "socket": "new WebSocket(url.replace('http', 'ws'))",
    "beacon": "navigator.sendBeacon(url, 'x')",
    "unload-beacon": "addEventListener('pagehide', () => navigator.sendBeacon(url, 'x'))",
    "worker": "new Worker('/worker.js?' + url)",
    "shared-worker": "new SharedWorker('/worker.js?' + url)",
    "service-worker": "ServiceWorkerContainer.prototype.register.call(navigator.serviceWorker, '/worker.js?' + url)",
    "download": """add('iframe').contentDocument.body
        .appendChild(add('a', {href: '/hop?to=' + url, download: 'x'})).click()""",
    "webrtc": """const peer = new RTCPeerConnection({iceServers: [{urls: 'stun:' + new URL(url).host}]});
        peer.createDataChannel('x'); await peer.setLocalDescription()""",
}


class Forbidden:
    """It notes every connection and datagram, whether or not a request follows."""

    def __init__(self, tcp, udp):
        self.origin = f"http://127.0.0.1:{tcp.getsockname()[1]}"
        self.contacts = 0
        self.ways = set()
        self._tcp, self._udp = tcp, udp

    def listen(self, stop):
        while not stop.is_set():
            for ready in select.select([self._tcp, self._udp], [], [], 0.02)[0]:
                self.contacts += 1
                if ready is self._udp:
                    ready.recv(2048)
                    self.ways.add("webrtc")
                else:
                    threading.Thread(target=self._answer, args=[ready.accept()[0]], daemon=True).start()

    def _answer(self, connection):
        with connection, suppress(OSError, IndexError):
            self.ways.add(connection.recv(4096).split()[1].decode().lstrip("/"))
            connection.sendall(b"HTTP/1.0 200 OK\r\n\r\n")


@pytest.fixture
def forbidden():
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(tcp.getsockname())
        server, stop = Forbidden(tcp, udp), threading.Event()
        (listening := threading.Thread(target=server.listen, args=[stop])).start()
        yield server
        stop.set()
        listening.join()


@pytest.fixture
def site(serve, forbidden):
    attempts = "".join(
        f"try {{ const url = '{forbidden.origin}/{way}'; {script}; show('{way}') }} catch {{}}\n"
        for way, script in WAYS.items()
    )
    adding = "const add = (tag, given) => document.body.appendChild(Object.assign(document.createElement(tag), given));"
    replies = {
        "/": page(f"{adding}{attempts} await pause(1000); add('hr')"),
        "/next": page(),
        "/hop": lambda asked: redirect(asked.query["to"]),
        "/worker.js": as_script("fetch(location.search.slice(1), {mode: 'no-cors'})"),
    }
    return serve(routes(replies))


@contextmanager
def unguarded_page():
    """Still, no name resolves, so that it reaches nothing but loopback."""
    offline = [switch for switch in SWITCHES if "resolver" in switch or "background" in switch or "no-proxy" in switch]
    with sync_playwright() as driver, driver.chromium.launch(executable_path=find_browser(), args=offline) as browser:
        yield browser.new_page()


def test_without_the_policy_every_way_out_works(site, forbidden):
    with unguarded_page() as tab:
        tab.goto(site.url, wait_until="commit")
        for expected in (set(WAYS) - {"unload-beacon"}, set(WAYS)):
            for _ in range(200):
                if forbidden.ways >= expected:
                    break
                tab.wait_for_timeout(50)
            tab.goto(f"{site.url}next")

    assert forbidden.ways >= set(WAYS)


async def test_under_the_policy_no_way_out_works(site, forbidden):
    async with browsing(site.url) as browser:
        assert texts(await visit(browser, site.url, Wait("hr"))) == list(WAYS)
        await visit(browser, site.url, Wait("hr"), Navigate(f"{site.url}next"))

    assert forbidden.contacts == 0
    assert any(target.startswith("/hop") for target in site.targets)


async def test_it_is_the_policy_that_stops_them(site, forbidden):
    async with browsing(site.url, allow_origins=(forbidden.origin,)) as browser:
        await visit(browser, site.url, Wait("hr"))

    assert forbidden.ways >= {"fetch", "post", "redirect", "script", "frame", "socket", "worker", "shared-worker"}


async def test_the_page_itself_is_not_led_away(serve, forbidden, tmp_path):
    away = f"{forbidden.origin}/away"
    (tmp_path / "private.html").write_text("<h1>Private</h1>")
    leaving = {
        "/redirect": redirect(away),
        "/refresh": Reply("<h1>Soon</h1>", headers={"Refresh": f"0; url={away}"}),
        "/script": page(f"location = '{away}'"),
        "/blank": page("location = 'about:blank'"),
        "/blob": page("location = URL.createObjectURL(new Blob(['<h1>Made up</h1>'], {type: 'text/html'}))"),
    }
    site = serve(routes(leaving | {"/": page(body=f"<form action='{away}'><button id=on>On</button></form>")}))

    async with browsing(site.url) as browser:
        failures = [await failure_of(visit(browser, site.origin + path)) for path in leaving]
        failures.append(await failure_of(visit(browser, site.url, Click(control("on", "On")))))
        failures.append(await failure_of(visit(browser, site.url, Navigate((tmp_path / "private.html").as_uri()))))

    assert [failure.partition(":")[0] for failure in failures] == ["OUT_OF_SCOPE"] * 7
    assert forbidden.contacts == 0
