"""Operating controls, and waiting for what they bring."""

import threading
import time

import pytest

from tests.browser.visiting import as_json, as_script, box, browsing, control, page, routes, texts, visit
from tests.safety.internet import failure_of
from webmorph.events.browser import Click, Fill, Press, Scroll, Select, Wait
from webmorph.runtime.browser import settling

SEARCH_BOX = "<input id=q aria-label=Search>"
HITS = Wait("#hits li", ("Found {n} things",))


async def test_a_form_is_filled_and_sent_under_a_banner_that_is_never_accepted(serve):
    body = """<form action=/found target=_blank><input id=q name=q aria-label=Search>
        <select id=sort name=sort aria-label=Sort><option>old<option>new</select>
        <label><input type=radio id=small name=size value=s>Small</label><input type=radio name=size value=l>
        <label><input type=checkbox id=stock name=stock value=yes>In stock</label>
        <input type=hidden name=elements><button id=go>Go</button></form>
        <dialog id=banner style="width: 100vw; height: 100vh">Cookies?
        <button autofocus style="width: 100%; height: 100%" onclick="fetch('/agreed')">Accept</button></dialog>"""
    site = serve(routes({"/": page("banner.showModal()", body), "/found": page()}))
    fields = ("q", "size", "sort", "stock")
    filling = (
        Fill(box(fields=fields), value="pan é"),
        Select(control("sort", "Sort", "select", "combobox", fields), value="new"),
        Select(control("small", "Small", "input", "radio", fields), value="l"),
        Select(control("stock", "In stock", "input", "checkbox", fields), value="yes"),
    )

    async with browsing(site.url) as browser:
        for sending in (Press(box(fields=fields)), Click(control("go", "Go", fields=fields))):
            scene = await visit(browser, site.url, *filling, sending)
            assert scene.page.response.url == f"{site.url}found?q=pan+%C3%A9&sort=new&size=l&stock=yes&elements="

    assert "/agreed" not in site.targets


async def test_frameworks_and_key_listeners_notice_what_is_typed(serve):
    script = """let known = "";
        const native = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value");
        Object.defineProperty(q, "value", {get: native.get, set(text) { native.set.call(q, known = text) }});
        document.addEventListener("input", () => q.value !== known && show("input " + q.value));
        q.onkeyup = (event) => show(`${event.which === 13 ? "enter" : "key"} ${q.value}`)"""
    site = serve(routes({"/": page(script, SEARCH_BOX)}))

    async with browsing(site.url) as browser:
        scene = await visit(browser, site.url, Fill(box(), value="pan"), Press(box()))

    assert texts(scene) == ["input pan", "key pan", "enter pan"]


async def test_a_control_that_is_gone_or_relabelled_is_not_driven(serve):
    site = serve(routes({"/": page(body="<button id=go onclick=\"fetch('/driven')\">Pay now</button>")}))

    async with browsing(site.url) as browser:
        assert (await failure_of(visit(browser, site.url, Click(control("no", "Go"))))).startswith("LOCATOR_MISSING")
        assert (await failure_of(visit(browser, site.url, Click(control("go", "Go"))))).startswith("SITE_CHANGED")

    assert "/driven" not in site.targets


async def test_scrolling_reaches_the_end_of_the_page_and_of_its_scrolling_part(serve):
    body = """<div style="height: 300px; overflow: auto"><p style="height: 3000px"></p><hr id=inner></div>
        <p style="height: 3000px"></p>"""
    script = """document.querySelector("div").onscroll = () => show("part");
        new IntersectionObserver(([end]) => end.isIntersecting && show("page")).observe(hits)"""
    site = serve(routes({"/": page(script, body)}))

    async with browsing(site.url) as browser:
        assert sorted(texts(await visit(browser, site.url, Scroll()))) == ["page", "part"]


async def test_a_debounced_search_is_waited_out_although_older_hits_are_there(serve):
    script = """show("older");
        q.oninput = async () => {
            await pause(600);
            const found = await (await fetch("/api")).json();
            await pause(300);
            hits.replaceChildren();
            show(found);
        }"""
    site = serve(routes({"/": page(script, SEARCH_BOX), "/api": lambda _: time.sleep(0.3) or as_json("newer")}))

    async with browsing(site.url) as browser:
        assert texts(await visit(browser, site.url, Fill(box(), value="pan"), HITS)) == ["newer"]


async def test_hits_that_are_drawn_one_timer_at_a_time_are_all_there(serve):
    script = """const [count, gap] = location.search.slice(1).split(",");
        for (let hit = 0; hit < count; hit++) await pause(gap), show(hit)"""
    site = serve(routes({"/": page(script)}))

    async with browsing(site.url) as browser:
        for count, gap in ((100, 5), (6, 120), (3, 400)):
            assert len(texts(await visit(browser, f"{site.url}?{count},{gap}", HITS))) == count


async def test_a_worker_that_searches_is_waited_for(serve):
    script = "const worker = new Worker('/worker.js'); worker.onmessage = ({data}) => show(data); worker.postMessage(1)"
    worker = as_script("onmessage = () => setTimeout(() => postMessage('found'), 400)")
    site = serve(routes({"/": page(script), "/worker.js": worker}))

    async with browsing(site.url) as browser:
        assert texts(await visit(browser, site.url)) == ["found"]


async def test_what_was_awaited_need_not_wait_for_other_timers(serve):
    """No clock is read: the page tells, by what it has not drawn yet."""
    script = """const root = place.attachShadow({mode: "open"});
        root.innerHTML = location.search ? "Found 1,200 things" : "<ol><li>A hit</ol>";
        await pause(1150); show("late")"""
    site = serve(routes({"/": page(script, "<div id=place></div>")}))

    async with browsing(site.url) as browser:
        assert texts(await visit(browser, site.url, Wait("#place > ol > li"))) == []
        assert texts(await visit(browser, f"{site.url}?phrase", HITS)) == []
        assert texts(await visit(browser, site.url)) == ["late"]


@pytest.fixture
def never():
    """An app that does not answer while the test lasts."""
    over = threading.Event()
    yield lambda _: over.wait() and None
    over.set()


async def test_a_page_that_never_rests_settles_all_the_same(serve, never, monkeypatch):
    monkeypatch.setattr(settling, "LONG_POLL_SECONDS", 0.5)
    script = """let turn = 0;
        setInterval(() => slide.innerHTML = `<b>Slide ${turn++ % 3}</b>`, 300);
        (function spin() { slide.style.rotate = performance.now() + "deg"; requestAnimationFrame(spin) })();
        (async () => { for (;;) await fetch("/poll?at=" + Date.now()), await pause(60) })();
        fetch("/long"); new EventSource("/long");
        setTimeout(() => show("held up"), 3900);
        await pause(200); show("drawn")"""
    site = serve(routes({"/": page(script, "<p id=slide></p>"), "/long": never}))

    async with browsing(site.url) as browser:
        assert texts(await visit(browser, site.url)) == ["drawn"]


async def test_requests_that_wait_their_turn_are_no_long_polls(serve, monkeypatch):
    monkeypatch.setattr(settling, "LONG_POLL_SECONDS", 1.0)

    def part(asked):
        time.sleep(int(asked.query["n"]) / 2)
        return "part"

    script = """show("loading"); await Promise.all([1, 2, 3, 4].map((n) => fetch("/part?n=" + n))); show("loaded")"""
    site = serve(routes({"/": page(script), "/part": part}))

    async with browsing(site.url) as browser:
        assert texts(await visit(browser, site.url)) == ["loading", "loaded"]


async def test_a_search_that_gets_no_answer_is_a_timeout_and_not_the_older_hits(serve, never, monkeypatch):
    monkeypatch.setattr(settling, "LONG_POLL_SECONDS", 0.5)
    monkeypatch.setattr(settling, "LONGEST_SETTLING", 1.5)
    site = serve(routes({"/": page("show('older'); q.oninput = () => fetch('/api')", SEARCH_BOX), "/api": never}))

    async with browsing(site.url) as browser:
        assert (await failure_of(visit(browser, site.url, Fill(box(), value="pan"), HITS))).startswith("TIMEOUT")
